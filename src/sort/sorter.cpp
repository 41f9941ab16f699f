#include <array>

#include "sort/radix.hpp"
#include "sort/sorter_state.hpp"
#include "sort/wide.hpp"

namespace drawq {

std::string_view name(SortStrategy strategy) {
    constexpr std::array names{"already_sorted", "reversed", "strays", "runs",       "few_distinct",
                               "short_list",     "packed",   "reused", "comparison", "radix"};
    return names[static_cast<std::size_t>(strategy)];
}

namespace {

std::uint64_t masked(std::uint64_t key, std::uint64_t mask) {
    return key & mask;
}

Key128 masked(Key128 key, Key128 mask) {
    return {key.high & mask.high, key.low & mask.low};
}

}  // namespace

bool Sorter::Impl::accepts(std::size_t count) {
    if (count > max_keys) {
        status = {Error::too_many_keys,
                  std::to_string(count) + " keys are more than a 32-bit index can hold"};
    } else if (!status.ok()) {
        status = {};
    }
    return status.ok();
}

detail::Room Sorter::Impl::make_room(std::size_t count) {
    return detail::Room(room.room(room_for(count)));
}

detail::SortJob Sorter::Impl::make_job(detail::Keys keys, std::uint32_t* out) {
    detail::Room parts = make_room(keys.count);
    return {detail::kernels(),
            options.parallel_for,
            keys,
            out,
            parts.take<std::uint64_t>(keys.count),
            parts.take<std::uint64_t>(keys.count),
            parts.take<std::uint32_t>(detail::bucket_room(keys.count))};
}

void Sorter::Impl::run(const detail::SortJob& job) {
    strategy = SortStrategy::reused;
    if (options.reuse_order && last_order.mend(job)) return;
    strategy = detail::sort_automatically(job);
    if (options.reuse_order) last_order.remember(job);
}

void Sorter::Impl::sort_automatically(std::uint32_t* out, std::span<const std::uint64_t> keys,
                                      std::uint64_t mask) {
    run(make_job({keys.data(), keys.size(), mask}, out));
}

void Sorter::Impl::sort_automatically(std::uint32_t* out, std::span<const Key128> keys, Key128 mask) {
    const bool is_whole = detail::narrow_keys(keys, mask, narrowed.room(keys.size()));
    const detail::SortJob job = make_job({narrowed.data(), keys.size(), ~0ULL}, out);
    run(job);
    if (!is_whole) detail::settle_wide_ties(job, keys, mask);
}

void Sorter::Impl::sort_by_digits(std::uint32_t* out, std::span<const std::uint64_t> keys,
                                  std::uint64_t mask) {
    std::uint32_t* const spare = make_room(keys.size()).take<std::uint32_t>(keys.size());
    detail::radix_sort({out, keys.size()}, spare, [&](std::uint32_t i) { return keys[i] & mask; });
}

void Sorter::Impl::sort_by_digits(std::uint32_t* out, std::span<const Key128> keys, Key128 mask) {
    std::uint32_t* const spare = make_room(keys.size()).take<std::uint32_t>(keys.size());
    detail::radix_sort({out, keys.size()}, spare, [&](std::uint32_t i) { return keys[i].low & mask.low; });
    detail::radix_sort({out, keys.size()}, spare, [&](std::uint32_t i) { return keys[i].high & mask.high; });
}

template <class Key>
void Sorter::Impl::sort(Sorter& owner, std::uint32_t* out, std::span<const Key> keys, Key mask) {
    if (options.method == SortMethod::comparison) {
        std::ranges::copy(owner.sort_by(keys.size(),
                                        [&](std::uint32_t a, std::uint32_t b) {
                                            return masked(keys[a], mask) < masked(keys[b], mask);
                                        }),
                          out);
    } else if (options.method == SortMethod::radix) {
        std::iota(out, out + keys.size(), 0U);
        sort_by_digits(out, keys, mask);
        strategy = SortStrategy::radix;
    } else {
        sort_automatically(out, keys, mask);
    }
}

template <class Key>
std::span<const std::uint32_t> Sorter::Impl::sort(Sorter& owner, std::span<const Key> keys, Key mask) {
    if (!accepts(keys.size())) return {};
    sort(owner, order.room(keys.size()), keys, mask);
    return {order.data(), keys.size()};
}

template <class Key>
Status Sorter::Impl::sort_into(Sorter& owner, std::span<std::uint32_t> out, std::span<const Key> keys,
                               Key mask) {
    if (!accepts(keys.size())) return status;
    if (out.size() != keys.size())
        return status = {Error::invalid_argument, "the order must be as long as the keys"};
    sort(owner, out.data(), keys, mask);
    return {};
}

Sorter::Sorter(SortOptions options, std::pmr::memory_resource* memory)
    : impl_(std::make_unique<Impl>(std::move(options), memory)) {}
Sorter::Sorter(Sorter&&) noexcept = default;
Sorter& Sorter::operator=(Sorter&&) noexcept = default;
Sorter::~Sorter() = default;

std::span<const std::uint32_t> Sorter::sort(std::span<const std::uint64_t> keys, std::uint64_t mask) {
    return impl_->sort(*this, keys, mask);
}

std::span<const std::uint32_t> Sorter::sort(std::span<const Key128> keys, Key128 mask) {
    return impl_->sort(*this, keys, mask);
}

Status Sorter::sort_into(std::span<std::uint32_t> order, std::span<const std::uint64_t> keys,
                         std::uint64_t mask) {
    return impl_->sort_into(*this, order, keys, mask);
}

Status Sorter::sort_into(std::span<std::uint32_t> order, std::span<const Key128> keys, Key128 mask) {
    return impl_->sort_into(*this, order, keys, mask);
}

SortStrategy Sorter::strategy() const {
    return impl_->strategy;
}

const Status& Sorter::status() const {
    return impl_->status;
}

SortOptions& Sorter::options() {
    return impl_->options;
}

void Sorter::reserve(std::size_t count) {
    if (count > max_keys) return;
    impl_->order.room(count);
    impl_->make_room(count);
    if (impl_->options.reuse_order) impl_->last_order.reserve(count);
}

void Sorter::trim() {
    impl_->order.trim();
    impl_->room.trim();
    impl_->narrowed.trim();
    impl_->last_order.trim();
}

std::span<std::uint32_t> Sorter::begin_comparison(std::size_t count) {
    impl_->strategy = SortStrategy::comparison;
    if (!impl_->accepts(count)) return {};
    return {impl_->make_room(count).take<std::uint32_t>(2 * count), 2 * count};
}

}  // namespace drawq
