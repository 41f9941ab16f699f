#include "objects/object_bounds.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "cull/digits.hpp"
#include "cull/sweep.hpp"

namespace drawq::detail {
namespace {

constexpr std::size_t district_size = SphereTrees::district_size;
// A district with fewer slots gets no tree. Room for the trees also grows by this many.
constexpr std::size_t least_for_a_tree = 1024;
constexpr std::uint64_t tends_per_review = 16;

// Rough costs for one object, as multiples of its cost in a plain sweep.
constexpr std::size_t cost_in_a_tree = 4;  // Once its leaf is reached.
constexpr std::size_t cost_when_loose = 8;
constexpr std::uint64_t cost_to_build = 200;

// Writes to `out` those of `indices` that the frustum sees, and gives their number.
std::size_t sweep_listed(const Spheres& spheres, std::span<const std::uint32_t> indices,
                         const Frustum& frustum, std::uint32_t* out) {
    constexpr std::size_t batch = 256;
    std::array<float, batch> x, y, z, radius;  // NOLINT(readability-isolate-declaration)
    std::size_t found = 0;
    for (std::size_t first = 0; first < indices.size(); first += batch) {
        const std::size_t count = std::min(batch, indices.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t index = indices[first + i];
            x[i] = spheres.x[index];
            y[i] = spheres.y[index];
            z[i] = spheres.z[index];
            radius[i] = spheres.radius[index];
        }
        const std::size_t seen = sweep({x, y, z, radius}, 0, count, frustum, out + found);
        for (std::uint32_t& position : std::span(out + found, seen)) position = indices[first + position];
        found += seen;
    }
    return found;
}

}  // namespace

ObjectBounds::ObjectBounds(std::pmr::memory_resource* memory)
    : spheres_(memory),
      standings_(memory),
      loose_(memory),
      districts_(memory),
      trees_(memory),
      members_(memory) {}

void ObjectBounds::reserve_slot(std::uint32_t index) {
    if (index < standings_.size()) return;
    const std::size_t count = std::size_t{index} + 1;
    if (count >= least_for_a_tree && count > tree_room_) {
        const std::size_t room = count + least_for_a_tree;
        trees_.reserve(room);
        members_.room(std::min(room, district_size));
        tree_room_ = room;
    }
    if (index / district_size == districts_.size()) districts_.emplace_back();
    loose_.resize(count);
    standings_.reserve(count);
    spheres_.resize(count);
    spheres_.set(index, no_sphere);
    standings_.push_back({});
}

void ObjectBounds::loosen(std::uint32_t index) {
    const std::size_t district = index / district_size;
    Standing& standing = standings_[index];
    if (standing.home == Home::tree) trees_.drop(district, standing.place);
    standing.home = Home::loose;
    const std::size_t position = districts_[district].loose_count.fetch_add(1, std::memory_order_relaxed);
    loose_[district * district_size + position] = index;
}

std::size_t ObjectBounds::slots_in(std::size_t district) const {
    return std::min(district_size, standings_.size() - district * district_size);
}

std::span<const std::uint32_t> ObjectBounds::loose_in(std::size_t district) const {
    return {&loose_[district * district_size],
            districts_[district].loose_count.load(std::memory_order_relaxed)};
}

bool ObjectBounds::has_few_loose(std::size_t district) const {
    const std::size_t slots = slots_in(district);
    return slots >= least_for_a_tree && loose_in(district).size() * cost_when_loose <= slots;
}

void ObjectBounds::tend() {
    ++clock_;
    for (std::size_t number = 0; number < districts_.size(); ++number) {
        District& district = districts_[number];
        const std::size_t slots = slots_in(number);
        if (slots < least_for_a_tree) continue;
        // Growth pays for a tree at once. It counts one call late, to show which of the new objects move.
        const std::size_t earlier_slots = std::exchange(district.slots_at_last_tend, slots);
        const bool has_grown = earlier_slots > district.slots_at_last_growth + earlier_slots / 8;
        if (has_grown) district.slots_at_last_growth = earlier_slots;
        // So does a new level in the slots of the last one, unless it is replaced in turn.
        const std::size_t added = std::exchange(district.added, 0);
        const bool is_refilled = std::exchange(district.added_before, added) > slots / 2 && added < slots / 8;
        const bool is_due = has_grown || is_refilled;
        // Districts take turns, so that one frame does not build them all.
        if (!is_due && (clock_ + number) % tends_per_review != 0) continue;

        const std::size_t settled = review(number);
        const std::size_t moving = loose_in(number).size() - settled;
        if (settled < slots / 128 || moving * cost_when_loose > slots) continue;
        const std::uint64_t saving = std::min(settled * cost_when_loose, slots);
        if (is_due || saving * (clock_ - district.built_at) >= slots * cost_to_build) build(number);
    }
}

// Gives the number of loose objects that have settled or were removed.
std::size_t ObjectBounds::review(std::size_t district) {
    std::size_t settled = 0;
    for (const std::uint32_t index : loose_in(district)) {
        Rest& rest = standings_[index].rest;
        settled += rest != Rest::moved ? 1 : 0;
        if (rest != Rest::removed) rest = rest == Rest::moved ? Rest::one_review : Rest::settled;
    }
    return settled;
}

void ObjectBounds::build(std::size_t district) {
    const std::size_t first = district * district_size;
    const std::span<Standing> standings(&standings_[first], slots_in(district));
    std::size_t member_count = 0;
    std::uint32_t loose_count = 0;
    for (std::size_t i = 0; i < standings.size(); ++i) {
        if (standings[i].rest == Rest::settled) {
            members_[member_count++] = static_cast<std::uint16_t>(i);
        } else if (standings[i].rest == Rest::removed) {
            standings[i].home = Home::none;
        } else {
            loose_[first + loose_count++] = static_cast<std::uint32_t>(first + i);
        }
    }
    trees_.build(district, spheres(), {members_.data(), member_count});
    for (std::size_t place = 0; place < member_count; ++place) {
        standings[members_[place]] = {static_cast<std::uint16_t>(place), Home::tree, Rest::settled};
    }
    districts_[district].loose_count.store(loose_count, std::memory_order_relaxed);
    districts_[district].built_at = clock_;
}

bool ObjectBounds::can_list() const {
    for (std::size_t district = 0; district < districts_.size(); ++district) {
        if (has_few_loose(district)) return true;
    }
    return false;
}

Sighting ObjectBounds::look(std::size_t district, const Frustum& frustum, std::uint32_t* room) const {
    if (!has_few_loose(district)) return {};
    const std::size_t slots = slots_in(district);
    const std::span<const std::uint32_t> loose = loose_in(district);
    // A list is made only while it costs less than a sweep, which also bounds its length.
    static_assert(cost_in_a_tree == 4 && cost_when_loose >= cost_in_a_tree);
    std::uint32_t* const seen = room + district * district_size / 2;
    std::uint32_t* const spare = seen + slots / 4;
    const std::size_t most_tests = (slots - loose.size() * cost_when_loose) / cost_in_a_tree;
    const std::optional<std::size_t> filed = trees_.find(district, frustum, most_tests, seen, spare);
    if (!filed) return {};
    const std::size_t count = *filed + sweep_listed(spheres(), loose, frustum, seen + *filed);
    if (count == 0) return {seen};

    static_assert(slots_per_run == 256 && runs_per_district == 256);
    deal_by_digit<8>(seen, count, 0, spare);
    return {seen, deal_by_digit<8>(spare, count, 8, seen)};
}

}  // namespace drawq::detail
