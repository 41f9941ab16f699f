drawq_require("the tests of drawq::assets" drawq::assets)
drawq_add_test(assets FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} LIBRARIES drawq::assets)

find_program(DRAWQ_TMXRASTERIZER tmxrasterizer)
target_compile_definitions(assets_tests PRIVATE DRAWQ_TMXRASTERIZER="${DRAWQ_TMXRASTERIZER}"
                                                DRAWQ_HAS_WEBP=$<BOOL:${DRAWQ_LINKED_WEBP}>)
