drawq_require("the example game_screen" drawq::load drawq::gl)
drawq_add_example(game_screen SOURCES game_screen.cpp LIBRARIES drawq::load drawq::gl
                  ARGS ${CMAKE_CURRENT_SOURCE_DIR}/assets)
drawq_add_sprite_shader(example_game_screen flash FRAGMENT flash.frag)
