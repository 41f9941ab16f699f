// Cuts a large upright sprite into the few rectangles that cost least to draw.
//
// The sprite's pixels are looked at in cells, which lie on one grid for the whole surface. A cell is *needed*
// unless it is clear or hidden, and *solid* if it is opaque. Cutting takes out the largest rectangle of
// needless or of solid cells, and goes on with what is left for as long as a cut saves more than it costs.
#pragma once

#include <span>

#include "drawq/opacity.hpp"
#include "plan/cover.hpp"
#include "sprite/hidden/projection.hpp"

namespace drawq::sprite::detail {

/// What a software renderer spends, in blended pixels, as measured on llvmpipe. It shades whole 4x4 blocks,
/// and those along a quad's diagonal twice.
namespace cost {
inline constexpr float quad = 128;
inline constexpr float edge_pixel = 6;
inline constexpr float solid_pixel = 0.55F;

inline float of(const Edges& pixels, bool is_solid) {
    if (pixels.is_empty()) return 0;
    const float shaded = pixels.area() + edge_pixel * static_cast<float>(pixels.width() + pixels.height());
    return quad + shaded * (is_solid ? solid_pixel : 1);
}
}  // namespace cost

struct Piece {
    Edges pixels;
    bool is_solid;
};

class Cells {
public:
    static constexpr int side = 8;

    /// What the texels say of a sprite. Without an `opacity`, all of it shows.
    struct Texels {
        const Opacity* opacity;
        const Projection& projection;
        Edges solid;  ///< Pixels that are known to be opaque.
        bool skips_clear;
        bool finds_solid;
    };

    explicit Cells(std::pmr::memory_resource* memory)
        : marks_(memory),
          columns_(memory),
          words_(memory),
          heights_(memory),
          rising_(memory),
          pieces_(memory) {}

    void clear() { marks_.clear(); }
    /// Whether there is room to survey another sprite.
    [[nodiscard]] bool has_room() const { return marks_.size() < most_cells; }

    /// Marks the cells of `pixels`, and adds those that are solid to `cover`. It gives a number for `cut`.
    std::size_t survey(const Edges& pixels, const Texels& texels, drawq::detail::Cover& cover);
    /// The pieces hold every needed cell. None that is solid touches `blended`; with null, none is solid.
    std::span<const Piece> cut(const Edges& pixels, std::size_t number, const drawq::detail::Cover* blended);

private:
    static constexpr std::size_t most_cells = std::size_t{1} << 22;
    static constexpr std::uint8_t needed = 1;
    static constexpr std::uint8_t solid = 2;

    void look_at(const Edges& pixels, std::size_t number);
    [[nodiscard]] std::uint8_t* row_of(int y) const {
        return first_mark_ + (y - cells_.top) * cells_.width();
    }
    [[nodiscard]] Edges pixels_of(const Edges& cells) const;
    [[nodiscard]] Edges needed_part(const Edges& cells) const;
    /// The largest rectangle of cells whose mark has `bit` set, or has it not set.
    Edges largest(const Edges& cells, std::uint8_t bit, bool is_set);
    void divide(const Edges& cells, bool is_solid, int depth);

    drawq::detail::List<std::uint8_t> marks_;
    // Of the sprite that is being looked at.
    Edges pixels_;
    Edges cells_;
    std::uint8_t* first_mark_ = nullptr;
    bool has_solid_ = false;

    drawq::detail::Scratch<Range> columns_;
    drawq::detail::Scratch<std::uint64_t> words_;
    drawq::detail::Scratch<int> heights_;
    drawq::detail::Scratch<int> rising_;
    drawq::detail::List<Piece> pieces_;
};

}  // namespace drawq::sprite::detail
