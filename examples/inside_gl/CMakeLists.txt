find_package(SDL2 CONFIG QUIET)
drawq_require("the example inside_gl" drawq::gl SDL2::SDL2)

drawq_add_example(inside_gl SOURCES main.cpp LIBRARIES drawq::gl drawq_epoxy SDL2::SDL2)
drawq_add_shader(example_inside_gl badge VERTEX badge.vert FRAGMENT badge.frag)
