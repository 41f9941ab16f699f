// Tiled maps on the real drivers.
#include "assets/maps.hpp"
#include "drawq/explain.hpp"
#include "drawq/load.hpp"
#include "drawq/sprite/canvas.hpp"
#include "scene/scene.hpp"
#include "support/screen.hpp"

namespace drawq::test {
namespace {

class MapScene : public DeviceTest {
protected:
    /// With straight alpha.
    static Image picture_of(tool::Scene& scene, tool::Shot shot = {}, const FrameOptions& options = {}) {
        const Screen target(device(), scene.natural_size());
        shot.target = target.target();
        shot.size = target.size();
        Frame frame(device(), options);
        frame.begin();
        EXPECT_OK(scene.record(frame, shot));
        EXPECT_OK(frame.end());
        Image image = target.read();
        unpremultiply(image);
        return image;
    }

    std::unique_ptr<tool::Scene> open(const std::string& text) {
        folder.write("three.png", bmp_of(numbered_image({6, 2})));
        return must(tool::open_map(folder.write("m.tmx", text), device()));
    }

    /// `reference` shows `path`, apart from the areas where Tiled draws shapes or leaves out templates.
    static void expect_reference(const std::filesystem::path& path, std::filesystem::path reference,
                                 std::initializer_list<Rect> left_out = {}, int roundings = 0) {
        SCOPED_TRACE(path);
        Image drawn = picture_of(*must(tool::open_map(path, device())));
        const Image expected = must(assets::read_image(reference.replace_extension(".reference.png")));
        ASSERT_EQ(drawn.size, expected.size);
        for (const Rect& area : left_out) {
            for (int y = area.y; y < area.y + area.height; ++y) {
                const std::size_t start = index_in(drawn, area.x, y);
                std::copy_n(&expected.pixels.at(start), area.width, &drawn.pixels.at(start));
            }
        }
        EXPECT_LE(count_unlike(drawn, expected), roundings);
    }

    ScratchFolder folder;
};
DRAWQ_ON_EVERY_DEVICE(MapScene);

TEST_P(MapScene, DrawsWhatTheLayoutSays) {
    std::string cells;
    for (std::uint32_t flags = 0; flags < 8; ++flags)
        cells += std::to_string(flags << 29 | (1 + flags % 3)) + ',';
    const std::string text = tmx_of({4, 2}, R"(
        <imagelayer offsetx="3" offsety="-1" repeatx="1" repeaty="1"><image source="three.png" trans="010000"/></imagelayer>
        <objectgroup offsety="3"><object gid="2" x="1" y="4" width="5" height="3"/></objectgroup>)" +
                                                layer_of({4, 2}, cells));
    const std::unique_ptr<tool::Scene> scene = open(text);
    const std::string expected = drawn(map_of(text));
    EXPECT_EQ(reds_of(picture_of(*scene)), expected);
    EXPECT_EQ(reds_of(picture_of(*scene, {}, {.batching = Batching::none, .explain = true})), expected);
}

TEST_P(MapScene, FollowsTheTimeAndTheViewer) {
    const std::unique_ptr<tool::Scene> scene =
        open(replaced(tmx_of({2, 1}, layer_of({2, 1}, "1,0")), "</tileset>", R"(
        <tile id="0"><animation><frame tileid="0" duration="500"/><frame tileid="2" duration="500"/></animation></tile></tileset>)"));
    tool::Shot shot;
    shot.time = 0.75;
    EXPECT_EQ(reds_of(picture_of(*scene, shot)), "5 6 . . / 11 12 . .");
    shot.time = 0;
    shot.navigation = {.pan_x = 1, .pan_y = -1, .zoom = 2};
    EXPECT_EQ(reds_of(picture_of(*scene, shot)), ". 1 1 2 / . 7 7 8");
}

TEST_P(MapScene, BlendsLayersOverOpaqueAndEmptyGround) {
    const Color grey{128, 128, 128, 255};
    folder.write("ground.bmp", bmp_of({{1, 1}, {{100, 100, 100, 255}}}));
    folder.write("grey.bmp", bmp_of({{2, 1}, {grey, grey}}));
    for (const auto& [mode, expected] :
         std::map<std::string, int>{{"add", 228}, {"multiply", 50}, {"screen", 178}}) {
        const Image image = picture_of(
            *open(tmx_of({1, 1}, "<imagelayer><image source='ground.bmp'/></imagelayer><imagelayer mode='" +
                                     mode + "'><image source='grey.bmp'/></imagelayer>")));
        EXPECT_NEAR(pixel(image, 0, 0).r, expected, 1) << mode;
        EXPECT_EQ(pixel(image, 0, 0).a, 255) << mode;
        EXPECT_EQ(pixel(image, 1, 0), grey) << mode;
    }
}

TEST_P(MapScene, CanBeDrawnWithoutTheCommand) {
    const assets::Map map = must(map_of(tmx_of({2, 1}, layer_of({2, 1}, "3,1"))));
    std::vector<Texture> textures;
    textures.reserve(map.images.size());
    for (const assets::ImageFile& file : map.images)
        textures.push_back(must(sprite::create_sprite(device(), file.image)).texture);
    const Offscreen target(device(), {4, 2});
    sprite::Canvas canvas = must(sprite::Canvas::create(device()));
    Frame frame(device());
    frame.begin();
    canvas.begin(frame, {.target = target.target(), .size = target.size()});
    const double seconds = 0;
    for (const assets::MapQuad& quad : assets::lay_out(map, seconds)) {
        const assets::Layer& layer = map.layers[quad.layer];
        const Wrap wrap = layer.repeat_x || layer.repeat_y ? Wrap::repeat : Wrap::clamp;
        canvas.draw({textures[quad.image], {quad.area}}, quad.transform, {.color = quad.color, .wrap = wrap});
    }
    EXPECT_OK(frame.end());
    EXPECT_EQ(frame.stats().draw_calls, 1U);
    EXPECT_EQ(reds_of(target.read()), "5 6 1 2 / 11 12 7 8");
    for (const Texture texture : textures) EXPECT_OK(device().destroy(texture));
}

TEST(TileMap, LabelsItsTilesAndReportsATextureThatItWasNotGiven) {
    NullDevice device;
    assets::Map map = must(map_of(tmx_of({2, 1}, layer_of({2, 1}, "0,1"))));
    map.layers[0].name = "Ground";
    sprite::Canvas canvas = must(sprite::Canvas::create(device));
    Frame frame(device, {.explain = true});
    const auto draw_with = [&](const std::vector<Texture>& textures) {
        frame.begin();
        canvas.begin(frame, {.size = {4, 2}});
        load::TileMap(map, textures).draw(canvas);
        return frame.end().error();
    };
    EXPECT_EQ(draw_with({}), Error::stale_handle);
    EXPECT_EQ(draw_with({must(device.create_texture({.size = {6, 2}}))}), Error::none);
    EXPECT_EQ(must(explain(frame)).draws.at(0).label, "layer Ground (2, 0)");
}

TEST(Loader, NamesTheFileThatFailsAndFreesItsTextures) {
    NullDevice device({.texture_slots = 1, .max_texture_size = 2});
    const auto reader = [](const std::filesystem::path& path) -> Result<std::string> {
        if (path == "lost.tga") return Status{Error::unreadable_file, "lost.tga: not in the archive"};
        const char width = path == "wide.tga" ? 3 : 2;
        return std::string{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, 1, 0, 32, 8} + std::string(12, 9);
    };
    sprite::Sprite kept;
    {
        load::Loader loader(device, reader);
        kept = must(loader.image("small.tga"));
        EXPECT_EQ(kept.frame.size(), (Size{2, 1}));
        EXPECT_EQ(must(device.size(kept.texture)), (Size{2, 1}));
        EXPECT_EQ(loader.image("lost.tga").status().error(), Error::unreadable_file);
        EXPECT_EQ(loader.font("small.tga").status().error(), Error::unsupported_file);
        EXPECT_TRUE(loader.image("wide.tga").status().message().starts_with("wide.tga: "));
    }
    EXPECT_EQ(device.size(kept.texture).status().error(), Error::stale_handle);
}

TEST_P(MapScene, SamplesMatchTiled) {
    const std::filesystem::path samples = DRAWQ_SAMPLE_DATA "/tiled";
    if (!exists(samples)) GTEST_SKIP() << "no sample data";
    if (GetParam() != device_kinds().front())
        GTEST_SKIP() << "these pictures are large, and one device is enough";
    const auto expect = [&](const char* name, std::initializer_list<Rect> left_out = {}, int roundings = 0) {
        expect_reference(samples / name, samples / name, left_out, roundings);
    };
    expect("hexagonal/hexagonal-mini.tmx");
    expect("staggered/isometric_staggered_grass_and_water.tmx");
    expect("tileson/test-maps/feature_111_demo_map.json");
    expect("gzip/tiled_base64_gzip.tmx",
           {{12, 7, 290, 140}, {422, 33, 219, 182}, {327, 215, 107, 114}, {107, 224, 213, 182}});
    expect("outside/orthogonal-outside.tmx", {{272, 13, 321, 191},
                                              {199, 198, 132, 132},
                                              {0, 39, 124, 212},
                                              {14, 358, 284, 129},
                                              {180, 128, 25, 35}});
    // Object 14 stands at y = 729.5, which Tiled works out as 729.4999999999999 and so draws a pixel higher.
    constexpr Rect palms{1424, 555, 194, 133};
    expect("isometric/maps/isometric/finite_diamond.tmx", {palms,
                                                           {1076, 537, 324, 431},
                                                           {1400, 763, 247, 205},
                                                           {698, 236, 26, 36},
                                                           {1041, 842, 26, 36},
                                                           {1055, 461, 25, 36}});
    // Tiled steps through a scaled picture in fixed point, and so now and then takes the texel beside the
    // nearest.
    expect("sticker-knight/sandbox.tmx",
           {{33, 819, 130, 174},
            {582, 474, 108, 110},
            {1332, 702, 108, 110},
            {1571, 679, 318, 167},
            {226, 798, 318, 166}},
           100);

    // Tiled 1.8 knows neither blend modes nor, in JSON, repeating.
    copy(samples / "platformer", folder.path(), std::filesystem::copy_options::recursive);
    const std::string text = must(assets::read_file(samples / "platformer/map/map1.json"));
    expect_reference(
        folder.write("map/old.json", replaced(replaced(text, "\"repeatx", "\"-"), "\"mode", "\"-")),
        samples / "platformer/map/map1.json",
        {{0, 349, 6, 704},
         {0, 890, 1900, 165},
         {137, 593, 216, 109},
         {838, 803, 75, 90},
         {908, 488, 565, 40},
         {1605, 485, 290, 165},
         {1745, 765, 78, 11},
         {1465, 808, 430, 85},
         {1885, 138, 12, 760}});
}

}  // namespace
}  // namespace drawq::test
