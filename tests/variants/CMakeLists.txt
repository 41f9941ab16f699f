# The tests that draw, run again on other drivers and into other kinds of target. tests/support/screen.hpp reads
# the variables. A run whose driver or program is missing is left out with a message, on which .ci/run fails.
drawq_require("the tests on other drivers and targets" device_tests sprite_tests tool_tests)

# drawq_add_variant(NAME DEVICE [PROGRAMS name...] [EXCEPT pattern...] [LAUNCHER word...] ENVIRONMENT VARIABLE=value...)
function(drawq_add_variant name device)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "PROGRAMS;EXCEPT;LAUNCHER;ENVIRONMENT")
  # These large samples take half the time, and make no kind of call that the others do not.
  list(APPEND arg_EXCEPT "MapScene.SamplesMatchTiled*" "*/forest" "*/tiled_base64_gzip" "*/finite_diamond" "*/map1"
       "*/demo_city" "*/demo_sprites")
  list(JOIN arg_EXCEPT ":" except)
  if(NOT arg_PROGRAMS)
    set(arg_PROGRAMS device sprite tool)
  endif()
  foreach(program IN LISTS arg_PROGRAMS)
    set(filter "*/${device}")
    if(program STREQUAL "tool")
      set(filter "SamePicture.*:MapScene.*")
    endif()
    add_test(NAME ${program}_${name}
      COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${program}_tests> --gtest_brief=1 --gtest_filter=${filter}-${except})
    set_tests_properties(${program}_${name} PROPERTIES
      LABELS variant ENVIRONMENT "DRAWQ_TEST_DEVICE=${device};${arg_ENVIRONMENT}"
      FAIL_REGULAR_EXPRESSION "PASSED  \\] 0 tests")
  endforeach()
endfunction()

function(drawq_leave_out name needs)
  message(STATUS "drawq: leaving out the tests ${name}, which need ${needs}")
endfunction()

# With MSAA, Mesa 22.3's llvmpipe lets samples above and to the left of a scissor through, against GL and Vulkan.
set(leaking_scissors "Rasterising.ScissorsAreCutToTheTarget/*")

if(TARGET drawq::vulkan)
  # Inside the caller's render pass, drawing again to a surface that it has sampled is Error::resource_queued.
  set(reused_surfaces "CallOrder.ATargetThatIsUsedTwice*" "CallOrder.TwoNodesCanShare*" "CallOrder.TwoCanvasesThatTake*"
                      "SamePicture.WithEffectsWrapsSurfaces*" "TreePicture.TwoNodesWithOneSurface*")
  drawq_add_variant(vulkan_msaa vulkan EXCEPT ${leaking_scissors} ${reused_surfaces} ENVIRONMENT DRAWQ_TEST_SCREEN=msaa)
  find_file(DRAWQ_SWIFTSHADER vk_swiftshader_icd.json PATH_SUFFIXES lib/chromium)
  if(DRAWQ_SWIFTSHADER)
    drawq_add_variant(swiftshader vulkan ENVIRONMENT VK_DRIVER_FILES=${DRAWQ_SWIFTSHADER})
    if(TARGET drawq::gl AND DRAWQ_HAS_EGL)
      add_test(NAME example_deferred_swiftshader COMMAND example_deferred)
      set_tests_properties(example_deferred_swiftshader PROPERTIES
        LABELS variant ENVIRONMENT VK_DRIVER_FILES=${DRAWQ_SWIFTSHADER})
    endif()
  else()
    drawq_leave_out("on SwiftShader" chromium)
  endif()
  # Unlike Debian's validation layer, Chromium's sees hazards on the attachments of dynamic rendering.
  find_file(DRAWQ_NEWER_LAYER libVkLayer_khronos_validation.so PATHS /usr/lib/chromium NO_DEFAULT_PATH)
  if(DRAWQ_NEWER_LAYER)
    file(CONFIGURE OUTPUT layer/validation.json CONTENT [[{"file_format_version": "1.2.0", "layer": {
      "name": "VK_LAYER_KHRONOS_validation", "type": "GLOBAL", "library_path": "${DRAWQ_NEWER_LAYER}",
      "api_version": "1.3.0", "implementation_version": "1", "description": "Chromium's copy",
      "instance_extensions": [{"name": "VK_EXT_validation_features", "spec_version": "2"}]}}]])
    add_test(NAME vulkan_newer_layer COMMAND vulkan_tests --gtest_brief=1 --gtest_filter=Validation.*:Barriers.*)
    add_test(NAME device_newer_layer
      COMMAND device_tests --gtest_brief=1 --gtest_filter=Attachments.*/vulkan:Layers.*/vulkan:Compute.*/vulkan)
    set_tests_properties(vulkan_newer_layer device_newer_layer PROPERTIES LABELS variant ENVIRONMENT
      "DRAWQ_TEST_DEVICE=vulkan;DRAWQ_TEST_NEWER_LAYER=1;VK_LAYER_PATH=${CMAKE_CURRENT_BINARY_DIR}/layer")
  else()
    drawq_leave_out("under a newer validation layer" chromium)
  endif()
endif()

if(TARGET drawq::gl AND DRAWQ_HAS_EGL)
  # The suites that start with Gl make contexts and framebuffers of their own.
  drawq_add_variant(gl_msaa gl EXCEPT "Gl*" ${leaking_scissors} ENVIRONMENT DRAWQ_TEST_SCREEN=msaa)
  if(DRAWQ_MESA_EGL_VENDOR)
    # There, records come through a 2D texture. tests/gl has this run for the device's own tests.
    drawq_add_variant(es30 gles PROGRAMS sprite ENVIRONMENT MESA_GLES_VERSION_OVERRIDE=3.0
                      MESA_EXTENSION_OVERRIDE=-GL_EXT_clip_control __EGL_VENDOR_LIBRARY_FILENAMES=${DRAWQ_MESA_EGL_VENDOR})
  endif()
  find_file(DRAWQ_ZINK zink_dri.so PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE}/dri lib64/dri lib/dri)
  if(DRAWQ_ZINK AND DRAWQ_MESA_EGL_VENDOR AND TARGET drawq::vulkan)
    drawq_add_variant(zink gl ENVIRONMENT GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1
                      __EGL_VENDOR_LIBRARY_FILENAMES=${DRAWQ_MESA_EGL_VENDOR})
  else()
    drawq_leave_out("on zink" "Mesa's GL and Vulkan drivers")
  endif()
  find_program(DRAWQ_XVFB Xvfb)
  if(DRAWQ_XVFB AND TARGET SDL2::SDL2)
    drawq_add_variant(window gl EXCEPT "Gl*" ENVIRONMENT DRAWQ_TEST_SCREEN=window
                      LAUNCHER bash ${CMAKE_CURRENT_SOURCE_DIR}/with_display ${DRAWQ_XVFB})
  else()
    drawq_leave_out("in a window" "Xvfb and SDL2")
  endif()
endif()
