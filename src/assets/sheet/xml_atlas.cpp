// <TextureAtlas>: Starling's and Sparrow's form, which Kenney's packs use too, and TexturePacker's generic
// one.
#include "assets/sheet/listing.hpp"

namespace drawq::assets {
namespace {

std::int32_t texels_in(const Node& node, const char* key, std::optional<double> absent = {}) {
    return nearest_texel(node.real(key, absent));
}

/// Both forms give the area as it lies in the picture, turned or not.
sprite::AtlasFrame read_sub_texture(const Node& node) {
    sprite::AtlasFrame frame{.area = {texels_in(node, "x"), texels_in(node, "y"), texels_in(node, "width"),
                                      texels_in(node, "height")},
                             .rotated = node.flag("rotated")};
    const Size whole{texels_in(node, "frameWidth", 0), texels_in(node, "frameHeight", 0)};
    if (whole.width > 0 && whole.height > 0) {
        frame.untrimmed = whole;
        frame.offset = {static_cast<float>(-node.real("frameX", 0)),
                        static_cast<float>(-node.real("frameY", 0))};
    }
    return frame;
}

sprite::AtlasFrame read_generic_sprite(const Node& node) {
    return {.area = {texels_in(node, "x"), texels_in(node, "y"), texels_in(node, "w"), texels_in(node, "h")},
            .rotated = node.text("r") == "y",
            .untrimmed = {node.whole("oW", 0, 0), node.whole("oH", 0, 0)},
            .offset = {static_cast<float>(node.real("oX", 0)), static_cast<float>(node.real("oY", 0))},
            .pivot = {static_cast<float>(node.real("pX", 0)), static_cast<float>(node.real("pY", 0))}};
}

FrameMesh generic_mesh(const Node& node) {
    const auto numbers = [&](const char* name) { return node.coordinates(node.child(name).content(), ' '); };
    return mesh_of(node, numbers("vertices"), numbers("verticesUV"), numbers("triangles"));
}

}  // namespace

SheetListing list_xml_atlas(const Node& root) {
    SheetListing listing{.pages = {{root, root.text("imagePath")}}};
    if (const double scale = root.real("scale", 1); scale > 0) listing.scale = static_cast<float>(scale);
    // Adobe Animate writes a pivot, in texels, for the first frame of a numbered series only.
    std::map<std::string_view, sprite::Vec2> pivots;
    for (const Node& node : root.children("SubTexture")) {
        const std::string_view name = node.text("name");
        const std::string_view series = name.substr(0, name.find_last_not_of("0123456789") + 1);
        if (node.has("pivotX") || node.has("pivotY")) {
            pivots[series] = {static_cast<float>(node.real("pivotX", 0)),
                              static_cast<float>(node.real("pivotY", 0))};
        }
        sprite::AtlasFrame frame = read_sub_texture(node);
        const Size size = frame.size();
        if (const auto pivot = pivots.find(series);
            pivot != pivots.end() && size.width > 0 && size.height > 0) {
            frame.pivot = {pivot->second.x / static_cast<float>(size.width),
                           pivot->second.y / static_cast<float>(size.height)};
        }
        listing.frames.push_back({node, std::string(name), frame});
    }
    for (const Node& node : root.children("sprite")) {
        listing.frames.push_back(
            {node, std::string(node.text("n")), read_generic_sprite(node), {.mesh = generic_mesh(node)}});
    }
    if (listing.frames.empty() && !root.children().empty()) {
        root.refuse("expected <SubTexture> or <sprite>, not " + in_quotes(root.children().front().name()),
                    Error::unsupported_file);
    }
    return listing;
}

}  // namespace drawq::assets
