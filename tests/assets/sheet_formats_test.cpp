// Sheets with several pages, polygons, other turns, borders and animations.
#include "assets/maps.hpp"
#include "drawq/assets/sheet.hpp"

namespace drawq::test {
namespace {

/// Beside it lie a.png, which is [1 2 3 4 / 5 6 7 8 / ...] of 4x4, b.png of 2x2, and `others`.
Result<assets::Sheet> sheet_beside(const std::string& text, MemoryFiles others = {},
                                   const std::string& name = "s.txt") {
    others.bytes.insert(
        {{name, text}, {"a.png", bmp_of(numbered_image({4, 4}))}, {"b.png", bmp_of(numbered_image({2, 2}))}});
    return assets::read_sheet(name, others);
}

/// The reds of the untrimmed picture that a frame stands for.
std::string upright(const assets::Sheet& sheet, const std::string& name) {
    const sprite::AtlasFrame& frame = sheet.frames.at(name);
    const Image& page = sheet.page(sheet.data.frames.at(name).page).image;
    Image whole{frame.size(),
                std::vector<Color>(static_cast<std::size_t>(frame.size().width * frame.size().height),
                                   Color{0, 0, 0, 0})};
    for (int y = 0; y < frame.trimmed().height; ++y) {
        for (int x = 0; x < frame.trimmed().width; ++x) {
            whole.pixels.at(
                index_in(whole, x + static_cast<int>(frame.offset.x), y + static_cast<int>(frame.offset.y))) =
                page.pixels.at(frame.rotated
                                   ? index_in(page, frame.area.x + frame.area.width - 1 - y, frame.area.y + x)
                                   : index_in(page, frame.area.x + x, frame.area.y + y));
        }
    }
    return reds_of(whole);
}

std::string texel_frame(const std::string& name, int x, const std::string& more = "") {
    return R"({"filename": ")" + name + R"(", "frame": {"x": )" + std::to_string(x) +
           R"(, "y": 0, "w": 1, "h": 1})" + more + "}";
}

TEST(GdxAtlas, OldAndNewFormsAgree) {
    const std::string old_form =
        "\na.png\nformat: RGBA8888\nfilter: Nearest,Nearest\nrepeat: none\nui/box\n  rotate: true\n  xy: 1, "
        "0\n"
        "  size: 3, 2\n  split: 1, 2, 3, 4\n  orig: 4, 3\n  offset: 1, 0\n  index: -1\n";
    const std::string new_form =
        "a.png\n\tsize:4,4\nui/box\nbounds:1,0,3,2\noffsets:1,0,4,3\nrotate:90\nsplit:1,2,3,4";
    for (const std::string& text : {old_form, new_form, as_windows_saves(old_form)}) {
        const assets::Sheet sheet = must(sheet_beside(text));
        EXPECT_EQ(upright(sheet, "ui/box"), ". . . . / . 10 6 2 / . 11 7 3");
        EXPECT_EQ(sheet.data.frames.at("ui/box").borders, (assets::Borders{1, 3, 2, 4}));
    }
}

TEST(GdxAtlas, HasPagesTurnsAndNumberedSeries) {
    const assets::Sheet sheet =
        must(sheet_beside("a.png\nscale:0.5\nwalk\nbounds:0,0,2,1\nrotate:180\nindex:10\nwalk\nbounds:0,0,2,"
                          "1\nrotate:270\nindex:9\n"
                          "\nb.png\nsize:2,2\nother\nbounds:0,0,2,2\n"));
    EXPECT_EQ(upright(sheet, "walk_10"), "2 1");
    EXPECT_EQ(upright(sheet, "walk_9"), "1 5");
    EXPECT_EQ(upright(sheet, "other"), "1 2 / 3 4");
    EXPECT_EQ(sheet.data.animations.at("walk").steps,
              (std::vector<assets::AnimationStep>{{1, 100}, {0, 100}}));
    EXPECT_EQ(sheet.data.scale, 0.5F);
    EXPECT_REFUSAL(sheet_beside("a.png\nsize:4,4\nx\nbounds:0,0,2"), malformed_file, "s.txt: line 3: bounds");
    EXPECT_REFUSAL(sheet_beside("a.png\nsize:4,4\nx\nbounds:0,0,2,2\nrotate:45"), unsupported_file,
                   "line 3: rotate");
}

TEST(XmlAtlas, StarlingAndGenericAgree) {
    for (const char* entry :
         {"<SubTexture name='n' x='1' y='0' width='1' height='2' rotated='true' frameX='-1' frameY='0' "
          "frameWidth='4' frameHeight='2' pivotX='2' pivotY='2'/>",
          "<sprite n='n' x='1' y='0' w='1' h='2' r='y' oX='1' oY='0' oW='4' oH='2' pX='0.5' pY='1'/>"}) {
        const assets::Sheet sheet =
            must(sheet_beside(std::string("<TextureAtlas imagePath='a.png'>") + entry + "</TextureAtlas>"));
        EXPECT_EQ(upright(sheet, "n"), ". 2 6 . / . . . .");
        EXPECT_EQ(sheet.frames.at("n").pivot, (sprite::Vec2{0.5F, 1}));
    }
}

TEST(SheetPicture, IsLookedForBesideTheSheet) {
    const auto naming = [](const std::string& picture, const std::string& name = "s.xml") {
        return sheet_beside("<TextureAtlas imagePath='" + picture + "'/>", {}, name);
    };
    EXPECT_EQ(must(naming("/home/artist/a.png")).picture.path, "a.png");
    EXPECT_EQ(must(naming("C:\\Users\\artist\\a.png")).picture.path, "a.png");
    EXPECT_REFUSAL(naming("/home/artist/gone.png"), unreadable_file, "s.xml: line 1",
                   "/home/artist/gone.png");
    EXPECT_EQ(must(naming("sheet.png", "b.xml")).warnings,
              std::vector<std::string>{"b.xml: line 1: sheet.png: no such file; b.png is taken for it"});
}

TEST(PolygonFrame, ShowsNothingOutsideItsTriangles) {
    const std::string json =
        R"({"frames": {"p": {"frame": {"x": 1, "y": 1, "w": 3, "h": 3}, "vertices": [[0, 0], [3, 0], [0, 3]],
        "verticesUV": [[1, 1], [4, 1], [1, 4]], "triangles": [[0, 1, 2]]}, "all": {"frame": {"x": 2, "y": 2, "w": 2, "h": 2}}}, "meta": {"image": "a.png"}})";
    const std::string plist =
        "<plist><dict><key>frames</key><dict><key>p</key><dict><key>textureRect</key><string>{{1,1},{3,3}}</"
        "string>"
        "<key>vertices</key><string>0 0 3 0 0 3</string><key>verticesUV</key><string>1 1 4 1 1 "
        "4</string><key>triangles</key><string>0 1 2</string>"
        "</dict></dict><key>metadata</key><dict><key>format</key><integer>3</integer><key>textureFileName</"
        "key><string>a.png</string></dict></dict></plist>";
    for (const std::string& text : {json, plist}) {
        const assets::Sheet sheet = must(sheet_beside(text));
        EXPECT_EQ(upright(sheet, "p"), "6 7 8 / 10 11 . / 14 . .");
        EXPECT_EQ(sheet.data.frames.at("p").mesh,
                  (assets::FrameMesh{{{0, 0}, {3, 0}, {0, 3}}, {{1, 1}, {4, 1}, {1, 4}}, {0, 1, 2}}));
    }
    EXPECT_EQ(upright(must(sheet_beside(json)), "all"), "11 12 / 15 16");
    EXPECT_REFUSAL(sheet_beside(replaced(json, "1, 2]]", "1, 3]]")), malformed_file, "/frames/p",
                   "3 vertices");
    EXPECT_REFUSAL(sheet_beside(replaced(json, ", [1, 4]]", "]")), malformed_file, "/frames/p", "verticesUV");
}

TEST(Multipack, GivesTheFramesOfEveryPage) {
    const std::string first = R"("frames": [)" + texel_frame("a", 3) + "]";
    const std::string second = R"("frames": [)" + texel_frame("b", 1) + "]";
    const assets::Sheet phaser = must(sheet_beside(R"({"textures": [{"image": "a.png", )" + first +
                                                   R"(}, {"image": "b.png", )" + second + "}]}"));
    const assets::Sheet pixi = must(sheet_beside(
        "{" + first +
            R"(, "meta": {"image": "a.png", "related_multi_packs": ["t.json", "gone.json", "s.txt"]}})",
        {{{"t.json", "{" + second + R"(, "meta": {"image": "b.png", "related_multi_packs": ["s.txt"]}})"}}}));
    for (const assets::Sheet& sheet : {phaser, pixi}) {
        EXPECT_EQ(upright(sheet, "a") + upright(sheet, "b"), "42");
        EXPECT_EQ(sheet.page(sheet.data.frames.at("b").page).path, "b.png");
    }
    EXPECT_NE(pixi.warnings.at(0).find("gone.json"), std::string::npos);
}

TEST(SheetData, HasBordersScaleSlicesAndEveryFrameOfOneName) {
    const assets::Sheet sheet = must(sheet_beside(
        R"({"frames": [)" +
        texel_frame("p", 0, R"(, "borders": {"left": 1, "top": 2, "right": 3, "bottom": 4})") + "," +
        texel_frame(
            "p", 1,
            R"(, "sourceSize": {"w": 9, "h": 9}, "scale9Borders": {"x": 1, "y": 2, "w": 5, "h": 3})") +
        R"(], "meta": {"image": "a.png", "scale": "2", "slices": [{"name": "s", "keys": [{"frame": 1,
           "bounds": {"x": 5, "y": 6, "w": 9, "h": 9}, "center": {"x": 1, "y": 2, "w": 5, "h": 3}}]}]}})"));
    constexpr assets::Borders borders{1, 2, 3, 4};
    EXPECT_EQ(sheet.data.frames.at("p").borders, borders);
    EXPECT_EQ(sheet.data.frames.at("p#1").borders, borders);
    EXPECT_NE(sheet.warnings.at(0).find("two different frames"), std::string::npos);
    EXPECT_EQ(sheet.data.slices, (std::vector<assets::Slice>{{"s", 1, {5, 6, 9, 9}, borders}}));
    EXPECT_EQ(sheet.data.scale, 2);
}

TEST(SheetAnimation, PlaysAsepritesTags) {
    const assets::Sheet sheet = must(sheet_beside(
        R"({"frames": [)" + texel_frame("9", 0, R"(, "duration": 200)") + "," +
        texel_frame("10", 1, R"(, "duration": 100)") + "," + texel_frame("1,1", 2, R"(, "duration": 100)") +
        R"(], "animations": {"named": ["1,1", "gone", "9"]}, "meta": {"image": "a.png", "frameTags": [
        {"name": "back", "from": 1, "to": 2, "direction": "reverse"}, {"name": "once", "from": 0, "to": 2, "repeat": "1"},
        {"name": "swing", "from": 0, "to": 2, "direction": "pingpong"},
        {"name": "dip", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2"}]}})"));
    EXPECT_EQ(sheet.data.order, (std::vector<std::string>{"9", "10", "1,1"}));
    const auto tenths = [&](const char* name) {
        std::string frames;
        for (int i = 0; i < 9; ++i)
            frames += std::to_string(sheet.data.animations.at(name).frame_at(i * 0.1));
        return frames;
    };
    EXPECT_EQ(tenths(""), "001200120");
    EXPECT_EQ(tenths("back"), "212121212");
    EXPECT_EQ(tenths("once"), "001222222");
    EXPECT_EQ(tenths("swing"), "001210012");
    EXPECT_EQ(tenths("dip"), "210012222");
    EXPECT_EQ(tenths("named"), "200200200");
    EXPECT_EQ(sheet.warnings.size(), 1U);
    EXPECT_EQ(sheet.data.animations.at("back").frame_at(-1), 2U);
}

TEST(ForeignFormat, IsRefusedByItsName) {
    EXPECT_REFUSAL(sheet_beside("// note: none\n{}", {}, "s.json"), malformed_file, "not JSON");
    EXPECT_REFUSAL(sheet_beside("<skeleton/>"), unsupported_file, "DragonBones");
    EXPECT_REFUSAL(sheet_beside("1234\xE0\xA5"), unsupported_file, "s.txt: an Aseprite document");
    EXPECT_REFUSAL(sheet_beside("<data/>", {}, "s.TPS"), unsupported_file, "TexturePacker project");
    EXPECT_REFUSAL(sheet_beside(R"({"images": [], "frames": []})"), unsupported_file, "EaselJS");
    EXPECT_REFUSAL(sheet_beside("<TextureAtlas imagePath='k'/>", {{{"k", "\xABKTX 20"}}}), unsupported_file,
                   "k: a KTX texture");
    EXPECT_REFUSAL(map_of(R"({"jsonVersion": "1.5.3"})"), unsupported_file, "LDtk");
}

TEST(WebP, IsDecodedOrElseRefusedByName) {
    const std::string bytes(
        "\x52\x49\x46\x46\x20\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x4C\x13\x00\x00\x00"
        "\x2F\x01\x00\x00\x10\x0F\x30\xC8\xFB\x1F\x0F\xFC\x0F\x07\x15\x88\xE8\x7F\x00\x00",
        40);
    const Result<Image> image = assets::decode_image(bytes, "p");
    if (!DRAWQ_HAS_WEBP) {
        EXPECT_REFUSAL(image, unsupported_file, "p: a WebP picture", "without libwebp");
        return;
    }
    EXPECT_EQ(must(image), (Image{{2, 1}, {{255, 0, 0, 255}, {0, 200, 0, 128}}}));
    EXPECT_REFUSAL(assets::decode_image(bytes.substr(0, bytes.size() - 4), "p"), malformed_file, "cut short");
}

}  // namespace
}  // namespace drawq::test
