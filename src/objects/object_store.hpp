// The arrays behind Objects. An object keeps its slot for life, so that removing others never changes ties.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <span>
#include <variant>

#include "base/scratch.hpp"
#include "base/slot_map.hpp"
#include "drawq/objects.hpp"
#include "objects/object_bounds.hpp"

namespace drawq::detail {

/// An `ObjectEntry` in one cache line, which it would not fit with the padding of a whole `Draw`.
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

/// All that recording needs to know of an object that is seen, so that it reads one place.
struct ObjectSlot {
    static constexpr std::uint32_t most_entries = (1U << 29) - 1;

    std::uint64_t first_byte;
    std::uint32_t byte_count;
    std::uint32_t first_entry;
    Vec3 center;
    std::uint32_t entry_count : 29;
    std::uint32_t is_box : 1;
    std::uint32_t is_hidden : 1;
    std::uint32_t has_levels : 1;  // Some entry is not drawn at every size.

    [[nodiscard]] bool is_plain() const { return !is_box && !is_hidden && !has_levels; }
};
static_assert(sizeof(ObjectSlot) == 32);

class ObjectStore {
public:
    explicit ObjectStore(std::pmr::memory_resource* memory);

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
        std::memmove(bytes_->data() + slots_[index].first_byte, data.data(), data.size());
    }
    void set_hidden(std::uint32_t index, bool hidden) { slots_[index].is_hidden = hidden; }
    Status set_entries(std::uint32_t index, std::span<const ObjectEntry> entries);
    void remove(std::uint32_t index);
    [[nodiscard]] Object object(std::uint32_t index) const {
        return {index, handles_.key_of(index).generation};
    }
    /// Only for an object whose slot `is_box`.
    [[nodiscard]] AlignedBox box(std::uint32_t index) const {
        return {slots_[index].center, half_sizes_[index]};
    }

    // These take any slot. A free one has no entries.
    [[nodiscard]] const ObjectSlot& slot(std::uint32_t index) const { return slots_[index]; }
    [[nodiscard]] std::span<const StoredEntry> entries(const ObjectSlot& slot) const {
        return {entries_->data() + slot.first_entry, std::size_t{slot.entry_count}};
    }
    [[nodiscard]] std::span<const std::byte> data(const ObjectSlot& slot) const {
        return {bytes_->data() + slot.first_byte, slot.byte_count};
    }
    [[nodiscard]] Sphere sphere(std::uint32_t index) const {
        return {slots_[index].center, bounds_.spheres().radius[index]};
    }
    /// Starts to bring into the cache what the object's slot leads to.
    DRAWQ_ALWAYS_INLINE void fetch(std::uint32_t index) const {
        const ObjectSlot& slot = slots_[index];
        for (const StoredEntry& entry : entries(slot)) DRAWQ_PREFETCH(&entry);
        const std::span<const std::byte> bytes = data(slot);
        if (!bytes.empty()) {
            DRAWQ_PREFETCH(&bytes.front());
            DRAWQ_PREFETCH(&bytes.back());
        }
        if (slot.is_box) DRAWQ_PREFETCH(&half_sizes_[index]);
        if (slot.has_levels) DRAWQ_PREFETCH(&bounds_.spheres().radius[index]);
    }

    [[nodiscard]] std::size_t size() const { return handles_.size(); }
    [[nodiscard]] std::size_t slot_count() const { return handles_.slot_count(); }
    [[nodiscard]] std::size_t entries_for(std::size_t bucket) const { return entries_for_[bucket]; }
    [[nodiscard]] ObjectBounds& bounds() { return bounds_; }

private:
    // These two note the shape in the slot, and give the sphere that is tested first.
    Sphere keep_shape(std::uint32_t index, const Sphere& sphere) {
        slots_[index].center = sphere.center;
        slots_[index].is_box = false;
        return sphere;
    }
    Sphere keep_shape(std::uint32_t index, const AlignedBox& box) {
        slots_[index].center = box.center;
        slots_[index].is_box = true;
        half_sizes_[index] = box.half_size;
        return box.sphere();
    }
    Result<Object> take_slot(std::span<const ObjectEntry> entries, std::span<const std::byte> data);
    [[nodiscard]] Status check_entries(std::span<const ObjectEntry> entries, std::size_t data_size) const;
    void replace_entries(ObjectSlot& slot, std::span<const ObjectEntry> entries);
    void compact_if_sparse();

    SlotMap<std::monostate> handles_;
    List<ObjectSlot> slots_;
    List<Vec3> half_sizes_;
    ObjectBounds bounds_;
    // Compacting copies from one list of each pair into the other, so that steady churn allocates nothing.
    std::array<List<StoredEntry>, 2> entry_lists_;
    std::array<List<std::byte>, 2> byte_lists_;
    List<StoredEntry>* entries_ = entry_lists_.data();
    List<std::byte>* bytes_ = byte_lists_.data();
    std::size_t dead_bytes_ = 0;  // Of entries and data alike.
    std::array<std::size_t, ObjectEntry::max_buckets> entries_for_{};
};

}  // namespace drawq::detail
