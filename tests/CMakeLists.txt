add_subdirectory(c)  # These need no GoogleTest.

find_package(GTest QUIET)
drawq_require("the tests" GTest::gtest_main)

# drawq_add_test(NAME FOLDERS folder... LIBRARIES target...) makes the program NAME_tests and one CTest entry.
function(drawq_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
  drawq_find_sources(sources ${arg_FOLDERS})
  add_executable(${name}_tests ${sources})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${name}_tests PRIVATE DRAWQ_SAMPLE_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
  target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
  drawq_set_warnings(${name}_tests)
  # Test code spends its time in the library, and optimising it would double the time to build.
  target_compile_options(${name}_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()

# For a test program that calls private functions of a library. A shared library hides those, so the program
# takes the library's object files in its place.
function(drawq_link_private_code program library)
  if(BUILD_SHARED_LIBS)
    target_sources(${program} PRIVATE $<TARGET_OBJECTS:${library}>)
    target_link_options(${program} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
  endif()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "/c/CMakeLists.txt$")
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
