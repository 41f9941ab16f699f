// The arrays behind Objects. An object keeps its slot for life, so that removing others never changes ties.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "base/slot_map.hpp"
#include "drawq/objects.hpp"

namespace drawq::detail {

struct StoredEntry {
    Key128 key;
    Draw draw;
    std::uint32_t data_offset;
    std::uint32_t data_size;
    std::uint32_t bucket;
    bool is_wide;  // The key has 128 bits.
};

struct ObjectSlot {
    std::size_t first_entry = 0;
    std::size_t first_byte = 0;
    std::uint32_t entry_count = 0;
    std::uint32_t byte_count = 0;
};

class ObjectStore {
public:
    explicit ObjectStore(std::pmr::memory_resource* memory);

    Result<Object> add(const Sphere& bounds, std::span<const ObjectEntry> entries,
                       std::span<const std::byte> data);
    [[nodiscard]] bool holds(Object object) const { return slots_.holds({object.index, object.generation}); }
    // These take the index of a living object.
    void move(std::uint32_t index, const Sphere& bounds, std::span<const std::byte> data);
    void remove(std::uint32_t index);

    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    /// One for each slot. A free slot has no entries.
    [[nodiscard]] Spheres spheres() const { return {x_, y_, z_, radius_}; }
    [[nodiscard]] Object object(std::uint32_t index) const {
        return {index, slots_.key_of(index).generation};
    }
    [[nodiscard]] std::span<const StoredEntry> entries(std::uint32_t index) const {
        return std::span(entries_).subspan(slots_[index].first_entry, slots_[index].entry_count);
    }
    [[nodiscard]] std::span<const std::byte> data(std::uint32_t index) const {
        return std::span(bytes_).subspan(slots_[index].first_byte, slots_[index].byte_count);
    }
    [[nodiscard]] std::size_t entries_for(std::size_t bucket) const { return entries_for_[bucket]; }

private:
    void set_bounds(std::uint32_t index, const Sphere& bounds);
    void compact();

    std::pmr::vector<float> x_, y_, z_, radius_;
    SlotMap<ObjectSlot> slots_;
    // Compacting copies into the spare and swaps, so that steady churn allocates nothing.
    std::pmr::vector<StoredEntry> entries_, spare_entries_;
    std::pmr::vector<std::byte> bytes_, spare_bytes_;
    std::size_t dead_bytes_ = 0;  // Of entries and data alike.
    std::array<std::size_t, ObjectEntry::max_buckets> entries_for_{};
};

}  // namespace drawq::detail
