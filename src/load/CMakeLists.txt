drawq_require("drawq::load" drawq::assets drawq::sprite)

drawq_add_library(load .)
target_link_libraries(drawq_load PUBLIC drawq::assets drawq::sprite)
if(TARGET drawq::text)
  target_link_libraries(drawq_load PUBLIC drawq::text)
  target_compile_definitions(drawq_load PRIVATE DRAWQ_LOAD_TEXT)
endif()
