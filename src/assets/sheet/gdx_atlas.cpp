// The .atlas files of libGDX and Spine, in their old and new forms.
#include <algorithm>
#include <array>

#include "assets/sheet/listing.hpp"

namespace drawq::assets {
namespace {

constexpr const char* title_key = " title";

/// Zeros if the key is absent.
template <std::size_t Count>
std::array<std::int32_t, Count> fields_in(const Node& node, const char* key) {
    std::array<std::int32_t, Count> fields{};
    if (!node.has(key)) return fields;
    const std::vector<float> numbers = node.coordinates(node.text(key), ',');
    if (numbers.size() != Count) node.refuse_value(key, std::to_string(Count) + " numbers");
    std::ranges::transform(numbers, fields.begin(), nearest_texel);
    return fields;
}

/// The new form has four numbers under one key where the old has two under each of two.
Rect rect_under(const Node& region, const char* both, const char* corner, const char* size) {
    if (region.has(both)) {
        const auto [x, y, width, height] = fields_in<4>(region, both);
        return {x, y, width, height};
    }
    const auto [x, y] = fields_in<2>(region, corner);
    const auto [width, height] = fields_in<2>(region, size);
    return {x, y, width, height};
}

ListedFrame read_region(const Node& region, std::size_t page) {
    if (!region.has("bounds") && !region.has("size")) region.refuse_value("bounds", "4 numbers");
    const Rect kept = rect_under(region, "bounds", "xy", "size");
    const Rect whole = rect_under(region, "offsets", "offset", "orig");
    if (whole.width < 0 || whole.height < 0) region.refuse("the original size is negative");
    // These turn against the clock.
    const int degrees = region.choice<int>(
        "rotate", {{"false", 0}, {"true", 90}, {"0", 0}, {"90", 90}, {"180", 180}, {"270", 270}});
    ListedFrame listed{region,
                       std::string(region.text(title_key)),
                       frame_at(kept, degrees % 180 != 0),
                       {.page = static_cast<std::uint32_t>(page)},
                       degrees == 90 || degrees == 180};
    listed.frame.untrimmed = {whole.width, whole.height};
    // The offset is that of the bottom left corner.
    listed.frame.offset = {static_cast<float>(whole.x),
                           static_cast<float>(listed.frame.size().height - kept.height - whole.y)};
    if (region.has("split")) {
        const auto [left, right, top, bottom] = fields_in<4>(region, "split");
        listed.data.borders = {static_cast<float>(left), static_cast<float>(top), static_cast<float>(right),
                               static_cast<float>(bottom)};
    }
    return listed;
}

}  // namespace

void parse_atlas_text(std::string_view text, pugi::xml_node document) {
    const pugi::xml_node atlas = document.append_child("atlas");
    pugi::xml_node page;
    pugi::xml_node entry;
    for_each_line(text, [&](std::string_view line, std::size_t number) {
        const std::size_t colon = line.find(':');
        const bool has_drive = !page && colon == 1;
        if (line.empty()) {  // The next title is a page's.
            page = entry = {};
        } else if (colon == std::string_view::npos || has_drive) {
            entry = append_line(page ? page : atlas, "entry", number);
            append_value(entry, title_key, line);
            if (!page) page = entry;
        } else if (entry) {
            append_value(entry, trimmed(line.substr(0, colon)), trimmed(line.substr(colon + 1)));
        }
    });
}

SheetListing list_gdx_atlas(const Node& root) {
    SheetListing listing;
    // The packer takes "walk_3.png" apart into a name and an index. The frame gets the whole name back, and
    // the frames of one name are an animation.
    std::map<std::string, std::map<std::int32_t, std::string>> series;
    for (const Node& page : root.children()) {
        for (const Node& region : page.children()) {
            ListedFrame& frame = listing.frames.emplace_back(read_region(region, listing.pages.size()));
            if (const std::int32_t index = region.whole("index", -1, -1); index != -1) {
                std::string& numbered = series[frame.name][index];
                numbered = frame.name += "_" + std::to_string(index);
            }
        }
        listing.pages.push_back({page, page.text(title_key), page.flag("pma")});
        if (const double scale = page.real("scale", 0); scale > 0) listing.scale = static_cast<float>(scale);
    }
    for (const auto& [name, frames] : series) {
        ListedAnimation& animation = listing.animations.emplace_back(ListedAnimation{root, name});
        for (const auto& [index, frame] : frames) animation.frame_names.push_back(frame);
    }
    return listing;
}

}  // namespace drawq::assets
