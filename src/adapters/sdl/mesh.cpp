#include "adapters/sdl/mesh.hpp"

#include <cmath>
#include <limits>

namespace drawq::sdl {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
/// The nearest filter finds the right texel this far from its edge.
constexpr float safe_inset = 1.0F / 1024;
/// Rasterisers round corners to this part of a pixel.
constexpr float corner_rounding = 1.0F / 256;
constexpr std::ptrdiff_t most_pieces = 1 << 20;

/// GL draws a window upside down, so a level edge through pixel centres would fill the row below it and not
/// its own. A corner at the height of a centre therefore moves up by the smallest step.
Pair off_centre(Pair position) {
    const float centre = std::floor(position[1]) + 0.5F;
    if (std::abs(position[1] - centre) < corner_rounding / 2) position[1] = centre - corner_rounding;
    return position;
}

}  // namespace

void Mesh::start(const Sampling& sampling, int border, Size surface, bool is_window) {
    is_window_ = is_window;
    sampling_ = sampling;
    border_ = static_cast<float>(border);
    sides_ = {static_cast<float>(sampling.size.width + 2 * border),
              static_cast<float>(sampling.size.height + 2 * border)};
    surface_ = {0, 0, static_cast<float>(surface.width), static_cast<float>(surface.height)};
    vertices.clear();
    indices.clear();
}

bool Mesh::add(const Face& face) {
    pieces_left_ = most_pieces;
    face.is_upright ? add_upright(face) : add_slanted(face);
    return pieces_left_ > 0;
}

Mesh::Stretch Mesh::stretch_at(double texel, std::size_t axis) const {
    const auto side = static_cast<float>(sampling_.side(axis));
    if (side == 1) return {-infinity, infinity, 0, 0.5F};
    if (sampling_.wrap == Wrap::clamp) {
        const auto [low, high] = limits_[axis];
        if (low >= high) return {-infinity, infinity, 0, low};
        if (texel < low) return {-infinity, low, 0, low};
        return texel < high ? Stretch{low, high, 1, 0} : Stretch{high, infinity, 0, high};
    }
    const auto turns = static_cast<float>(std::floor(texel / side));
    const float start = turns * side;
    if (sampling_.wrap == Wrap::mirror && std::fmod(turns, 2.0F) != 0)
        return {start, start + side, -1, start + side};
    return {start, start + side, 1, -start};
}

void Mesh::set_limits(const Face& face, std::size_t axis, float inset) {
    if (face.high[axis] - face.low[axis] == 1) inset = 0.5F;
    limits_[axis] = {static_cast<float>(face.low[axis]) + inset, static_cast<float>(face.high[axis]) - inset};
}

void Mesh::add_vertex(const Pair& position, const Pair& texel, Color color) {
    // SDL refuses a coordinate that is out of range by as little as a rounding error.
    const auto share = [&](std::size_t axis) {
        return std::clamp((texel[axis] + border_) / sides_[axis], 0.0F, 1.0F);
    };
    vertices.push_back(
        {{position[0], position[1]}, {color.r, color.g, color.b, color.a}, {share(0), share(1)}});
}

void Mesh::add_corner(const Corner& corner, const Pair& texel) {
    add_vertex(is_window_ ? off_centre(corner.position) : corner.position, texel, color_of(corner.tint));
}

void Mesh::join_last_four() {
    const int first = static_cast<int>(vertices.size()) - 4;
    indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
}

// Spans end between pixels, which leaves no tie to SDL's rasteriser. Each pixel lies in the stretch of its
// centre.
void Mesh::find_spans(const Ruler& ruler, std::size_t axis) {
    const auto is_in_texture = [&](double texel) {
        return texel + border_ >= 0 && texel + border_ <= sides_[axis];
    };
    spans_[axis].clear();
    for (std::int32_t first = ruler.first, end = 0; first < ruler.end; first = end) {
        const double centre = ruler.texel_at(first + 0.5);
        const Stretch stretch = stretch_at(centre, axis);
        const double room = ruler.step > 0   ? std::ceil((stretch.high - centre) / ruler.step)
                            : ruler.step < 0 ? std::floor((stretch.low - centre) / ruler.step) + 1
                                             : HUGE_VAL;
        end = first + static_cast<std::int32_t>(std::clamp<double>(room, 1, ruler.end - first));
        const auto at = [&](std::int32_t edge) { return stretch.sampled(ruler.texel_at(edge)); };
        // A pixel whose outer edge would lie outside the texture becomes a span of its own, with one
        // coordinate.
        if (!is_in_texture(at(first))) end = first + 1;
        if (!is_in_texture(at(end)) && end > first + 1) --end;
        const bool is_lone = end == first + 1;
        spans_[axis].push_back({{static_cast<float>(first), static_cast<float>(end)},
                                {static_cast<float>(is_lone ? stretch.sampled(centre) : at(first)),
                                 static_cast<float>(is_lone ? stretch.sampled(centre) : at(end))}});
    }
}

void Mesh::add_upright(const Face& face) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
        set_limits(face, axis, sampling_.is_linear && !face.is_aligned ? 0.5F : safe_inset);
        find_spans(face.rulers[axis], axis);
    }
    const Color color = color_of(face.corners[0].tint);
    for (const Span& down : spans_[1]) {
        for (const Span& across : spans_[0]) {
            for (std::size_t i = 0; i < 4; ++i) {
                const float u = across.pixels[i & 1];
                const float v = down.pixels[i >> 1];
                add_vertex(face.is_on_its_side ? Pair{v, u} : Pair{u, v},
                           {across.texels[i & 1], down.texels[i >> 1]}, color);
            }
            join_last_four();
        }
    }
}

template <class Visit>
void Mesh::for_each_piece(Polygon rest, std::size_t axis, const Visit& visit) {
    const Polygon::Coordinate texel{&Corner::texel, axis};
    while (!rest.is_empty() && --pieces_left_ > 0) {
        const auto [least, greatest] = rest.range(texel);
        const Stretch stretch = stretch_at(least, axis);
        if (greatest <= stretch.high) return visit(rest, stretch);
        Polygon piece = rest;
        piece.keep(texel, -1, stretch.high);
        rest.keep(texel, 1, stretch.high);
        if (!piece.is_empty()) visit(piece, stretch);
    }
}

// A cut edge could open a crack against the face next to it. So where the limits lie too close to the corners
// for a difference to be seen, the corners take the limits as their coordinates.
bool Mesh::pull_within_limits(Face& face, std::size_t axis) {
    if (sampling_.wrap != Wrap::clamp) return false;
    const auto distance = [&](std::size_t to) {
        const auto along = [&](std::size_t i) {
            return std::abs(face.corners[to].position[i] - face.corners[0].position[i]);
        };
        return along(0) + along(1);
    };
    const auto texels = static_cast<float>(face.high[axis] - face.low[axis]);
    const float zoomed_out = std::max(1.0F, texels / std::max(std::min(distance(1), distance(2)), 1.0F));
    set_limits(face, axis, sampling_.is_linear ? 0.5F : std::min(corner_rounding * zoomed_out, 0.5F));
    const auto is_near = [&](const Corner& corner) {
        return std::abs(corner.texel[axis] - static_cast<float>(face.low[axis]) - texels / 2) <=
               texels / 2 + 1.0F / 64;
    };
    if ((sampling_.is_linear && !face.is_ramp) || !std::ranges::all_of(face.corners, is_near)) return false;
    for (Corner& corner : face.corners)
        corner.texel[axis] = std::clamp(corner.texel[axis], limits_[axis][0], limits_[axis][1]);
    return true;
}

void Mesh::add_slanted(Face face) {
    const bool fits_across = pull_within_limits(face, 0);
    const bool fits_down = pull_within_limits(face, 1);
    if (fits_across && fits_down && face.cut == Bounds{}) {
        for (const Corner& corner : face.corners) add_corner(corner, corner.texel);
        return join_last_four();
    }

    // SDL cuts at the surface's edges itself, but only what is within them needs its repeats made.
    Bounds bounds = sprite::detail::intersection(face.cut, surface_);
    if (sampling_.wrap == Wrap::clamp) {
        const auto unless_at = [](float edge, float border, float open) {
            return edge == border ? open : edge;
        };
        bounds = {unless_at(bounds.left, 0, -infinity), unless_at(bounds.top, 0, -infinity),
                  unless_at(bounds.right, surface_.right, infinity),
                  unless_at(bounds.bottom, surface_.bottom, infinity)};
    }
    for_each_half(face, bounds, [&](const Polygon& half) {
        for_each_piece(half, 0, [&](const Polygon& strip, const Stretch& across) {
            for_each_piece(strip, 1, [&](const Polygon& piece, const Stretch& down) {
                const auto first = static_cast<int>(vertices.size());
                for (const Corner& corner : piece.corners()) {
                    add_corner(corner, {static_cast<float>(across.sampled(corner.texel[0])),
                                        static_cast<float>(down.sampled(corner.texel[1]))});
                }
                for (int last = first + 2; last < static_cast<int>(vertices.size()); ++last)
                    indices.insert(indices.end(), {first, last - 1, last});
            });
        });
    });
}

}  // namespace drawq::sdl
