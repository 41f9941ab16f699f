// Compiles the file named by HWY_TARGET_INCLUDE once for each instruction set, so it has no include guard.
// DRAWQ_VECTORS says whether this pass has real vectors. Without Highway there is one, scalar, pass.

#undef DRAWQ_VECTORS

#ifdef DRAWQ_HIGHWAY

#include <hwy/foreach_target.h>  // Must come first.
#include <hwy/highway.h>

#undef DRAWQ_VECTORS
#define DRAWQ_VECTORS (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)

#else

#define DRAWQ_VECTORS 0
#define HWY_NAMESPACE scalar
#define HWY_BEFORE_NAMESPACE() static_assert(true)
#define HWY_AFTER_NAMESPACE() static_assert(true)
#define HWY_ONCE 1
#define HWY_EXPORT(function) static_assert(true)
#define HWY_DYNAMIC_DISPATCH(function) scalar::function
#define HWY_INLINE inline
#define HWY_NOINLINE
#define HWY_ATTR

#endif
