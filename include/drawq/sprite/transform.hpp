// Points, boxes and affine transforms. Units are pixels and y points down. These are plain values.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include "drawq/config.h"
#include "drawq/pixels.hpp"

namespace drawq::sprite {

struct Vec2 {
    float x = 0;
    float y = 0;
    bool operator==(const Vec2&) const = default;
};

// These are templates only so that a program's own operators for `Vec2` are preferred, and not ambiguous.
template <class = void>
[[nodiscard]] constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
template <class = void>
[[nodiscard]] constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
template <class = void>
[[nodiscard]] constexpr Vec2 operator-(Vec2 v) {
    return {-v.x, -v.y};
}
template <class = void>
[[nodiscard]] constexpr Vec2 operator*(Vec2 v, float factor) {
    return {v.x * factor, v.y * factor};
}
template <class = void>
[[nodiscard]] constexpr Vec2 operator*(float factor, Vec2 v) {
    return v * factor;
}
template <class = void>
[[nodiscard]] constexpr Vec2 operator/(Vec2 v, float divisor) {
    return {v.x / divisor, v.y / divisor};
}
template <class = void>
constexpr Vec2& operator+=(Vec2& a, Vec2 b) {
    return a = a + b;
}
template <class = void>
constexpr Vec2& operator-=(Vec2& a, Vec2 b) {
    return a = a - b;
}
template <class = void>
constexpr Vec2& operator*=(Vec2& a, float b) {
    return a = a * b;
}
template <class = void>
constexpr Vec2& operator/=(Vec2& a, float b) {
    return a = a / b;
}
template <class = void>
[[nodiscard]] constexpr float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
template <class = void>
[[nodiscard]] inline float length(Vec2 v) {
    return static_cast<float>(std::sqrt(double{v.x} * v.x + double{v.y} * v.y));
}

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

namespace detail {

// Taylor series in x squared, which from -45 to 45 degrees are right to the last bit or two of a float.
inline constexpr std::array cosine_series{1.0F, -1 / 2.0F, 1 / 24.0F, -1 / 720.0F, 1 / 40320.0F};
inline constexpr std::array sine_series{-1 / 6.0F, 1 / 120.0F, -1 / 5040.0F, 1 / 362880.0F};  // After x.
inline constexpr float radians_a_degree = 0.017453292519943295F;
/// Up to here, taking whole quarter turns from an angle loses nothing.
inline constexpr float most_plain_degrees = 4e6F;

}  // namespace detail

/// Clockwise. Quarter turns are exact.
[[nodiscard]] inline Transform rotate(float degrees) {
    if (degrees == 0) return {};
    if (!(std::abs(degrees) <= detail::most_plain_degrees)) [[unlikely]] {
        degrees = std::fmod(degrees, 360.0F);
        if (std::isnan(degrees)) return {{degrees, degrees}, {degrees, degrees}, {}};
    }
    const int quarters = static_cast<int>(degrees * (1 / 90.0F) + std::copysign(0.5F, degrees));
    const float x = (degrees - static_cast<float>(quarters) * 90) * detail::radians_a_degree;
    const float xx = x * x;
    const float xxxx = xx * xx;
    const auto term = [&](const auto& series, std::size_t i) { return series[i] + xx * series[i + 1]; };
    const auto& cosines = detail::cosine_series;
    const float cosine = term(cosines, 0) + xxxx * (term(cosines, 2) + xxxx * cosines[4]);
    const float sine = x + x * xx * (term(detail::sine_series, 0) + xxxx * term(detail::sine_series, 2));
    // A table and not branches, since angles are often as good as random.
    static constexpr std::array<float, 5> turn{0, 1, 0, -1, 0};
    const float across = turn[static_cast<std::size_t>(quarters & 3) + 1];
    const float down = turn[static_cast<std::size_t>(quarters & 3)];
    const Vec2 axis{across * cosine - down * sine, across * sine + down * cosine};
    return {axis, {-axis.y, axis.x}, {}};
}

/// Undoes a transform: `*inverse(canvas.camera()) * pointer` is the place in the world under the pointer.
/// One that flattens the plane, or is not finite, has no inverse.
[[nodiscard]] DRAWQ_API std::optional<Transform> inverse(const Transform& transform);

/// A camera that shows `center` in the middle of a picture of `size`, and is turned clockwise by `degrees`.
[[nodiscard]] DRAWQ_API Transform look_at(Vec2 center, Size size, float zoom = 1, float degrees = 0);

}  // namespace drawq::sprite
