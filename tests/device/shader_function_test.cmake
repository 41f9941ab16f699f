# Builds a user's project with drawq_add_shader, from a copy of the files that a package holds for it.
cmake_minimum_required(VERSION 3.25)

set(project "${WORK}/a gäme")
file(REMOVE_RECURSE ${WORK})
file(COPY ${SOURCE}/cmake/shaders.cmake ${SOURCE}/cmake/embed_shader.cmake ${SOURCE}/cmake/shader_prelude.glsl
     DESTINATION ${WORK}/package)
file(WRITE ${project}/CMakeLists.txt "cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\n"
     "include(\"${WORK}/package/shaders.cmake\")\nadd_executable(game main.cpp)\n"
     "drawq_add_shader(game glow VERTEX glow.vert FRAGMENT glow.frag)\n")
file(TOUCH ${project}/main.cpp)
# As an editor on Windows saves it.
string(ASCII 239 187 191 byte_order_mark)
file(WRITE ${project}/glow.vert "${byte_order_mark}void main() {\r\n    drawq_position(vec4(1.0));\r\n}\r\n")

# Expects a match in the header, or in the build's output if that fails.
# A further argument is text that comes before the fragment stage's main.
function(expect glslang fragment pattern)
  file(WRITE ${project}/glow.frag "${ARGN}void main() {\n    ${fragment};\n}\n")
  set(header ${WORK}/build/generated/game/glow_shader.hpp)
  file(REMOVE ${header})
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${project} -B ${WORK}/build -G ${GENERATOR}
                          -DDRAWQ_GLSLANG=${glslang} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${WORK}/build --target game_glow_shader
                  RESULT_VARIABLE failed OUTPUT_VARIABLE text ERROR_VARIABLE text)
  if(NOT failed)
    file(READ ${header} text)
  endif()
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "No match for ${pattern} in:\n${text}")
  endif()
endfunction()

expect(OFF "drawq_output(vec4(1.0))" "vertex = {R\"drawq_glsl\\(void main[^\"]*\", {}}")
if(GLSLANG)
  expect(${GLSLANG} "drawq_output(vec4(1.0))" "glow_fragment_spirv\\[\\] = {[^}]*0x07230203")
  expect(${GLSLANG} "drawq_output(unheard_of)" "glow.frag:2: 'unheard_of'")
  string(CONCAT extensions
    "#ifndef GUARD\n#define GUARD\n#define WANTED \\\n 1\n"
    "/* // \n#extension GL_in_a_comment : require\n*/\n"
    "#ifndef VULKAN\n#extension GL_only_on_gl : require\n#elif WANTED // /*\n"
    "  # extension GL_EXT_control_flow_attributes : require /* It goes\non. */\n#endif\n"
    "#define COUNT 2\n#endif\n")
  expect(${GLSLANG} "[[unroll]] for (int i = 0; i < COUNT; ++i) drawq_output(vec4(i))" "glow_fragment_spirv"
         "${extensions}")
  expect(${GLSLANG} "drawq_output(unheard_of)" "glow.frag:17: 'unheard_of'" "${extensions}")
  expect(${GLSLANG} "drawq_output(vec4(1.0))" "glow.frag:2: '#extension'" "\n#extension GL_unheard_of : require\n")
endif()
