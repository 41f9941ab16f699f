find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(DRAWQ_IMGUI QUIET IMPORTED_TARGET imgui)
endif()
drawq_require("the tests of the adapters"
  drawq::imgui drawq::sdl drawq::gl DRAWQ_HAS_EGL drawq::load drawq::text DRAWQ_LATIN_FONT PkgConfig::DRAWQ_IMGUI)
drawq_add_test(adapters FOLDERS .
  LIBRARIES drawq::imgui drawq::sdl drawq::load drawq::text drawq_test_devices drawq_epoxy PkgConfig::DRAWQ_IMGUI
            ${CMAKE_DL_LIBS})
target_sources(adapters_tests PRIVATE ../core/allocations.cpp)
target_compile_definitions(adapters_tests PRIVATE
  DRAWQ_LATIN_FONT="${DRAWQ_LATIN_FONT}" DRAWQ_GAME_ASSETS="${PROJECT_SOURCE_DIR}/examples/game_screen/assets")
