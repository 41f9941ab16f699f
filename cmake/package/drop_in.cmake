# Run at build time. Joins the core and its C interface into OUT/drawq.h and OUT/drawq.cpp.
# ROOT is drawq's folder, and SOURCES are the core's source files.
cmake_minimum_required(VERSION 3.25)

# Sets `result` to the text of a file, with the text of drawq's own headers in place of their #include lines.
# A header that guards itself is taken only the first time.
function(expand path result)
  file(READ "${path}" rest)
  get_property(taken GLOBAL PROPERTY "taken ${path}")
  if(taken)
    set(${result} "" PARENT_SCOPE)
    return()
  endif()
  if(rest MATCHES "#pragma once\n|#ifndef DRAWQ_[A-Z_]+_H\n")
    set_property(GLOBAL PROPERTY "taken ${path}" TRUE)
    string(REPLACE "#pragma once\n" "" rest "${rest}")
  endif()

  file(RELATIVE_PATH name "${ROOT}" "${path}")
  set(text "/* ---- ${name} ---- */")
  string(PREPEND rest "\n")
  while(rest MATCHES "\n#include (\"|<drawq/)([^\">]+)[\">][^\n]*")
    set(line "${CMAKE_MATCH_0}")
    string(REGEX REPLACE "^[\"<]" "" header "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
    string(FIND "${rest}" "${line}" start)
    string(LENGTH "${line}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    string(APPEND text "${before}")

    if(header MATCHES "^drawq/")
      expand("${ROOT}/include/${header}" included)
    else()
      expand("${ROOT}/src/${header}" included)
    endif()
    if(NOT included STREQUAL "")
      string(APPEND text "\n${included}/* ---- ${name}, continued ---- */")
    endif()
  endwhile()
  set(${result} "${text}${rest}" PARENT_SCOPE)
endfunction()

function(append_files output)
  foreach(path IN LISTS ARGN)
    expand("${path}" text)
    file(APPEND "${output}" "${text}")
  endforeach()
endfunction()

file(READ "${ROOT}/LICENSE" licence)
set(banner "/* The core of drawq ${VERSION}, with its C interface. This file is generated from drawq's sources.
 * Compile drawq.cpp as C++20, and include drawq.h from C99, from any C++, or from C++20 for the C++ interface.

${licence}*/\n")

file(GLOB cpp_headers "${ROOT}/include/drawq/*.hpp")
list(FILTER cpp_headers EXCLUDE REGEX "/(capture|gl|imgui|load|sdl|text|vulkan)\\.hpp$")
set(header "${OUT}/drawq.h")
file(WRITE "${header}" "${banner}#ifndef DRAWQ_DROP_IN_H\n#define DRAWQ_DROP_IN_H\n")
append_files("${header}" "${ROOT}/include/drawq/drawq.h")
file(APPEND "${header}" "#if defined(__cpp_concepts) && __cpp_concepts >= 201907L\n")
append_files("${header}" ${cpp_headers})
file(APPEND "${header}" "#endif /* C++20 */\n#endif /* DRAWQ_DROP_IN_H */\n")

# C reads even the lines that it skips, and takes the separator in 0xFFFF'FFFF for an unclosed quote.
file(READ "${header}" text)
set(separator "([0-9A-F])'([0-9A-F][0-9A-F][0-9A-F])")
while(text MATCHES "${separator}")
  string(REGEX REPLACE "${separator}" "\\1\\2" text "${text}")
endwhile()
file(WRITE "${header}" "${text}")

file(GLOB c_sources "${ROOT}/src/c/*.cpp")
file(WRITE "${OUT}/drawq.cpp" "${banner}#include \"drawq.h\"\n")
append_files("${OUT}/drawq.cpp" ${SOURCES} ${c_sources})
