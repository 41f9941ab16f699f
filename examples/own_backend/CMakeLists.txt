find_package(SDL2 CONFIG QUIET GLOBAL)
drawq_require("the example own_backend" drawq::sprite SDL2::SDL2)
drawq_add_example(own_backend SOURCES own_backend.cpp LIBRARIES drawq::sprite SDL2::SDL2)
