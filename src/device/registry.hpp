// The handles of one kind of resource: a slot in the low half and a generation in the high half.
#pragma once

#include <cstdint>
#include <vector>

#include "device/driver.hpp"

namespace drawq::detail {

template <class Handle, class Info>
class Registry {
public:
    Handle add(const Info& info) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        slots_[index].handle = static_cast<Handle>(++slots_[index].generation << 32 | index);
        slots_[index].info = info;
        slots_[index].is_destroyed = false;
        return slots_[index].handle;
    }

    /// Null once the resource is destroyed.
    [[nodiscard]] const Info* find(Handle handle) const {
        const Info* const info = find_for_draw(handle);
        return info != nullptr && !slots_[slot_of(handle)].is_destroyed ? info : nullptr;
    }

    /// A destroyed resource still serves the frames that were open at the time.
    [[nodiscard]] const Info* find_for_draw(Handle handle) const {
        const bool exists = handle != Handle::none && slot_of(handle) < slots_.size();
        return exists && slots_[slot_of(handle)].handle == handle ? &slots_[slot_of(handle)].info : nullptr;
    }

    /// For a handle that is live.
    Info& operator[](Handle handle) { return slots_[slot_of(handle)].info; }

    void destroy(Handle handle, std::uint64_t serial) {
        slots_[slot_of(handle)].is_destroyed = true;
        destroyed_.push_back({handle, serial});
    }

    /// Frees what was destroyed before the oldest open frame began.
    template <class Owner>
    void collect(std::uint64_t oldest_open_serial, Owner& owner) {
        std::erase_if(destroyed_, [&](const Destroyed& destroyed) {
            if (destroyed.serial >= oldest_open_serial) return false;
            owner.destroy(destroyed.handle);
            remove(destroyed.handle);
            return true;
        });
    }

    void remove(Handle handle) {
        slots_[slot_of(handle)].handle = Handle::none;
        free_.push_back(slot_of(handle));
    }

private:
    struct Slot {
        Handle handle = Handle::none;
        std::uint64_t generation = 0;
        Info info{};
        bool is_destroyed = false;
    };
    struct Destroyed {
        Handle handle;
        std::uint64_t serial;
    };

    std::vector<Slot> slots_{1};
    std::vector<std::uint32_t> free_;
    std::vector<Destroyed> destroyed_;
};

}  // namespace drawq::detail
