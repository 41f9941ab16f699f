#pragma once

#include "sort/last_order.hpp"

namespace drawq {

struct Sorter::Impl {
    Impl(SortOptions given, std::pmr::memory_resource* memory)
        : options(std::move(given)), order(memory), room(memory), narrowed(memory), last_order(memory) {}

    /// Bytes of working memory, which hold nothing once a sort by key has returned.
    static std::size_t room_for(std::size_t count) {
        return 2 * count * sizeof(std::uint64_t) + (detail::bucket_room(count) + 1) * sizeof(std::uint32_t);
    }

    /// Sets `status`.
    bool accepts(std::size_t count);
    /// Takes all the memory that any strategy may need, so that no later keys of this length allocate.
    detail::Room make_room(std::size_t count);
    detail::SortJob make_job(detail::Keys keys, std::uint32_t* out);
    void run(const detail::SortJob& job);
    void sort_automatically(std::uint32_t* out, std::span<const std::uint64_t> keys, std::uint64_t mask);
    void sort_automatically(std::uint32_t* out, std::span<const Key128> keys, Key128 mask);
    void sort_by_digits(std::uint32_t* out, std::span<const std::uint64_t> keys, std::uint64_t mask);
    void sort_by_digits(std::uint32_t* out, std::span<const Key128> keys, Key128 mask);

    template <class Key>
    void sort(Sorter& owner, std::uint32_t* out, std::span<const Key> keys, Key mask);
    template <class Key>
    std::span<const std::uint32_t> sort(Sorter& owner, std::span<const Key> keys, Key mask);
    template <class Key>
    Status sort_into(Sorter& owner, std::span<std::uint32_t> out, std::span<const Key> keys, Key mask);

    SortOptions options;
    SortStrategy strategy = SortStrategy::already_sorted;
    Status status;
    detail::Scratch<std::uint32_t> order;
    detail::Scratch<std::byte> room;
    detail::Scratch<std::uint64_t> narrowed;
    detail::LastOrder last_order;
};

}  // namespace drawq
