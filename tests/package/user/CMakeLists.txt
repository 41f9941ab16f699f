# A user's project. The checks build it outside the checkout, against each form of drawq.
cmake_minimum_required(VERSION 3.25)
project(user CXX)
enable_testing()

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(drawq GIT_REPOSITORY ${FROM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(drawq)
elseif(FROM_FOLDER)
  add_subdirectory(${FROM_FOLDER} drawq)
elseif(ONLY_CORE)
  find_package(drawq 1.0 REQUIRED)
else()
  find_package(drawq 1.0 REQUIRED COMPONENTS sprite text assets load capture gl vulkan imgui sdl)
endif()

add_executable(only_core only_core.cpp)
target_link_libraries(only_core PRIVATE drawq::core)
add_test(NAME only_core COMMAND only_core)

if(NOT ONLY_CORE)
  add_executable(every_part every_part.cpp)
  target_link_libraries(every_part PRIVATE drawq::load drawq::capture drawq::text drawq::gl drawq::vulkan
                                           drawq::imgui drawq::sdl)
  drawq_add_sprite_shader(every_part white FRAGMENT white.frag)
  add_test(NAME every_part COMMAND every_part)
endif()
