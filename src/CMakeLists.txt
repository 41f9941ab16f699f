drawq_add_library(core base key sort plan cull state list compile explain device frame objects)

if(DRAWQ_USE_HIGHWAY)
  find_package(hwy 1.0 CONFIG QUIET GLOBAL)
endif()
if(DRAWQ_USE_HIGHWAY AND TARGET hwy::hwy)
  target_link_libraries(drawq_core PRIVATE hwy::hwy)
  # SVE's vectors have no size at compile time, so those processors take the NEON path.
  set(DRAWQ_HIGHWAY_DEFINITIONS DRAWQ_HIGHWAY
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
  target_compile_definitions(drawq_core PRIVATE ${DRAWQ_HIGHWAY_DEFINITIONS})
  set(DRAWQ_HIGHWAY_DEFINITIONS ${DRAWQ_HIGHWAY_DEFINITIONS} PARENT_SCOPE)
else()
  message(STATUS "drawq: building the core without Highway, so with no vector code")
endif()

# Highway compiles these once for each instruction set, by including them again.
get_target_property(vector_sources drawq_core SOURCES)
list(FILTER vector_sources INCLUDE REGEX "_simd\\.cpp$")
set_source_files_properties(${vector_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A fused multiply-add rounds differently, and culling must agree on every instruction set.
target_compile_options(drawq_core PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
