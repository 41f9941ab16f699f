#include "assets/maps.hpp"

namespace drawq::test {
namespace {

std::string square_tileset(const std::string& attributes = "", const std::string& tile_attributes = "") {
    return "<tileset firstgid=\"1\" " + attributes + "><tile id=\"0\" " + tile_attributes +
           "><image source=\"square.png\"/></tile></tileset>";
}

/// Where each quad's first texel goes, in painting order.
std::string origins_of(const std::string& map_attributes, Size cells) {
    std::string data;
    for (int i = 0; i < cells.width * cells.height; ++i) data += "1,";
    const std::string text =
        replaced(tmx_of(cells, layer_of(cells, data)), "\" tilewidth=\"2\" tileheight=\"2\">\n",
                 "\" " + map_attributes + ">\n");
    const assets::Map map = must(map_of(text));
    std::string origins = std::to_string(map.canvas.width) + "x" + std::to_string(map.canvas.height) + ":";
    for (const assets::MapQuad& quad : assets::lay_out(map)) {
        origins.append(" ").append(std::to_string(std::lround(quad.transform.origin.x)));
        origins.append(",").append(std::to_string(std::lround(quad.transform.origin.y)));
    }
    return origins;
}

TEST(LayOut, FlipsDiagonallyFirst) {
    const std::map<std::uint32_t, std::string> by_top_digit{
        {0x0, "1 2 / 3 4"}, {0x8, "2 1 / 4 3"}, {0x4, "3 4 / 1 2"}, {0xC, "4 3 / 2 1"}, {0x2, "1 3 / 2 4"},
        {0xA, "3 1 / 4 2"}, {0x6, "2 4 / 1 3"}, {0xE, "4 2 / 3 1"}, {0x1, "1 2 / 3 4"}};
    for (const auto& [digit, expected] : by_top_digit) {
        const std::string layer = layer_of({1, 1}, std::to_string(digit << 28 | 1));
        EXPECT_EQ(drawn(map_of(tmx_of({1, 1}, layer, square_tileset()))), expected) << digit;
    }
}

TEST(LayOut, AHexagonalMapTurnsInsteadOfFlippingDiagonally) {
    const auto x_axis = [](std::uint32_t digit) {
        const std::string text = tmx_of({1, 1}, layer_of({1, 1}, std::to_string(digit << 28 | 1)));
        return assets::lay_out(must(map_of(replaced(text, "<map", "<map orientation=\"hexagonal\""))))
            .at(0)
            .transform.x_axis;
    };
    const float sine = std::sqrt(0.75F);
    for (const auto& [digit, expected] : std::map<std::uint32_t, sprite::Vec2>{
             {0x2, {0.5F, sine}}, {0x1, {-0.5F, sine}}, {0x3, {-1, 0}}, {0xA, {-0.5F, -sine}}}) {
        EXPECT_FLOAT_EQ(x_axis(digit).x, expected.x) << digit;
        EXPECT_FLOAT_EQ(x_axis(digit).y, expected.y) << digit;
    }
}

TEST(LayOut, FollowsTheRenderOrder) {
    const std::string grid = R"(tilewidth="2" tileheight="2" renderorder=)";
    EXPECT_EQ(origins_of(grid + "'right-down'", {2, 2}), "4x4: 0,0 2,0 0,2 2,2");
    EXPECT_EQ(origins_of(grid + "'right-up'", {2, 2}), "4x4: 0,2 2,2 0,0 2,0");
    EXPECT_EQ(origins_of(grid + "'left-down'", {2, 2}), "4x4: 2,0 0,0 2,2 0,2");
    EXPECT_EQ(origins_of(grid + "'left-up'", {2, 2}), "4x4: 2,2 0,2 2,0 0,0");
}

TEST(LayOut, PaintsSlantedGridsFromTheTop) {
    const std::string grid = R"(tilewidth="8" tileheight="4" hexsidelength="2" orientation=)";
    EXPECT_EQ(origins_of(grid + "'isometric'", {2, 2}), "16x8: 4,2 0,4 8,4 4,6");
    EXPECT_EQ(origins_of(grid + "'staggered'", {2, 2}), "20x6: 0,2 8,2 4,4 12,4");
    EXPECT_EQ(origins_of(grid + "'hexagonal' staggerindex='even'", {2, 2}), "20x7: 4,2 12,2 0,5 8,5");
    EXPECT_EQ(origins_of(grid + "'hexagonal' staggeraxis='x'", {3, 1}), "18x6: 0,2 10,2 5,4");
}

TEST(LayOut, AnOddHexagonKeepsItsHeight) {
    const std::string grid = "tilewidth='28' tileheight='33' hexsidelength='17' orientation='hexagonal'";
    EXPECT_TRUE(origins_of(grid, {1, 20}).starts_with("42x508: 0,31 14,56 0,81"));
}

TEST(LayOut, AnOddIsometricHeightRoundsAsInTiled) {
    EXPECT_EQ(origins_of("tilewidth='16' tileheight='9' orientation='isometric'", {2, 2}),
              "32x18: 8,8 0,12 16,12 8,17");
}

TEST(LayOut, AnInfiniteIsometricMapIsNeverCutOff) {
    const std::string chunk = layer_of({0, 0}, R"(<chunk x="0" y="47" width="1" height="1">1</chunk>)");
    const assets::Map map =
        must(map_of(replaced(tmx_of({4, 4}, chunk), "<map", "<map orientation='isometric' infinite='1'")));
    EXPECT_EQ(map.canvas.width, 32);
    EXPECT_EQ(assets::lay_out(map).at(0).transform.origin, (sprite::Vec2{0, 15}));
}

TEST(LayOut, ScalesPartOfAPictureToTheGrid) {
    const auto with = [](const std::string& attributes) {
        const std::string tileset = square_tileset(attributes, R"(x="1" width="1" height="2")");
        return drawn(map_of(
            replaced(tmx_of({1, 1}, layer_of({1, 1}, "1"), tileset), "tilewidth=\"2", "tilewidth=\"3")));
    };
    EXPECT_EQ(with(""), "2 . . / 4 . .");
    EXPECT_EQ(with("tilerendersize='grid'"), "2 2 2 / 4 4 4");
    EXPECT_EQ(with("tilerendersize='grid' fillmode='preserve-aspect-fit'"), ". 2 . / . 4 .");
}

TEST(LayOut, AlignsAndTurnsObjects) {
    const auto with = [](const std::string& alignment, const std::string& object) {
        return drawn(map_of(tmx_of({2, 1}, "<objectgroup><object gid='1' " + object + "/></objectgroup>",
                                   square_tileset("objectalignment='" + alignment + "'"))));
    };
    EXPECT_EQ(with("unspecified", "x='1' y='2'"), ". 1 2 . / . 3 4 .");
    EXPECT_EQ(with("topright", "x='2' y='1'"), ". . . . / 1 2 . .");
    EXPECT_EQ(with("center", "x='3' y='1' rotation='90'"), ". . 3 1 / . . 4 2");
    EXPECT_EQ(with("topleft", "x='0.5' y='0.4'"), ". 1 2 . / . 3 4 .");
}

TEST(LayOut, OrdersObjectsByHeightOrByIndex) {
    const auto ids = [](const std::string& order) {
        const assets::Map map = must(map_of(tmx_of({1, 1}, "<objectgroup draworder='" + order + R"('>
            <object id="1" gid="1" y="5"/><object id="2" y="1"/><object id="3" gid="1" y="2"/><object id="4" gid="1" y="2"/>
            </objectgroup>)")));
        std::vector<std::uint32_t> found;
        found.reserve(3);
        for (const assets::TileObject& object : map.layers.at(0).objects) found.push_back(object.id);
        return found;
    };
    EXPECT_EQ(ids("topdown"), (std::vector<std::uint32_t>{3, 4, 1}));
    EXPECT_EQ(ids("index"), (std::vector<std::uint32_t>{1, 3, 4}));
}

TEST(LayOut, MultipliesAnObjectsOpacityWithItsLayers) {
    const std::string objects = "<objectgroup opacity='0.5'><object gid='1' opacity='0.5'/></objectgroup>";
    EXPECT_EQ(assets::lay_out(must(map_of(tmx_of({1, 1}, objects)))).at(0).color.a, 64);
}

TEST(LayOut, RepeatsAnImageLayerInOneQuad) {
    const Result<assets::Map> map = map_of(tmx_of(
        {2, 1}, "<imagelayer offsetx='1' offsety='1' repeatx='1'><image source='square.png'/></imagelayer>"));
    ASSERT_EQ(drawn(map), ". . . . . / 2 1 2 1 2 / 4 3 4 3 4");
    EXPECT_EQ(assets::lay_out(*map).size(), 1U);
}

TEST(LayOut, AnimationsLoopUnlessAFrameHasNoDuration) {
    const std::string text =
        replaced(tmx_of({1, 1}, layer_of({1, 1}, "1")), "</tileset>", R"(<tile id="0"><animation>
        <frame tileid="1" duration="100"/><frame tileid="2" duration="200"/></animation></tile></tileset>)");
    const Result<assets::Map> looping = map_of(text);
    for (const double seconds : {0.0, 0.1, 0.301, 3000.05})
        EXPECT_EQ(drawn(looping, seconds), "3 4 / 9 10") << seconds;
    for (const double seconds : {0.101, 0.1 + 0.2, -0.05})
        EXPECT_EQ(drawn(looping, seconds), "5 6 / 11 12") << seconds;
    EXPECT_EQ(drawn(map_of(replaced(text, "200", "0")), 3000.05), "5 6 / 11 12");
}

}  // namespace
}  // namespace drawq::test
