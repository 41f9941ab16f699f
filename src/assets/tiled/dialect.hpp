// The few places where Tiled's XML and JSON spell one thing differently.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "assets/image_set.hpp"
#include "drawq/sprite/transform.hpp"

namespace drawq::assets {

/// The <singular> children in XML; the members of "plural" in JSON.
std::vector<Node> listed(const Node& parent, const char* singular, const char* plural);

/// Refuses a root that is not a "map", "tileset" or "template", as `kind` says.
void check_kind(const Node& root, std::string_view kind);

enum class LayerKind { tiles, objects, image, group };

/// The layers directly in a map or group, from the bottom up.
std::vector<std::pair<Node, LayerKind>> layers_in(const Node& parent);

/// The picture of a tileset, tile or image layer, if it has one. One that cannot be read is a warning.
std::optional<ImageSet::Source> image_in(const Node& owner, ImageSet& images,
                                         std::vector<std::string>& warnings);
bool names_image(const Node& owner);

/// RRGGBB or AARRGGBB, with or without a # before it.
std::optional<Color> to_color(std::string_view text);
std::optional<Color> color_in(const Node& node, const char* key);

sprite::Vec2 vec2_in(const Node& node, const char* x, const char* y, double absent = 0);

}  // namespace drawq::assets
