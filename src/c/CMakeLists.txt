# The C interface, over whichever parts are built. The files of this folder need only the core.
drawq_add_library(c .)
get_target_property(sources drawq_c SOURCES)
set(parts "")
foreach(part sprite gl vulkan)
  if(TARGET drawq::${part})
    list(APPEND parts ${part})
  else()
    list(FILTER sources EXCLUDE REGEX "/${part}/[^/]*$")
  endif()
endforeach()
set_property(TARGET drawq_c PROPERTY SOURCES ${sources})
set(DRAWQ_C_PARTS ${parts} PARENT_SCOPE)

# Its users need no C++20, and may have no C++ compiler at all.
set_property(TARGET drawq_c PROPERTY INTERFACE_COMPILE_FEATURES "")

list(TRANSFORM parts PREPEND drawq:: OUTPUT_VARIABLE libraries)
list(APPEND libraries drawq::core)
target_link_libraries(drawq_c PRIVATE ${libraries})
foreach(part IN LISTS parts)
  string(TOUPPER ${part} part)
  target_compile_definitions(drawq_c PRIVATE DRAWQ_C_${part})
endforeach()

if(BUILD_SHARED_LIBS)
  return()
endif()

# A C compiler does not link the C++ runtime by itself.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|c\\+\\+abi|m)$")
list(REMOVE_DUPLICATES runtime)
set(DRAWQ_C_RUNTIME ${runtime} PARENT_SCOPE)
foreach(library IN LISTS runtime)
  target_link_libraries(drawq_c INTERFACE $<$<NOT:$<LINK_LANGUAGE:CXX>>:${library}>)
endforeach()

# For bindings: one shared library that holds the other parts too. It is built only when asked for.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_library(drawq_c_standalone SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:drawq_c>)
  target_link_libraries(drawq_c_standalone PRIVATE ${libraries})
  get_target_property(abi drawq_c SOVERSION)
  set_target_properties(drawq_c_standalone PROPERTIES
    OUTPUT_NAME drawq_c LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/standalone LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION} SOVERSION ${abi})
  # The C++ interface of those parts stays inside.
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(drawq_c_standalone PRIVATE LINKER:--version-script=${script})
  set_property(TARGET drawq_c_standalone APPEND PROPERTY LINK_DEPENDS ${script})
endif()
