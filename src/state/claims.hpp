// What keeps table entries and resources from going or changing while draws still need them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/assert.hpp"
#include "base/numbering.hpp"
#include "drawq/handles.hpp"
#include "drawq/status.hpp"

namespace drawq::detail {

/// Something that draws read and that the user can change.
struct Resource {
    enum class Type : std::uint8_t { material, texture, buffer };

    Resource(MaterialId id) : type(Type::material), handle(id.bits) {}
    Resource(Texture texture) : type(Type::texture), handle(static_cast<std::uint64_t>(texture)) {}
    Resource(Buffer buffer) : type(Type::buffer), handle(static_cast<std::uint64_t>(buffer)) {}
    bool operator==(const Resource&) const = default;

    Type type;
    std::uint64_t handle;
};

struct HashResource {
    std::uint64_t operator()(const Resource& resource) const {
        return mix(0, resource.handle, resource.type);
    }
};

using ResourceSet = Numbering<Resource, HashResource>;

/// Holds draws that have yet to run.
class Claimant {
public:
    virtual ~Claimant() = default;

    /// Whether any of them reads `resource`.
    virtual bool reads(Resource resource) = 0;
    /// Runs those that the user expects to find in `texture` by now. Only an imported texture can be part of
    /// a target whose textures are unknown.
    virtual Status finish_drawing_to(Texture texture, bool is_imported) = 0;

private:
    friend class Claims;
    std::size_t place_ = 0;
};

/// The tables and the device of one back end ask this, and nothing else, about work that is under way.
///
/// A *lease* keeps alive all that existed while it was open. Leases are numbered in the order that they open,
/// so what is released now may go once the oldest open lease is newer than today's newest.
///
/// A *claimant* keeps what its draws read from being changed. The exception is a change made during a
/// hand-over, by a hook: it has a clear place in the order, and holds for every draw that has yet to run.
class Claims {
public:
    explicit Claims(std::pmr::memory_resource* memory) : leases_(memory), claimants_(memory) {}

    std::uint64_t open_lease() { return leases_.emplace_back(++newest_lease_); }
    void close_lease(std::uint64_t lease) { std::erase(leases_, lease); }
    [[nodiscard]] std::uint64_t newest_lease() const { return newest_lease_; }
    [[nodiscard]] std::uint64_t oldest_lease() const {
        return leases_.empty() ? newest_lease_ + 1 : leases_[0];
    }

    void add(Claimant& claimant) {
        claimant.place_ = claimants_.size();
        claimants_.push_back(&claimant);
    }
    void remove(Claimant& claimant) {
        DRAWQ_ASSERT(claimants_[claimant.place_] == &claimant);
        claimants_.back()->place_ = claimant.place_;
        claimants_[claimant.place_] = claimants_.back();
        claimants_.pop_back();
    }
    [[nodiscard]] const std::pmr::vector<Claimant*>& claimants() const { return claimants_; }

    [[nodiscard]] bool is_in_hook() const { return hand_overs > 0 && !is_drawing; }
    [[nodiscard]] bool forbid_changing(Resource resource) const {
        return !is_in_hook() &&
               std::ranges::any_of(claimants_, [&](Claimant* claimant) { return claimant->reads(resource); });
    }

    int hand_overs = 0;       ///< Those under way. There can be several, since a hook may start one.
    bool is_drawing = false;  ///< From `Backend::map` until `Backend::execute` returns.
    int in_call_order = 0;    ///< How many of the claimants are.
    std::uint64_t turns = 0;  ///< Claimants take numbers from this, to name each other without pointers.

private:
    std::pmr::vector<std::uint64_t> leases_;  // Oldest first.
    std::uint64_t newest_lease_ = 0;
    std::pmr::vector<Claimant*> claimants_;
};

/// Things that were released, each waiting for the leases that were open at the time.
template <class Item>
class Releases {
public:
    explicit Releases(std::pmr::memory_resource* memory) : waiting_(memory) {}

    /// After this, `add` does not allocate until more than `count` are waiting.
    void reserve(std::size_t count) {
        if (count > waiting_.capacity()) waiting_.reserve(2 * count);
    }
    void add(Item item, std::uint64_t newest_lease) { waiting_.push_back({item, newest_lease}); }

    /// Calls `remove(item)` for those whose wait is over.
    template <class Remove>
    void collect(std::uint64_t oldest_lease, const Remove& remove) {
        auto due = waiting_.begin();
        for (; due != waiting_.end() && due->lease < oldest_lease; ++due) remove(due->item);
        waiting_.erase(waiting_.begin(), due);
    }

private:
    struct Waiting {
        Item item;
        std::uint64_t lease;
    };

    std::pmr::vector<Waiting> waiting_;  // Oldest first.
};

}  // namespace drawq::detail
