// Smooth shapes, as quads that the lean shaders can draw.
//
// A shape is cut into *patches*: convex quads that are either solid, or a strip one pixel wide along its edge
// in which the colour fades out. The fade is not a colour for each corner, which only the general shader has.
// It is a small picture of a ramp in the page, so a patch is one turned record like that of any sprite, and
// looks the same with either filter.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "drawq/sprite/shapes.hpp"
#include "drawq/sprite/style.hpp"
#include "sprite/corners.hpp"

namespace drawq::sprite::detail {

class Pen;

/// How alpha goes from a patch's first two corners to its last two. Each is a column of the ramp picture.
enum class Fade : std::uint8_t { none, out, in };

struct Patch {
    Corners pixels;  ///< The first three are not on one line, unless all are.
    Fade fade;
};

/// In premultiplied white.
Image ramp_picture();

/// Cuts figures into patches and draws them. It keeps only memory from one to the next.
class Tessellator {
public:
    explicit Tessellator(std::pmr::memory_resource* memory)
        : path_(memory), outer_(memory), inner_(memory), patches_(memory) {}

    void fill(Pen& pen, const Figure& figure, const Transform& transform, const Style& style);
    void stroke(Pen& pen, const Figure& figure, float width, const Transform& transform, const Style& style);

private:
    /// A point of a shape's true edge, in pixels. Going by `miter` takes it one pixel from both of its sides.
    struct EdgePoint {
        Vec2 place;
        Vec2 miter;
    };
    using Edge = std::pmr::vector<EdgePoint>;

    /// Gives false if nothing can be seen through this transform.
    bool start(const Pen& pen, const Transform& transform);
    /// Takes the points into `path_`, without those that repeat the one before. Gives false for a NaN.
    bool take_path(std::span<const Vec2> points, bool is_closed);
    /// Each corner gets `sides` straight sides.
    void trace(const Box& box, float radius, int sides, Edge& edge) const;
    [[nodiscard]] int sides_for(float radius) const;

    void fill_rounded(Box box, float radius);
    void stroke_rounded(const RoundedBox& shape, float width);
    void stroke_path(float width, bool is_closed);
    void stroke_part(std::size_t first, std::size_t count, float width, bool is_closed);
    /// Makes the patches of what lies within `outer_`.
    void add_inside();
    /// Makes the patches of what lies between `inner_` and `outer_`.
    void add_band(bool is_closed, bool has_core);
    /// The side from `a` to `b` is the solid one of a strip.
    void add_patch(Vec2 a, Vec2 b, Vec2 beside_a, Vec2 beside_b, bool fades);
    void finish(Pen& pen, Style style);

    Transform to_pixels_;
    float zoom_ = 1;     // The most that any length grows by.
    float winding_ = 1;  // -1 if the transform mirrors.
    float opacity_ = 1;  // What is thinner than a pixel is drawn a pixel wide, and fainter.
    std::pmr::vector<Vec2> path_;
    Edge outer_;
    Edge inner_;
    std::pmr::vector<Patch> patches_;
};

}  // namespace drawq::sprite::detail
