#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "plan/reorder.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plan/reorder_simd.cpp"
#include "base/each_target.hpp"

HWY_BEFORE_NAMESPACE();
namespace drawq::detail::HWY_NAMESPACE {
namespace {

#include "plan/footprints_inl.hpp"
#include "plan/lanes_inl.hpp"
#include "plan/overlaps_inl.hpp"

constexpr std::int32_t none = OpenBatches::none;
// Any batch from the lowest legal one on is right; the first is only the best. So searches are bounded.
constexpr std::int32_t max_scan = 256;
constexpr int max_steps = 32;

/// The first batch from `lowest` to `limit` with a free slot for `group`, or `none`.
HWY_INLINE std::int32_t scan_batches(const OpenBatches& batches, std::uint32_t group, std::int32_t lowest,
                                     std::int32_t limit) {
    for (std::int32_t at = lowest; at <= std::min(limit, lowest + max_scan);
         at += int{OpenBatches::scan_width}) {
        if (const std::uint32_t bits = equal_bits(batches.takes.data() + at, group); bits != 0) {
            return at + std::countr_zero(bits);
        }
    }
    return none;
}

/// The same, for a draw whose group's last batch is not below `lowest`.
HWY_INLINE std::int32_t first_open_batch(const OpenBatches& batches, std::uint32_t group, std::int32_t lowest,
                                         std::int32_t last) {
    std::int32_t found = scan_batches(batches, group, lowest, last);
    if (found != none || last <= lowest + max_scan) return found;
    for (int step = 0; step < max_steps && last >= lowest; ++step) {
        const auto index = static_cast<std::size_t>(last);
        if (batches.takes[index] == group) found = last;
        last = batches.links[index].previous_of_group;
    }
    return found;
}

/// Chooses batches for the draws of one segment.
class Chooser {
public:
    Chooser(const Reordering& job, const Segment& segment)
        : batches_(job.batches),
          slots_(job.texture_slots),
          first_batch_(static_cast<std::int32_t>(job.batches.list.size())),
          first_reason_(segment.reason) {}

    HWY_INLINE std::int32_t choose(std::uint32_t group, std::int32_t lowest) {
        const std::uint32_t bits = equal_bits(batches_.takes.data() + lowest, group);
        return bits != 0 ? lowest + std::countr_zero(bits) : choose_far(group, lowest);
    }

    HWY_NOINLINE std::int32_t choose_far(std::uint32_t group, std::int32_t lowest) {
        const std::int32_t last = batches_.last_of_group[group];
        if (last >= lowest) return first_open_batch(batches_, group, lowest, last);
        return open(group, last >= first_batch_ ? Reason::overlap : Reason::state);
    }

    HWY_INLINE std::int32_t choose_with_slots(std::uint32_t group, std::uint32_t pair, std::int32_t lowest) {
        std::int32_t* link = &batches_.holders_of_pair[pair];
        std::int32_t holder = none;
        for (int step = 0; *link != none && holder_at(*link).batch >= lowest; link = &holder_at(*link).next) {
            holder = holder_at(*link).batch;
            if (++step == max_steps || holder == lowest) return holder;
        }
        const std::int32_t last = batches_.last_of_group[group];
        std::int32_t batch = none;
        if (last >= lowest) batch = first_open_batch(batches_, group, lowest, holder != none ? holder : last);
        if (holder != none && (batch == none || batch >= holder)) return holder;
        if (batch == none) batch = open(group, reason_with_slots(group, *link));

        const auto index = static_cast<std::size_t>(batch);
        if (++batches_.links[index].texture_count == slots_) batches_.takes[index] = PlanInput::barrier;
        const std::int32_t next = std::exchange(*link, static_cast<std::int32_t>(batches_.holders.size()));
        batches_.holders.push_back({batch, next});
        return batch;
    }

    HWY_NOINLINE std::int32_t open(std::uint32_t group, Reason reason) {
        const bool is_first = static_cast<std::int32_t>(batches_.list.size()) == first_batch_;
        return batches_.open(group, is_first ? first_reason_ : reason);
    }

private:
    [[nodiscard]] OpenBatches::Holder& holder_at(std::int32_t index) const {
        return batches_.holders[static_cast<std::size_t>(index)];
    }

    [[nodiscard]] Reason reason_with_slots(std::uint32_t group, std::int32_t top_holder) const {
        const std::int32_t last = batches_.last_of_group[group];
        if (last < first_batch_) return Reason::state;
        const bool held = top_holder != none && holder_at(top_holder).batch >= first_batch_;
        if (held || batches_.takes[static_cast<std::size_t>(last)] == group) return Reason::overlap;
        return batches_.links.back().group == group ? Reason::slots_full : Reason::state;
    }

    OpenBatches& batches_;
    std::uint32_t slots_;
    std::int32_t first_batch_;
    Reason first_reason_;
};

template <bool SlotsCanFill>
void reorder_segments(const Reordering& job) {
    OpenBatches& batches = job.batches;
    const std::uint32_t* const groups = job.classes.groups.of;
    std::uint32_t* const batch_of_draw = batches.batch_of_draw.data();
    const Bounds* const bounds = job.bounds;
    Overlaps overlaps(job.grid);
    Footprints footprints;
    for (const Segment& segment : job.segments) {
        Chooser chooser(job, segment);
        overlaps.raise_floor(static_cast<std::int32_t>(batches.list.size()));
        for (std::size_t first = segment.first, last = 0; first < segment.last; first = last) {
            // The very first draw has none before it, so it is a block of its own.
            last = first == 0 ? 1 : std::min<std::size_t>(first + Footprints::most, segment.last);
            footprints.assign(job.grid, bounds + first, first == 0 ? bounds : bounds + first - 1,
                              last - first);
            for (std::size_t i = first; i < last; ++i) {
                const auto choose = [&](std::int32_t lowest) HWY_ATTR {
                    if (!shares_calls(groups[i])) return chooser.open(groups[i], Reason::unbatched);
                    if constexpr (SlotsCanFill)
                        return chooser.choose_with_slots(groups[i], job.classes.pairs.of[i], lowest);
                    return chooser.choose(groups[i], lowest);
                };
                batch_of_draw[i] = static_cast<std::uint32_t>(
                    overlaps.place(bounds[i], footprints, i - first, batches, choose));
            }
        }
    }
}

}  // namespace

void reorder_draws(const Reordering& job) {
    job.classes.slots_can_fill ? reorder_segments<true>(job) : reorder_segments<false>(job);
}

}  // namespace drawq::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drawq::detail {

HWY_EXPORT(reorder_draws);

void reorder(const Reordering& job) {
    HWY_DYNAMIC_DISPATCH(reorder_draws)(job);
}

}  // namespace drawq::detail
#endif
