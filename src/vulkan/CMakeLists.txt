find_package(Vulkan 1.3 QUIET GLOBAL)
find_path(DRAWQ_SPIRV_INCLUDE_DIR spirv/unified1/spirv.hpp11 HINTS ${Vulkan_INCLUDE_DIRS})
drawq_require("drawq::vulkan" Vulkan::Vulkan DRAWQ_SPIRV_INCLUDE_DIR)

drawq_add_library(vulkan .)
target_include_directories(drawq_vulkan SYSTEM PRIVATE ${DRAWQ_SPIRV_INCLUDE_DIR})
target_link_libraries(drawq_vulkan PUBLIC drawq::core Vulkan::Vulkan)
# Vulkan's structures are made to be left zero where a field does not apply.
target_compile_options(drawq_vulkan PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-missing-field-initializers>)
