include(${PROJECT_SOURCE_DIR}/cmake/sprite_shaders.cmake)

drawq_add_library(sprite .)
target_link_libraries(drawq_sprite PUBLIC drawq::core)
drawq_use_vectors(drawq_sprite)

set(shared ${PROJECT_SOURCE_DIR}/cmake)
foreach(name copy aligned plain general)
  drawq_add_shader(drawq_sprite ${name} NAMESPACE drawq::sprite RECORDS
    VERTEX shaders/${name}.glsl ${shared}/sprite_varyings.glsl ${shared}/sprite_record.vert
    FRAGMENT shaders/${name}.glsl ${shared}/sprite_varyings.glsl shaders/lean.frag)
endforeach()
foreach(name no_effect grayscale)
  drawq_add_sprite_shader(drawq_sprite ${name} NAMESPACE drawq::sprite FRAGMENT shaders/${name}.frag)
  drawq_add_sprite_shader(drawq_sprite ${name}_for_vertices NAMESPACE drawq::sprite VERTICES
    FRAGMENT shaders/${name}.frag)
endforeach()
drawq_add_shader(drawq_sprite chunk NAMESPACE drawq::sprite
  VERTEX shaders/plain.glsl ${shared}/sprite_varyings.glsl chunks/chunk.vert ${shared}/sprite_record.vert
         chunks/chunk_main.vert
  FRAGMENT shaders/plain.glsl ${shared}/sprite_varyings.glsl chunks/chunk.frag)
