find_package(SDL2 CONFIG QUIET GLOBAL)
drawq_require("the example vulkan_window" drawq::vulkan drawq::sprite DRAWQ_GLSLANG SDL2::SDL2)
add_executable(example_vulkan_window main.cpp window.cpp)
target_link_libraries(example_vulkan_window PRIVATE drawq::vulkan drawq::sprite SDL2::SDL2)
drawq_set_warnings(example_vulkan_window)
target_compile_options(example_vulkan_window PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-missing-field-initializers>)
if(TARGET drawq_test_devices)
  target_link_libraries(example_vulkan_window PRIVATE drawq_test_devices)
endif()

# It presents, so as a test it needs a display.
find_program(DRAWQ_XVFB Xvfb)
drawq_require("the test of the example vulkan_window" DRAWQ_XVFB)
add_test(NAME example_vulkan_window
  COMMAND bash ${PROJECT_SOURCE_DIR}/tests/variants/with_display ${DRAWQ_XVFB} $<TARGET_FILE:example_vulkan_window> --check)
set_property(TEST example_vulkan_window PROPERTY ENVIRONMENT SDL_VIDEODRIVER=x11)
