// Sutherland and Hodgman's polygon clipping, in double precision.
#include "sprite/far_quads.hpp"

#include <cmath>

namespace drawq::sprite::detail {
namespace {

/// The position, the texel and the colour.
using Blendable = std::array<double, 8>;

struct CutPolygon {
    // A convex quad gains one corner from each of the four edges. This is room for any, whatever rounding
    // does.
    std::array<Blendable, 32> corners{};
    std::size_t count = 0;
};

Blendable blendable_of(const QuadVertex& vertex) {
    const auto level = [](std::uint8_t value) { return static_cast<double>(value); };
    return {vertex.position.x,     vertex.position.y,     vertex.texel.x,        vertex.texel.y,
            level(vertex.color.r), level(vertex.color.g), level(vertex.color.b), level(vertex.color.a)};
}

QuadVertex vertex_of(const Blendable& values, Shorts edges) {
    const auto real = [&](std::size_t i) { return static_cast<float>(values[i]); };
    const auto level = [&](std::size_t i) { return static_cast<std::uint8_t>(std::lround(values[i])); };
    return {{real(0), real(1)}, {real(2), real(3)}, edges, {level(4), level(5), level(6), level(7)}, 0};
}

/// Measured from the nearer end, which keeps the most digits.
Blendable crossing(Blendable from, Blendable to, std::size_t axis, double edge) {
    if (std::abs(from[axis] - edge) > std::abs(to[axis] - edge)) std::swap(from, to);
    const double part = (edge - from[axis]) / (to[axis] - from[axis]);
    for (std::size_t i = 0; i < from.size(); ++i) from[i] += part * (to[i] - from[i]);
    from[axis] = edge;
    return from;
}

/// Keeps what lies above `edge` on `axis` if `side` is 1, and below it if -1.
CutPolygon cut_at(const CutPolygon& polygon, std::size_t axis, double edge, double side) {
    CutPolygon kept;
    for (std::size_t i = 0; i < polygon.count; ++i) {
        const Blendable& from = polygon.corners[i];
        const Blendable& to = polygon.corners[(i + 1) % polygon.count];
        const bool is_kept = (from[axis] - edge) * side >= 0;
        if (is_kept) kept.corners[kept.count++] = from;
        if (is_kept != ((to[axis] - edge) * side >= 0))
            kept.corners[kept.count++] = crossing(from, to, axis, edge);
    }
    return kept;
}

}  // namespace

void cut_far_quad(const Quad& quad, const Bounds& surface, std::pmr::vector<Quad>& pieces) {
    CutPolygon polygon{
        {blendable_of(quad[0]), blendable_of(quad[1]), blendable_of(quad[3]), blendable_of(quad[2])}, 4};
    polygon = cut_at(cut_at(polygon, 0, surface.left, 1), 0, surface.right, -1);
    polygon = cut_at(cut_at(polygon, 1, surface.top, 1), 1, surface.bottom, -1);
    const auto corner = [&](std::size_t i) { return vertex_of(polygon.corners[i], quad[0].edges); };
    pieces.clear();
    for (std::size_t i = 2; i < polygon.count; ++i) {
        pieces.push_back({corner(0), corner(i - 1), corner(i), corner(i)});
    }
}

}  // namespace drawq::sprite::detail
