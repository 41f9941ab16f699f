// Draws faces into pixels in memory.
#pragma once

#include <span>
#include <vector>

#include "adapters/sdl/faces.hpp"

namespace drawq::sdl {

/// SDL's software renderer cannot blend premultiplied colour, has no linear filter for triangles, and moves
/// their corners to whole pixels. On it this class draws instead, by the rules of a GPU, and SDL only gets
/// the finished pixels. It works a row at a time: it samples the row, tints it, and blends it into the
/// target.
class Raster {
public:
    struct Brush {
        const Image* texture = nullptr;
        Sampling sampling{};
        Blend blend{};
        Rect scissor{};  ///< Within the target.
    };

    void draw(const Face& face, const Brush& brush, Image& target);

private:
    /// The two texels that a sample reads along one axis, as offsets into the texture's pixels.
    struct Taps {
        std::size_t first;
        std::size_t second;
        std::uint32_t weight;  ///< Of the second, in 256ths.
    };

    [[nodiscard]] Taps taps_at(double texel, std::size_t axis) const;
    [[nodiscard]] Color filtered(const Taps& across, const Taps& down) const;
    void draw_upright(const Face& face);
    void draw_triangle(const Corner& a, const Corner& b, const Corner& c, const Bounds& window);
    /// There are as many `texels` as `row_` has, where the result may lie.
    std::span<const Color> tinted(std::span<const Color> texels, Color tint);
    void blend_row(std::span<const Color> colors, std::int32_t x, std::int32_t y);

    const Face* face_ = nullptr;
    Brush brush_;
    Image* target_ = nullptr;
    bool is_linear_ = false;
    std::vector<Taps> columns_;
    std::vector<Color> row_;
    std::vector<std::uint32_t> weights_;
};

}  // namespace drawq::sdl
