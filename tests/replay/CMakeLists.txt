drawq_require("the tests that replay captures on devices" drawq::capture device_tests)

# They share a program, and its shaders, with the tests of every device.
target_sources(device_tests PRIVATE replay_test.cpp)
target_compile_definitions(device_tests PRIVATE DRAWQ_TEST_CAPTURES="${PROJECT_SOURCE_DIR}/tests/capture/version2")
target_link_libraries(device_tests PRIVATE drawq::capture)
