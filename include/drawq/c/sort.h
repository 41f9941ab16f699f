// A stable sort from keys to a permutation. See sort.hpp.
#ifndef DRAWQ_C_SORT_H
#define DRAWQ_C_SORT_H

#include "drawq/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t drawq_sort_method;
enum {
    DRAWQ_SORT_AUTOMATIC,
    DRAWQ_SORT_COMPARISON,
    DRAWQ_SORT_RADIX,
};

typedef struct drawq_sorter_options {
    drawq_sort_method method;
    bool reuse_order;  ///< Start from the order of the last call. It never changes the result.
    drawq_jobs jobs;
    drawq_allocator allocator;
} drawq_sorter_options;

/// It owns its scratch memory, and allocates only for a longer list than it has seen. Use it from one thread
/// at a time.
typedef struct drawq_sorter drawq_sorter;

/// With the default options. Gives null if there is no memory.
DRAWQ_API drawq_sorter* drawq_sorter_create(void);
DRAWQ_API drawq_status drawq_sorter_create_with(const drawq_sorter_options* options, drawq_sorter** sorter,
                                                drawq_error* error);
DRAWQ_API void drawq_sorter_destroy(drawq_sorter* sorter);

/// Fills `order` with the `count` indices of the keys, by ascending key. Equal keys keep their order.
DRAWQ_API drawq_status drawq_sort(drawq_sorter* sorter, const uint64_t* keys, size_t count, uint32_t* order);
/// Only the bits of `mask` count; the others are payload.
DRAWQ_API drawq_status drawq_sort_masked(drawq_sorter* sorter, const uint64_t* keys, size_t count,
                                         uint64_t mask, uint32_t* order, drawq_error* error);
/// With a null `mask`, all bits count.
DRAWQ_API drawq_status drawq_sort128(drawq_sorter* sorter, const drawq_key128* keys, size_t count,
                                     const drawq_key128* mask, uint32_t* order, drawq_error* error);

/// What the last sort did, such as "already_sorted". The text lasts for ever.
DRAWQ_API const char* drawq_sorter_strategy(const drawq_sorter* sorter);
DRAWQ_API drawq_status drawq_sorter_reserve(drawq_sorter* sorter, size_t count, drawq_error* error);
DRAWQ_API void drawq_sorter_trim(drawq_sorter* sorter);

#ifdef __cplusplus
}
#endif

#endif
