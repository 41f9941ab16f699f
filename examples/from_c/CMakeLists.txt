drawq_require("the example from_c" drawq::c drawq::gl drawq::sprite)

drawq_add_example(from_c SOURCES main.c LIBRARIES drawq::c)
drawq_add_shader(example_from_c triangle VERTEX ../first_picture/triangle.vert FRAGMENT ../first_picture/triangle.frag)
