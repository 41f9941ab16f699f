/* drawq's version, and everything that depends on the compiler. This header is C99 as well as C++20.
 *
 * No other file names a compiler or uses one's attributes, builtins or pragmas, so a port to another compiler
 * changes this file alone. The branches for Microsoft's compiler follow its manual and have never been run.
 */
#ifndef DRAWQ_CONFIG_H
#define DRAWQ_CONFIG_H

#define DRAWQ_VERSION_MAJOR 1
#define DRAWQ_VERSION_MINOR 1
#define DRAWQ_VERSION_PATCH 0
/** The version as one number for comparisons: 1.2.3 is 10203. */
#define DRAWQ_VERSION (DRAWQ_VERSION_MAJOR * 10000 + DRAWQ_VERSION_MINOR * 100 + DRAWQ_VERSION_PATCH)

/* DRAWQ_API marks a class or function that a shared library exports. Every other name is hidden.
 *
 * The libraries export no variables, and Windows calls a DLL's functions without `dllimport`. So a program
 * defines nothing, whether it links static or shared libraries. */
#if defined(_WIN32) && defined(DRAWQ_BUILDING_SHARED)
#define DRAWQ_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define DRAWQ_API __attribute__((visibility("default")))
#else
#define DRAWQ_API
#endif

/* DRAWQ_HIDDEN marks a private class inside an exported one, which would otherwise be exported with it. */
#if defined(__GNUC__) && !defined(_WIN32) && defined(DRAWQ_BUILDING_SHARED)
#define DRAWQ_HIDDEN __attribute__((visibility("hidden")))
#else
#define DRAWQ_HIDDEN
#endif

/* The rest is for drawq's own sources, and may change in any release. */
#ifdef __cplusplus

#if defined(__GNUC__) || defined(__clang__)
#define DRAWQ_ALWAYS_INLINE [[gnu::always_inline]]
#define DRAWQ_NEVER_INLINE [[gnu::noinline]]
#define DRAWQ_INLINE_CALLS [[gnu::flatten]]
#define DRAWQ_PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER)
#define DRAWQ_ALWAYS_INLINE [[msvc::forceinline]]
#define DRAWQ_NEVER_INLINE [[msvc::noinline]]
#define DRAWQ_INLINE_CALLS
#define DRAWQ_PREFETCH(address) static_cast<void>(address)
#else
#define DRAWQ_ALWAYS_INLINE
#define DRAWQ_NEVER_INLINE
#define DRAWQ_INLINE_CALLS
#define DRAWQ_PREFETCH(address) static_cast<void>(address)
#endif

/* Defined where <emmintrin.h> may be used. */
#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define DRAWQ_SSE2
#endif

/* Defined where <wasm_simd128.h> may be used. */
#if defined(__wasm_simd128__)
#define DRAWQ_WASM_SIMD
#endif

/* Defined in a build with ThreadSanitizer. */
#if defined(__SANITIZE_THREAD__)
#define DRAWQ_SANITIZES_THREADS
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define DRAWQ_SANITIZES_THREADS
#endif
#endif

#endif /* __cplusplus */

#endif /* DRAWQ_CONFIG_H */
