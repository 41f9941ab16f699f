drawq_add_test(device FOLDERS . LIBRARIES drawq_test_devices)
target_compile_options(device_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-missing-field-initializers>)

function(drawq_add_test_shader name vertex fragment)
  drawq_add_shader(device_tests ${name} NAMESPACE drawq::test ${ARGN}
    VERTEX shaders/varyings.glsl shaders/place.glsl shaders/${vertex}.vert
    FRAGMENT shaders/varyings.glsl shaders/${fragment}.frag)
endfunction()

drawq_add_test_shader(solid quad solid)
drawq_add_test_shader(textured quad textured)
drawq_add_test_shader(material quad material)
drawq_add_test_shader(ranges quad ranges)
drawq_add_test_shader(partial quad partial)
drawq_add_test_shader(mesh mesh solid)
drawq_add_test_shader(integers integers solid)
drawq_add_test_shader(fetch fetch solid)
drawq_add_test_shader(records records solid RECORDS)
drawq_add_test_shader(record_texels records texel RECORDS)
drawq_add_test_shader(pulled pulled solid)
foreach(name probe layers cube shadow slanted attachments pass_values stored extended)
  drawq_add_test_shader(${name} quad ${name})
endforeach()
foreach(name scale swizzle halve choose)
  drawq_add_shader(device_tests ${name} NAMESPACE drawq::test COMPUTE shaders/${name}.comp)
endforeach()

add_test(NAME shader_function
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/shader_function
          -DGENERATOR=${CMAKE_GENERATOR} -DGLSLANG=${DRAWQ_GLSLANG}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/shader_function_test.cmake)
