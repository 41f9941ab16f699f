// The 48 bytes that a device gets for a sprite. cmake/sprite_record.vert reads them and makes the quad.
//
// A record has one of three forms. An *upright* one covers whole pixels, `cut`, which need not be all of the
// sprite: clips and hidden parts only make `cut` smaller. A *turned* one has four corners. A *mapped* one has
// four corners too, but its texels and colours are given for each corner; triangles are these.
//
// What does not fit follows in *extension* records, which draw nothing: first a `Mapping` for a mapped
// record, then `Extras` if the flags say so.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "sprite/corners.hpp"

namespace drawq::sprite::detail {

namespace flag {
// The low byte is the texture slot, which the core writes.
inline constexpr std::uint32_t turned = 1U << 8;
inline constexpr std::uint32_t mapped = 2U << 8;
inline constexpr std::uint32_t extension = 3U << 8;
inline constexpr std::uint32_t form = 3U << 8;  ///< 0 for upright.

inline constexpr std::uint32_t on_its_side = 1U << 10;  ///< Upright, with the texels' x along the pixels' y.
/// Upright, and every pixel's centre lies well inside a texel. Any shader then finds the same texel.
inline constexpr std::uint32_t aligned = 1U << 11;
inline constexpr std::uint32_t additive = 1U << 12;  ///< The shader writes an alpha of 0.
inline constexpr std::uint32_t nearest = 1U << 13;
inline constexpr std::uint32_t wraps = 1U << 14;  ///< Sampling is not kept within `texels`.
inline constexpr std::uint32_t has_extras = 1U << 15;
inline constexpr std::uint32_t has_hull = 1U << 16;

/// The bits from here up number the picture within its list. The shader ignores them.
inline constexpr int picture_shift = 17;
inline constexpr std::uint32_t unnumbered_picture = 0x7FFF;
}  // namespace flag

struct Upright {
    /// Where the top left corner of the texels lands, then their bottom right corner.
    std::array<float, 4> place;
    Shorts cut;  ///< Left, top, right, bottom.
    /// The added colour, in the first half. With `has_hull` it is a rhombus that holds all that is not clear,
    /// and only that is rasterised: the least and greatest of s + t, then of s - t, where s and t run from 0
    /// to 1 across `place`. Each is stored as (value + 2) * `hull_scale`.
    Shorts added_or_hull;
};

inline constexpr float hull_scale = 8192;

/// As the `texels` of an upright record, this makes it draw nothing.
inline constexpr Shorts no_texels{0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};

struct alignas(16) Record {
    /// An `Upright`, or else the x of four corners and then their y.
    std::array<float, 8> shape;
    Shorts texels;  ///< Left, top, right and bottom, in the texture that is bound.
    Color color;
    std::uint32_t flags;

    [[nodiscard]] std::uint32_t form() const { return flags & flag::form; }
    [[nodiscard]] bool has(std::uint32_t flag) const { return (flags & flag) != 0; }
    [[nodiscard]] Upright upright() const { return std::bit_cast<Upright>(shape); }
    [[nodiscard]] Corners corners() const { return {Lanes::load(&shape[0]), Lanes::load(&shape[4])}; }
    /// This record and its extensions.
    [[nodiscard]] std::uint32_t length() const {
        return 1 + (form() == flag::mapped ? 1U : 0U) + (has(flag::has_extras) ? 1U : 0U);
    }
};

/// Both extensions have `cut` and `added` in one place, and the first that a record has gives them.
struct Mapping {
    Vec2 texel_1;
    Vec2 texel_2;
    Shorts cut;
    Color added;
    Color color_1;
    Vec2 texel_0;
    Color color_2;
    std::uint32_t flags = flag::extension;
};

struct Extras {
    std::array<float, 4> values;
    Shorts cut;
    Color added;
    std::uint32_t unused = 0;
    Shorts picture;  ///< Where the picture lies in its page; all zeros if it is a texture of its own.
    std::uint32_t also_unused = 0;
    std::uint32_t flags = flag::extension;
};

static_assert(sizeof(Record) == 48 && sizeof(Mapping) == 48 && sizeof(Extras) == 48);
static_assert(offsetof(Mapping, cut) == offsetof(Extras, cut));

inline Bounds bounds_of(const Shorts& edges) {
    const auto edge = [&](std::size_t i) { return static_cast<float>(edges[i]); };
    return {edge(0), edge(1), edge(2), edge(3)};
}

/// What a record may paint. Its extensions must follow it.
inline Bounds bounds_of(const Record* record) {
    if (record->form() == 0) return bounds_of(record->upright().cut);
    const Bounds whole = bounds_of(record->corners());
    if (record->length() == 1) return whole;
    return intersection(whole, bounds_of(std::bit_cast<Extras>(record[1]).cut));
}

}  // namespace drawq::sprite::detail
