// The draws of a list's recorders, joined by index and put in order, without moving any.
#pragma once

#include <optional>
#include <span>

#include "drawq/config.h"
#include "drawq/options.hpp"
#include "list/draw_list.hpp"

namespace drawq::detail {

/// A draw's *index* counts through the recorders in turn; its *position* is its place in the order.
class SortedDraws {
public:
    explicit SortedDraws(std::pmr::memory_resource* memory);

    /// Starts as submitted. The list must stay closed while this is in use.
    Status join(const DrawList& list, const ParallelFor& parallel_for);
    // These keep the order, so `sorter` is free for another list afterwards.
    void sort_by_key(const LayoutView& layout, const FrameOptions& options, const ParallelFor& parallel_for,
                     Sorter& sorter);
    void sort_by(const std::function<bool(const RecordedDraw&, const RecordedDraw&)>& less, Sorter& sorter);
    void reserve(std::size_t draws) { order_.reserve(draws); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::uint64_t data_size() const { return data_size_; }
    /// Set if every draw has this much data and none has a clip, borrows or is a callback.
    [[nodiscard]] std::optional<std::size_t> uniform_size() const { return uniform_size_; }
    /// Whether one draw's data can leave the next at an offset that records cannot have.
    [[nodiscard]] bool may_misalign() const { return has_odd_size_ && !uniform_size_; }

    [[nodiscard]] DRAWQ_API Entry entry(std::size_t index) const;
    [[nodiscard]] std::size_t index_at(std::size_t position) const {
        return order_.empty() ? position : order_[position];
    }
    /// Fills `entries` with the draws from position `first` on.
    void locate(std::size_t first, std::span<Entry> entries) const;

    [[nodiscard]] Key128 key(std::size_t index) const;
    [[nodiscard]] DRAWQ_API Label label(std::size_t index) const;
    /// In a 2D bucket.
    [[nodiscard]] const Bounds& bounds(std::size_t index) const {
        const Source& source = source_of(index);
        return source.recorder->bounds[index - source.first];
    }

private:
    /// A recorder that holds draws.
    struct Source {
        std::size_t first;
        std::size_t last;
        const std::byte* arena;
        const RecorderState* recorder;
    };

    [[nodiscard]] const Source& source_of(std::size_t index) const {
        const Source* source = &sources_[pages_[index >> page_bits_]];
        while (index >= source->last) [[unlikely]] {
            ++source;
        }
        return *source;
    }
    void build_pages(std::size_t recorders);
    void find_entries(const ParallelFor& parallel_for);
    template <class Key, class KeysOf>
    std::span<const Key> joined_keys(Scratch<Key>& room, const ParallelFor& parallel_for,
                                     const KeysOf& keys_of);

    List<Source> sources_;
    std::size_t size_ = 0;
    std::uint64_t data_size_ = 0;
    std::optional<std::size_t> uniform_size_;
    bool has_odd_size_ = false;
    // Indices are cut into equal pages, and this is the source of each page's first. Few pages span two.
    Scratch<std::uint16_t> pages_;
    int page_bits_ = 0;
    Scratch<Entry> entries_;  // By index; only where sizes are not uniform.
    Scratch<std::uint64_t> keys_;
    Scratch<Key128> wide_keys_;
    Sorter own_sorter_;          // For `reuse_order`, which remembers this list's last keys.
    List<std::uint32_t> order_;  // Empty means as submitted.
};

}  // namespace drawq::detail
