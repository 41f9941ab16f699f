find_package(Threads REQUIRED)
drawq_add_test(core FOLDERS . ../base ../key ../sort ../plan ../cull ../state ../list ../compile ../frame ../objects
  LIBRARIES drawq::core Threads::Threads)
drawq_link_private_code(core_tests drawq_core)
if(DRAWQ_HIGHWAY_DEFINITIONS)
  target_link_libraries(core_tests PRIVATE hwy::hwy)
  target_compile_definitions(core_tests PRIVATE ${DRAWQ_HIGHWAY_DEFINITIONS})
endif()
