#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <span>

#include "base/scratch.hpp"
#include "cull/sphere_arrays.hpp"
#include "cull/sphere_trees.hpp"

namespace drawq::detail {

inline constexpr std::size_t slots_per_run = 256;
inline constexpr std::size_t runs_per_district = SphereTrees::district_size / slots_per_run;

/// What one view sees of one district.
struct Sighting {
    /// In ascending order. Null if sweeping over the district is quicker than listing.
    const std::uint32_t* indices = nullptr;
    std::array<std::uint32_t, runs_per_district> run_ends{};  ///< Positions in `indices`.

    /// The indices in the runs from `first` up to `last`, counted from the start of the district.
    [[nodiscard]] std::span<const std::uint32_t> in_runs(std::size_t first, std::size_t last) const {
        return {indices + (first == 0 ? 0 : run_ends[first - 1]), indices + run_ends[last - 1]};
    }
};

/// The bounding sphere of each slot, and the means to find those in view without testing them all.
///
/// An object is either filed in the tree of its district, or loose. Adding, moving or removing makes it
/// loose, which takes constant time and no lock. Every view tests all loose objects. Now and then `tend`
/// reviews them, and one that has not moved since the review before has settled. The tree is built again,
/// with the settled objects, once testing them has cost about as much as building does. So no pattern of
/// movement makes the trees cost much more than they could save.
class ObjectBounds {
public:
    explicit ObjectBounds(std::pmr::memory_resource* memory);

    /// Makes room for slots up to `index`. Nothing else allocates.
    void reserve_slot(std::uint32_t index);
    void add(std::uint32_t index, const Sphere& sphere) {
        ++districts_[index / SphereTrees::district_size].added;
        set(index, sphere, Rest::one_review);
    }
    /// Threads may move different objects at once.
    void move(std::uint32_t index, const Sphere& sphere) { set(index, sphere, Rest::moved); }
    void remove(std::uint32_t index) { set(index, no_sphere, Rest::removed); }

    /// Call it once before each round of `look`.
    void tend();

    [[nodiscard]] Spheres spheres() const { return spheres_.spheres(); }
    [[nodiscard]] std::size_t district_count() const { return districts_.size(); }
    /// Whether `look` may give a list for some district.
    [[nodiscard]] bool can_list() const;
    /// How many indices of working memory one view needs.
    [[nodiscard]] std::size_t room_for_view() const { return tree_room_ / 2; }
    /// `room` is the view's, and holds the result. Threads may look at different districts or views at once.
    [[nodiscard]] Sighting look(std::size_t district, const Frustum& frustum, std::uint32_t* room) const;

private:
    enum class Home : std::uint8_t { none, tree, loose };
    // How long a loose object has stood still. A new one has a head start, since most never move.
    enum class Rest : std::uint8_t { moved, one_review, settled, removed };

    struct Standing {
        std::uint16_t place = 0;  // In the tree.
        Home home = Home::none;
        Rest rest = Rest::removed;
    };

    struct District {
        std::atomic<std::uint32_t> loose_count = 0;
        std::size_t slots_at_last_tend = 0;
        std::size_t slots_at_last_growth = 0;
        std::size_t added = 0;         // Since the last `tend`.
        std::size_t added_before = 0;  // Between that and the one before.
        std::uint64_t built_at = 0;    // By `clock_`.
    };

    void set(std::uint32_t index, const Sphere& sphere, Rest rest) {
        spheres_.set(index, sphere);
        Standing& standing = standings_[index];
        standing.rest = rest;
        if (standing.home != Home::loose) loosen(index);
    }
    void loosen(std::uint32_t index);
    [[nodiscard]] std::size_t slots_in(std::size_t district) const;
    [[nodiscard]] std::span<const std::uint32_t> loose_in(std::size_t district) const;
    [[nodiscard]] bool has_few_loose(std::size_t district) const;
    std::size_t review(std::size_t district);
    void build(std::size_t district);

    SphereArrays spheres_;
    List<Standing> standings_;
    List<std::uint32_t> loose_;  // Each district's loose objects, in no order, from its first slot on.
    std::pmr::deque<District> districts_;
    SphereTrees trees_;
    Scratch<std::uint16_t> members_;
    std::size_t tree_room_ = 0;  // How many slots the trees have room for.
    std::uint64_t clock_ = 0;    // Counts the calls of `tend`.
};

}  // namespace drawq::detail
