find_file(DRAWQ_CHINESE_FONT wqy-microhei.ttc PATHS /usr/share/fonts PATH_SUFFIXES truetype/wqy wenquanyi/wqy-microhei)
drawq_require("the tests of text" drawq::text drawq::load DRAWQ_LATIN_FONT DRAWQ_CHINESE_FONT)
drawq_add_test(text FOLDERS . LIBRARIES drawq::text drawq::load drawq_test_devices)
target_sources(text_tests PRIVATE ../core/allocations.cpp)
target_compile_definitions(text_tests PRIVATE
  DRAWQ_LATIN_FONT="${DRAWQ_LATIN_FONT}" DRAWQ_CHINESE_FONT="${DRAWQ_CHINESE_FONT}"
  DRAWQ_GAME_ASSETS="${PROJECT_SOURCE_DIR}/examples/game_screen/assets")
