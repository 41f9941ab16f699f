# The libraries for compressed glTF geometry that are installed, with a definition for each.
add_library(drawq_gltf_compression INTERFACE)
find_package(draco CONFIG QUIET GLOBAL)
find_package(meshoptimizer CONFIG QUIET GLOBAL)

function(drawq_use_for_gltf library definition extension)
  if(TARGET ${library})
    target_link_libraries(drawq_gltf_compression INTERFACE ${library})
    target_compile_definitions(drawq_gltf_compression INTERFACE ${definition})
  else()
    message(STATUS "drawq: building the command without ${extension}, which needs ${library}")
  endif()
endfunction()

drawq_use_for_gltf(draco::draco DRAWQ_DRACO KHR_draco_mesh_compression)
drawq_use_for_gltf(meshoptimizer::meshoptimizer DRAWQ_MESHOPT EXT_meshopt_compression)
