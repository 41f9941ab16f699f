drawq_require("the example first_picture" drawq::gl)

drawq_add_example(first_picture SOURCES main.cpp LIBRARIES drawq::gl)
drawq_add_shader(example_first_picture triangle VERTEX triangle.vert FRAGMENT triangle.frag)
