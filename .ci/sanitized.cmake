# Adjusts the sanitized build once all its targets exist.
function(drawq_adjust_sanitized_build)
  # The rest is quickest to check unoptimised, but the core's loops run long enough to repay it.
  target_compile_options(drawq_core PRIVATE -O1)
  target_compile_options(drawq_command PRIVATE -O0)

  set(programs drawq_command)
  get_property(folders DIRECTORY examples PROPERTY SUBDIRECTORIES)
  foreach(folder IN LISTS folders)
    get_property(examples DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
    list(APPEND programs ${examples})
  endforeach()
  list(FILTER programs EXCLUDE REGEX "_shader$")
  foreach(program IN LISTS programs)
    target_sources(${program} PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/driver_leaks.cpp)
  endforeach()
endfunction()

cmake_language(DEFER CALL drawq_adjust_sanitized_build)
