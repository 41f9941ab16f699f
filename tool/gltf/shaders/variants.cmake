# Adds a variant of the model shader. The arguments are files that come before each stage's own.
function(drawq_add_model_shader name)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(shared ${ARGN} common.glsl)
  list(TRANSFORM shared PREPEND ${folder}/)
  drawq_add_shader(drawq_tool ${name} NAMESPACE drawq::tool::gltf
                   VERTEX ${shared} ${folder}/model.vert FRAGMENT ${shared} ${folder}/model.frag)
endfunction()

drawq_add_model_shader(model)
drawq_add_model_shader(model_masked masked.glsl)
drawq_add_model_shader(model_deformed deformed.glsl)
drawq_add_model_shader(model_deformed_masked deformed.glsl masked.glsl)
