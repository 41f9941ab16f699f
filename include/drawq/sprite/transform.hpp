// Points, boxes and affine transforms. Units are pixels and y points down. These are plain values.
#pragma once

#include "drawq/pixels.hpp"

namespace drawq::sprite {

struct Vec2 {
    float x = 0;
    float y = 0;
    bool operator==(const Vec2&) const = default;
};

struct Box {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;
    bool operator==(const Box&) const = default;
};

/// Takes the point p to `origin + p.x * x_axis + p.y * y_axis`. The default changes nothing.
struct Transform {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin{};
    bool operator==(const Transform&) const = default;
};

[[nodiscard]] constexpr Vec2 operator*(const Transform& t, Vec2 p) {
    return {t.x_axis.x * p.x + t.y_axis.x * p.y + t.origin.x,
            t.x_axis.y * p.x + t.y_axis.y * p.y + t.origin.y};
}

/// `inner` first, then `outer`.
[[nodiscard]] constexpr Transform operator*(const Transform& outer, const Transform& inner) {
    const Transform linear{outer.x_axis, outer.y_axis, {}};
    return {linear * inner.x_axis, linear * inner.y_axis, outer * inner.origin};
}

[[nodiscard]] constexpr Transform translate(float x, float y) {
    return {.origin = {x, y}};
}

[[nodiscard]] constexpr Transform scale(float x, float y) {
    return {.x_axis = {x, 0}, .y_axis = {0, y}};
}

/// Clockwise. Quarter turns are exact.
[[nodiscard]] Transform rotate(float degrees);

/// A camera that shows `center` in the middle of a picture of `size`, and is turned clockwise by `degrees`.
[[nodiscard]] Transform look_at(Vec2 center, Size size, float zoom = 1, float degrees = 0);

}  // namespace drawq::sprite
