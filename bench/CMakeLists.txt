# Built only when asked for, by `./dev bench`.
find_package(Boost QUIET)
find_package(fmt CONFIG QUIET)
find_package(SDL2 CONFIG QUIET)
find_package(TBB CONFIG QUIET)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(DRAWQ_IMGUI QUIET IMPORTED_TARGET imgui)
endif()
find_path(DRAWQ_IPS4O_INCLUDE_DIR ips4o.hpp PATH_SUFFIXES ips4o)
drawq_require("the benchmarks"
  Boost::headers DRAWQ_IPS4O_INCLUDE_DIR fmt::fmt hwy::hwy_contrib SDL2::SDL2 TBB::tbb PkgConfig::DRAWQ_IMGUI
  drawq::gl drawq::load)

function(drawq_add_bench name)
  drawq_find_sources(sources ${name})
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${sources})
  target_include_directories(bench_${name} PRIVATE . ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(bench_${name} PRIVATE drawq::core fmt::fmt TBB::tbb hwy::hwy ${ARGN})
  drawq_set_warnings(bench_${name})
endfunction()

drawq_add_bench(sort Boost::headers hwy::hwy_contrib)
target_include_directories(bench_sort SYSTEM PRIVATE ${DRAWQ_IPS4O_INCLUDE_DIR})
drawq_add_bench(sprites drawq::gl drawq::load SDL2::SDL2)
drawq_add_bench(games drawq::gl drawq::sprite drawq::assets drawq_epoxy SDL2::SDL2 PkgConfig::DRAWQ_IMGUI)
target_compile_definitions(bench_games PRIVATE DRAWQ_SAMPLE_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
drawq_add_bench(frame drawq::gl)
drawq_add_shader(bench_frame cube VERTEX frame/cube.vert FRAGMENT frame/cube.frag)
