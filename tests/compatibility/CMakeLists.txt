drawq_require("the compatibility test" drawq::load drawq_command)
drawq_add_test(compatibility FOLDERS . LIBRARIES drawq::load drawq_test_devices)
target_sources(compatibility_tests PRIVATE ../command/process.cpp)
add_dependencies(compatibility_tests drawq_command)
target_compile_definitions(compatibility_tests PRIVATE
  DRAWQ_COMMAND="$<TARGET_FILE:drawq_command>" DRAWQ_RELEASED_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
