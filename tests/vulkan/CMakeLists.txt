drawq_require("the Vulkan tests" drawq::vulkan)
drawq_add_test(vulkan FOLDERS . LIBRARIES drawq_test_devices)
drawq_link_private_code(vulkan_tests drawq_vulkan)
target_compile_options(vulkan_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-missing-field-initializers>)
drawq_add_shader(vulkan_tests box NAMESPACE drawq::test
  VERTEX shaders/varyings.glsl shaders/box.vert FRAGMENT shaders/varyings.glsl shaders/box.frag)
drawq_add_shader(vulkan_tests shift NAMESPACE drawq::test COMPUTE shaders/shift.comp)
drawq_add_shader(vulkan_tests dots NAMESPACE drawq::test RECORDS
  VERTEX shaders/varyings.glsl shaders/dots.vert FRAGMENT shaders/varyings.glsl shaders/box.frag)
drawq_add_shader(vulkan_tests fetching NAMESPACE drawq::test
  VERTEX shaders/varyings.glsl shaders/fetching.vert FRAGMENT shaders/varyings.glsl shaders/box.frag)
foreach(name storage inputs crowded two)
  drawq_add_shader(vulkan_tests ${name} NAMESPACE drawq::test
    VERTEX shaders/varyings.glsl shaders/box.vert FRAGMENT shaders/varyings.glsl shaders/${name}.frag)
endforeach()

# A driver that calls itself a portability driver, as MoltenVK does, is hidden from programs that do not ask.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/portability_icd.json [[{"file_format_version": "1.0.1",
  "ICD": {"library_path": "libvulkan_lvp.so", "api_version": "1.3.0", "is_portability_driver": true}}]])
find_library(DRAWQ_LAVAPIPE vulkan_lvp)
drawq_require("the test of a portability driver" DRAWQ_LAVAPIPE)
add_test(NAME vulkan_portability COMMAND vulkan_tests --gtest_brief=1 --gtest_filter=Errors.ALostDeviceStaysLost)
set_property(TEST vulkan_portability PROPERTY ENVIRONMENT VK_DRIVER_FILES=${CMAKE_CURRENT_BINARY_DIR}/portability_icd.json)
