#include "assets/tiled/objects.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "assets/tiled/properties.hpp"

namespace drawq::assets {
namespace {

/// XML has "x,y x,y ...", and JSON a list of objects.
std::vector<sprite::Vec2> points_of(const Node& outline) {
    std::vector<sprite::Vec2> points;
    for (const Node& point : outline.children()) points.push_back(vec2_in(point, "x", "y"));
    std::string text(outline.text("points"));
    std::ranges::replace(text, ',', ' ');
    const std::vector<float> numbers = outline.coordinates(text, ' ');
    if (numbers.size() % 2 != 0) outline.refuse_value("points", "pairs of numbers, as x,y x,y");
    for (std::size_t i = 0; i < numbers.size(); i += 2) points.push_back({numbers[i], numbers[i + 1]});
    return points;
}

ObjectText text_in(const Node& node) {
    using enum TextAlignment;
    return {.content = std::string(node.document().is_json() ? node.text("text") : node.content()),
            .font_family = std::string(node.has("fontfamily") ? node.text("fontfamily") : "sans-serif"),
            .pixel_size = static_cast<float>(node.real("pixelsize", 16)),
            .color = color_in(node, "color").value_or(Color{0, 0, 0, 255}),
            .horizontal = node.choice<TextAlignment>(
                "halign", {{"left", start}, {"center", center}, {"right", end}, {"justify", justify}}),
            .vertical =
                node.choice<TextAlignment>("valign", {{"top", start}, {"center", center}, {"bottom", end}}),
            .wrap = node.flag("wrap"),
            .bold = node.flag("bold"),
            .italic = node.flag("italic"),
            .underline = node.flag("underline"),
            .strikeout = node.flag("strikeout"),
            .kerning = node.flag("kerning", true)};
}

/// An object that states no shape keeps its template's.
void read_shape(const Node& node, Object& object) {
    for (const auto& [word, shape] : {std::pair{"point", Shape::point},
                                      {"ellipse", Shape::ellipse},
                                      {"capsule", Shape::capsule},
                                      {"polygon", Shape::polygon},
                                      {"polyline", Shape::polyline},
                                      {"text", Shape::text}}) {
        const Node detail = node.child(word);
        if (!detail && node.text(word) != "true") continue;
        object.shape = shape;
        object.points = points_of(detail);
        object.text = shape == Shape::text ? std::optional(text_in(detail)) : std::nullopt;
    }
}

std::size_t bytes_in(const Object& object) {
    return object.name.size() + object.class_name.size() + object.points.size() * sizeof(sprite::Vec2) +
           (object.text ? object.text->content.size() + object.text->font_family.size() : 0) +
           assets::bytes_in(object.properties);
}

}  // namespace

void ObjectReader::read_layer(const Node& layer, const GidTable& table) {
    const bool top_down = layer.choice<bool>("draworder", {{"topdown", true}, {"index", false}});
    // Ties keep the file's order. A float has too few digits for y.
    std::multimap<double, TileObject> ordered;
    for (const Node& node : listed(layer, "object", "objects")) {
        Object& object = map_.objects.emplace_back(read_object(node, table));
        object.layer = static_cast<std::uint32_t>(map_.layers.size() - 1);
        if (!object.tile) continue;
        ordered.emplace(top_down ? node.real("y", 0) : 0,
                        TileObject{static_cast<std::uint32_t>(object.id), *object.tile, object.position,
                                   object.size, object.rotation, object.opacity, object.visible});
    }
    for (const auto& [y, object] : ordered) map_.layers.back().objects.push_back(object);
}

void ObjectReader::read_collision_shapes() {
    // NOLINTNEXTLINE(modernize-loop-convert): a shape's template may bring a tileset, and so more groups.
    for (std::size_t next = 0; next < catalog_.collision_groups().size(); ++next) {
        const auto [group, data] = catalog_.collision_groups()[next];
        for (const Node& node : listed(group, "object", "objects"))
            data->collision.push_back(read_object(node, {}));
    }
}

Object ObjectReader::read_object(const Node& node, const GidTable& table) {
    auto [object, tile_data] = read_stated(node, table);
    if (tile_data != nullptr) {
        count_inherited(node, tile_data->class_name.size() + bytes_in(tile_data->properties));
        if (object.class_name.empty()) object.class_name = tile_data->class_name;
        object.properties = overriding(std::move(object.properties), tile_data->properties);
    }
    if (object.tile) {
        const Rect& area = map_.tiles[object.tile->tile].area;
        if (object.size.x == 0) object.size.x = static_cast<float>(area.width);
        if (object.size.y == 0) object.size.y = static_cast<float>(area.height);
    }
    return object;
}

ObjectReader::Stated ObjectReader::read_stated(const Node& node, const GidTable& table) {
    Stated stated;
    if (node.has("template")) {
        const auto read = [this](const Node& root) { return read_template(root); };
        if (const Stated* base = templates_.follow(node, "template", read)) stated = *base;
        count_inherited(node, bytes_in(stated.object));
    }
    Object& object = stated.object;
    read_shape(node, object);
    if (const std::uint32_t gid = node.unsigned32("gid", 0); (gid & gid_number_mask) != 0) {
        object.shape = Shape::tile;
        object.tile = catalog_.find(table, gid);
        if (!object.tile) catalog_.warn_of_missing(node, "", table, gid);
        stated.tile_data = catalog_.data_of(table, gid);
    }

    object.id = ObjectId{node.unsigned32("id", 0)};
    if (node.has("name")) object.name = node.text("name");
    if (std::string own = class_of(node); !own.empty()) object.class_name = std::move(own);
    object.position = vec2_in(node, "x", "y");
    if (const sprite::Vec2 size = vec2_in(node, "width", "height"); size != sprite::Vec2{})
        object.size = size;
    object.rotation = static_cast<float>(node.real("rotation", object.rotation));
    object.opacity = std::clamp(static_cast<float>(node.real("opacity", object.opacity)), 0.0F, 1.0F);
    object.visible = node.flag("visible", object.visible);
    object.properties = overriding(properties_of(node), object.properties);
    return stated;
}

ObjectReader::Stated ObjectReader::read_template(const Node& root) {
    GidTable table;
    if (const Node tileset = root.child("tileset")) catalog_.add_tileset(tileset, table);
    return read_stated(root.required_child("object"), table);
}

void ObjectReader::count_inherited(const Node& node, std::size_t bytes) {
    inherited_bytes_ += bytes;
    if (inherited_bytes_ <= max_map_inherited_bytes) return;
    node.refuse(
        "what the objects inherit is past the limit of " + std::to_string(max_map_inherited_bytes) + " bytes",
        Error::limit_exceeded);
}

}  // namespace drawq::assets
