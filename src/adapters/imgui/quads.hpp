// From Dear ImGui's triangles to quads that need no scissor, and so can share a call.
//
// Two triangles with a common edge are one quad, and any other is a quad whose second half has no area. The
// corners stay where ImGui put them, since a triangle that is cut on the CPU is rasterised a little
// differently. A quad outside its clip is dropped, a solid upright one is cut, which is exact, and the shader
// tests the pixels of any other that crosses the clip.
#pragma once

#include <array>
#include <cstdint>

#include "drawq/imgui/painter.hpp"

namespace drawq::imgui::detail {

struct Corner {
    Vertex vertex;
    Pair in_clip{};  ///< From -1 to 1 across the clip, or zeros for a quad that needs no test.
    std::uint32_t slot = 0;
};
static_assert(sizeof(Corner) == 32);

/// Drawn as the triangles 0 1 2 and 2 1 3.
using Quad = std::array<Corner, 4>;

/// An upright rectangle of pixels, by its least and greatest x and y.
struct Extent {
    Pair low;
    Pair high;

    [[nodiscard]] bool is_empty() const { return !(low[0] < high[0] && low[1] < high[1]); }
    [[nodiscard]] float area() const { return (high[0] - low[0]) * (high[1] - low[1]); }
    [[nodiscard]] Extent within(const Extent& other) const;
    [[nodiscard]] Extent joined(const Extent& other) const;
    bool operator==(const Extent&) const = default;
};

/// How ImGui's units map to the pixels of a surface.
class Viewport {
public:
    Viewport() = default;
    explicit Viewport(const Display& display);

    /// Has no area if there is nothing to draw on.
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Extent surface() const;
    /// The shader's scale and offset.
    [[nodiscard]] std::array<float, 4> units_to_clip() const;
    /// The whole pixels that ImGui's OpenGL back end keeps of a clip rectangle.
    [[nodiscard]] Extent pixels_of(const Bounds& clip) const;

    [[nodiscard]] float pixel(float unit, std::size_t axis) const {
        return (unit - display_.position[axis]) * scale_[axis];
    }
    [[nodiscard]] float unit(float pixel, std::size_t axis) const {
        return pixel / scale_[axis] + display_.position[axis];
    }
    /// Is empty if a corner is not finite.
    [[nodiscard]] Extent extent_of(const Quad& quad) const;

private:
    Display display_{};
    Size size_;
    Pair scale_{1, 1};  // The display's, adjusted to a surface of whole pixels.
};

/// For a quad that shares no corner with another. If it is upright, this makes it cover the rows that it
/// would in an OpenGL window and, if it is solid too, cuts it to the clip.
void fit_rectangle(Quad& quad, const Viewport& viewport, const Extent& clip);

void have_shader_clip(Quad& quad, const Viewport& viewport, const Extent& clip);

/// Whether the centre of each pixel lies on the centre of a texel, so that the filter changes nothing.
bool hits_texel_centres(const Quad& quad, const Viewport& viewport, Size texture);

}  // namespace drawq::imgui::detail
