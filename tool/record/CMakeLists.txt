# The library that `drawq record` preloads. It uses SDL's headers, and whichever SDL the program has loaded.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  pkg_check_modules(DRAWQ_SDL QUIET IMPORTED_TARGET GLOBAL sdl2>=2.0.18)
endif()
drawq_require("`drawq record`" PkgConfig::DRAWQ_SDL)

drawq_find_sources(sources shim)
add_library(drawq_record MODULE ${sources}
  ${PROJECT_SOURCE_DIR}/src/capture/file.cpp ${PROJECT_SOURCE_DIR}/src/capture/check.cpp
  ${PROJECT_SOURCE_DIR}/src/base/texture.cpp)
target_include_directories(drawq_record PRIVATE .. ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(drawq_record SYSTEM PRIVATE ${DRAWQ_SDL_INCLUDE_DIRS})
target_link_libraries(drawq_record PRIVATE zstd::libzstd_shared ${CMAKE_DL_LIBS})
drawq_set_warnings(drawq_record)
# A program that was built without a sanitizer cannot load a library that needs one.
target_compile_options(drawq_record PRIVATE -O1 -fno-sanitize=all)
target_link_options(drawq_record PRIVATE -fno-sanitize=all
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(drawq_record PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:drawq_command>)

# The command looks beside itself, and then where the library is installed.
file(RELATIVE_PATH to_shim ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/drawq)
target_compile_definitions(drawq_command PRIVATE DRAWQ_SHIM_FOLDER="${to_shim}")
add_dependencies(drawq_command drawq_record)
if(DRAWQ_INSTALL)
  install(TARGETS drawq_record DESTINATION ${CMAKE_INSTALL_LIBDIR}/drawq)
endif()
