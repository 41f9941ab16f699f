include(${PROJECT_SOURCE_DIR}/cmake/sprite_shaders.cmake)

drawq_add_library(sprite .)
target_link_libraries(drawq_sprite PUBLIC drawq::core)
drawq_add_sprite_shader(drawq_sprite plain NAMESPACE drawq::sprite FRAGMENT plain.frag)
drawq_add_sprite_shader(drawq_sprite grayscale NAMESPACE drawq::sprite FRAGMENT grayscale.frag)

# A fused multiply-add rounds differently, and two tiles must get the same bits for the corner that they share.
target_compile_options(drawq_sprite PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-ffp-contract=off>)
