// The one scheme behind every handle and id in drawq.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

#include "base/assert.hpp"

namespace drawq::detail {

/// Names one value of a `SlotMap`. Generations count from 1, so the default names nothing.
struct SlotKey {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    bool operator==(const SlotKey&) const = default;
};

/// How many slots and generations the owner's handles have bits for.
struct SlotLimits {
    std::uint32_t first_index = 0;  ///< The slots before it are never used.
    std::uint32_t last_index = 0xFFFF'FFFE;
    std::uint32_t last_generation = 0xFFFF'FFFE;
};

/// Values in a dense array, each named by its index and by a generation that counts the uses of its slot.
///
/// A value keeps its index for life, so the owner can hold more arrays by the same index. A free slot is used
/// again, the latest first, with the next generation. One whose generations have run out is never used again,
/// so an old key never matches a new value.
///
/// Removing leaves the `Value` in its slot as it is, so that the next one there can reuse its memory.
/// It never allocates, so a destructor may do it.
template <class Value>
class SlotMap {
public:
    explicit SlotMap(std::pmr::memory_resource* memory, SlotLimits limits = {})
        : limits_(limits), slots_(limits.first_index, memory), slot_count_(limits.first_index) {}

    /// Takes a slot, whose value the caller then sets. Gives nothing if every index is taken or worn out.
    std::optional<SlotKey> add() {
        SlotKey key{slot_count(), 1};
        if (first_free_ != 0) {
            const std::uint64_t vacancy = slots_[first_free_ - 1].generation;
            const auto next = static_cast<std::uint32_t>(vacancy >> 32);
            key = {first_free_ - 1, static_cast<std::uint32_t>(vacancy)};
            first_free_ = next != first_free_ ? next : 0;
        } else if (slot_count_ > limits_.last_index) {
            return std::nullopt;
        } else {
            slots_.emplace_back();
            ++slot_count_;
        }
        slots_[key.index].generation = key.generation;
        ++size_;
        return key;
    }

    void remove(std::uint32_t index) {
        DRAWQ_ASSERT(is_live(index));
        Slot& slot = slots_[index];
        if (slot.generation < limits_.last_generation) {
            const std::uint64_t next = first_free_ != 0 ? first_free_ : index + 1;
            slot.generation = next << 32 | (slot.generation + 1);
            first_free_ = index + 1;
        } else {
            slot.value = Value();
            slot.generation = vacant;
        }
        --size_;
    }

    /// Null if the value was removed, or never added.
    [[nodiscard]] const Value* find(SlotKey key) const { return holds(key) ? &(*this)[key.index] : nullptr; }
    [[nodiscard]] Value* find(SlotKey key) { return holds(key) ? &(*this)[key.index] : nullptr; }
    [[nodiscard]] bool holds(SlotKey key) const {
        return key.index < slot_count_ && slots_[key.index].generation == key.generation;
    }

    // These take any index below `slot_count`.
    const Value& operator[](std::uint32_t index) const { return slots_[index].value; }
    Value& operator[](std::uint32_t index) { return slots_[index].value; }
    [[nodiscard]] bool is_live(std::uint32_t index) const { return slots_[index].generation >> 32 == 0; }

    [[nodiscard]] SlotKey key_of(std::uint32_t index) const {
        DRAWQ_ASSERT(is_live(index));
        return {index, static_cast<std::uint32_t>(slots_[index].generation)};
    }

    /// The live values.
    [[nodiscard]] std::size_t size() const { return size_; }
    /// One more than the greatest index so far.
    [[nodiscard]] std::uint32_t slot_count() const { return static_cast<std::uint32_t>(slot_count_); }

private:
    // The upper half of a vacant slot's generation is never 0, so no key matches it. In a free slot that half
    // is one more than the index of the next free slot, or than its own if it is the last, and the lower half
    // is its next generation.
    static constexpr std::uint64_t vacant = ~0ULL;

    struct Slot {
        std::uint64_t generation = vacant;
        Value value{};
    };

    SlotLimits limits_;
    std::pmr::vector<Slot> slots_;
    std::uint32_t first_free_ = 0;  // One more than its index, or 0 if no slot is free.
    std::size_t slot_count_;        // The vector would have to divide for it.
    std::size_t size_ = 0;
};

}  // namespace drawq::detail
