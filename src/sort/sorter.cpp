#include "drawq/sort.hpp"

#include <array>

#include "support/scratch.hpp"

namespace drawq {

std::string_view name(SortStrategy strategy) {
    constexpr std::array names{"already_sorted", "reversed", "strays", "runs",       "few_distinct",
                               "short_list",     "packed",   "reused", "comparison", "radix"};
    return names[static_cast<std::size_t>(strategy)];
}

struct Sorter::Impl {
    SortOptions options;
    detail::Scratch<std::uint32_t> order;
    Status status{};
};

Sorter::Sorter(SortOptions options, std::pmr::memory_resource* memory)
    : impl_(new Impl{std::move(options), detail::Scratch<std::uint32_t>(memory)}) {}
Sorter::Sorter(Sorter&&) noexcept = default;
Sorter& Sorter::operator=(Sorter&&) noexcept = default;
Sorter::~Sorter() = default;

std::span<const std::uint32_t> Sorter::sort(std::span<const std::uint64_t> keys, std::uint64_t mask) {
    return sort_by(keys.size(),
                   [&](std::uint32_t a, std::uint32_t b) { return (keys[a] & mask) < (keys[b] & mask); });
}

std::span<const std::uint32_t> Sorter::sort(std::span<const Key128> keys, Key128 mask) {
    const auto key = [&](std::uint32_t i) {
        return Key128{keys[i].high & mask.high, keys[i].low & mask.low};
    };
    return sort_by(keys.size(), [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
}

SortStrategy Sorter::strategy() const {
    return SortStrategy::comparison;
}

const Status& Sorter::status() const {
    return impl_->status;
}

SortOptions& Sorter::options() {
    return impl_->options;
}

void Sorter::reserve(std::size_t count) {
    impl_->order.room(2 * count);
}

std::span<std::uint32_t> Sorter::begin_comparison(std::size_t count) {
    return {impl_->order.room(2 * count), 2 * count};
}

}  // namespace drawq
