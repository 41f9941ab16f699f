# A program that builds SDL itself has the target already. 2.0.18 brought SDL_RenderGeometry.
# Emscripten's package for SDL2 would download it.
if(NOT TARGET SDL2::SDL2 AND NOT EMSCRIPTEN)
  find_package(SDL2 2.0.18 CONFIG QUIET)
endif()
drawq_require("drawq::sdl" drawq::sprite SDL2::SDL2)

drawq_add_library(sdl .)
target_link_libraries(drawq_sdl PUBLIC drawq::sprite SDL2::SDL2)
