find_package(Vulkan 1.3 QUIET GLOBAL)
drawq_require("drawq::vulkan" Vulkan::Vulkan)

drawq_add_library(vulkan .)
target_link_libraries(drawq_vulkan PUBLIC drawq::core Vulkan::Vulkan)
# Vulkan's structures are made to be left zero where a field does not apply.
target_compile_options(drawq_vulkan PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-missing-field-initializers>)
