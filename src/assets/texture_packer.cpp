// TexturePacker's JSON hash and JSON array.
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

}  // namespace

SheetListing list_texture_packer(const Node& root) {
    const Node meta = root.child("meta");
    SheetListing listing{.metadata = meta ? meta : root, .picture = meta.text("image")};
    for (const Node& entry : root.required_child("frames").children()) {
        const std::string_view name = entry.has("filename") ? entry.text("filename") : entry.name();
        listing.frames.push_back({entry, name, read_packed_frame(entry)});
    }
    return listing;
}

}  // namespace drawq::assets
