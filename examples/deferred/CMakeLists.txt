drawq_require("the example deferred" drawq::gl drawq::vulkan)

drawq_add_example(deferred SOURCES main.cpp LIBRARIES drawq::gl drawq::vulkan)
foreach(name surface light tone)
  drawq_add_shader(example_deferred ${name} VERTEX varyings.glsl square.vert FRAGMENT varyings.glsl ${name}.frag)
endforeach()
