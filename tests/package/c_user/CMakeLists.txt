# A user's project that has only C enabled. The checks build it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(game C)
enable_testing()

if(FROM_FOLDER)
  add_subdirectory(${FROM_FOLDER} drawq)
else()
  find_package(drawq 1.0 REQUIRED COMPONENTS c)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE drawq::c)
add_test(NAME game COMMAND game)
