// What a canvas fills or strokes with smooth edges. These are plain values; the points that they refer to are
// read during the draw and not kept.
#pragma once

#include <span>
#include <variant>

#include "drawq/sprite/transform.hpp"

namespace drawq::sprite {

struct Line {
    Vec2 from{};
    Vec2 to{};
};

struct Polyline {
    std::span<const Vec2> points{};
};

/// A closed polyline. One that is filled must be convex, and may run either way round.
struct Polygon {
    std::span<const Vec2> points{};
};

struct Circle {
    Vec2 center{};
    float radius = 0;
};

struct RoundedBox {
    Box box{};
    float radius = 0;  ///< It counts up to half of the shorter side.
};

using Figure = std::variant<Line, Polyline, Polygon, Circle, RoundedBox>;

}  // namespace drawq::sprite
