# Needs Clang: see the "fuzz" preset. The top-level file has already added the sanitizers.
drawq_require("the fuzzers" drawq::assets)
set(DRAWQ_FUZZ_SECONDS 5 CACHE STRING "How long `ctest -L fuzz` runs each fuzzer")
add_custom_target(fuzzers)

# Coverage feedback slows code down, so only the readers get it.
add_compile_options(-fsanitize=fuzzer-no-link)
target_compile_options(drawq_assets PRIVATE -fsanitize=fuzzer-no-link)

# drawq_add_fuzzer(NAME LIBRARY...) makes fuzz_NAME from NAME.cpp, and a test that starts it from seeds/NAME.
function(drawq_add_fuzzer name)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN} -fsanitize=fuzzer)
  drawq_set_warnings(fuzz_${name})
  add_dependencies(fuzzers fuzz_${name})

  set(corpus ${CMAKE_CURRENT_BINARY_DIR}/corpus/${name})
  file(MAKE_DIRECTORY ${corpus})
  add_test(NAME fuzz_${name}
    COMMAND fuzz_${name} -max_total_time=${DRAWQ_FUZZ_SECONDS} -timeout=30 -print_final_stats=1
            -artifact_prefix=${name}- ${corpus} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
endfunction()

drawq_add_fuzzer(font drawq::assets)
drawq_add_fuzzer(map drawq::assets)
drawq_add_fuzzer(sheet drawq::assets)

# The glTF reader is the command's. Only the part that needs no device is built, which is far quicker.
drawq_require("the glTF fuzzer" drawq_tool)
drawq_add_fuzzer(gltf drawq::assets drawq_gltf_compression fmt::fmt glm::glm nlohmann_json::nlohmann_json)
drawq_find_sources(sources ${PROJECT_SOURCE_DIR}/tool/gltf)
list(FILTER sources EXCLUDE REGEX "/(model_scene|resources)\\.cpp$")
target_sources(fuzz_gltf PRIVATE ${sources})
target_include_directories(fuzz_gltf PRIVATE ${PROJECT_SOURCE_DIR}/tool)

drawq_add_fuzzer(scene_file drawq::assets drawq::sprite fmt::fmt nlohmann_json::nlohmann_json)
drawq_find_sources(sources ${PROJECT_SOURCE_DIR}/tool/scene_file)
target_sources(fuzz_scene_file PRIVATE ${sources})
target_include_directories(fuzz_scene_file PRIVATE ${PROJECT_SOURCE_DIR}/tool)

drawq_add_fuzzer(draw_table drawq::assets fmt::fmt)
target_sources(fuzz_draw_table PRIVATE ${PROJECT_SOURCE_DIR}/tool/capture/draw_table.cpp)
target_include_directories(fuzz_draw_table PRIVATE ${PROJECT_SOURCE_DIR}/tool)

target_compile_options(drawq_capture PRIVATE -fsanitize=fuzzer-no-link)
drawq_add_fuzzer(capture drawq::assets drawq::capture zstd::libzstd_shared)
