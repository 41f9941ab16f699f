cmake_minimum_required(VERSION 3.25)
project(test_package CXX)
enable_testing()

find_package(drawq 1.0 REQUIRED COMPONENTS c)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE drawq::core drawq::c)
if(TARGET drawq::sprite)
  target_link_libraries(game PRIVATE drawq::sprite)
  target_compile_definitions(game PRIVATE WITH_SPRITE)
endif()
add_test(NAME game COMMAND game)
