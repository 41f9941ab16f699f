// Convex polygons of corners, and how to cut them without cracks.
#pragma once

#include <algorithm>
#include <span>

#include "adapters/sdl/faces.hpp"

namespace drawq::sdl {

class Polygon {
public:
    /// One of a corner's coordinates.
    struct Coordinate {
        Pair Corner::* pair;
        std::size_t axis;

        [[nodiscard]] float of(const Corner& corner) const { return (corner.*pair)[axis]; }
    };

    Polygon(const Corner& a, const Corner& b, const Corner& c) : size_(3) {
        corners_[0] = a;
        corners_[1] = b;
        corners_[2] = c;
    }

    [[nodiscard]] std::span<const Corner> corners() const { return std::span(corners_).first(size_); }
    [[nodiscard]] bool is_empty() const { return size_ < 3; }

    /// The least and the greatest value. The polygon must not be empty.
    [[nodiscard]] Pair range(Coordinate coordinate) const {
        Pair range{coordinate.of(corners_[0]), coordinate.of(corners_[0])};
        for (const Corner& corner : corners())
            range = {std::min(range[0], coordinate.of(corner)), std::max(range[1], coordinate.of(corner))};
        return range;
    }

    /// Keeps the part where the coordinate is at least `limit`, if `sign` is 1, or at most, if it is -1.
    void keep(Coordinate coordinate, float sign, float limit) {
        const auto depth = [&](const Corner& corner) { return sign * (coordinate.of(corner) - limit); };
        if (std::ranges::all_of(corners(), [&](const Corner& corner) { return depth(corner) >= 0; })) return;
        const Polygon given = *this;
        size_ = 0;
        for (std::size_t i = 0; i < given.size_; ++i) {
            const Corner& from = given.corners_[i];
            const Corner& to = given.corners_[(i + 1) % given.size_];
            if (depth(from) >= 0) add(from);
            if ((depth(from) > 0 && depth(to) < 0) || (depth(from) < 0 && depth(to) > 0))
                add(crossing(from, to, coordinate, limit));
        }
    }

    /// Keeps what lies within the bounds, which may be infinite.
    void keep(const Bounds& bounds) {
        keep({&Corner::position, 0}, 1, bounds.left);
        keep({&Corner::position, 1}, 1, bounds.top);
        keep({&Corner::position, 0}, -1, bounds.right);
        keep({&Corner::position, 1}, -1, bounds.bottom);
    }

private:
    // The result does not depend on the direction of the edge, so the polygons on its two sides still meet.
    static Corner crossing(Corner from, Corner to, Coordinate coordinate, float limit) {
        if (coordinate.of(from) > coordinate.of(to)) std::swap(from, to);
        const float share = (limit - coordinate.of(from)) / (coordinate.of(to) - coordinate.of(from));
        const auto move = [&](auto& values, const auto& ends) {
            for (std::size_t i = 0; i < values.size(); ++i) values[i] += (ends[i] - values[i]) * share;
        };
        move(from.position, to.position);
        move(from.texel, to.texel);
        move(from.tint, to.tint);
        (from.*coordinate.pair)[coordinate.axis] = limit;
        return from;
    }

    void add(const Corner& corner) {
        if (size_ < corners_.size()) corners_[size_++] = corner;
    }

    // A triangle gains a corner from each of at most eight cuts. More come only from rounding, in a sliver.
    std::array<Corner, 12> corners_{};
    std::size_t size_;
};

/// Calls `visit` with each triangle of a face that is not upright, within `bounds`, unless nothing is left of
/// it.
template <class Visit>
void for_each_half(const Face& face, const Bounds& bounds, const Visit& visit) {
    const auto& [a, b, c, d] = face.corners;
    const auto take = [&](Polygon half) {
        half.keep(bounds);
        if (!half.is_empty()) visit(half);
    };
    take({a, b, c});
    if (c.position != d.position) take({c, b, d});
}

}  // namespace drawq::sdl
