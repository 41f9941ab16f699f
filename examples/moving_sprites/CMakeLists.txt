find_package(SDL2 CONFIG QUIET GLOBAL)
drawq_require("the example moving_sprites" drawq::sprite drawq::gl SDL2::SDL2)
drawq_add_example(moving_sprites SOURCES moving_sprites.cpp LIBRARIES drawq::sprite drawq::gl SDL2::SDL2 ARGS 3)
