// TexturePacker's JSON hash and JSON array, and its form for Phaser 3.
#include "assets/sheet_listing.hpp"

namespace drawq::assets {
namespace {

sprite::Vec2 point_in(const Node& node) {
    return {static_cast<float>(node.real("x", 0)), static_cast<float>(node.real("y", 0))};
}

sprite::AtlasFrame read_packed_frame(const Node& entry) {
    const Node area = entry.required_child("frame");
    sprite::AtlasFrame frame =
        frame_at({area.whole("x", 0), area.whole("y", 0), area.whole("w", 0), area.whole("h", 0)},
                 entry.flag("rotated"));
    if (const Node size = entry.child("sourceSize"))
        frame.untrimmed = {size.whole("w", 0), size.whole("h", 0)};
    if (entry.flag("trimmed", true)) frame.offset = point_in(entry.child("spriteSourceSize"));
    frame.pivot = point_in(entry.child(entry.child("pivot") ? "pivot" : "anchor"));
    return frame;
}

/// Phaser 3 has a list of textures, each with its picture and frames.
Node only_texture(const Node& textures) {
    const std::vector<Node> listed = textures.children();
    if (listed.size() != 1) {
        textures.refuse("a sheet has one texture, and this one has " + std::to_string(listed.size()) +
                            "; export a file for each",
                        Error::unsupported_file);
    }
    return listed.front();
}

}  // namespace

SheetListing list_texture_packer(const Node& root) {
    const bool is_phaser = root.child("textures") && !root.child("frames");
    const Node texture = is_phaser ? only_texture(root.child("textures")) : root;
    const Node meta = is_phaser ? texture : root.child("meta");
    SheetListing listing{.metadata = meta ? meta : root, .picture = meta.text("image")};
    for (const Node& entry : texture.required_child("frames").children()) {
        const std::string_view name = entry.has("filename") ? entry.text("filename") : entry.name();
        listing.frames.push_back({entry, name, read_packed_frame(entry)});
    }
    return listing;
}

}  // namespace drawq::assets
