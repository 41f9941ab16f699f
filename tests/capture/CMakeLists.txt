drawq_require("the tests of captures" drawq::capture)
drawq_add_test(capture FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} LIBRARIES drawq::capture zstd::libzstd_shared)
