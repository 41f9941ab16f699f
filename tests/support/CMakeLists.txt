# For test programs that include support/devices.hpp: every back end that is built.
add_library(drawq_test_devices INTERFACE)
target_sources(drawq_test_devices INTERFACE driver_leaks.cpp)
target_link_libraries(drawq_test_devices INTERFACE drawq::core)
if(TARGET drawq::gl AND DRAWQ_HAS_EGL)
  target_link_libraries(drawq_test_devices INTERFACE drawq::gl)
  target_compile_definitions(drawq_test_devices INTERFACE DRAWQ_TEST_GL)
endif()
