// What a game reads from a map: objects, properties, collision shapes and cells.
#include <array>
#include <cmath>

#include "assets/maps.hpp"

namespace drawq::test {
namespace {

using assets::property_or;
using assets::Shape;
using sprite::Vec2;

constexpr const char* objects_in_xml = R"(<map width="4" height="4" tilewidth="2" tileheight="2" class="cave"
 backgroundcolor="#80102030" parallaxoriginx="40">
<properties><property name="text">two
lines</property><property name="int" type="int" value="-7"/><property name="float" type="float" value="0.5"/>
<property name="bool" type="bool" value="true"/><property name="color" type="color" value="#ff010203"/>
<property name="file" type="file" value="music/a.ogg"/><property name="door" type="object" value="2"/>
<property name="class" type="class" propertytype="Stats"><properties><property name="code" value="12"/>
<property name="hp" type="int" value="12"/></properties></property>
<property name="list" type="list"><item type="int" value="3"/><item value="x"/></property></properties>
<group name="all" class="world"><objectgroup name="things" offsetx="1"><properties><property name="solid" type="bool" value="true"/></properties>
<object id="1" name="start" type="spawn" x="3" y="4"><point/></object>
<object id="2" class="door" x="1" y="2" width="3" height="4" visible="0"/>
<object id="3" width="2" height="1"><ellipse/></object>
<object id="4" x="2" y="2" rotation="90"><polygon points="0,0 3,0 0,-1.5"/></object>
<object id="5"><polyline points="0,0 1,1"/></object>
<object id="6"><text pixelsize="9" halign="right" bold="1" color="#ff0000">Hi</text></object>
</objectgroup></group></map>)";

constexpr const char* objects_in_json =
    R"({"width": 4, "height": 4, "tilewidth": 2, "tileheight": 2, "class": "cave",
"backgroundcolor": "#80102030", "parallaxoriginx": 40,
"properties": [{"name": "text", "type": "string", "value": "two\nlines"}, {"name": "int", "type": "int", "value": -7},
{"name": "float", "type": "float", "value": 0.5}, {"name": "bool", "type": "bool", "value": true},
{"name": "color", "type": "color", "value": "#ff010203"}, {"name": "file", "type": "file", "value": "music/a.ogg"},
{"name": "door", "type": "object", "value": 2},
{"name": "class", "type": "class", "propertytype": "Stats", "value": {"code": "12", "hp": 12}},
{"name": "list", "type": "list", "value": [{"type": "int", "value": 3}, {"type": "string", "value": "x"}]}],
"layers": [{"type": "group", "name": "all", "class": "world", "layers": [{"type": "objectgroup", "name": "things",
"offsetx": 1, "properties": {"solid": true}, "objects": [
{"id": 1, "name": "start", "type": "spawn", "x": 3, "y": 4, "point": true},
{"id": 2, "class": "door", "x": 1, "y": 2, "width": 3, "height": 4, "visible": false, "ellipse": false},
{"id": 3, "width": 2, "height": 1, "ellipse": true},
{"id": 4, "x": 2, "y": 2, "rotation": 90, "polygon": [{"x": 0, "y": 0}, {"x": 3, "y": 0}, {"x": 0, "y": -1.5}]},
{"id": 5, "polyline": [{"x": 0, "y": 0}, {"x": 1, "y": 1}]},
{"id": 6, "text": {"text": "Hi", "pixelsize": 9, "halign": "right", "bold": true, "color": "#ff0000"}}]}]}]})";

TEST(MapData, HasEveryShapeInBothSyntaxes) {
    for (const char* text : {objects_in_xml, objects_in_json}) {
        const assets::Map map = must(map_of(text));
        std::vector<Shape> shapes;
        shapes.reserve(map.objects.size());
        for (const assets::Object& object : map.objects) shapes.push_back(object.shape);
        ASSERT_EQ(shapes, (std::vector{Shape::point, Shape::rectangle, Shape::ellipse, Shape::polygon,
                                       Shape::polyline, Shape::text}));
        ASSERT_NE(assets::find_object(map, "start"), nullptr);
        const assets::Object* start = assets::find_object(map, "start");
        const sprite::Vec2 position = assets::object_to_canvas(map, *start);
        const double gravity = assets::property_or<double>(map.properties, "gravity", 9.8);
        EXPECT_EQ(position, (Vec2{4, 4}));
        EXPECT_EQ(gravity, 9.8);
        EXPECT_EQ(start->class_name, "spawn");
        EXPECT_EQ(assets::find_object(map, "end"), nullptr);
        EXPECT_TRUE(map.objects[1].class_name == "door" && !map.objects[1].visible &&
                    map.objects[1].size == (Vec2{3, 4}));
        EXPECT_EQ(map.objects[3].points, (std::vector<Vec2>{{0, 0}, {3, 0}, {0, -1.5F}}));
        EXPECT_EQ(assets::object_to_canvas(map, map.objects[3], {3, 0}), (Vec2{3, 5}));
        const assets::ObjectText words = map.objects[5].text.value_or(assets::ObjectText{});
        EXPECT_TRUE(words.content == "Hi" && words.pixel_size == 9 && words.bold && !words.italic);
        EXPECT_TRUE(words.horizontal == assets::TextAlignment::end && words.color == (Color{255, 0, 0, 255}));
        EXPECT_TRUE(assets::lay_out(map).empty());
    }
}

TEST(MapData, HasTypedPropertiesInBothSyntaxes) {
    for (const char* text : {objects_in_xml, objects_in_json}) {
        const assets::Map map = must(map_of(text));
        const assets::Properties& own = map.properties;
        EXPECT_EQ(property_or<std::string>(own, "text", ""), "two\nlines");
        EXPECT_EQ(property_or<std::int64_t>(own, "int", 0), -7);
        EXPECT_EQ(property_or<double>(own, "int", 0) * property_or<double>(own, "float", 0), -3.5);
        EXPECT_TRUE(property_or<bool>(own, "bool", false));
        EXPECT_FALSE(property_or<bool>(own, "int", false));
        EXPECT_EQ(property_or<Color>(own, "color", {}), (Color{1, 2, 3, 255}));
        EXPECT_EQ(property_or<std::filesystem::path>(own, "file", {}), "music/a.ogg");
        EXPECT_EQ(assets::find_object(map, property_or<assets::ObjectId>(own, "door", {})), &map.objects[1]);
        const auto stats = property_or<assets::Properties>(own, "class", {});
        EXPECT_EQ(property_or<std::string>(stats, "code", ""), "12");
        EXPECT_EQ(property_or<std::int64_t>(stats, "hp", 0), 12);
        EXPECT_EQ(assets::find_property(own, "class")->custom_type, "Stats");
        EXPECT_EQ(std::get<std::string>(property_or<assets::PropertyList>(own, "list", {}).items.at(1).value),
                  "x");

        const assets::Layer& layer = *assets::find_layer(map, "things");
        EXPECT_TRUE(property_or<bool>(layer.properties, "solid", false));
        EXPECT_EQ(map.groups.at(layer.group.value_or(9)).class_name, "world");
        EXPECT_TRUE(map.class_name == "cave" && map.background == (Color{16, 32, 48, 128}));
    }
}

TEST(MapData, AnObjectInheritsFromItsTemplateAndThenItsTile) {
    const auto numbers = [](const std::string& names, int value) {
        std::string text = "<properties>";
        for (const char name : names)
            text += "<property type='int' name='" + std::string(1, name) + "' value='" +
                    std::to_string(value) + "'/>";
        return text + "</properties>";
    };
    const MemoryFiles files{
        {{"t.tsx",
          "<tileset tilewidth='2' tileheight='2'><image source='three.png'/><tile id='1' type='chest'>" +
              numbers("abc", 1) +
              "<objectgroup><object y='1' width='2' height='1'/></objectgroup></tile></tileset>"},
         {"in/t.tx", "<template><tileset firstgid='5' source='../t.tsx'/><object name='gold' gid='6'>" +
                         numbers("bc", 2) + "</object></template>"},
         {"p.tx", "<template><object type='path'><polyline points='0,0 1,2'/></object></template>"}}};
    const std::string body = "<objectgroup><object template='in/t.tx'>" + numbers("c", 3) +
                             "</object><object template='p.tx'/></objectgroup>";
    const assets::Map map = must(map_of(tmx_of({1, 1}, body), files));
    const assets::Object& chest = map.objects.at(0);
    EXPECT_TRUE(chest.name == "gold" && chest.class_name == "chest" && chest.shape == Shape::tile &&
                chest.size == (Vec2{2, 2}));
    for (const auto& [name, value] : {std::pair{"a", 1}, {"b", 2}, {"c", 3}}) {
        EXPECT_EQ(property_or<std::int64_t>(chest.properties, name, 0), value);
    }
    const assets::TileData& tile = assets::tile_data(map, map.layers[0].objects.at(0).content.tile);
    EXPECT_EQ(tile.collision.at(0).position, (Vec2{0, 1}));
    EXPECT_EQ(property_or<std::int64_t>(tile.properties, "c", 0), 1);
    EXPECT_TRUE(map.objects.at(1).shape == Shape::polyline && map.objects[1].points.size() == 2 &&
                map.objects[1].class_name == "path");
}

TEST(MapData, WhatObjectsInheritHasALimit) {
    const MemoryFiles files{
        {{"t.tx", "<template><object name='" + std::string(std::size_t{1} << 22, 'x') + "'/></template>"}}};
    std::string body = "<objectgroup>";
    for (int i = 0; i < 65; ++i) body += "<object template='t.tx'/>";
    EXPECT_REFUSAL(map_of(tmx_of({1, 1}, body + "</objectgroup>"), files), limit_exceeded, "inherit");
}

TEST(MapData, ParallaxMovesNothingWhileTheViewIsAtItsOrigin) {
    const std::string text = tmx_of({2, 1}, "<group parallaxx='0.5'><imagelayer parallaxx='0.5'/></group>");
    const assets::Map map = must(map_of(replaced(text, "<map", "<map parallaxoriginx='40'")));
    EXPECT_EQ(assets::parallax_shift(map, map.layers[0], {40, 7}), (Vec2{0, 0}));
    EXPECT_EQ(assets::parallax_shift(map, map.layers[0], {48, 7}), (Vec2{6, 0}));
}

/// The cell at a point is the one whose outline holds it. A cell is 12x8, and a hexagon's side is 4.
TEST(MapData, FindsTheCellAtAPointInEveryGrid) {
    struct Case {
        const char* grid;
        Vec2 flat;  // Half of the outline's level edge, and half of its upright one.
    };
    std::mt19937 random(1);
    for (const auto& [grid, flat] :
         std::array<Case, 7>{{{"'orthogonal' renderorder='left-up'", {6, 4}},
                              {"'isometric'", {}},
                              {"'staggered'", {}},
                              {"'staggered' staggeraxis='x' staggerindex='even'", {}},
                              {"'hexagonal'", {0, 2}},
                              {"'hexagonal' staggerindex='even'", {0, 2}},
                              {"'hexagonal' staggeraxis='x'", {2, 0}}}}) {
        const assets::Map map = must(map_of(
            std::string(
                "<map width='3' height='2' tilewidth='12' tileheight='8' hexsidelength='4' orientation=") +
            grid + ">" + three_tiles +
            replaced(layer_of({3, 2}, "1,2,3,3,0,1"), "<layer", "<layer offsetx='5' offsety='-3'") +
            "</map>"));
        const assets::Layer& layer = map.layers[0];
        for (int i = 0; i < 500; ++i) {
            const Vec2 point{static_cast<float>(random() % 1000) / 8 - 60,
                             static_cast<float>(random() % 1000) / 8 - 60};
            const Vec2 center = assets::cell_center(map, layer, assets::cell_at(map, layer, point));
            const Vec2 away{std::abs(point.x - center.x), std::abs(point.y - center.y)};
            ASSERT_TRUE(away.x <= 6 && away.y <= 4 &&
                        (away.x - flat.x) * (4 - flat.y) + (away.y - 4) * (6 - flat.x) <= 0)
                << grid << point.x << " " << point.y;
        }
        const std::vector<assets::MapQuad> quads = assets::lay_out(map);
        for (std::size_t i = 0; i < layer.cells.size(); ++i) {
            const assets::CellIndex index{layer.cells[i].column, layer.cells[i].row};
            EXPECT_EQ(assets::find_cell(map, layer, index), &layer.cells[i]) << grid;
            EXPECT_EQ((quads[i].transform * Vec2{6, 2 - 4}), assets::cell_center(map, layer, index)) << grid;
        }
        EXPECT_EQ(assets::find_cell(map, layer, {1, 1}), nullptr) << grid;
    }
}

}  // namespace
}  // namespace drawq::test
