drawq_require("the example game_screen" drawq::load drawq::text drawq::gl DRAWQ_LATIN_FONT)
drawq_add_example(game_screen SOURCES game_screen.cpp LIBRARIES drawq::load drawq::text drawq::gl
                  ARGS ${CMAKE_CURRENT_SOURCE_DIR}/assets ${DRAWQ_LATIN_FONT})
