# drawq_add_sprite_shader(TARGET NAME [NAMESPACE namespace] [VERTICES] FRAGMENT file...)
#
# Like drawq_add_shader, for the shader of a drawq::sprite::Effect. The vertex stage is the sprite layer's. It
# reads records or, with VERTICES, four drawq::sprite::QuadVertex a quad, for a driver that has no records.
function(drawq_add_sprite_shader target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "VERTICES" "" "FRAGMENT")
  if(NOT arg_FRAGMENT)
    message(FATAL_ERROR "drawq_add_sprite_shader: ${name} needs FRAGMENT files")
  endif()
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  if(arg_VERTICES)
    drawq_add_shader(${target} ${name} ${arg_UNPARSED_ARGUMENTS}
      VERTEX ${here}/sprite.vert FRAGMENT ${here}/sprite_prelude.glsl ${arg_FRAGMENT})
  else()
    drawq_add_shader(${target} ${name} ${arg_UNPARSED_ARGUMENTS} RECORDS
      VERTEX ${here}/sprite_varyings.glsl ${here}/sprite_record.vert
      FRAGMENT ${here}/sprite_varyings.glsl ${here}/sprite_before.frag ${arg_FRAGMENT} ${here}/sprite_after.frag
      PAGES_UNLESS_IN ${arg_FRAGMENT})
  endif()
endfunction()
