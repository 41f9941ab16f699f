# drawq_add_sprite_shader(TARGET NAME [NAMESPACE namespace] FRAGMENT file...)
#
# Like drawq_add_shader, for the shader of a drawq::sprite::Effect. The vertex stage is the sprite layer's,
# and the files follow sprite_prelude.glsl.
function(drawq_add_sprite_shader target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FRAGMENT")
  if(NOT arg_FRAGMENT)
    message(FATAL_ERROR "drawq_add_sprite_shader: ${name} needs FRAGMENT files")
  endif()
  drawq_add_shader(${target} ${name} ${arg_UNPARSED_ARGUMENTS}
    VERTEX ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sprite.vert
    FRAGMENT ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sprite_prelude.glsl ${arg_FRAGMENT})
endfunction()
