// One table of state, in which equal entries have one id.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <utility>
#include <vector>

#include "base/hash.hpp"
#include "base/slot_map.hpp"
#include "drawq/handles.hpp"
#include "drawq/status.hpp"

namespace drawq::detail {

/// `Stored` is what the table keeps for the id of an `Entry`. An entry stays while it has *uses*, which are
/// the user's, or *holds*, which are those of kept draws, and then until the leases of that time have closed.
/// Adding allocates only when the table grows. Releasing and removing never do, so a destructor may do both.
template <class Entry, class Stored = Entry>
class Table {
public:
    explicit Table(std::pmr::memory_resource* memory)
        : slots_(memory, {1, (1U << index_bits) - 1, (1U << (32 - index_bits)) - 1}), chains_(16, memory) {}

    [[nodiscard]] bool holds(Id<Entry> id) const { return slots_.holds({id.index(), id.bits >> index_bits}); }
    [[nodiscard]] const Stored* find(Id<Entry> id) const {
        return holds(id) ? &slots_[id.index()].value : nullptr;
    }
    [[nodiscard]] Stored* find(Id<Entry> id) { return holds(id) ? &slots_[id.index()].value : nullptr; }

    /// For an id that is live, or that names nothing and so gives an empty entry.
    const Stored& operator[](Id<Entry> id) const {
        DRAWQ_ASSERT(id == Id<Entry>{} || holds(id));
        return slots_[id.index()].value;
    }

    /// Counts one more use of the entry that equals `entry`, or of a new one that `fill(Stored&)` sets.
    template <class Fill>
    Result<Id<Entry>> share(const Entry& entry, std::uint64_t hash, const Fill& fill) {
        for (std::uint32_t index = chain_of(hash); index != 0; index = slots_[index].next) {
            Slot& slot = slots_[index];
            if (slot.hash != hash || !(slot.value == entry)) continue;
            ++slot.uses;
            return id_of(index);
        }
        if (slots_.size() >= chains_.size()) double_chains();
        Result<Id<Entry>> id = add_unique();
        if (!id.ok()) return id;
        Slot& slot = slots_[id->index()];
        fill(slot.value);
        slot.hash = hash;
        slot.is_shared = true;
        slot.next = std::exchange(chain_of(hash), id->index());
        return id;
    }

    /// An entry that `share` never finds. The caller sets it.
    Result<Id<Entry>> add_unique() {
        const std::optional<SlotKey> key = slots_.add();
        if (!key) {
            return Status(
                Error::limit_exceeded,
                "a state table holds at most 1,048,575 entries, and 4,095 times as many in all its life");
        }
        slots_[key->index].uses = 1;
        return id_of(key->index);
    }

    Status release(Id<Entry> id, std::uint64_t newest_lease) {
        if (!holds(id) || slots_[id.index()].uses == 0) {
            return {Error::stale_handle, "the id was already released, or never made"};
        }
        --slots_[id.index()].uses;
        queue_if_unused(id, newest_lease);
        return {};
    }

    void hold(Id<Entry> id) { ++slots_[id.index()].holds; }
    void let_go(Id<Entry> id, std::uint64_t newest_lease) {
        DRAWQ_ASSERT(holds(id) && slots_[id.index()].holds > 0);
        --slots_[id.index()].holds;
        queue_if_unused(id, newest_lease);
    }

    void collect(std::uint64_t oldest_lease) {
        while (const std::uint32_t index = slots_[0].later) {
            const Slot& slot = slots_[index];
            if (slot.released_at >= oldest_lease) break;
            leave_queue(index);
            if (slot.uses + slot.holds == 0) remove(index);  // It may have been added again meanwhile.
        }
    }

private:
    static constexpr int index_bits = Id<Entry>::index_bits;

    struct Slot {
        Stored value{};
        std::uint64_t uses = 0;
        std::uint64_t holds = 0;
        std::uint64_t released_at = 0;
        std::uint64_t hash = 0;
        std::uint32_t next = 0;  // In its chain; 0 at the end.
        // Released entries wait in a ring, the oldest first, which starts and ends at slot 0.
        std::uint32_t earlier = 0;
        std::uint32_t later = 0;
        bool is_queued = false;
        bool is_shared = false;  // It is in a chain.
    };

    [[nodiscard]] Id<Entry> id_of(std::uint32_t index) const {
        return {slots_.key_of(index).generation << index_bits | index};
    }
    std::uint32_t& chain_of(std::uint64_t hash) {
        return chains_[(mix(hash, 0) >> 40) & (chains_.size() - 1)];
    }

    void double_chains() {
        chains_.assign(2 * chains_.size(), 0);
        for (std::uint32_t index = 1; index < slots_.slot_count(); ++index) {
            Slot& slot = slots_[index];
            if (slot.is_shared) slot.next = std::exchange(chain_of(slot.hash), index);
        }
    }

    void queue_if_unused(Id<Entry> id, std::uint64_t newest_lease) {
        Slot& slot = slots_[id.index()];
        if (slot.uses + slot.holds != 0) return;
        slot.released_at = newest_lease;
        if (slot.is_queued) leave_queue(id.index());
        slot.is_queued = true;
        slot.earlier = std::exchange(slots_[0].earlier, id.index());
        slot.later = std::exchange(slots_[slot.earlier].later, id.index());
    }

    void leave_queue(std::uint32_t index) {
        Slot& slot = slots_[index];
        slot.is_queued = false;
        slots_[slot.earlier].later = slot.later;
        slots_[slot.later].earlier = slot.earlier;
    }

    void remove(std::uint32_t index) {
        Slot& slot = slots_[index];
        if (std::exchange(slot.is_shared, false)) {
            std::uint32_t* link = &chain_of(slot.hash);
            while (*link != index) link = &slots_[*link].next;
            *link = slot.next;
        }
        slots_.remove(index);
    }

    SlotMap<Slot> slots_;
    std::pmr::vector<std::uint32_t> chains_;  // The first index of each chain of entries with like hashes.
};

}  // namespace drawq::detail
