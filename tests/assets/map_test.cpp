// What a map's files say, in each of their forms.
#include <locale>

#include "assets/maps.hpp"

namespace drawq::test {
namespace {

// The cells 1, 2 flipped in x, 0 and 3.
constexpr const char* four_cells = "1 2 4 3 / 7 8 10 9 / . . 5 6 / . . 11 12";

struct Encoded {
    std::string compression;
    std::string text;
};

std::vector<Encoded> encoded_cells() {
    return {{"", "AQAAAAIAAIAAAAAAAwAAAA=="},
            {"zlib", "eJxjZGBgYGJgaABSDMxADAAExACH"},
            {"gzip", "H4sIAAAAAAAAA2NkYGBgYmBoAFIMzEACAPrrCNoQAAAA"},
            {"zstd", "KLUv/QRYgQAAAQAAAAIAAIAAAAAAAwAAAIyEL0c="}};
}

std::string tmj_of(const std::string& layer, const std::string& tileset) {
    return R"({"width": 2, "height": 2, "tilewidth": 2, "tileheight": 2, "tilesets": [{"firstgid": 1, )" +
           tileset + "}],\n\"layers\": [{" + layer + "}]}";
}

constexpr const char* json_tiles = R"("image": "three.png", "tilewidth": 2, "tileheight": 2)";
constexpr const char* json_cells =
    R"("type": "tilelayer", "width": 2, "height": 2, "data": [1, 2147483650, 0, 3.0])";

TEST(MapData, EveryEncodingGivesTheSameCells) {
    EXPECT_EQ(drawn(map_of(tmx_of({2, 2}, layer_of({2, 2}, "\n1, 2147483650,\n0,3\n")))), four_cells);
    EXPECT_EQ(drawn(map_of(tmx_of(
                  {2, 2},
                  layer_of({2, 2}, R"(<tile gid="1"/><tile gid="2147483650"/><tile/><tile gid="3"/>)", "")))),
              four_cells);
    EXPECT_EQ(drawn(map_of(tmj_of(json_cells, json_tiles))), four_cells);
    for (const auto& [compression, text] : encoded_cells()) {
        const std::string format = R"(encoding="base64" compression=")" + compression + '"';
        EXPECT_EQ(drawn(map_of(tmx_of({2, 2}, layer_of({2, 2}, "\n  " + text + '\n', format)))), four_cells);
        std::string layer =
            R"("type": "tilelayer", "width": 2, "height": 2, "encoding": "base64", "compression": ")";
        layer.append(compression).append(R"(", "data": ")").append(text) += '"';
        EXPECT_EQ(drawn(map_of(tmj_of(layer, json_tiles))), four_cells);
    }
}

TEST(MapData, EncodedCellsMustFitTheLayerExactly) {
    for (const auto& [compression, text] : encoded_cells()) {
        const std::string format = R"(encoding="base64" compression=")" + compression + '"';
        EXPECT_REFUSAL(map_of(tmx_of({2, 2}, layer_of({3, 1}, text, format))), malformed_file, "line 3",
                       "holds more");
        EXPECT_REFUSAL(map_of(tmx_of({2, 2}, layer_of({5, 1}, text, format))), malformed_file, "line 3",
                       "holds 4");
        for (std::size_t length = 0; length + 4 <= text.size(); ++length) {
            EXPECT_REFUSAL(map_of(tmx_of({2, 2}, layer_of({2, 2}, text.substr(0, length), format))),
                           malformed_file, "line 3");
        }
    }
}

TEST(MapData, ChunksOfBothFormsAgree) {
    const std::string xml = layer_of({0, 0}, R"(<chunk x="-2" y="16" width="2" height="1">0,3</chunk>)");
    const std::string json =
        R"("type": "tilelayer", "chunks": [{"x": -2, "y": 16, "width": 2, "height": 1, "data": [0, 3]}])";
    for (const std::string& text :
         {replaced(tmx_of({2, 2}, xml + layer_of({2, 2}, "")), "<map", "<map infinite=\"1\""),
          replaced(tmj_of(json, json_tiles), "{\"width", R"({"infinite": true, "width)")}) {
        const assets::Map map = must(map_of(text));
        EXPECT_EQ(map.canvas, (Rect{-32, 32, 32, 32}));
        const std::vector<assets::MapQuad> quads = assets::lay_out(map);
        ASSERT_EQ(quads.size(), 1U);
        EXPECT_EQ(quads[0].transform, sprite::translate(30, 0));
        EXPECT_EQ(quads[0].area, (Rect{4, 0, 2, 2}));
    }
}

TEST(MapLinks, EitherFormOfMapTakesEitherFormOfTileset) {
    const MemoryFiles files{
        {{"sets/t.TSX", as_windows_saves(replaced(three_tiles, "three.png", "..\\three.png") + "\n")},
         {"sets/t.TSJ", as_windows_saves("{\n" + replaced(json_tiles, "three", "../three") + "}")}}};
    for (const std::string source : {"sets/t.TSX\"", "sets/t.TSJ\""}) {
        const std::string xml = tmx_of({2, 2}, layer_of({2, 2}, "1,2147483650,0,3"),
                                       R"(<tileset firstgid="1" source=")" + source + "/>");
        EXPECT_EQ(drawn(map_of(as_windows_saves(xml), files)), four_cells);
        EXPECT_EQ(drawn(map_of(as_windows_saves(tmj_of(json_cells, R"("source": ")" + source)), files)),
                  four_cells);
    }
}

TEST(MapLinks, AnInstanceOverridesItsTemplate) {
    const MemoryFiles files{{
        {"t.tsj", R"({"tiles": {"4": {"image": "square.png"}}})"},
        {"o.tx",
         R"(<template><tileset firstgid="1" source="t.tsj"/><object gid="5" width="4" height="2"/></template>)"},
        {"o.tj", R"({"tileset": {"firstgid": 3, "source": "t.tsj"}, "object": {"gid": 7, "rotation": 180}})"},
    }};
    const auto with = [&](const std::string& object) {
        return drawn(map_of(tmx_of({2, 1}, "<objectgroup><object " + object + "/></objectgroup>"), files));
    };
    EXPECT_EQ(with(R"(template="o.tx" y="2")"), "1 1 2 2 / 3 3 4 4");
    EXPECT_EQ(with(R"(template="o.tx" y="2" width="2" height="2")"), "1 2 . . / 3 4 . .");
    EXPECT_EQ(with(R"(template="o.tx" y="2" gid="2")"), "3 3 4 4 / 9 9 10 10");
    EXPECT_EQ(with(R"(template="o.tx" y="2" visible="0")"), ". . . . / . . . .");
    EXPECT_EQ(with(R"(template="o.tj" x="4")"), ". . 4 3 / . . 2 1");
    EXPECT_EQ(with(R"(template="o.tj" y="2" rotation="0")"), "1 2 . . / 3 4 . .");
}

TEST(MapLinks, RealFilesAreFoundInAnyLocale) {
    ScratchFolder folder;
    folder.write(u8"плитки 1/three.png", bmp_of(numbered_image({6, 2})));
    const std::string text = tmj_of(json_cells + std::string(R"(, "opacity": 0.5)"),
                                    replaced(json_tiles, "three", R"(плитки 1\\three)"));
    const std::filesystem::path path = folder.write("LEVEL.JSON", text);

    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global({std::locale::classic(), new DecimalComma});
    const Result<assets::Map> map = assets::read_map(path);
    std::locale::global(before);
    ASSERT_EQ(drawn(map), four_cells);
    EXPECT_EQ(map->layers.at(0).color.a, 128);
}

TEST(MapPictures, OnlyThoseInUseAreDecodedAndEachOnce) {
    const std::string tileset = R"(<tileset firstgid="1"><tile id="0"><image source="square.png"/></tile>
        <tile id="1"><image source="./square.png"/></tile><tile id="2"><image source="unused.svg"/></tile></tileset>)";
    const assets::Map map =
        must(map_of(tmx_of({2, 1}, layer_of({2, 1}, "1,2"), tileset), {{{"unused.svg", "<svg/>"}}}));
    EXPECT_EQ(map.images.size(), 1U);
    EXPECT_EQ(map.tiles.size(), 2U);
}

TEST(MapPictures, AColourKeyBelongsToItsTileset) {
    const std::string keyed =
        replaced(replaced(three_tiles, "<image", R"(<image trans="020000")"), "gid=\"1", "gid=\"4");
    EXPECT_EQ(drawn(map_of(tmx_of({2, 1}, layer_of({2, 1}, "4,1"), three_tiles + keyed))),
              "1 . 1 2 / 7 8 7 8");
    const std::string layer =
        R"("type": "imagelayer", "image": "square.png", "transparentcolor": "#030000", "x": 9)";
    EXPECT_EQ(drawn(map_of(tmj_of(layer, json_tiles))), "1 2 . . / . 4 . . / . . . . / . . . .");
}

TEST(MapPictures, MayBeEmbedded) {
    const std::string one_pixel_tga = "AAACAAAAAAAAAAAAAQABABgAAAAJ";
    EXPECT_EQ(drawn(map_of(tmx_of(
                  {1, 1}, "<imagelayer><image><data>" + one_pixel_tga + "</data></image></imagelayer>"))),
              "9 . / . .");
}

TEST(MapPictures, ACollectionMayHaveThousands) {
    constexpr int count = 3000;
    MemoryFiles files;
    std::string tileset = R"(<tileset firstgid="1">)";
    std::string cells;
    for (int i = 0; i < count; ++i) {
        const std::string id = std::to_string(i);
        files.bytes[id] = bmp_of(numbered_image({1 + i % 7, 1}));
        tileset.append("<tile id=\"")
            .append(id)
            .append("\"><image source=\"")
            .append(id)
            .append("\"/></tile>");
        cells += std::to_string(count - i) + ',';
    }
    const assets::Map map =
        must(map_of(tmx_of({count, 1}, layer_of({count, 1}, cells), tileset + "</tileset>"), files));
    int id = count;
    for (const assets::MapQuad& quad : assets::lay_out(map))
        ASSERT_EQ(map.images.at(quad.image).path, std::to_string(--id));
    EXPECT_EQ(id, 0);
}

TEST(MapLayers, GroupsAreFoldedIn) {
    const assets::Map map = must(map_of(tmx_of({1, 1}, R"(
        <group offsetx="1.5" opacity="0.5" tintcolor="#ff8000" parallaxx="2"><group offsety="-3" visible="0">
            <objectgroup name="inner" offsetx="1" tintcolor="#8080ffff" parallaxx="3" mode="screen"/>
        </group></group><imagelayer x="1" y="1" mode="overlay"/>)")));
    ASSERT_EQ(map.layers.size(), 2U);
    const assets::Layer& inner = map.layers[0];
    EXPECT_EQ(inner.name, "inner");
    EXPECT_FALSE(inner.visible);
    EXPECT_EQ(inner.color, (Color{128, 128, 0, 64}));
    EXPECT_EQ(inner.offset, (sprite::Vec2{2.5F, -3}));
    EXPECT_EQ(inner.parallax, (sprite::Vec2{6, 1}));
    EXPECT_EQ(inner.blend, assets::BlendMode::screen);
    EXPECT_EQ(map.layers[1].blend, assets::BlendMode::other);
    EXPECT_EQ(map.canvas, (Rect{0, -3, 5, 6}));
}

}  // namespace
}  // namespace drawq::test
