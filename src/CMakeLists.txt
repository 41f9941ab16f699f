drawq_add_library(core support key sort batch queue cull device explain)

if(DRAWQ_USE_HIGHWAY)
  find_package(hwy 1.0 CONFIG QUIET GLOBAL)
endif()
if(DRAWQ_USE_HIGHWAY AND TARGET hwy::hwy)
  target_link_libraries(drawq_core PRIVATE hwy::hwy)
  target_compile_definitions(drawq_core PRIVATE DRAWQ_HIGHWAY)
else()
  message(STATUS "drawq: building the core without Highway, so with no vector code")
endif()

# Highway compiles these once for each instruction set, by including them again.
get_target_property(vector_sources drawq_core SOURCES)
list(FILTER vector_sources INCLUDE REGEX "_simd\\.cpp$")
set_source_files_properties(${vector_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A fused multiply-add rounds differently, and culling must agree on every instruction set.
target_compile_options(drawq_core PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
