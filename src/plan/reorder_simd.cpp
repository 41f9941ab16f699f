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

#include "plan/lanes_inl.hpp"
// These use the lanes.
#include "plan/batch_choice_inl.hpp"
#include "plan/footprints_inl.hpp"
#include "plan/grid_search_inl.hpp"
#include "plan/tree_search_inl.hpp"

template <bool SlotsCanFill>
class FirstFit {
public:
    explicit FirstFit(const Reordering& job) : job_(job), choice_(job) {}

    void run() {
        job_.grid.reset(job_.bounds);
        Footprints footprints;
        if (place_draws(GridSearch(job_.grid, job_.bounds, footprints))) return;

        job_.tree.build(job_.bounds);
        TreeSearch search(job_.tree, job_.bounds.data());
        for (std::size_t draw = 0; draw < next_draw_; ++draw) {
            search.record(draw, static_cast<std::int32_t>(job_.batches.batch_of_draw[draw]), floor_);
        }
        place_draws(search);
    }

private:
    /// Goes on from `next_draw_`, and gives false if the search gives up before the end.
    template <class Search>
    HWY_NOINLINE bool place_draws(Search search) {
        std::uint32_t* const batch_of_draw = job_.batches.batch_of_draw.data();
        std::int32_t floor = floor_;
        for (const Segment& segment : job_.segments) {
            if (segment.first >= next_draw_) floor = choice_.begin_segment(segment);
            const std::size_t last = segment.last;
            for (std::size_t draw = std::max<std::size_t>(segment.first, next_draw_); draw < last; ++draw) {
                const std::int32_t lowest = search.find(draw, floor);
                std::int32_t batch = 0;
                if (lowest >= 0) [[likely]] {
                    batch = choice_.choose(draw, lowest);
                    search.record(draw, batch, floor);
                } else if (lowest == overlaps_all) {
                    batch = floor = choice_.choose(draw, std::max(floor, choice_.batch_count() - 1));
                } else {
                    next_draw_ = draw;
                    floor_ = floor;
                    return false;
                }
                batch_of_draw[draw] = static_cast<std::uint32_t>(batch);
            }
        }
        return true;
    }

    const Reordering& job_;
    BatchChoice<SlotsCanFill> choice_;
    std::size_t next_draw_ = 0;
    std::int32_t floor_ = 0;
};

}  // namespace

void reorder_draws(const Reordering& job) {
    job.classes.slots_can_fill ? FirstFit<true>(job).run() : FirstFit<false>(job).run();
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
