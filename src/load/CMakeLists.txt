drawq_require("drawq::load" drawq::assets drawq::sprite)

drawq_add_library(load .)
target_link_libraries(drawq_load PUBLIC drawq::assets drawq::sprite)
