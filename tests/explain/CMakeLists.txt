find_package(nlohmann_json CONFIG QUIET)
drawq_require("the tests of explanations" nlohmann_json::nlohmann_json)
drawq_add_test(explain FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} LIBRARIES drawq::core nlohmann_json::nlohmann_json)
