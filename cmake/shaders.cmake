# drawq_add_shader(TARGET NAME [NAMESPACE namespace] [RECORDS]
#                  {VERTEX file... FRAGMENT file... | COMPUTE file...})
#
# Lets TARGET include "NAME_shader.hpp", which defines the drawq::ShaderSource NAME_shader. It holds the
# GLSL, and SPIR-V too where glslangValidator is installed. The files of a stage are joined in order.
# For C there is "NAME_shader.h", which defines the same as a drawq_shader_source.
# A library should give a NAMESPACE, so that its shaders cannot collide with those of its users.
# RECORDS says that the vertex stage is written for drawq::Feed::records.
function(drawq_add_shader target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "RECORDS" "NAMESPACE" "VERTEX;FRAGMENT;COMPUTE;PAGES_UNLESS_IN")
  if(arg_UNPARSED_ARGUMENTS OR NOT ((arg_VERTEX AND arg_FRAGMENT AND NOT arg_COMPUTE) OR
                                    (arg_COMPUTE AND NOT arg_VERTEX AND NOT arg_FRAGMENT)))
    message(FATAL_ERROR "drawq_add_shader: ${name} needs VERTEX and FRAGMENT files, or else COMPUTE files")
  endif()
  find_program(DRAWQ_GLSLANG NAMES glslangValidator glslang DOC "Compiles shaders to SPIR-V")

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_shader.cmake)
  set(prelude ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shader_prelude.glsl)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated/${target})
  set(header ${folder}/${name}_shader.hpp)
  set(sources "")
  set(stages "")
  # PAGES_UNLESS_IN is for drawq_add_sprite_shader: the files that the user wrote.
  foreach(stage VERTEX FRAGMENT COMPUTE PAGES_UNLESS_IN)
    set(files "")
    foreach(file IN LISTS arg_${stage})
      cmake_path(ABSOLUTE_PATH file NORMALIZE)
      list(APPEND files ${file})
    endforeach()
    list(APPEND sources ${files})
    list(JOIN files "$<SEMICOLON>" files)
    list(APPEND stages "-D${stage}=${files}")
  endforeach()

  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${header} ${folder}/${name}_shader.h
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DNAMESPACE=${arg_NAMESPACE} -DHEADER=${header}
            -DRECORDS=${arg_RECORDS} -DPRELUDE=${prelude} -DGLSLANG=${DRAWQ_GLSLANG} ${stages} -P ${script}
    DEPENDS ${sources} ${script} ${prelude}
    COMMENT "Embedding shader ${name}"
    VERBATIM)
  # A target of its own lets the call come from a folder other than TARGET's.
  add_custom_target(${target}_${name}_shader DEPENDS ${header})
  add_dependencies(${target} ${target}_${name}_shader)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
