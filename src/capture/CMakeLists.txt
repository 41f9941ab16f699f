find_package(zstd CONFIG QUIET GLOBAL)
drawq_require("drawq::capture" drawq::sprite zstd::libzstd_shared)

drawq_add_library(capture .)
target_link_libraries(drawq_capture PUBLIC drawq::sprite PRIVATE zstd::libzstd_shared)
drawq_add_sprite_shader(drawq_capture straight NAMESPACE drawq::capture FRAGMENT straight.frag)
