#include "assets/tiled/objects.hpp"

#include <algorithm>
#include <map>

namespace drawq::assets {

std::vector<TileObject> ObjectReader::read_layer(const Node& layer, const GidTable& table) {
    const bool top_down = layer.choice<bool>("draworder", {{"topdown", true}, {"index", false}});
    std::multimap<double, TileObject>
        ordered;  // Ties keep the file's order. A float has too few digits for y.
    for (const Node& node : listed(layer, "object", "objects")) {
        auto [object, has_tile] = read_object(node, table);
        if (!has_tile) continue;
        const Rect& area = map_.tiles[object.content.tile].area;
        if (object.size.x == 0) object.size.x = static_cast<float>(area.width);
        if (object.size.y == 0) object.size.y = static_cast<float>(area.height);
        ordered.emplace(top_down ? node.real("y", 0) : 0, object);
    }
    std::vector<TileObject> objects;
    objects.reserve(ordered.size());
    for (const auto& [y, object] : ordered) objects.push_back(object);
    return objects;
}

ObjectReader::Object ObjectReader::read_object(const Node& node, const GidTable& table) {
    Object object;
    if (node.has("template")) {
        object =
            templates_.follow(node, "template", [this](const Node& root) { return read_template(root); });
    }
    TileObject& values = object.values;
    if (const std::uint32_t gid = node.unsigned32("gid", 0); (gid & gid_number_mask) != 0) {
        const std::optional<PlacedTile> content = catalog_.find(table, gid);
        if (!content) node.refuse(catalog_.explain_missing(table, gid));
        values.content = *content;
        object.has_tile = true;
    }
    if (!object.has_tile) return object;

    values.id = node.unsigned32("id", 0);
    values.position = vec2_in(node, "x", "y");
    if (const sprite::Vec2 size = vec2_in(node, "width", "height"); size != sprite::Vec2{})
        values.size = size;
    values.rotation = static_cast<float>(node.real("rotation", values.rotation));
    values.opacity = std::clamp(static_cast<float>(node.real("opacity", values.opacity)), 0.0F, 1.0F);
    values.visible = node.flag("visible", values.visible);
    return object;
}

ObjectReader::Object ObjectReader::read_template(const Node& root) {
    GidTable table;
    if (const Node tileset = root.child("tileset")) catalog_.add_tileset(tileset, table);
    return read_object(root.required_child("object"), table);
}

}  // namespace drawq::assets
