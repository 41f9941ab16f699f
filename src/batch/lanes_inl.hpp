// The few operations of the planner that differ by instruction set. Included once for each.

/// First column, first row, last column, last row.
using CellRange = std::array<std::int32_t, 4>;

#if DRAWQ_VECTORS

namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE CellRange cell_range(const Bounds& bounds, const std::array<float, 4>& origin,
                                const CellMap& map) {
    const hn::FixedTag<float, 4> d;
    const auto edges = hn::LoadU(d, reinterpret_cast<const float*>(&bounds));
    const auto cells = hn::Mul(hn::Sub(edges, hn::Load(d, origin.data())), hn::Load(d, map.scale.data()));
    const hn::FixedTag<std::int32_t, 4> whole;
    CellRange range;
    hn::StoreU(hn::ConvertTo(whole, hn::Min(hn::Max(cells, hn::Zero(d)), hn::Load(d, map.last.data()))),
               whole, range.data());
    return range;
}

/// The highest batch among the draws that overlap one draw.
class OverlapSearch {
public:
    HWY_INLINE OverlapSearch(const Bounds& bounds, std::int32_t floor)
        : left_(hn::Set(Floats(), bounds.left)),
          top_(hn::Set(Floats(), bounds.top)),
          right_(hn::Set(Floats(), bounds.right)),
          bottom_(hn::Set(Floats(), bounds.bottom)),
          highest_(hn::Set(Ints(), floor)) {}

    HWY_INLINE void add(const CellDraws& cell) {
        const Floats d;
        for (std::size_t i = 0; i < cell_lanes; i += hn::Lanes(d)) {
            const auto across = hn::And(hn::Lt(hn::Load(d, &cell.left[i]), right_),
                                        hn::Lt(left_, hn::Load(d, &cell.right[i])));
            const auto down = hn::And(hn::Lt(hn::Load(d, &cell.top[i]), bottom_),
                                      hn::Lt(top_, hn::Load(d, &cell.bottom[i])));
            const auto overlaps = hn::RebindMask(Ints(), hn::And(across, down));
            highest_ = hn::Max(highest_, hn::IfThenElseZero(overlaps, hn::Load(Ints(), &cell.batch[i])));
        }
    }

    [[nodiscard]] HWY_INLINE std::int32_t highest() const {
        return hn::GetLane(hn::MaxOfLanes(Ints(), highest_));
    }

private:
    using Floats = hn::CappedTag<float, cell_lanes>;
    using Ints = hn::RebindToSigned<Floats>;
    hn::Vec<Floats> left_, top_, right_, bottom_;
    hn::Vec<Ints> highest_;
};

/// Bit `i` says whether `values[i]` is `value`, for 16 values.
HWY_INLINE std::uint32_t equal_bits(const std::uint32_t* values, std::uint32_t value) {
    const hn::CappedTag<std::uint32_t, OpenBatches::scan_width> d;
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < OpenBatches::scan_width; i += hn::Lanes(d)) {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, values + i), hn::Set(d, value)), bytes.data());
        bits |= (std::uint32_t{bytes[0]} | std::uint32_t{bytes[1]} << 8) << i;
    }
    return bits;
}

#else

inline CellRange cell_range(const Bounds& bounds, const std::array<float, 4>& origin, const CellMap& map) {
    const std::array edges{bounds.left, bounds.top, bounds.right, bounds.bottom};
    CellRange range;
    for (std::size_t i = 0; i < 4; ++i) {
        range[i] =
            static_cast<std::int32_t>(std::clamp((edges[i] - origin[i]) * map.scale[i], 0.0F, map.last[i]));
    }
    return range;
}

class OverlapSearch {
public:
    OverlapSearch(const Bounds& bounds, std::int32_t floor) : bounds_(bounds), highest_(floor) {}

    void add(const CellDraws& cell) {
        for (std::size_t i = 0; i < cell_lanes; ++i) {
            const int overlaps = int{cell.left[i] < bounds_.right} & int{bounds_.left < cell.right[i]} &
                                 int{cell.top[i] < bounds_.bottom} & int{bounds_.top < cell.bottom[i]};
            highest_ = std::max(highest_, cell.batch[i] & -overlaps);
        }
    }

    [[nodiscard]] std::int32_t highest() const { return highest_; }

private:
    Bounds bounds_;
    std::int32_t highest_;
};

inline std::uint32_t equal_bits(const std::uint32_t* values, std::uint32_t value) {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < OpenBatches::scan_width; ++i) bits |= (values[i] == value ? 1U : 0U) << i;
    return bits;
}

#endif
