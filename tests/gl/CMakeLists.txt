drawq_require("the GL tests" drawq::gl DRAWQ_HAS_EGL)

# They share a program with the tests of every device, so that the run on limited contexts also proves its limits.
drawq_find_sources(sources .)
target_sources(device_tests PRIVATE ${sources})
target_link_libraries(device_tests PRIVATE drawq_epoxy)

# drawq_add_gl_run(NAME FILTER VARIABLE=value...) runs some of the tests again in another environment.
function(drawq_add_gl_run name filter)
  add_test(NAME gl_${name} COMMAND device_tests --gtest_brief=1 --gtest_filter=${filter})
  set_property(TEST gl_${name} PROPERTY ENVIRONMENT ${ARGN})
endfunction()

# The loader stops at the first file of a library's name, so an empty one hides the real one.
set(hidden ${CMAKE_CURRENT_BINARY_DIR}/hidden)
file(MAKE_DIRECTORY ${hidden}/egl ${hidden}/gl)
file(TOUCH ${hidden}/egl/libEGL.so.1 ${hidden}/gl/libGL.so.1 ${hidden}/gl/libOpenGL.so.0 ${hidden}/gl/libGLESv2.so.2)
drawq_add_gl_run(without_egl "GlAbsent.*" LD_LIBRARY_PATH=${hidden}/egl "DRAWQ_TEST_ABSENT=libEGL.so.1 is not installed")
drawq_add_gl_run(without_gl "GlAbsent.*" LD_LIBRARY_PATH=${hidden}/gl "DRAWQ_TEST_ABSENT=is not installed")
drawq_add_gl_run(without_driver "GlAbsent.*" __EGL_VENDOR_LIBRARY_DIRS=${hidden} "DRAWQ_TEST_ABSENT=lists no device")

# Only Mesa can be told to be older than it is.
find_file(DRAWQ_MESA_EGL_VENDOR 50_mesa.json PATH_SUFFIXES share/glvnd/egl_vendor.d)
drawq_require("the tests on limited GL contexts" DRAWQ_MESA_EGL_VENDOR)
set(mesa __EGL_VENDOR_LIBRARY_FILENAMES=${DRAWQ_MESA_EGL_VENDOR})

set(newer
  ARB_base_instance ARB_buffer_storage ARB_clip_control ARB_compute_shader ARB_draw_indirect ARB_ES3_compatibility
  ARB_gpu_shader5 ARB_multi_draw_indirect ARB_shader_draw_parameters ARB_shader_storage_buffer_object
  ARB_shading_language_420pack EXT_base_instance EXT_buffer_storage EXT_clip_control
  EXT_draw_elements_base_vertex EXT_multi_draw_indirect OES_draw_elements_base_vertex OES_texture_float_linear)
list(TRANSFORM newer PREPEND -GL_)
list(JOIN newer " " newer)
drawq_add_gl_run(oldest_versions "*/gl:*/gles" ${mesa} DRAWQ_TEST_OLDEST_GL=1 MESA_GL_VERSION_OVERRIDE=3.3
                 MESA_GLSL_VERSION_OVERRIDE=330 MESA_GLES_VERSION_OVERRIDE=3.0 "MESA_EXTENSION_OVERRIDE=${newer}")
# These have indirect draws but no multi-draw, and only the second has compute.
drawq_add_gl_run(middle_versions "Compute.*/gl:Compute.*/gles:SharedInputs.*/gl:SharedInputs.*/gles" ${mesa}
                 MESA_GL_VERSION_OVERRIDE=4.1 MESA_GLES_VERSION_OVERRIDE=3.1
                 "MESA_EXTENSION_OVERRIDE=-GL_ARB_base_instance -GL_OES_draw_elements_base_vertex")
drawq_add_gl_run(without_srgb_control "Srgb.*/gles:Formats.Srgb*/gles:GlAdoption.*/gles:GlImports.*/gles" ${mesa}
                 "MESA_EXTENSION_OVERRIDE=-GL_EXT_sRGB_write_control -GL_EXT_texture_sRGB_decode")
drawq_add_gl_run(too_old "GlAbsent.*" ${mesa} MESA_GL_VERSION_OVERRIDE=3.1 MESA_GLES_VERSION_OVERRIDE=2.0
                 "DRAWQ_TEST_ABSENT=no EGL device offers that version")
drawq_add_gl_run(compatibility_profile "Gl*/gl" ${mesa} MESA_GL_VERSION_OVERRIDE=3.3COMPAT)
