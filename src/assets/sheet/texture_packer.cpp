// TexturePacker's JSON hash and JSON array, its forms for Phaser 3 and PixiJS, and Aseprite's additions.
#include <algorithm>

#include "assets/sheet/listing.hpp"

namespace drawq::assets {
namespace {

float float_in(const Node& node, const char* key) {
    return static_cast<float>(node.real(key, 0));
}

sprite::Vec2 point_in(const Node& node) {
    return {float_in(node, "x"), float_in(node, "y")};
}

Rect rect_in(const Node& node, std::int32_t least_corner) {
    return {node.whole("x", least_corner), node.whole("y", least_corner), node.whole("w", 0),
            node.whole("h", 0)};
}

/// The numbers of [[1, 2], [3, 4]].
std::vector<float> flattened(const Node& rows) {
    std::vector<float> numbers;
    for (const Node& row : rows.children()) {
        const std::vector<float> more = row.coordinates(row.content(), ',');
        numbers.insert(numbers.end(), more.begin(), more.end());
    }
    return numbers;
}

std::optional<Borders> borders_around(const Node& middle, Size whole) {
    if (!middle) return std::nullopt;
    const auto [left, top] = point_in(middle);
    return Borders{left, top, static_cast<float>(whole.width) - left - float_in(middle, "w"),
                   static_cast<float>(whole.height) - top - float_in(middle, "h")};
}

ListedFrame read_packed_frame(const Node& entry, std::size_t page) {
    sprite::AtlasFrame frame = frame_at(rect_in(entry.required_child("frame"), 0), entry.flag("rotated"));
    if (const Node size = entry.child("sourceSize"))
        frame.untrimmed = {size.whole("w", 0), size.whole("h", 0)};
    if (entry.flag("trimmed", true)) frame.offset = point_in(entry.child("spriteSourceSize"));
    frame.pivot = point_in(entry.child(entry.child("pivot") ? "pivot" : "anchor"));

    FrameData data{
        .page = static_cast<std::uint32_t>(page),
        .milliseconds = static_cast<std::uint32_t>(std::max(0, nearest_texel(entry.real("duration", 0)))),
        .borders = borders_around(entry.child("scale9Borders"), frame.size())};
    if (const Node edges = entry.child("borders")) {
        data.borders = {float_in(edges, "left"), float_in(edges, "top"), float_in(edges, "right"),
                        float_in(edges, "bottom")};
    }
    if (const Node triangles = entry.child("triangles")) {
        data.mesh = mesh_of(entry, flattened(entry.child("vertices")), flattened(entry.child("verticesUV")),
                            flattened(triangles));
    }
    return {entry, std::string(entry.has("filename") ? entry.text("filename") : entry.name()), frame,
            std::move(data)};
}

void list_page(const Node& texture, const Node& meta, SheetListing& listing) {
    for (const Node& entry : texture.required_child("frames").children()) {
        listing.frames.push_back(read_packed_frame(entry, listing.pages.size()));
    }
    listing.pages.push_back({meta ? meta : texture, meta.text("image")});
    // The scale is only data, so one that is no positive number does not cost the sheet.
    const float scale = to_number<float>(meta.text("scale")).value_or(0);
    if (scale > 0 && std::isfinite(scale)) listing.scale = scale;
}

void list_animations(const Node& root, SheetListing& listing) {
    if (std::ranges::any_of(listing.frames,
                            [](const ListedFrame& frame) { return frame.data.milliseconds != 0; })) {
        listing.animations.push_back(
            {.node = root, .name = "", .last = static_cast<std::uint32_t>(listing.frames.size() - 1)});
    }
    for (const Node& tag : root.child("meta").child("frameTags").children()) {
        const std::string_view direction = tag.text("direction");
        listing.animations.push_back({.node = tag,
                                      .name = std::string(tag.text("name")),
                                      .first = static_cast<std::uint32_t>(tag.whole("from", 0)),
                                      .last = static_cast<std::uint32_t>(tag.whole("to", 0)),
                                      .reversed = direction.ends_with("reverse"),
                                      .ping_pong = direction.starts_with("pingpong"),
                                      .passes = tag.unsigned32("repeat", 0)});
    }
    for (const Node& names : root.child("animations").children()) {
        ListedAnimation animation{.node = names, .name = std::string(names.name())};
        for (const Node& name : names.children()) animation.frame_names.emplace_back(name.content());
        if (names.is_array() && !animation.frame_names.empty())
            listing.animations.push_back(std::move(animation));
    }
}

void list_slices(const Node& meta, SheetListing& listing) {
    for (const Node& slice : meta.child("slices").children()) {
        const std::string name(slice.text("name"));
        if (name.size() > 1024) {  // Each key has a copy of it.
            slice.refuse_value("name", "within the limit of 1024 bytes", Error::limit_exceeded);
        }
        for (const Node& key : slice.child("keys").children()) {
            const Rect area = rect_in(key.required_child("bounds"), -max_coordinate);
            listing.slices.push_back({name, key.unsigned32("frame", 0), area,
                                      borders_around(key.child("center"), {area.width, area.height})});
        }
    }
}

}  // namespace

SheetListing list_texture_packer(const Node& root) {
    if (root.child("images") && root.child("frames"))
        root.refuse("an EaselJS sheet is not read", Error::unsupported_file);
    if (root.child("bones"))
        root.refuse("a Spine skeleton is not read; its .atlas is", Error::unsupported_file);
    SheetListing listing;
    const Node meta = root.child("meta");
    if (root.child("textures") && !root.child("frames")) {
        for (const Node& texture : root.child("textures").children()) list_page(texture, texture, listing);
    } else {
        list_page(root, meta, listing);
    }
    list_animations(root, listing);
    list_slices(meta, listing);
    listing.related = meta.child("related_multi_packs").children();
    return listing;
}

}  // namespace drawq::assets
