// Assertions on drawq's own invariants. A mistake of the user's is never asserted: it is a named error.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace drawq::detail {

[[noreturn]] inline void assertion_failed(const char* condition, const char* file, int line) {
    static_cast<void>(std::fprintf(stderr, "%s:%d: drawq's assertion failed: %s\n", file, line, condition));
    std::abort();
}

}  // namespace drawq::detail

// A checked build is one without NDEBUG, or with DRAWQ_CHECKED. In any other the condition is compiled but
// never evaluated.
#if defined(DRAWQ_CHECKED) || !defined(NDEBUG)
#define DRAWQ_ASSERT(condition) \
    ((condition) ? static_cast<void>(0) : ::drawq::detail::assertion_failed(#condition, __FILE__, __LINE__))
#else
#define DRAWQ_ASSERT(condition) static_cast<void>(sizeof(!(condition)))
#endif
