// The few operations of the planner that differ by instruction set. Included once for each.

#if DRAWQ_VECTORS
#include "base/picked_inl.hpp"

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t block_lanes =
    std::max<std::size_t>(hn::MaxLanes(hn::CappedTag<float, cell_lanes>()), 8);
#else
constexpr std::size_t block_lanes = 8;
#endif

/// Where a cell takes more than one vector it has two of these, so that a search can leave an empty one out.
using CellBlock = Boxes<block_lanes>;
using CellBlocks = std::array<CellBlock, cell_lanes / block_lanes>;
static_assert(sizeof(CellBlocks) == sizeof(CellDraws));

HWY_INLINE CellBlocks& blocks_of(CellDraws& cell) {
    return reinterpret_cast<CellBlocks&>(cell.bytes);
}

#if DRAWQ_VECTORS

/// The highest batch among the boxes that overlap one draw.
class OverlapTest {
public:
    HWY_INLINE OverlapTest(const Bounds& bounds, std::int32_t floor)
        : left_(hn::Set(Floats(), bounds.left)),
          top_(hn::Set(Floats(), bounds.top)),
          right_(hn::Set(Floats(), bounds.right)),
          bottom_(hn::Set(Floats(), bounds.bottom)),
          highest_(hn::Set(Ints(), floor)) {}

    template <std::size_t Lanes>
    HWY_INLINE void add(const Boxes<Lanes>& boxes) {
        for (std::size_t i = 0; i < Lanes; i += hn::Lanes(Ints())) {
            highest_ = hn::Max(highest_, overlapped_batches(boxes, i));
        }
    }

    /// One bit for each box that overlaps the draw and has a batch above the floor. It comes before any
    /// `add`.
    template <std::size_t Lanes>
    [[nodiscard]] HWY_INLINE std::uint32_t blocking_lanes(const Boxes<Lanes>& boxes) const {
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < Lanes; i += hn::Lanes(Ints())) {
            bits |= mask_bits(Ints(), hn::Gt(overlapped_batches(boxes, i), highest_)) << i;
        }
        return bits;
    }

    [[nodiscard]] HWY_INLINE std::int32_t highest() const {
        return hn::GetLane(hn::MaxOfLanes(Ints(), highest_));
    }

private:
    using Floats = hn::CappedTag<float, block_lanes>;
    using Ints = hn::RebindToSigned<Floats>;

    template <std::size_t Lanes>
    [[nodiscard]] HWY_INLINE hn::Vec<Ints> overlapped_batches(const Boxes<Lanes>& boxes,
                                                              std::size_t i) const {
        const Floats d;
        const auto across =
            hn::And(hn::Lt(hn::Load(d, &boxes.left[i]), right_), hn::Lt(left_, hn::Load(d, &boxes.right[i])));
        const auto down =
            hn::And(hn::Lt(hn::Load(d, &boxes.top[i]), bottom_), hn::Lt(top_, hn::Load(d, &boxes.bottom[i])));
        return hn::IfThenElseZero(hn::RebindMask(Ints(), hn::And(across, down)),
                                  hn::Load(Ints(), &boxes.batch[i]));
    }

    hn::Vec<Floats> left_, top_, right_, bottom_;
    hn::Vec<Ints> highest_;
};

template <class Tag, class T>
HWY_INLINE void set_where(Tag tag, hn::Mask<Tag> mask, T value, T* values) {
    hn::Store(hn::IfThenElse(mask, hn::Set(tag, value), hn::Load(tag, values)), tag, values);
}

/// Rewrites whole vectors, because a search that follows at once cannot load across a narrower store.
HWY_INLINE void set_lane(CellBlock& block, std::size_t lane, const Bounds& bounds, std::int32_t batch) {
    const hn::CappedTag<float, block_lanes> d;
    const hn::RebindToSigned<decltype(d)> whole;
    const std::size_t first = lane / hn::Lanes(d) * hn::Lanes(d);
    static constexpr std::array<std::int32_t, cell_lanes> numbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                                  8, 9, 10, 11, 12, 13, 14, 15};
    const auto chosen =
        hn::Eq(hn::LoadU(whole, &numbers[first]), hn::Set(whole, static_cast<std::int32_t>(lane)));
    const auto mask = hn::RebindMask(d, chosen);
    set_where(d, mask, bounds.left, &block.left[first]);
    set_where(d, mask, bounds.top, &block.top[first]);
    set_where(d, mask, bounds.right, &block.right[first]);
    set_where(d, mask, bounds.bottom, &block.bottom[first]);
    set_where(whole, chosen, batch, &block.batch[first]);
}

/// Bit `i` says whether `values[i]` is `value`, for `scan_width` values.
HWY_INLINE std::uint32_t equal_bits(const std::uint32_t* values, std::uint32_t value) {
    const hn::CappedTag<std::uint32_t, 16> d;
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < OpenBatches::scan_width; i += hn::Lanes(d)) {
        bits |= mask_bits(d, hn::Eq(hn::LoadU(d, values + i), hn::Set(d, value))) << i;
    }
    return bits;
}

#else

class OverlapTest {
public:
    OverlapTest(const Bounds& bounds, std::int32_t floor) : bounds_(bounds), highest_(floor) {}

    template <std::size_t Lanes>
    void add(const Boxes<Lanes>& boxes) {
        for (std::size_t i = 0; i < Lanes; ++i) highest_ = std::max(highest_, overlapped_batch(boxes, i));
    }

    template <std::size_t Lanes>
    [[nodiscard]] std::uint32_t blocking_lanes(const Boxes<Lanes>& boxes) const {
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < Lanes; ++i)
            bits |= (overlapped_batch(boxes, i) > highest_ ? 1U : 0U) << i;
        return bits;
    }

    [[nodiscard]] std::int32_t highest() const { return highest_; }

private:
    template <std::size_t Lanes>
    [[nodiscard]] std::int32_t overlapped_batch(const Boxes<Lanes>& boxes, std::size_t i) const {
        const int overlaps = int{boxes.left[i] < bounds_.right} & int{bounds_.left < boxes.right[i]} &
                             int{boxes.top[i] < bounds_.bottom} & int{bounds_.top < boxes.bottom[i]};
        return boxes.batch[i] & -overlaps;
    }

    Bounds bounds_;
    std::int32_t highest_;
};

inline void set_lane(CellBlock& block, std::size_t lane, const Bounds& bounds, std::int32_t batch) {
    block.set(lane, bounds);
    block.batch[lane] = batch;
}

inline std::uint32_t equal_bits(const std::uint32_t* values, std::uint32_t value) {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < OpenBatches::scan_width; ++i) bits |= (values[i] == value ? 1U : 0U) << i;
    return bits;
}

#endif
