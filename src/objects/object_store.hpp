// The memory behind Objects. An object keeps its index for life, so that removing others never changes ties.
//
// In a large world the objects in view lie far apart, and each place that has to be read costs a trip to
// memory. So all that recording needs of an object is one block: its head, its data and its entries.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <span>
#include <variant>

#include "base/jobs.hpp"
#include "base/scratch.hpp"
#include "base/slot_map.hpp"
#include "drawq/objects.hpp"
#include "objects/object_bounds.hpp"

namespace drawq::detail {

/// An `ObjectEntry` without the padding of a whole `Draw`.
struct StoredEntry {
    Key128 key;
    PipelineId pipeline;
    MaterialId material;
    GeometryId geometry;
    Rect scissor;
    std::uint32_t data_offset;
    std::uint32_t data_size;
    float min_size;
    float max_size;
    std::uint8_t stencil_reference;
    std::uint8_t bucket;
    bool is_wide;     // The key has 128 bits.
    bool is_clipped;  // It has a scissor or a stencil reference.

    [[nodiscard]] Draw draw() const { return {pipeline, material, geometry, scissor, stencil_reference}; }
};
static_assert(sizeof(StoredEntry) == 64 && ObjectEntry::max_buckets == 256);

/// The start of an object's block.
struct alignas(StoredEntry) ObjectHead {
    static constexpr std::uint32_t most_entries = (1U << 29) - 1;

    Sphere sphere;
    Vec3 half_size;  // Only with `is_box`.
    std::uint32_t byte_count;
    std::uint32_t entry_count : 29;
    std::uint32_t is_box : 1;
    std::uint32_t is_hidden : 1;
    std::uint32_t has_levels : 1;  // Some entry is not drawn at every size.

    static constexpr std::size_t block_size(std::size_t bytes, std::size_t entries) {
        return sizeof(ObjectHead) + divide_up(bytes, alignof(StoredEntry)) * alignof(StoredEntry) +
               entries * sizeof(StoredEntry);
    }
    [[nodiscard]] std::size_t block_size() const { return block_size(byte_count, entry_count); }
    [[nodiscard]] bool is_plain() const { return !is_box && !is_hidden && !has_levels; }
    [[nodiscard]] std::span<const std::byte> data() const {
        return {start() + sizeof(ObjectHead), byte_count};
    }
    [[nodiscard]] std::span<const StoredEntry> entries() const {
        return {reinterpret_cast<const StoredEntry*>(start() + block_size(byte_count, 0)),
                std::size_t{entry_count}};
    }

private:
    [[nodiscard]] const std::byte* start() const { return reinterpret_cast<const std::byte*>(this); }
};
static_assert(sizeof(ObjectHead) == 40);

class ObjectStore {
public:
    explicit ObjectStore(std::pmr::memory_resource* memory);

    /// Call it before each `add`. If either runs out of memory, no object is added.
    void reserve_slot();
    /// `Shape` is `Sphere` or `AlignedBox`.
    template <class Shape>
    Result<Object> add(const Shape& shape, std::span<const ObjectEntry> entries,
                       std::span<const std::byte> data) {
        Result<Object> added = take_slot(entries, data);
        if (added.ok()) bounds_.add(added->index, keep_shape(added->index, shape));
        return added;
    }
    [[nodiscard]] bool holds(Object object) const {
        return handles_.holds({object.index, object.generation});
    }

    // These take the index of a living object.
    template <class Shape>
    void move(std::uint32_t index, const Shape& shape, std::span<const std::byte> data) {
        bounds_.move(index, keep_shape(index, shape));
        if (data.empty()) return;
        std::memmove(block(index) + sizeof(ObjectHead), data.data(), data.size());
    }
    void set_hidden(std::uint32_t index, bool hidden) { own_head(index).is_hidden = hidden; }
    Status set_entries(std::uint32_t index, std::span<const ObjectEntry> entries);
    void remove(std::uint32_t index);
    [[nodiscard]] Object object(std::uint32_t index) const {
        return {index, handles_.key_of(index).generation};
    }

    // These take any index. A free one has no entries.
    [[nodiscard]] const ObjectHead& head(std::uint32_t index) const { return own_head(index); }
    // These start to bring an object into the cache, in two steps.
    DRAWQ_ALWAYS_INLINE void fetch_place(std::uint32_t index) const { DRAWQ_PREFETCH(&places_[index]); }
    DRAWQ_ALWAYS_INLINE void fetch_block(std::uint32_t index) const {
        const std::byte* const first = block(index);
        for (std::size_t offset = 0; offset < most_fetched; offset += 64) DRAWQ_PREFETCH(first + offset);
        DRAWQ_PREFETCH(first + most_fetched - 1);
    }

    [[nodiscard]] std::size_t size() const { return handles_.size(); }
    [[nodiscard]] std::size_t slot_count() const { return handles_.slot_count(); }
    [[nodiscard]] std::size_t entries_for(std::size_t bucket) const { return entries_for_[bucket]; }
    [[nodiscard]] ObjectBounds& bounds() { return bounds_; }

private:
    /// All of a block with one entry and a transform. The processor finds the rest of a longer one by itself.
    /// So many bytes after the last block belong to the list too.
    static constexpr std::size_t most_fetched = ObjectHead::block_size(48, 1);

    [[nodiscard]] std::byte* block(std::uint32_t index) const { return blocks_->data() + places_[index]; }
    [[nodiscard]] ObjectHead& own_head(std::uint32_t index) const {
        return *reinterpret_cast<ObjectHead*>(block(index));
    }

    // These two note the shape in the head, and give the sphere that is tested first.
    Sphere keep_shape(std::uint32_t index, const Sphere& sphere) {
        ObjectHead& head = own_head(index);
        head.is_box = false;
        return head.sphere = sphere;
    }
    Sphere keep_shape(std::uint32_t index, const AlignedBox& box) {
        ObjectHead& head = own_head(index);
        head.is_box = true;
        head.half_size = box.half_size;
        return head.sphere = box.sphere();
    }
    Result<Object> take_slot(std::span<const ObjectEntry> entries, std::span<const std::byte> data);
    /// Gives where `size` new bytes start, at the end of `blocks_`.
    std::size_t lengthen(std::size_t size);
    /// The block must have room for them.
    void replace_entries(std::uint32_t index, std::span<const ObjectEntry> entries);
    void compact_if_sparse();

    SlotMap<std::monostate> handles_;
    List<std::size_t> places_;  // Of each index's block. Those that are free share an empty head at 0.
    ObjectBounds bounds_;
    // Compacting copies from one list into the other, so that steady churn allocates nothing.
    std::array<List<std::byte>, 2> block_lists_;
    List<std::byte>* blocks_ = block_lists_.data();
    std::size_t dead_bytes_ = 0;
    std::array<std::size_t, ObjectEntry::max_buckets> entries_for_{};
};

}  // namespace drawq::detail
