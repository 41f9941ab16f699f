drawq_require("the Vulkan tests" drawq::vulkan)
drawq_add_test(vulkan FOLDERS . LIBRARIES drawq_test_devices)
target_compile_options(vulkan_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-missing-field-initializers>)
drawq_add_shader(vulkan_tests box NAMESPACE drawq::test
  VERTEX shaders/varyings.glsl shaders/box.vert FRAGMENT shaders/varyings.glsl shaders/box.frag)
drawq_add_shader(vulkan_tests shift NAMESPACE drawq::test COMPUTE shaders/shift.comp)
drawq_add_shader(vulkan_tests storage NAMESPACE drawq::test
  VERTEX shaders/varyings.glsl shaders/box.vert FRAGMENT shaders/varyings.glsl shaders/storage.frag)
