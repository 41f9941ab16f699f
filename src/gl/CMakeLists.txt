find_path(DRAWQ_EPOXY_INCLUDE_DIR epoxy/gl.h)
find_library(DRAWQ_EPOXY_LIBRARY epoxy)
drawq_require("drawq::gl" DRAWQ_EPOXY_INCLUDE_DIR DRAWQ_EPOXY_LIBRARY)

drawq_add_library(gl .)
target_include_directories(drawq_gl SYSTEM PRIVATE ${DRAWQ_EPOXY_INCLUDE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(drawq_gl PUBLIC drawq::core PRIVATE ${DRAWQ_EPOXY_LIBRARY} ${CMAKE_DL_LIBS})

# For tests and examples that make GL calls of their own.
add_library(drawq_epoxy INTERFACE)
target_include_directories(drawq_epoxy SYSTEM INTERFACE ${DRAWQ_EPOXY_INCLUDE_DIR})
target_link_libraries(drawq_epoxy INTERFACE ${DRAWQ_EPOXY_LIBRARY})

find_path(DRAWQ_EGL_INCLUDE_DIR EGL/eglplatform.h)
if(UNIX AND NOT APPLE AND DRAWQ_EGL_INCLUDE_DIR AND EXISTS ${DRAWQ_EPOXY_INCLUDE_DIR}/epoxy/egl.h)
  set(DRAWQ_HAS_EGL ON PARENT_SCOPE)
  target_include_directories(drawq_gl SYSTEM PRIVATE ${DRAWQ_EGL_INCLUDE_DIR})
  target_compile_definitions(drawq_gl PRIVATE DRAWQ_HAS_EGL EGL_NO_X11)
else()
  message(STATUS "drawq: building drawq::gl without EGL, so it can only adopt a context")
endif()

set(prelude_file ${PROJECT_SOURCE_DIR}/cmake/shader_prelude.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${prelude_file})
file(READ ${prelude_file} prelude)
file(CONFIGURE OUTPUT generated/shader_prelude.inc CONTENT "R\"drawq_glsl(@prelude@)drawq_glsl\"\n" @ONLY)
