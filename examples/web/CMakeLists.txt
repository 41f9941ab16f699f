if(NOT EMSCRIPTEN)
  drawq_require("the example web" drawq::sprite drawq::vulkan)
  drawq_add_example(web SOURCES native.cpp art.cpp pond.cpp LIBRARIES drawq::sprite drawq::vulkan)
  return()
endif()
drawq_require("the example web" drawq::sprite drawq::gl)

# The folder page, at the top of the build, holds all that a web server needs.
set(folder ${PROJECT_BINARY_DIR}/page)
add_executable(example_web page.cpp art.cpp pond.cpp)
drawq_set_warnings(example_web)
target_link_libraries(example_web PRIVATE drawq::sprite drawq::gl)
target_link_options(example_web PRIVATE
  --no-entry -sEXPORT_ES6 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
  -sEXPORTED_RUNTIME_METHODS=UTF8ToString)
set_target_properties(example_web PROPERTIES OUTPUT_NAME pond RUNTIME_OUTPUT_DIRECTORY ${folder})
configure_file(index.html ${folder}/index.html COPYONLY)
configure_file(page.js ${folder}/page.js COPYONLY)
