// One dense table of state, with ids that carry a generation.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "drawq/handles.hpp"
#include "drawq/status.hpp"

namespace drawq::detail {

/// `Stored` is what the table keeps for the id of an `Entry`.
template <class Entry, class Stored = Entry>
class Table {
public:
    explicit Table(std::pmr::memory_resource* memory)
        : slots_(1, memory), by_hash_(memory), free_(memory), released_(memory) {}

    [[nodiscard]] const Stored* find(Id<Entry> id) const {
        const std::uint32_t index = id.index();
        return index < slots_.size() && slots_[index].live_id == id.bits ? &slots_[index].value : nullptr;
    }
    [[nodiscard]] Stored* find(Id<Entry> id) { return const_cast<Stored*>(std::as_const(*this).find(id)); }

    /// For an id that is known to be live.
    const Stored& operator[](Id<Entry> id) const { return slots_[id.index()].value; }

    /// Counts one more use of the entry that equals `entry`, or of a new one that `make` gives.
    template <class Make>
    Result<Id<Entry>> share(const Entry& entry, std::uint64_t hash, const Make& make) {
        for (auto [it, last] = by_hash_.equal_range(hash); it != last; ++it) {
            Slot& slot = slots_[it->second];
            if (!(slot.value == entry)) continue;
            ++slot.uses;
            return Id<Entry>{static_cast<std::uint32_t>(slot.live_id)};
        }
        Result<Id<Entry>> id = add_unique(make());
        if (id.ok()) {
            slots_[id->index()].hash = hash;
            by_hash_.emplace(hash, id->index());
        }
        return id;
    }

    /// An entry that `share` never finds.
    Result<Id<Entry>> add_unique(Stored value) {
        if (free_.empty()) {
            if (slots_.size() == index_step) {
                return Status(Error::limit_exceeded, "a state table holds at most 1,048,575 entries");
            }
            free_.push_back({static_cast<std::uint32_t>(slots_.size())});
            slots_.emplace_back();
        }
        const Id<Entry> id = free_.back();
        free_.pop_back();
        slots_[id.index()] = {.live_id = id.bits, .uses = 1, .value = std::move(value)};
        return id;
    }

    /// The entry stays until `collect` is given a later serial.
    Status release(Id<Entry> id, std::uint64_t serial) {
        if (find(id) == nullptr || slots_[id.index()].uses == 0) {
            return {Error::stale_handle, "the id was already released, or never made"};
        }
        Slot& slot = slots_[id.index()];
        if (--slot.uses == 0) {
            slot.released_at = serial;
            released_.push_back(id);
        }
        return {};
    }

    void collect(std::uint64_t oldest_open_serial) {
        std::erase_if(released_, [&](Id<Entry> id) {
            const Slot& slot = slots_[id.index()];
            if (slot.live_id != id.bits || slot.uses != 0) return true;  // It was added again meanwhile.
            if (slot.released_at >= oldest_open_serial) return false;
            remove(id);
            return true;
        });
    }

private:
    static constexpr std::uint32_t index_step = 1U << Id<Entry>::index_bits;
    static constexpr std::uint64_t no_id = ~0ULL;

    struct Slot {
        std::uint64_t live_id = no_id;  // Wider than an id, so that no id matches an empty slot.
        std::uint64_t uses = 0;
        Stored value{};
        std::optional<std::uint64_t> hash{};
        std::uint64_t released_at = 0;
    };

    void remove(Id<Entry> id) {
        Slot& slot = slots_[id.index()];
        if (slot.hash) {
            auto it = by_hash_.equal_range(*slot.hash).first;
            while (it->second != id.index()) ++it;
            by_hash_.erase(it);
        }
        slot = {};
        free_.push_back({id.bits + index_step});
    }

    std::pmr::vector<Slot> slots_;
    std::pmr::unordered_multimap<std::uint64_t, std::uint32_t> by_hash_;
    std::pmr::vector<Id<Entry>> free_;  // Each with its next generation.
    std::pmr::vector<Id<Entry>> released_;
};

}  // namespace drawq::detail
