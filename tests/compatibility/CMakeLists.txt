drawq_require("the compatibility test" drawq::load drawq_command)
drawq_add_test(compatibility FOLDERS . LIBRARIES drawq::load drawq_test_devices)
target_sources(compatibility_tests PRIVATE ../command/process.cpp)
add_dependencies(compatibility_tests drawq_command)
target_compile_definitions(compatibility_tests PRIVATE
  DRAWQ_COMMAND="$<TARGET_FILE:drawq_command>" DRAWQ_RELEASED_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

# The example game_screen as it was released, which is a program of its own.
get_target_property(sources compatibility_tests SOURCES)
list(FILTER sources EXCLUDE REGEX "/game_screen\\.cpp$")
set_property(TARGET compatibility_tests PROPERTY SOURCES ${sources})
drawq_require("the released game_screen" drawq::gl)
set(example ${PROJECT_SOURCE_DIR}/examples/game_screen)
add_executable(released_game_screen game_screen.cpp)
target_link_libraries(released_game_screen PRIVATE drawq::load drawq::gl)
target_compile_options(released_game_screen PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
drawq_set_warnings(released_game_screen)
drawq_add_sprite_shader(released_game_screen flash FRAGMENT ${example}/flash.frag)
add_test(NAME released_game_screen COMMAND released_game_screen ${example}/assets)
