# A user's project, which .ci/steps/web builds outside the checkout against the installed package.
cmake_minimum_required(VERSION 3.25)
project(checks CXX)
find_package(drawq 1.0 REQUIRED COMPONENTS sprite gl)

set(example ${DRAWQ_SOURCE}/examples/web)
add_executable(checks main.cpp boxes.cpp formats.cpp limits.cpp ponds.cpp vectors.cpp ${example}/art.cpp ${example}/pond.cpp)
target_include_directories(checks PRIVATE ${example})
target_link_libraries(checks PRIVATE drawq::sprite drawq::gl)
drawq_add_shader(checks box VERTEX box.vert FRAGMENT box.frag)
set_target_properties(checks PROPERTIES UNITY_BUILD ON)

# The sprite layer's lanes are no public header.
target_include_directories(checks PRIVATE ${DRAWQ_SOURCE}/src)
target_compile_options(checks PRIVATE -msimd128 -Wall -Wextra -Wshadow -Wconversion -Werror)
# Function names let the step find the sorter in the module.
target_link_options(checks PRIVATE
  -sEXPORT_ES6 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sSTACK_OVERFLOW_CHECK=1 --profiling-funcs)
