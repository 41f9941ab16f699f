// From figures to patches. An edge is traced in the figure's own space, so that a stretched circle is a true
// ellipse, and is then widened by half a pixel each way in the space of pixels.
#include <algorithm>
#include <cmath>

#include "sprite/pen.hpp"
#include "sprite/shapes/patches.hpp"

namespace drawq::sprite::detail {
namespace {

/// In pixels, how far the straight sides of an arc may stray from it.
constexpr float arc_error = 0.1F;
constexpr float most_sides_a_corner = 256;
/// As in SVG: a joint whose point would be longer than this many widths is cut off.
constexpr float miter_limit = 4;

float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

Vec2 direction_of(Vec2 step) {
    const float size = length(step);
    return size > 0 ? step / size : Vec2{};
}

bool is_sharp(Vec2 in, Vec2 out) {
    return 1 + dot(in, out) < 2 / (miter_limit * miter_limit);
}

/// From the joint of two directions to where the lines one unit to their left meet. Left is outside for a
/// path that runs clockwise.
Vec2 miter_of(Vec2 in, Vec2 out) {
    const Vec2 sum = in + out;
    const Vec2 left{sum.y, -sum.x};
    return is_sharp(in, out) ? direction_of(left) * miter_limit : left / (1 + dot(in, out));
}

/// For a closed edge, in which points may repeat.
template <class Edge>
void set_miters(Edge& edge, float winding) {
    const std::size_t count = edge.size();
    const auto direction = [&](std::size_t from, std::size_t step) {
        for (std::size_t to = (from + step) % count; to != from; to = (to + step) % count) {
            if (edge[to].place != edge[from].place) return direction_of(edge[to].place - edge[from].place);
        }
        return Vec2{};
    };
    for (std::size_t i = 0; i < count; ++i) {
        edge[i].miter = i > 0 && edge[i].place == edge[i - 1].place
                            ? edge[i - 1].miter
                            : miter_of(-direction(i, count - 1), direction(i, 1)) * winding;
    }
}

Box grown(const Box& box, Vec2 by) {
    return {box.x - by.x, box.y - by.y, box.width + 2 * by.x, box.height + 2 * by.y};
}

/// With sides and a radius that are not negative. Anything but a circle or a rounded box gives nothing.
std::optional<RoundedBox> as_rounded_box(const Figure& figure) {
    if (const auto* circle = std::get_if<Circle>(&figure)) {
        const float radius = std::max(circle->radius, 0.0F);
        return RoundedBox{grown({circle->center.x, circle->center.y}, {radius, radius}), radius};
    }
    const auto* given = std::get_if<RoundedBox>(&figure);
    if (given == nullptr) return std::nullopt;
    const auto [x, y, width, height] = given->box;
    const Box box{x + std::min(width, 0.0F), y + std::min(height, 0.0F), std::abs(width), std::abs(height)};
    return RoundedBox{box, std::min(std::max(given->radius, 0.0F), std::min(box.width, box.height) / 2)};
}

bool is_finite(const RoundedBox& shape) {
    return std::isfinite(shape.box.x + shape.box.y + shape.box.width + shape.box.height + shape.radius);
}

/// 1 for a convex polygon that runs clockwise, -1 for one that runs the other way, and 0 for one with no
/// area.
std::optional<float> convex_winding(std::span<const Vec2> points) {
    bool turns_left = false;
    bool turns_right = false;
    float turned = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 middle = points[(i + 1) % points.size()];
        const Vec2 in = direction_of(middle - points[i]);
        const Vec2 out = direction_of(points[(i + 2) % points.size()] - middle);
        // Points that are meant to lie on one line rarely do so exactly.
        turns_right |= cross(in, out) > 1e-3F;
        turns_left |= cross(in, out) < -1e-3F;
        turned += std::atan2(cross(in, out), dot(in, out));
    }
    if (!turns_left && !turns_right && points.size() < 1000) return 0.0F;
    // A star turns one way too, but goes round twice.
    if ((turns_left && turns_right) || std::abs(turned) > 9) return std::nullopt;
    return std::copysign(1.0F, turned);
}

}  // namespace

bool Tessellator::start(const Pen& pen, const Transform& transform) {
    to_pixels_ = pen.camera() * transform;
    const float area = cross(to_pixels_.x_axis, to_pixels_.y_axis);
    zoom_ = std::max(length(to_pixels_.x_axis), length(to_pixels_.y_axis));
    winding_ = std::copysign(1.0F, area);
    opacity_ = 1;
    patches_.clear();
    return area != 0 && std::isfinite(area + zoom_ + to_pixels_.origin.x + to_pixels_.origin.y);
}

void Tessellator::finish(Pen& pen, Style style) {
    style.color.a = static_cast<std::uint8_t>(std::lround(static_cast<float>(style.color.a) * opacity_));
    pen.draw_patches(patches_, style);
}

void Tessellator::add_patch(Vec2 a, Vec2 b, Vec2 beside_a, Vec2 beside_b, bool fades) {
    // The longer side goes first, since the shader finds the ramp's direction from it.
    const bool is_reversed = dot(beside_b - beside_a, beside_b - beside_a) > dot(b - a, b - a);
    if (is_reversed) {
        std::swap(a, beside_a);
        std::swap(b, beside_b);
    }
    if (cross(b - a, beside_a - a) == 0) {
        if (cross(b - a, beside_b - a) == 0) return;
        beside_a = beside_b;
    }
    patches_.push_back({{{a.x, b.x, beside_a.x, beside_b.x}, {a.y, b.y, beside_a.y, beside_b.y}},
                        !fades        ? Fade::none
                        : is_reversed ? Fade::in
                                      : Fade::out});
}

void Tessellator::add_inside() {
    const auto same_place = [](const EdgePoint& a, const EdgePoint& b) { return a.place == b.place; };
    outer_.erase(std::unique(outer_.begin(), outer_.end(), same_place), outer_.end());
    if (outer_.size() > 1 && same_place(outer_.front(), outer_.back())) outer_.pop_back();
    const std::size_t count = outer_.size();
    if (count < 3) return;
    const auto at = [&](std::size_t i, float out) {
        return outer_[i % count].place + outer_[i % count].miter * out;
    };
    for (std::size_t i = 0; i < count; ++i)
        add_patch(at(i, -0.5F), at(i + 1, -0.5F), at(i, 0.5F), at(i + 1, 0.5F), true);
    // Slices from side to side, which are fatter than those of a fan and so cheaper to rasterise.
    for (std::size_t first = 0, last = count - 1; first + 1 < last; ++first, --last)
        add_patch(at(first, -0.5F), at(last, -0.5F), at(first + 1, -0.5F), at(last - 1, -0.5F), false);
}

void Tessellator::add_band(bool is_closed, bool has_core) {
    const std::size_t count = outer_.size();
    const auto across = [&](std::size_t i) {
        const EdgePoint& in = inner_[i % count];
        const EdgePoint& out = outer_[i % count];
        const Vec2 solid = out.place - out.miter / 2;
        return std::array{in.place - in.miter / 2, has_core ? in.place + in.miter / 2 : solid, solid,
                          out.place + out.miter / 2};
    };
    for (std::size_t i = 0; i + (is_closed ? 0 : 1) < count; ++i) {
        const std::array from = across(i);
        const std::array to = across(i + 1);
        add_patch(from[1], to[1], from[0], to[0], true);
        if (has_core) add_patch(from[1], to[1], from[2], to[2], false);
        add_patch(from[2], to[2], from[3], to[3], true);
    }
}

int Tessellator::sides_for(float radius) const {
    // A side that spans the angle a lies up to r * a * a / 8 within its arc, and a corner spans pi / 2.
    const float pixels = radius * zoom_;
    if (!(pixels > 0.5F)) return 0;
    return static_cast<int>(
        std::min(std::ceil(0.5554F * std::sqrt(pixels / arc_error)), most_sides_a_corner));
}

void Tessellator::trace(const Box& box, float radius, int sides, Edge& edge) const {
    if (sides == 0) radius = 0;
    // The middle is worked out once, so that the quarters of a circle meet exactly.
    const Vec2 middle{box.x + box.width / 2, box.y + box.height / 2};
    const auto half = [&](float side) { return (side / 2 - radius) * zoom_ < 0.01F ? 0 : side / 2 - radius; };
    const Vec2 reach{half(box.width), half(box.height)};
    const auto count = static_cast<std::size_t>(sides) + 1;
    edge.resize(4 * count);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 arm =
            rotate(90 * static_cast<float>(i) / static_cast<float>(std::max(sides, 1))).x_axis * radius;
        edge[i].place = to_pixels_ * (middle + reach + arm);
        edge[count + i].place = to_pixels_ * (middle + Vec2{-reach.x, reach.y} + Vec2{-arm.y, arm.x});
        edge[2 * count + i].place = to_pixels_ * (middle - reach - arm);
        edge[3 * count + i].place = to_pixels_ * (middle + Vec2{reach.x, -reach.y} + Vec2{arm.y, -arm.x});
    }
    set_miters(edge, winding_);
}

void Tessellator::fill_rounded(Box box, float radius) {
    const float area = box.width * box.height;
    if (!(area > 0)) return;
    const int sides = sides_for(radius);
    const float corners = 0.858F * radius * radius;  // What rounding takes from the area: (4 - pi) r r.
    const Vec2 pixel{1 / length(to_pixels_.x_axis), 1 / length(to_pixels_.y_axis)};
    box = grown(box, Vec2{std::max(pixel.x - box.width, 0.0F), std::max(pixel.y - box.height, 0.0F)} / 2);
    opacity_ = std::min(1.0F, (area - (sides == 0 ? corners : 0)) / (box.width * box.height));
    trace(box, radius, sides, outer_);
    add_inside();
}

void Tessellator::stroke_rounded(const RoundedBox& shape, float width) {
    const float least_zoom = std::abs(cross(to_pixels_.x_axis, to_pixels_.y_axis)) / zoom_;
    const float half = std::max(width, 1 / least_zoom) / 2;
    const Box outside = grown(shape.box, {half, half});
    const Box hole = grown(shape.box, {-half, -half});
    const float radius = shape.radius > 0 ? shape.radius + half : 0;
    if (std::min(hole.width, hole.height) * zoom_ < 1) {
        return fill_rounded(grown(shape.box, {width / 2, width / 2}),
                            shape.radius > 0 ? shape.radius + width / 2 : 0);
    }
    opacity_ = width / (2 * half);
    const int sides = sides_for(radius);
    const float hole_radius = shape.radius - half;
    trace(outside, radius, sides, outer_);
    trace(hole, hole_radius * zoom_ > 0.5F ? hole_radius : 0, sides, inner_);
    add_band(true, 2 * half * zoom_ > 1.01F);
}

bool Tessellator::take_path(std::span<const Vec2> points, bool is_closed) {
    const auto is_apart = [&](Vec2 a, Vec2 b) { return length(a - b) * zoom_ > 0.01F; };
    path_.clear();
    for (const Vec2 point : points) {
        if (!std::isfinite(point.x + point.y)) return false;
        if (path_.empty() || is_apart(point, path_.back())) path_.push_back(point);
    }
    while (is_closed && path_.size() > 1 && !is_apart(path_.front(), path_.back())) path_.pop_back();
    return path_.size() > 1;
}

void Tessellator::stroke_part(std::size_t first, std::size_t count, float width, bool is_closed) {
    const Transform linear{to_pixels_.x_axis, to_pixels_.y_axis, {}};
    const auto point = [&](std::size_t i) { return path_[(first + i) % path_.size()]; };
    const bool has_core = width * zoom_ > 1.01F;
    outer_.clear();
    inner_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        const bool is_first = i == 0 && !is_closed;
        const bool is_last = i + 1 == count && !is_closed;
        const Vec2 in = is_first ? point(1) - point(0) : point(i) - point(i + path_.size() - 1);
        const Vec2 out = is_last ? in : point(i + 1) - point(i);
        const Vec2 along = direction_of(linear * out);
        const Vec2 miter = miter_of(direction_of(linear * in), along) * winding_;
        const Vec2 side = linear * (miter_of(direction_of(in), direction_of(out)) * (width / 2));
        // The fade of an end lies half within the line, like that of its sides.
        const float inset = std::min(0.5F, length(linear * out) / 2);
        const Vec2 middle = to_pixels_ * point(i) + along * (is_first ? inset : is_last ? -inset : 0);
        outer_.push_back({middle + side, miter});
        inner_.push_back({middle - side, miter});
        if (!is_first && !is_last) continue;
        const Vec2 beyond = along * (is_first ? -1.0F : 1.0F);
        const EdgePoint left = outer_.back();
        const EdgePoint right = inner_.back();
        const Vec2 solid_left = left.place - miter / 2;
        const Vec2 solid_right = has_core ? right.place + miter / 2 : solid_left;
        const Vec2 clear_left = left.place + miter / 2;
        const Vec2 clear_right = right.place - miter / 2;
        add_patch(solid_left, solid_right, clear_left + beyond, clear_right + beyond, true);
        add_patch(solid_left, solid_left, clear_left, clear_left + beyond, true);
        add_patch(solid_right, solid_right, clear_right, clear_right + beyond, true);
    }
    add_band(is_closed, has_core);
}

// The path is stroked in parts that end at its sharp joints.
void Tessellator::stroke_path(float width, bool is_closed) {
    const float least_width = zoom_ / std::abs(cross(to_pixels_.x_axis, to_pixels_.y_axis));
    opacity_ = std::min(1.0F, width / least_width);
    width = std::max(width, least_width);
    const std::size_t count = path_.size();
    const auto ends_at = [&](std::size_t i) {
        if (!is_closed && (i == 0 || i + 1 == count)) return true;
        const Vec2 joint = path_[i % count];
        return is_sharp(direction_of(joint - path_[(i + count - 1) % count]),
                        direction_of(path_[(i + 1) % count] - joint));
    };
    std::size_t first = 0;
    while (first < count && !ends_at(first)) ++first;
    if (first == count) return stroke_part(0, count, width, true);
    const std::size_t end = is_closed ? first + count : count - 1;
    for (std::size_t last = first + 1; last <= end; ++last) {
        if (!ends_at(last)) continue;
        stroke_part(first, last - first + 1, width, false);
        first = last;
    }
}

void Tessellator::fill(Pen& pen, const Figure& figure, const Transform& transform, const Style& style) {
    const std::optional<RoundedBox> rounded = as_rounded_box(figure);
    const auto* const polygon = std::get_if<Polygon>(&figure);
    if (!rounded && polygon == nullptr)
        return pen.fail({Error::invalid_argument, "a line or a polyline can be stroked, but not filled"});
    const bool can_show = start(pen, transform);
    if (can_show && rounded && is_finite(*rounded)) {
        fill_rounded(rounded->box, rounded->radius);
    } else if (can_show && polygon != nullptr && take_path(polygon->points, true)) {
        const std::optional<float> winding = convex_winding(path_);
        if (!winding) return pen.fail({Error::invalid_argument, "a polygon that is filled must be convex"});
        outer_.clear();
        for (const Vec2 point : path_) outer_.push_back({to_pixels_ * point, {}});
        set_miters(outer_, winding_ * *winding);
        if (*winding != 0) add_inside();
    }
    finish(pen, style);
}

void Tessellator::stroke(Pen& pen, const Figure& figure, float width, const Transform& transform,
                         const Style& style) {
    if (!start(pen, transform) || !(width > 0) || !std::isfinite(width)) return finish(pen, style);
    if (const std::optional<RoundedBox> rounded = as_rounded_box(figure)) {
        if (is_finite(*rounded)) stroke_rounded(*rounded, width);
    } else if (const auto* line = std::get_if<Line>(&figure)) {
        if (take_path(std::array{line->from, line->to}, false)) stroke_path(width, false);
    } else if (const auto* polyline = std::get_if<Polyline>(&figure)) {
        if (take_path(polyline->points, false)) stroke_path(width, false);
    } else if (const auto* polygon = std::get_if<Polygon>(&figure); take_path(polygon->points, true)) {
        stroke_path(width, path_.size() > 2);
    }
    finish(pen, style);
}

}  // namespace drawq::sprite::detail
