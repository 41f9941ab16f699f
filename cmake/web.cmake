# What differs under Emscripten. docs/web.md is the guide.

# A module cannot choose instructions at run time, so Highway has one target and needs no library: the headers
# of any installation will do, also the host's.
function(drawq_find_highway_headers)
  find_path(DRAWQ_HIGHWAY_INCLUDE_DIR hwy/highway.h HINTS ENV CONDA_PREFIX PATH_SUFFIXES include
            NO_CMAKE_FIND_ROOT_PATH DOC "The folder that holds hwy/highway.h, of Highway 1.1 or later")
  if(NOT EXISTS ${DRAWQ_HIGHWAY_INCLUDE_DIR}/hwy/ops/set_macros-inl.h)
    return()
  endif()
  file(STRINGS ${DRAWQ_HIGHWAY_INCLUDE_DIR}/hwy/highway.h first_series REGEX "^#define HWY_MINOR 0$")
  if(first_series)
    message(STATUS "drawq: the Highway in ${DRAWQ_HIGHWAY_INCLUDE_DIR} is 1.0, and WebAssembly needs 1.1")
    return()
  endif()
  # The rest of that folder is for the host, and would hide Emscripten's own headers.
  set(folder ${PROJECT_BINARY_DIR}/highway)
  file(COPY ${DRAWQ_HIGHWAY_INCLUDE_DIR}/hwy DESTINATION ${folder})
  set(DRAWQ_HIGHWAY_HEADERS ${folder} PARENT_SCOPE)
endfunction()

if(DRAWQ_USE_HIGHWAY)
  drawq_find_highway_headers()
endif()
if(NOT DRAWQ_HIGHWAY_HEADERS)
  message(STATUS "drawq: building without Highway, so only the sprite layer has vector code")
endif()

function(drawq_use_wasm_vectors target)
  target_compile_options(${target} PRIVATE -msimd128)
  if(DRAWQ_HIGHWAY_HEADERS)
    target_include_directories(${target} SYSTEM PRIVATE ${DRAWQ_HIGHWAY_HEADERS})
    # Highway's own assertions would need its library.
    target_compile_definitions(${target} PRIVATE DRAWQ_HIGHWAY HWY_COMPILE_ONLY_STATIC HWY_IS_DEBUG_BUILD=0)
  endif()
endfunction()
