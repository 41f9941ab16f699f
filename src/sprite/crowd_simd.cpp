// The arithmetic of placement.hpp with a sprite in each lane, in the same order, so it gives the same bits.
#include <algorithm>
#include <array>

#include "sprite/crowd.hpp"
#include "sprite/quad.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sprite/crowd_simd.cpp"
#include "base/each_target.hpp"

HWY_BEFORE_NAMESPACE();
namespace drawq::sprite::detail::HWY_NAMESPACE {

#if DRAWQ_VECTORS
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 8>;
using Ints = hn::RebindToSigned<Floats>;
using Values = hn::Vec<Floats>;
using Choice = hn::Mask<Floats>;
constexpr std::size_t width = hn::MaxLanes(Floats());

#include "base/picked_inl.hpp"

HWY_INLINE Values all(float value) {
    return hn::Set(Floats(), value);
}

HWY_INLINE Choice has_bit(hn::Vec<Ints> values, std::uint32_t bit) {
    return hn::RebindMask(Floats(), hn::TestBit(values, hn::Set(Ints(), static_cast<std::int32_t>(bit))));
}

struct Points {
    Values x;
    Values y;
};

struct Transforms {
    Points x_axis;
    Points y_axis;
    Points origin;

    HWY_INLINE Points operator()(Values x, Values y) const {
        return {x_axis.x * x + y_axis.x * y + origin.x, x_axis.y * x + y_axis.y * y + origin.y};
    }
};

/// What `rotate` gives as its x axis.
HWY_INLINE Points direction_of(Values degrees) {
    const auto quarters =
        hn::ConvertTo(Ints(), degrees * all(1 / 90.0F) + hn::CopySignToAbs(all(0.5F), degrees));
    const Values x = (degrees - hn::ConvertTo(Floats(), quarters) * all(90)) * all(radians_a_degree);
    const Values xx = x * x;
    const Values xxxx = xx * xx;
    const auto term = [&](const auto& series, std::size_t i)
                          HWY_ATTR { return all(series[i]) + xx * all(series[i + 1]); };
    const Values cosine =
        term(cosine_series, 0) + xxxx * (term(cosine_series, 2) + xxxx * all(cosine_series[4]));
    const Values sine = x + x * xx * (term(sine_series, 0) + xxxx * term(sine_series, 2));
    const Choice is_odd = has_bit(quarters, 1);
    const Values sign = hn::IfThenElse(has_bit(quarters, 2), all(-1), all(1));
    return {hn::IfThenElse(is_odd, hn::Neg(sine), cosine) * sign,
            hn::IfThenElse(is_odd, cosine, sine) * sign};
}

/// One axis of `place_upright`.
struct UprightAxis {
    HWY_INLINE UprightAxis(Values from, Values to, Values texels, float low, float high, bool is_nearest)
        : first(hn::Ceil(from - all(0.5F))),
          last(hn::Ceil(to - all(0.5F))),
          cut_low(hn::Min(hn::Max(hn::Min(first, last), all(low)), all(high))),
          cut_high(hn::Min(hn::Max(hn::Max(first, last), all(low)), all(high))) {
        const Values extent = hn::Abs(first - last);
        fits = hn::Eq(extent, texels);
        if (is_nearest) {
            if (!hn::AllTrue(Floats(), fits)) {
                fits = hn::Eq(hn::Ceil(hn::Min(extent / texels, all(most_aligned_zoom))) * texels, extent);
            }
            fits = hn::And(fits, hn::Lt(hn::Abs((first - from) - (last - to)), all(1.0F / 64)));
        } else {
            fits = hn::And(fits, hn::And(hn::Eq(first, from), hn::Eq(last, to)));
        }
        fits = hn::Or(fits, hn::Eq(texels, all(1)));
    }

    Values first;
    Values last;
    Values cut_low;
    Values cut_high;
    Choice fits;
};

HWY_INLINE Values two_shorts(Values low, Values high) {
    return hn::BitCast(Floats(),
                       hn::Or(hn::ConvertTo(Ints(), low), hn::ShiftLeft<16>(hn::ConvertTo(Ints(), high))));
}

HWY_INLINE Choice is_near(Values a, Values b) {
    return hn::And(hn::Le(hn::Abs(a), all(farthest_corner)), hn::Le(hn::Abs(b), all(farthest_corner)));
}

/// Four words of each lane's record, lane after lane.
struct alignas(64) Quarters {
    std::array<float, 4 * width> words;

    HWY_INLINE void store(Values a, Values b, Values c, Values d) {
        hn::StoreInterleaved4(a, b, c, d, Floats(), words.data());
    }
};

/// The members of one vector.
template <bool IsTurned>
class Group {
public:
    HWY_INLINE explicit Group(const CrowdJob& job) : job_(job), has_camera_(job.camera != Transform{}) {
        if (job.crowd.frames.empty()) load_frames([&](std::size_t) { return 0U; });
    }

    /// Works out the members from `first` on. Bit `i` of the first result says that member `i` shows, and of
    /// the second that it needs more than a plain record.
    HWY_INLINE std::pair<std::uint32_t, std::uint32_t> place(std::size_t first) {
        const Crowd& crowd = job_.crowd;
        if (!crowd.frames.empty()) load_frames([&](std::size_t lane) { return crowd.frames[first + lane]; });
        Transforms own;
        hn::LoadInterleaved2(Floats(), &crowd.positions[first].x, own.origin.x, own.origin.y);
        const Values zoom = crowd.scales.empty() ? all(1) : hn::LoadU(Floats(), &crowd.scales[first]);
        Choice is_usual = hn::Eq(zoom, zoom);
        Points direction{all(1), all(0)};
        if (IsTurned && !crowd.rotations.empty()) {
            const Values degrees = hn::LoadU(Floats(), &crowd.rotations[first]);
            is_usual = hn::Le(hn::Abs(degrees), all(most_plain_degrees));
            direction = direction_of(hn::IfThenElseZero(is_usual, degrees));
        }
        own.x_axis = {direction.x * zoom, direction.y * zoom};
        own.y_axis = {hn::Neg(own.x_axis.y), own.x_axis.x};
        Choice shows;
        if constexpr (IsTurned) {
            shows = place_turned(own, is_usual);
        } else {
            shows = place_upright(own, is_usual);
        }
        const std::uint32_t unusual = mask_bits(Floats(), hn::Not(is_usual));
        const std::uint32_t before_unusual = (unusual & -unusual) - 1;
        const Choice is_written = hn::FirstN(
            Floats(), std::min<std::size_t>(width, static_cast<std::size_t>(std::countr_zero(unusual))));
        pixels = pixels + hn::IfThenElseZero(hn::And(shows, is_written), lane_pixels_);
        return {mask_bits(Floats(), shows) & before_unusual, unusual};
    }

    /// Writes every lane, and moves on past those that show.
    HWY_INLINE Record* write(std::size_t first, std::uint32_t shows, Record* out) {
        const Crowd& crowd = job_.crowd;
        Values colors = tail_[2];
        if (!crowd.colors.empty()) {
            alignas(32) std::array<Color, width> given;
            std::memcpy(static_cast<void*>(given.data()), &crowd.colors[first], sizeof given);
            if (job_.is_tinted) {
                for (Color& color : given) color = modulated(color, job_.frames[0].color);
            }
            colors = hn::Load(Floats(), reinterpret_cast<const float*>(given.data()));
        }
        quarters_[2].store(tail_[0], tail_[1], colors, flags_);
        for (std::size_t lane = 0; lane < width; ++lane) {
            for (std::size_t i = 0; i < 3; ++i) {
                std::memcpy(reinterpret_cast<std::byte*>(out) + 16 * i, &quarters_[i].words[4 * lane], 16);
            }
            out += shows >> lane & 1;
        }
        return out;
    }

    Values pixels = all(0);

private:
    template <class FrameOf>
    HWY_INLINE void load_frames(const FrameOf& frame_of) {
        std::array<Quarters, 2> rows;
        for (std::size_t lane = 0; lane < width; ++lane) {
            const CrowdFrame& frame = job_.frames[frame_of(lane)];
            std::memcpy(&rows[0].words[4 * lane], &frame.outline, 16);
            std::memcpy(&rows[1].words[4 * lane], &frame.texels, 16);
        }
        hn::LoadInterleaved4(Floats(), rows[0].words.data(), from_.x, from_.y, to_.x, to_.y);
        hn::LoadInterleaved4(Floats(), rows[1].words.data(), tail_[0], tail_[1], tail_[2], tail_[3]);
        is_on_its_side_ = has_bit(hn::BitCast(Ints(), tail_[3]), flag::on_its_side);
        if constexpr (!IsTurned) {
            const auto size = hn::BitCast(Ints(), tail_[1]) - hn::BitCast(Ints(), tail_[0]);
            const auto low_half = hn::Set(Ints(), 0xFFFF);
            const Values across = hn::ConvertTo(Floats(), hn::And(size, low_half));
            const Values down = hn::ConvertTo(Floats(), hn::And(hn::ShiftRight<16>(size), low_half));
            texels_ = {hn::IfThenElse(is_on_its_side_, down, across),
                       hn::IfThenElse(is_on_its_side_, across, down)};
        }
    }

    HWY_INLINE Points on_surface(const Transforms& own, Values x, Values y) const {
        const Transform& c = job_.camera;
        if constexpr (!IsTurned) {
            // The terms that are left out are zeros.
            const Points world{own.x_axis.x * x + own.origin.x, own.y_axis.y * y + own.origin.y};
            if (!has_camera_) return world;
            return {all(c.x_axis.x) * world.x + all(c.origin.x), all(c.y_axis.y) * world.y + all(c.origin.y)};
        }
        const Points world = own(x, y);
        if (!has_camera_) return world;
        const auto spread = [](Vec2 v) HWY_ATTR { return Points{all(v.x), all(v.y)}; };
        return Transforms{spread(c.x_axis), spread(c.y_axis), spread(c.origin)}(world.x, world.y);
    }

    HWY_INLINE static Values flag_where(Choice choice, std::uint32_t flag) {
        return hn::IfThenElseZero(choice,
                                  hn::BitCast(Floats(), hn::Set(Ints(), static_cast<std::int32_t>(flag))));
    }

    HWY_INLINE Choice place_upright(const Transforms& own, Choice& is_usual) {
        const Points from = on_surface(own, from_.x, from_.y);
        const Points to = on_surface(own, to_.x, to_.y);
        const Bounds& visible = job_.visible;
        const UprightAxis x(from.x, to.x, texels_.x, visible.left, visible.right, job_.is_nearest);
        const UprightAxis y(from.y, to.y, texels_.y, visible.top, visible.bottom, job_.is_nearest);
        lane_pixels_ = (x.cut_high - x.cut_low) * (y.cut_high - y.cut_low);
        const Choice is_aligned = hn::And(x.fits, y.fits);
        quarters_[0].store(
            hn::IfThenElse(is_aligned, x.first, from.x), hn::IfThenElse(is_aligned, y.first, from.y),
            hn::IfThenElse(is_aligned, x.last, to.x), hn::IfThenElse(is_aligned, y.last, to.y));
        quarters_[1].store(two_shorts(x.cut_low, y.cut_low), two_shorts(x.cut_high, y.cut_high), all(0),
                           all(0));
        flags_ = hn::Or(tail_[3], flag_where(is_aligned, flag::aligned));
        const Choice shows = hn::Gt(lane_pixels_, all(0));
        const Choice is_close = hn::And(is_near(from.x, from.y), is_near(to.x, to.y));
        is_usual = hn::And(is_usual, hn::Or(is_close, hn::Eq(lane_pixels_, all(0))));
        return shows;
    }

    HWY_INLINE Choice place_turned(const Transforms& own, Choice& is_usual) {
        const auto side = [&](Values if_on_its_side, Values otherwise)
                              HWY_ATTR { return hn::IfThenElse(is_on_its_side_, if_on_its_side, otherwise); };
        const Points a = on_surface(own, from_.x, from_.y);
        const Points b = on_surface(own, side(from_.x, to_.x), side(to_.y, from_.y));
        const Points c = on_surface(own, side(to_.x, from_.x), side(from_.y, to_.y));
        const Points d = on_surface(own, to_.x, to_.y);
        quarters_[0].store(a.x, b.x, c.x, d.x);
        quarters_[1].store(a.y, b.y, c.y, d.y);
        const Choice every_lane = hn::Eq(all(0), all(0));
        flags_ = hn::Or(hn::AndNot(flag_where(every_lane, flag::on_its_side), tail_[3]),
                        flag_where(every_lane, flag::turned));
        lane_pixels_ = hn::Abs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));

        const Points low{hn::Min(hn::Min(a.x, b.x), hn::Min(c.x, d.x)),
                         hn::Min(hn::Min(a.y, b.y), hn::Min(c.y, d.y))};
        const Points high{hn::Max(hn::Max(a.x, b.x), hn::Max(c.x, d.x)),
                          hn::Max(hn::Max(a.y, b.y), hn::Max(c.y, d.y))};
        const auto& [left, top, right, bottom] = job_.visible;
        const Choice is_outside = hn::Or(hn::Or(hn::Le(high.x, all(left)), hn::Le(high.y, all(top))),
                                         hn::Or(hn::Ge(low.x, all(right)), hn::Ge(low.y, all(bottom))));
        // The least of a NaN and a number may be either, so the sum of all looks for NaNs.
        const Values sum = ((a.x + b.x) + (c.x + d.x)) + ((a.y + b.y) + (c.y + d.y));
        Choice is_plain = hn::And(hn::And(is_near(low.x, low.y), is_near(high.x, high.y)), hn::Eq(sum, sum));
        // One that may stand upright has another kind of record.
        is_plain = hn::AndNot(
            hn::Or(hn::And(hn::Eq(a.x, c.x), hn::Eq(a.y, b.y)), hn::And(hn::Eq(a.y, c.y), hn::Eq(a.x, b.x))),
            is_plain);
        if (job_.is_clipped) {
            is_plain =
                hn::And(is_plain, hn::And(hn::And(hn::Gt(low.x, all(left)), hn::Gt(low.y, all(top))),
                                          hn::And(hn::Lt(high.x, all(right)), hn::Lt(high.y, all(bottom)))));
        }
        is_usual = hn::And(is_usual, hn::Or(is_plain, is_outside));
        return hn::Not(is_outside);
    }

    const CrowdJob& job_;
    bool has_camera_;
    // Of the members' frames.
    Points from_{};
    Points to_{};
    Points texels_{};
    std::array<Values, 4> tail_{};
    Choice is_on_its_side_{};
    // Of their records.
    Values flags_{};
    Values lane_pixels_{};
    std::array<Quarters, 3> quarters_;
};

template <bool IsTurned>
CrowdProgress write_groups(const CrowdJob& job, std::size_t first, std::size_t end, Record* out) {
    Group<IsTurned> group(job);
    Record* next = out;
    std::size_t at = first;
    while (end - at >= width) {
        const auto [shows, unusual] = group.place(at);
        if (shows != 0) next = group.write(at, shows, next);
        if (unusual != 0) [[unlikely]] {
            at += static_cast<std::size_t>(std::countr_zero(unusual));
            break;
        }
        at += width;
    }
    return {at - first, static_cast<std::size_t>(next - out),
            hn::GetLane(hn::SumOfLanes(Floats(), group.pixels))};
}

}  // namespace

CrowdProgress write_members(const CrowdJob& job, std::size_t first, std::size_t end, Record* out) {
    const bool is_turned =
        !job.crowd.rotations.empty() || job.camera.x_axis.y != 0 || job.camera.y_axis.x != 0;
    return is_turned ? write_groups<true>(job, first, end, out) : write_groups<false>(job, first, end, out);
}

#else

CrowdProgress write_members(const CrowdJob& /*job*/, std::size_t /*first*/, std::size_t /*end*/,
                            Record* /*out*/) {
    return {};
}

#endif

}  // namespace drawq::sprite::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drawq::sprite::detail {

HWY_EXPORT(write_members);

CrowdProgress write_crowd(const CrowdJob& job, std::size_t first, std::size_t end, Record* out) {
    return HWY_DYNAMIC_DISPATCH(write_members)(job, first, end, out);
}

}  // namespace drawq::sprite::detail
#endif
