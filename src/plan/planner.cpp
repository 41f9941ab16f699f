#include <algorithm>
#include <array>
#include <numeric>

#include "base/deal.hpp"
#include "plan/hiding.hpp"
#include "plan/reorder.hpp"

namespace drawq {

using detail::Segment;
using detail::shares_calls;

namespace {

constexpr std::size_t max_planned_draws = 0x7FFF'0000;

Status check_plan(const PlanInput& input, const PlanOptions& options) {
    const std::size_t count = input.states.size();
    if (count > max_planned_draws) return {Error::too_many_keys, "a plan holds at most 2,147,418,112 draws"};
    for (const std::size_t size :
         {input.bounds.size(), input.textures.size(), input.quads.size(), input.opaque.size()}) {
        if (size != 0 && size != count) {
            return {Error::invalid_argument,
                    "bounds, textures, quads and opaque must be empty or as long as states"};
        }
    }
    if (options.texture_slots < 1 || options.texture_slots > 16) {
        return {Error::invalid_argument, "texture_slots must be from 1 to 16"};
    }
    return {};
}

}  // namespace

std::string_view name(Reason reason) {
    constexpr std::array names{"first", "unbatched", "state", "slots_full", "overlap", "cap", "barrier"};
    return names[static_cast<std::size_t>(reason)];
}

struct Planner::Impl {
    explicit Impl(std::pmr::memory_resource* memory)
        : hiding(memory),
          segments(memory),
          classes(memory),
          grid(memory),
          tree(memory),
          batches(memory),
          stamps(memory),
          order(memory),
          slots(memory) {}

    void batch_draws(const PlanInput& input, const PlanOptions& options);
    void restore_indices();
    void cut_into_segments(const PlanInput& input, std::uint32_t max_quads);
    void keep_apart();
    void join_neighbours(std::uint32_t texture_slots);
    bool reordering_can_save();
    void order_by_batch(std::size_t count);
    void number_slots();
    void name_texture_breaks(const PlanInput& input);
    std::uint32_t* clear_stamps(std::size_t count);

    detail::Hiding hiding;
    detail::List<Segment> segments;
    detail::Classes classes;
    detail::Grid grid;
    detail::BoxTree tree;
    detail::OpenBatches batches;
    detail::Scratch<std::uint32_t> stamps;  // For each group or pair, when it was last seen.
    detail::Scratch<std::uint32_t> order;
    detail::Scratch<std::uint8_t> slots;
};

// A barrier is a segment of its own.
void Planner::Impl::cut_into_segments(const PlanInput& input, std::uint32_t max_quads) {
    const auto count = static_cast<std::uint32_t>(input.states.size());
    const std::uint32_t* const states = input.states.data();
    segments.clear();
    Reason reason = Reason::first;
    for (std::uint32_t first = 0; first < count;) {
        std::uint32_t last = first + 1;
        if (states[first] == PlanInput::barrier) {
            if (first != 0) reason = Reason::barrier;
        } else if (max_quads == 0) {
            last = static_cast<std::uint32_t>(std::find(states + last, states + count, PlanInput::barrier) -
                                              states);
        } else {
            const auto quads = [&](std::uint32_t i) { return input.quads.empty() ? 1 : input.quads[i]; };
            std::uint64_t queued = quads(first);
            while (last < count && states[last] != PlanInput::barrier && (queued += quads(last)) <= max_quads)
                ++last;
        }
        segments.push_back({first, last, reason});
        reason = states[first] == PlanInput::barrier ? Reason::barrier : Reason::cap;
        first = last;
    }
}

std::uint32_t* Planner::Impl::clear_stamps(std::size_t count) {
    std::fill_n(stamps.room(count), count, 0);
    return stamps.data();
}

void Planner::Impl::keep_apart() {
    for (const Segment& segment : segments) {
        for (std::uint32_t i = segment.first; i < segment.last; ++i) {
            batches.list.push_back({i, 1, i == segment.first ? segment.reason : Reason::unbatched});
        }
    }
}

void Planner::Impl::join_neighbours(std::uint32_t texture_slots) {
    const std::uint32_t* const groups = classes.groups.of;
    std::uint32_t* const last_batch_of_pair =
        classes.slots_can_fill ? clear_stamps(classes.pairs.count) : nullptr;
    for (const Segment& segment : segments) {
        Reason reason = segment.reason;
        for (std::uint32_t first = segment.first, last = first; first < segment.last; first = last) {
            const std::uint32_t group = groups[first];
            if (!shares_calls(group)) {
                ++last;
            } else if (last_batch_of_pair == nullptr) {
                while (last < segment.last && groups[last] == group) ++last;
            } else {
                for (std::uint32_t used = 0; last < segment.last && groups[last] == group; ++last) {
                    std::uint32_t& stamp = last_batch_of_pair[classes.pairs.of[last]];
                    used += stamp != first + 1 ? 1 : 0;
                    if (used > texture_slots) break;
                    stamp = first + 1;
                }
            }
            batches.list.push_back({first, last - first, reason});
            if (last == segment.last) break;
            reason = !shares_calls(groups[last]) ? Reason::unbatched
                     : groups[last] == group     ? Reason::slots_full
                                                 : Reason::state;
        }
    }
}

// Where no group comes back within a segment, neighbours alone already give one batch for each group.
bool Planner::Impl::reordering_can_save() {
    if (classes.slots_can_fill) return true;
    const std::uint32_t* const groups = classes.groups.of;
    std::uint32_t* const last_segment_of_group = clear_stamps(classes.groups.count);
    for (const Segment& segment : segments) {
        for (std::uint32_t i = segment.first; i < segment.last; ++i) {
            if ((i != segment.first && groups[i] == groups[i - 1]) || !shares_calls(groups[i])) continue;
            if (std::exchange(last_segment_of_group[groups[i]], segment.last) == segment.last) return true;
        }
    }
    return false;
}

void Planner::Impl::order_by_batch(std::size_t count) {
    const std::uint32_t* const batch_of_draw = batches.batch_of_draw.data();
    std::uint32_t* const next = clear_stamps(batches.list.size());
    const auto next_of = [=](std::size_t draw) -> std::uint32_t& { return next[batch_of_draw[draw]]; };
    detail::count_items(count, next_of);
    std::uint32_t first = 0;
    for (std::size_t i = 0; i < batches.list.size(); ++i) {
        batches.list[i].first = first;
        batches.list[i].count = std::exchange(next[i], first);
        first += batches.list[i].count;
    }
    detail::deal_items(count, next_of, [out = order.data()](std::size_t draw, std::uint32_t place) {
        out[place] = static_cast<std::uint32_t>(draw);
    });
}

// Slots are counted on through all batches, so a count from before the batch means that it lacks the texture.
void Planner::Impl::number_slots() {
    std::uint32_t* const slot_of_pair = clear_stamps(classes.pairs.count);
    const std::uint32_t* const pairs = classes.pairs.of;
    std::uint8_t* const slot_of_draw = slots.data();
    std::uint32_t next = 1;
    for (const PlannedBatch& batch : batches.list) {
        if (batch.count == 1) continue;
        const std::uint32_t base = next;
        for (const std::uint32_t draw : std::span(order.data() + batch.first, batch.count)) {
            std::uint32_t& slot = slot_of_pair[pairs[draw]];
            if (slot < base) slot = next++;
            slot_of_draw[draw] = static_cast<std::uint8_t>(slot - base);
        }
    }
}

// With one slot, textures were planned as if they were states.
void Planner::Impl::name_texture_breaks(const PlanInput& input) {
    for (std::size_t i = 1; i < batches.list.size(); ++i) {
        PlannedBatch& batch = batches.list[i];
        if (batch.reason == Reason::state &&
            input.states[order[batch.first]] == input.states[order[batch.first - 1]]) {
            batch.reason = Reason::slots_full;
        }
    }
}

void Planner::Impl::batch_draws(const PlanInput& input, const PlanOptions& options) {
    const std::size_t count = input.states.size();
    cut_into_segments(input, options.max_quads);
    classes.assign(input, options.texture_slots);
    batches.list.clear();
    order.room(count);

    if (options.batching == Batching::reorder && !input.bounds.empty() && reordering_can_save()) {
        batches.reset(classes, count);
        detail::reorder({{segments.data(), segments.size()},
                         input.bounds,
                         classes,
                         options.texture_slots,
                         grid,
                         tree,
                         batches});
        order_by_batch(count);
    } else {
        options.batching == Batching::none ? keep_apart() : join_neighbours(options.texture_slots);
        std::iota(order.data(), order.data() + count, 0U);
    }
    if (classes.pairs.of != nullptr) number_slots();
    if (options.texture_slots == 1 && !input.textures.empty()) name_texture_breaks(input);
}

// Batching numbered only the draws that are shown. Their real indices are no lower, so slots move up in
// place.
void Planner::Impl::restore_indices() {
    const std::span<const std::uint32_t> shown = hiding.shown();
    for (std::size_t i = shown.size(); i-- != 0;) {
        order[i] = shown[order[i]];
        slots[shown[i]] = std::exchange(slots[i], 0);
    }
}

Planner::Planner(std::pmr::memory_resource* memory) : impl_(std::make_unique<Impl>(memory)) {}
Planner::Planner(Planner&&) noexcept = default;
Planner& Planner::operator=(Planner&&) noexcept = default;
Planner::~Planner() = default;

Result<Plan> Planner::plan(const PlanInput& input, const PlanOptions& options) {
    if (Status status = check_plan(input, options); !status.ok()) return status;
    Impl& work = *impl_;
    const std::size_t count = input.states.size();
    PlanInput shown = input;
    if (options.batching == Batching::none) shown.opaque = {};
    shown = work.hiding.leave_out_hidden(shown);
    std::fill_n(work.slots.room(count), count, 0);
    work.batch_draws(shown, options);
    if (shown.states.size() != count) work.restore_indices();
    return Plan{{work.batches.list.data(), work.batches.list.size()},
                {work.order.data(), shown.states.size()},
                {work.slots.data(), count},
                work.hiding.hidden()};
}

void Planner::trim() {
    impl_->hiding.trim();
    impl_->segments.trim();
    impl_->classes.trim();
    impl_->grid.trim();
    impl_->tree.trim();
    impl_->batches.trim();
    impl_->stamps.trim();
    impl_->order.trim();
    impl_->slots.trim();
}

}  // namespace drawq
