// The handles of one type of resource.
#pragma once

#include "base/slot_map.hpp"
#include "drawq/driver.hpp"
#include "state/claims.hpp"

namespace drawq::detail {

/// From its lowest bit up, a handle is 24 bits of slot, 16 of generation and 24 that mark its device.
inline constexpr int handle_generation_shift = 24;
inline constexpr int handle_mark_shift = 40;

template <class Handle, class Info>
class Registry {
public:
    explicit Registry(std::uint64_t mark) : mark_(mark) {}

    /// `none` if there are no more slots.
    Handle add(const Info& info) {
        destroyed_.reserve(slots_.size() + 1);  // Destructors destroy resources, and cannot allocate.
        const std::optional<SlotKey> key = slots_.add();
        if (!key) return Handle::none;
        slots_[key->index] = {info, false};
        return static_cast<Handle>(mark_ | std::uint64_t{key->generation} << handle_generation_shift |
                                   key->index);
    }

    /// Null once the resource is destroyed.
    [[nodiscard]] const Info* find(Handle handle) const {
        const Info* const info = find_for_draw(handle);
        return info != nullptr && !slots_[slot_of(handle)].is_destroyed ? info : nullptr;
    }

    /// A destroyed resource still serves the frames that were open at the time.
    [[nodiscard]] const Info* find_for_draw(Handle handle) const {
        const std::uint64_t generation =
            (static_cast<std::uint64_t>(handle) ^ mark_) >> handle_generation_shift;
        if (generation > last_generation) return nullptr;
        const Slot* const slot = slots_.find({slot_of(handle), static_cast<std::uint32_t>(generation)});
        return slot != nullptr ? &slot->info : nullptr;
    }

    /// For a handle that is live.
    Info& operator[](Handle handle) { return slots_[slot_of(handle)].info; }

    void destroy(Handle handle, std::uint64_t newest_lease) {
        slots_[slot_of(handle)].is_destroyed = true;
        destroyed_.add(handle, newest_lease);
    }

    /// Has `owner` destroy what no open lease needs any more.
    template <class Owner>
    void collect(std::uint64_t oldest_lease, Owner& owner) {
        destroyed_.collect(oldest_lease, [&](Handle handle) {
            owner.destroy(handle);
            remove(handle);
        });
    }

    void remove(Handle handle) { slots_.remove(slot_of(handle)); }

private:
    static constexpr std::uint32_t last_generation =
        (1U << (handle_mark_shift - handle_generation_shift)) - 1;

    struct Slot {
        Info info{};
        bool is_destroyed = false;
    };

    std::uint64_t mark_;
    SlotMap<Slot> slots_{std::pmr::get_default_resource(),
                         {1, (1U << handle_generation_shift) - 1, last_generation}};
    Releases<Handle> destroyed_{std::pmr::get_default_resource()};
};

}  // namespace drawq::detail
