drawq_add_library(core base key sort plan cull state list compile explain device frame objects)

if(DRAWQ_USE_HIGHWAY AND NOT EMSCRIPTEN)
  find_package(hwy 1.0 CONFIG QUIET GLOBAL)
endif()
if(DRAWQ_USE_HIGHWAY AND TARGET hwy::hwy AND NOT EMSCRIPTEN)
  # SVE's vectors have no size at compile time, so those processors take the NEON path.
  set(DRAWQ_HIGHWAY_DEFINITIONS DRAWQ_HIGHWAY
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
  set(DRAWQ_HIGHWAY_DEFINITIONS ${DRAWQ_HIGHWAY_DEFINITIONS} PARENT_SCOPE)
elseif(NOT EMSCRIPTEN)
  message(STATUS "drawq: building the core without Highway, so with no vector code")
endif()

drawq_use_vectors(drawq_core)
