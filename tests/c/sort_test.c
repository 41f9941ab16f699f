#include "support.h"

enum { most_keys = 150000 };
static uint64_t keys[most_keys];
static drawq_key128 wide[most_keys];
static uint32_t order[most_keys];

/// Pairs of key and index that strictly ascend can only be the stable order.
static void check_order(size_t count, drawq_key128 mask) {
    for (size_t i = 0; i < count; ++i) {
        CHECK(order[i] < count);
        if (i == 0) continue;
        const drawq_key128 a = {wide[order[i - 1]].high & mask.high, wide[order[i - 1]].low & mask.low};
        const drawq_key128 b = {wide[order[i]].high & mask.high, wide[order[i]].low & mask.low};
        CHECK(a.high != b.high ? a.high < b.high : a.low != b.low ? a.low < b.low : order[i - 1] < order[i]);
    }
}

static void sort_every_way(drawq_sorter* sorter, size_t count) {
    const drawq_key128 mask = {3, 0xFF00};
    for (size_t i = 0; i < count; ++i) {
        keys[i] = next_random() >> next_random() % 64;
        wide[i] = (drawq_key128){next_random() % 9, keys[i]};
    }
    OK(drawq_sort(sorter, keys, count, order));
    check_order(count, (drawq_key128){0, UINT64_MAX});
    OK(drawq_sort_masked(sorter, keys, count, mask.low, order, &last_error));
    check_order(count, (drawq_key128){0, mask.low});
    OK(drawq_sort128(sorter, wide, count, NULL, order, &last_error));
    check_order(count, (drawq_key128){UINT64_MAX, UINT64_MAX});
    OK(drawq_sort128(sorter, wide, count, &mask, order, &last_error));
    check_order(count, mask);
}

static void bad_arguments_are_statuses(drawq_sorter* sorter) {
    OK(drawq_sort(sorter, NULL, 0, NULL));
    CHECK(drawq_sort(NULL, keys, 1, order) == DRAWQ_ERROR_INVALID_ARGUMENT);
    CHECK(drawq_sort(sorter, keys, 1, NULL) == DRAWQ_ERROR_INVALID_ARGUMENT);
    FAILS(drawq_sort_masked(sorter, NULL, 1, 1, order, &last_error), INVALID_ARGUMENT, "keys");
#if SIZE_MAX > UINT32_MAX
    FAILS(drawq_sort_masked(sorter, keys, (size_t)1 << 32, 1, order, &last_error), TOO_MANY_KEYS, "32-bit");
#endif
    FAILS(drawq_sorter_create_with(&(drawq_sorter_options){.method = 3}, &sorter, &last_error),
          INVALID_ARGUMENT, "method");
    CHECK(sorter == NULL);
    drawq_sorter_destroy(NULL);
}

void test_sort(void) {
    drawq_sorter* sorter = drawq_sorter_create();
    for (size_t count = 0; count < 5000; count = 3 * count + 1) sort_every_way(sorter, count);
    bad_arguments_are_statuses(sorter);
    drawq_sorter_destroy(sorter);

    OK(drawq_sorter_create_with(&(drawq_sorter_options){.method = DRAWQ_SORT_RADIX}, &sorter, &last_error));
    sort_every_way(sorter, 500);
    CHECK(strcmp(drawq_sorter_strategy(sorter), "radix") == 0);
    drawq_sorter_destroy(sorter);

    int hook_calls = 0;
    OK(drawq_sorter_create_with(&(drawq_sorter_options){.jobs = {run_backwards, &hook_calls}}, &sorter,
                                &last_error));
    sort_every_way(sorter, most_keys);
    CHECK(hook_calls > 0);
    drawq_sorter_destroy(sorter);
}
