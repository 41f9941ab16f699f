# What all of drawq's own targets have in common. Nothing here reaches a user's targets.

function(drawq_set_warnings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast
      -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
      $<$<BOOL:${DRAWQ_WARNINGS_AS_ERRORS}>:-Werror>)
    # Clang 19 warns of a deprecated call inside libstdc++ 12's own std::stable_sort. GCC keeps this warning.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  endif()
endfunction()

# For tests and examples in C, which are strict C99.
function(drawq_set_c_warnings target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF UNITY_BUILD OFF)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -pedantic -Wshadow -Wconversion -Wsign-conversion -Wno-missing-field-initializers
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> $<$<BOOL:${DRAWQ_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# Unless one is named, the C compiler is the C++ compiler's sibling, so that both suit one platform and sanitizer.
macro(drawq_enable_c)
  if(NOT CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
    cmake_path(GET CMAKE_CXX_COMPILER FILENAME drawq_sibling)
    string(REPLACE "clang++" "clang" drawq_sibling ${drawq_sibling})
    string(REPLACE "g++" "gcc" drawq_sibling ${drawq_sibling})
    cmake_path(REPLACE_FILENAME CMAKE_CXX_COMPILER ${drawq_sibling} OUTPUT_VARIABLE drawq_sibling)
    if(NOT drawq_sibling STREQUAL CMAKE_CXX_COMPILER AND EXISTS ${drawq_sibling})
      set(CMAKE_C_COMPILER ${drawq_sibling} CACHE FILEPATH "The C compiler" FORCE)
    endif()
  endif()
  enable_language(C)
endmacro()

# The .cpp files in the given folders and below them.
function(drawq_find_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Makes a shared library export only the names that are marked DRAWQ_API.
function(drawq_limit_exports target)
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    DEFINE_SYMBOL DRAWQ_BUILDING_SHARED)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(script ${PROJECT_BINARY_DIR}/exports.map)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/package/exports.map.in ${script} @ONLY)
    target_link_options(${target} PRIVATE LINKER:--version-script=${script})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
  elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Otherwise each DLL would export the inline members of every marked class that it has seen.
    target_compile_options(${target} PRIVATE -fno-keep-inline-dllexport)
  endif()
endfunction()

# drawq_add_library(NAME FOLDER...) makes drawq_NAME and its alias drawq::NAME.
function(drawq_add_library name)
  drawq_find_sources(sources ${ARGN})
  add_library(drawq_${name} ${sources})
  add_library(drawq::${name} ALIAS drawq_${name})
  target_include_directories(drawq_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(drawq_${name} PROPERTIES
    EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(drawq_${name} PRIVATE -fno-semantic-interposition)
  endif()
  if(BUILD_SHARED_LIBS)
    drawq_limit_exports(drawq_${name})
  endif()
  drawq_set_warnings(drawq_${name})
endfunction()

# For a library with *_simd.cpp files, which Highway compiles once for each instruction set.
function(drawq_use_vectors target)
  if(EMSCRIPTEN)
    drawq_use_wasm_vectors(${target})
  elseif(DRAWQ_HIGHWAY_DEFINITIONS)
    target_link_libraries(${target} PRIVATE hwy::hwy)
    target_compile_definitions(${target} PRIVATE ${DRAWQ_HIGHWAY_DEFINITIONS})
  endif()
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "_simd\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  # A fused multiply-add rounds differently. Culling must agree on every instruction set, and two tiles must
  # get the same bits for the corner that they share.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
endfunction()

# Leaves the calling folder out, with a message, unless each name is a target or a true variable.
macro(drawq_require what)
  foreach(drawq_needed ${ARGN})
    if(NOT TARGET ${drawq_needed} AND NOT ${drawq_needed})
      message(STATUS "drawq: leaving out ${what}, which needs ${drawq_needed}")
      return()
    endif()
  endforeach()
endmacro()
