# The library needs no ImGui: drawq/imgui.hpp joins it to the one that the program brings.
drawq_add_library(imgui .)
target_link_libraries(drawq_imgui PUBLIC drawq::core)
drawq_add_shader(drawq_imgui interface NAMESPACE drawq::imgui
  VERTEX varyings.glsl interface.vert FRAGMENT varyings.glsl interface.frag)
drawq_add_shader(drawq_imgui interface_by_batch NAMESPACE drawq::imgui
  VERTEX varyings.glsl interface.vert FRAGMENT by_batch.glsl varyings.glsl interface.frag)
