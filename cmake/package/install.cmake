# Install rules, the CMake package, pkg-config files and CPack.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/drawq)
set(made ${PROJECT_BINARY_DIR}/package)
if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()

# What each library's users must link too, by pkg-config's names. A shared library brings its own.
set(requires_sprite drawq)
set(requires_assets drawq)
set(requires_load drawq-assets drawq-sprite)
set(requires_capture drawq-sprite)
set(requires_text drawq-sprite)
if(TARGET drawq_text)
  list(APPEND requires_load drawq-text)
endif()
set(requires_imgui drawq)
set(requires_sdl drawq-sprite sdl2)
set(requires_gl drawq)
set(requires_vulkan drawq vulkan)
if(NOT BUILD_SHARED_LIBS)
  list(APPEND requires_assets pugixml zlib libzstd stb)
  if(DRAWQ_LINKED_WEBP)
    list(APPEND requires_assets libwebp)
  endif()
  list(APPEND requires_capture libzstd)
  list(APPEND requires_text freetype2 harfbuzz fribidi libunibreak)
  if(EMSCRIPTEN)
    set(libraries_gl " -sMAX_WEBGL_VERSION=2")
  else()
    list(APPEND requires_gl epoxy)
    list(TRANSFORM CMAKE_DL_LIBS PREPEND " -l" OUTPUT_VARIABLE libraries_gl)
  endif()
  list(TRANSFORM DRAWQ_C_PARTS PREPEND drawq- OUTPUT_VARIABLE requires_c)
  list(APPEND requires_c drawq drawq-c-runtime)
  if(DRAWQ_HIGHWAY_DEFINITIONS)
    set(requires_core libhwy)
  endif()
endif()

# Paths are relative to the file, so that an installed tree may move.
file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

# Builds all that is installed, and no tests.
add_custom_target(drawq_installed)

foreach(part core sprite text assets load capture gl vulkan imgui sdl c)
  if(NOT TARGET drawq_${part})
    continue()
  endif()
  add_dependencies(drawq_installed drawq_${part})
  set_property(TARGET drawq_${part} APPEND PROPERTY INSTALL_RPATH ${origin})
  # A file for each library lets the package load only those whose dependencies the user has.
  install(TARGETS drawq_${part} EXPORT drawq-${part})
  install(EXPORT drawq-${part} NAMESPACE drawq:: DESTINATION ${package_folder})

  string(REPLACE "-core" "" name drawq-${part})
  list(JOIN requires_${part} " " requires)
  set(libraries "-ldrawq_${part}${libraries_${part}}")
  configure_file(${CMAKE_CURRENT_LIST_DIR}/drawq.pc.in ${made}/${name}.pc @ONLY)
  install(FILES ${made}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

# A linker needs the C++ runtime after all the static libraries, and only a package of its own comes last.
if(TARGET drawq_c AND NOT BUILD_SHARED_LIBS)
  set(name drawq-c-runtime)
  set(part "the C++ runtime, for drawq-c")
  set(requires "")
  list(TRANSFORM DRAWQ_C_RUNTIME PREPEND -l OUTPUT_VARIABLE libraries)
  list(JOIN libraries " " libraries)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/drawq.pc.in ${made}/${name}.pc @ONLY)
  install(FILES ${made}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

if(TARGET drawq_command)
  if(BUILD_SHARED_LIBS)
    set_property(TARGET drawq_command APPEND PROPERTY INSTALL_RPATH ${origin}/${bin_to_lib})
  endif()
  install(TARGETS drawq_command)
  add_dependencies(drawq_installed drawq_command)
endif()

# The core as one header and one source file.
set(drop_in ${PROJECT_BINARY_DIR}/drop-in/drawq.h ${PROJECT_BINARY_DIR}/drop-in/drawq.cpp)
get_target_property(core_sources drawq_core SOURCES)
list(FILTER core_sources INCLUDE REGEX "\\.cpp$")
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS include/*.h include/*.hpp src/*.hpp src/*.cpp)
add_custom_command(OUTPUT ${drop_in} DEPENDS ${inputs} ${CMAKE_CURRENT_LIST_DIR}/drop_in.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DSOURCES=${core_sources}" -DVERSION=${PROJECT_VERSION}
          -DOUT=${PROJECT_BINARY_DIR}/drop-in -P ${CMAKE_CURRENT_LIST_DIR}/drop_in.cmake)
add_custom_target(drawq_drop_in ALL DEPENDS ${drop_in})
add_dependencies(drawq_installed drawq_drop_in)
install(FILES ${drop_in} DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/drawq/drop-in)

configure_file(${CMAKE_CURRENT_LIST_DIR}/drawqConfig.cmake.in ${made}/drawqConfig.cmake @ONLY)
write_basic_package_version_file(${made}/drawqConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${made}/drawqConfig.cmake ${made}/drawqConfigVersion.cmake
              cmake/shaders.cmake cmake/embed_shader.cmake cmake/shader_prelude.glsl
              cmake/sprite_shaders.cmake cmake/sprite.vert cmake/sprite_prelude.glsl
              cmake/sprite_record.vert cmake/sprite_varyings.glsl cmake/sprite_before.frag cmake/sprite_after.frag
        DESTINATION ${package_folder})
install(DIRECTORY include/drawq TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/drawq)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "The drawq authors")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_IGNORE_FILES /build/ /\\.git)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # GL is loaded at run time, where dpkg-shlibdeps cannot see it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgles2, libgl1-mesa-dri")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libhwy-dev, mesa-vulkan-drivers | vulkan-icd")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "glslang-tools, libepoxy-dev, libvulkan-dev, libpugixml-dev, libstb-dev, libwebp-dev, libzstd-dev, zlib1g-dev")
  include(CPack)
endif()
