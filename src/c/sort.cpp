#include "drawq/sort.hpp"

#include "c/hooks.hpp"
#include "c/input.hpp"

using namespace drawq;
using namespace drawq::capi;

struct drawq_sorter {
    drawq_sorter(SortOptions options, const drawq_allocator& allocator)
        : memory(allocator), sorter(std::move(options), memory.resource()) {}

    Memory memory;
    Sorter sorter;
};

namespace {

template <class Key, class Given>
drawq_status sort_for_c(drawq_sorter* sorter, const Given* keys, size_t count, Key mask, uint32_t* order,
                        drawq_error* error) {
    return guard(error, count == 0 ? DRAWQ_GIVEN(sorter) : DRAWQ_GIVEN(sorter, keys, order), [&] {
        return sorter->sorter.sort_into({order, count}, {pointer_as<Key>(keys), count}, mask);
    });
}

}  // namespace

drawq_sorter* drawq_sorter_create() {
    drawq_sorter* sorter = nullptr;
    drawq_sorter_create_with(nullptr, &sorter, nullptr);
    return sorter;
}

drawq_status drawq_sorter_create_with(const drawq_sorter_options* options, drawq_sorter** sorter,
                                      drawq_error* error) {
    return make(sorter, error, DRAWQ_GIVEN(sorter), [&]() -> Result<drawq_sorter*> {
        const drawq_sorter_options given = or_zeros(options);
        Input in;
        SortOptions converted{in.sort_method(given.method), given.reuse_order, parallel_for_of(given.jobs)};
        const drawq_allocator allocator = in.allocator(&given.allocator);
        if (in.failed()) return in.status();
        return new drawq_sorter(std::move(converted), allocator);
    });
}

void drawq_sorter_destroy(drawq_sorter* sorter) {
    delete sorter;
}

drawq_status drawq_sort(drawq_sorter* sorter, const uint64_t* keys, size_t count, uint32_t* order) {
    return sort_for_c(sorter, keys, count, ~uint64_t{0}, order, nullptr);
}

drawq_status drawq_sort_masked(drawq_sorter* sorter, const uint64_t* keys, size_t count, uint64_t mask,
                               uint32_t* order, drawq_error* error) {
    return sort_for_c(sorter, keys, count, mask, order, error);
}

drawq_status drawq_sort128(drawq_sorter* sorter, const drawq_key128* keys, size_t count,
                           const drawq_key128* mask, uint32_t* order, drawq_error* error) {
    return sort_for_c(sorter, keys, count, mask != nullptr ? as<Key128>(*mask) : LayoutView{}.sorted_bits,
                      order, error);
}

const char* drawq_sorter_strategy(const drawq_sorter* sorter) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are literals
    return sorter != nullptr ? name(sorter->sorter.strategy()).data() : "";
}

drawq_status drawq_sorter_reserve(drawq_sorter* sorter, size_t count, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(sorter), [&] { sorter->sorter.reserve(count); });
}

void drawq_sorter_trim(drawq_sorter* sorter) {
    if (sorter != nullptr) sorter->sorter.trim();
}
