// Copies of the frames that cannot be drawn as a rectangle of the packer's picture.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

#include "assets/sheet/listing.hpp"

namespace drawq::assets {
namespace {

/// A copy has a border of one texel that repeats its edge, so that filtering never reaches a neighbour.
constexpr std::int32_t copy_border = 1;

std::size_t texel_index(std::int32_t x, std::int32_t y, std::int32_t width) {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
}

/// Where the horizontal line at `y` enters a triangle and leaves it. The first is the larger if it misses.
std::pair<double, double> span_at(const std::array<sprite::Vec2, 3>& corners, double y) {
    double left = std::numeric_limits<double>::infinity();
    double right = -left;
    for (std::size_t i = 0; i < 3; ++i) {
        const sprite::Vec2 a = corners[i];
        const sprite::Vec2 b = corners[(i + 1) % 3];
        if (a.y == b.y || y < std::min(a.y, b.y) || y > std::max(a.y, b.y)) continue;
        const double x = a.x + (y - a.y) * (double{b.x} - a.x) / (double{b.y} - a.y);
        left = std::min(left, x);
        right = std::max(right, x);
    }
    return {left, right};
}

/// For each texel of `area`, how many triangles hold its centre. A row has one entry more than `area`.
std::vector<std::int32_t> coverage_of(const FrameMesh& mesh, const Rect& area) {
    constexpr double slack = 1e-6;  // A centre on an edge is inside, whichever way the division rounds.
    const std::int32_t stride = area.width + 1;
    std::vector<std::int32_t> counts(texel_index(0, area.height, stride));
    const auto column = [&](double x) {
        return static_cast<std::int32_t>(std::clamp<double>(x - area.x, 0, area.width));
    };
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const std::array corners{mesh.texels[mesh.indices[i]], mesh.texels[mesh.indices[i + 1]],
                                 mesh.texels[mesh.indices[i + 2]]};
        for (std::int32_t y = 0; y < area.height; ++y) {
            const auto [left, right] = span_at(corners, area.y + y + 0.5);
            if (left > right) continue;
            ++counts[texel_index(column(std::ceil(left - 0.5 - slack)), y, stride)];
            --counts[texel_index(column(std::floor(right + 0.5 + slack)), y, stride)];
        }
    }
    for (std::size_t i = 1; i < counts.size(); ++i) counts[i] += counts[i - 1];
    return counts;
}

struct FrameCopy {
    const ListedFrame* frame;
    Rect from;
    Rect to{};
};

/// Puts the copies in rows below the page, tallest first, and gives the size that then holds everything.
std::pair<std::int64_t, std::int64_t> place_below(Size page, std::vector<FrameCopy>& copies) {
    std::vector<FrameCopy*> tallest_first;
    double texels = 0;
    for (FrameCopy& copy : copies) {
        tallest_first.push_back(&copy);
        texels += 1.0 * (copy.from.width + 2 * copy_border) * (copy.from.height + 2 * copy_border);
    }
    std::ranges::stable_sort(tallest_first, std::greater(),
                             [](const FrameCopy* copy) { return copy->from.height; });
    const double row_length = std::clamp<double>(std::sqrt(texels), page.width, max_image_side);
    std::int32_t width = page.width;
    std::int32_t height = page.height;
    std::int32_t x = 0;
    std::int32_t y = page.height;
    for (FrameCopy* copy : tallest_first) {
        if (height > max_image_side) break;
        const Size outer{copy->from.width + 2 * copy_border, copy->from.height + 2 * copy_border};
        if (x + outer.width > row_length) std::tie(x, y) = std::pair(0, height);
        copy->to = {x + copy_border, y + copy_border, copy->from.width, copy->from.height};
        x += outer.width;
        width = std::max(width, x);
        height = std::max(height, y + outer.height);
    }
    return {width, height};
}

void paint_copy(const Image& page, const FrameCopy& copy, Image& grown) {
    const auto& [frame, from, to] = copy;
    const bool has_mesh = !frame->data.mesh.indices.empty();
    const std::vector<std::int32_t> coverage =
        has_mesh ? coverage_of(frame->data.mesh, from) : std::vector<std::int32_t>();
    const auto source = [&](std::int32_t place, std::int32_t length) {
        return std::clamp(copy.frame->upside_down ? length - 1 - place : place, 0, length - 1);
    };
    for (std::int32_t y = -copy_border; y < to.height + copy_border; ++y) {
        for (std::int32_t x = -copy_border; x < to.width + copy_border; ++x) {
            const std::int32_t u = source(x, from.width);
            const std::int32_t v = source(y, from.height);
            if (has_mesh && coverage[texel_index(u, v, from.width + 1)] == 0) continue;
            grown.pixels[texel_index(to.x + x, to.y + y, grown.size.width)] =
                page.pixels[texel_index(from.x + u, from.y + v, page.size.width)];
        }
    }
}

}  // namespace

FrameMesh mesh_of(const Node& place, const std::vector<float>& positions, const std::vector<float>& texels,
                  const std::vector<float>& indices) {
    if (positions.size() != texels.size() || positions.size() % 2 != 0 || indices.size() % 3 != 0) {
        place.refuse(
            "a mesh needs x and y for each of \"vertices\", as many \"verticesUV\", and whole \"triangles\"");
    }
    FrameMesh mesh;
    for (std::size_t i = 0; i < positions.size(); i += 2) {
        mesh.positions.push_back({positions[i], positions[i + 1]});
        mesh.texels.push_back({texels[i], texels[i + 1]});
    }
    for (const float index : indices) {
        if (index < 0 || index != std::floor(index) ||
            static_cast<std::size_t>(index) >= mesh.positions.size()) {
            place.refuse("a triangle has a corner that is not one of the " +
                         std::to_string(mesh.positions.size()) + " vertices");
        }
        mesh.indices.push_back(static_cast<std::uint32_t>(index));
    }
    return mesh;
}

void add_frame_copies(Image& page, const std::vector<ListedFrame*>& frames, std::uint64_t& spare_pixels) {
    // Packers give identical pictures one area, and these share a copy too.
    std::map<std::array<std::int32_t, 4>, std::size_t> last_copy_of;
    std::vector<FrameCopy> copies;
    std::vector<std::pair<ListedFrame*, std::size_t>> moved;
    std::uint64_t rows_to_scan = 0;
    for (ListedFrame* frame : frames) {
        const Rect& area = frame->frame.area;
        if ((!frame->upside_down && frame->data.mesh.indices.empty()) || area.width == 0 || area.height == 0)
            continue;
        const auto [last, is_new] = last_copy_of.try_emplace({area.x, area.y, area.width, area.height});
        if (is_new || copies[last->second].frame->upside_down != frame->upside_down ||
            copies[last->second].frame->data.mesh != frame->data.mesh) {
            last->second = copies.size();
            copies.push_back({frame, area});
            rows_to_scan += frame->data.mesh.indices.size() * static_cast<std::uint64_t>(area.height);
        }
        moved.emplace_back(frame, last->second);
    }
    if (copies.empty()) return;

    const auto [width, height] = place_below(page.size, copies);
    // A row of a triangle costs about as much time as a few pixels do, so it counts against the same limit.
    const std::uint64_t cost = static_cast<std::uint64_t>(width * height) - page.pixels.size() + rows_to_scan;
    if (std::max(width, height) > max_image_side || cost > spare_pixels) {
        copies.front().frame->node.refuse(
            "with copies of its polygons and turned frames the sheet is past the limit of " +
                std::to_string(max_image_side) + " pixels a side or " + std::to_string(max_total_pixels) +
                " in all",
            Error::limit_exceeded);
    }
    spare_pixels -= cost;
    Image grown{{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)},
                std::vector<Color>(static_cast<std::size_t>(width * height), Color{0, 0, 0, 0})};
    for (std::int32_t y = 0; y < page.size.height; ++y) {
        std::copy_n(&page.pixels[texel_index(0, y, page.size.width)], page.size.width,
                    &grown.pixels[texel_index(0, y, grown.size.width)]);
    }
    for (const FrameCopy& copy : copies) paint_copy(page, copy, grown);
    for (const auto& [frame, copy] : moved) frame->frame.area = copies[copy].to;
    page = std::move(grown);
}

}  // namespace drawq::assets
