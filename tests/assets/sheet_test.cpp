#include "drawq/assets/sheet.hpp"

#include <algorithm>

#include "assets/files.hpp"

namespace drawq::test {
namespace {

Result<assets::Sheet> sheet_of(const std::string& name, const std::string& text) {
    const std::string picture = bmp_of(numbered_image({32, 32}));
    return assets::read_sheet(name,
                              MemoryFiles{{{name, text}, {"ui.png", picture}, {"art/atlas.png", picture}}});
}

std::string plist_of(const std::string& frame, const std::string& metadata) {
    return "<plist><dict>\n<key>frames</key><dict>\n<key>coin</key><dict>" + frame + "</dict></dict>\n" +
           (metadata.empty() ? "" : "<key>metadata</key><dict>" + metadata + "</dict>") + "</dict></plist>";
}

std::string plist_entry(const std::string& key, const std::string& value,
                        const std::string& type = "string") {
    return "<key>" + key + "</key><" + type + ">" + value + "</" + type + ">";
}

std::string format2_plist() {
    return plist_of(plist_entry("frame", "{{2,2},{20,10}}") + plist_entry("rotated", "", "true") +
                        plist_entry("sourceSize", "{32, 32}") + plist_entry("offset", "{2,-3}"),
                    plist_entry("format", "2", "integer") + plist_entry("textureFileName", "art\\atlas.png"));
}

// It samples x 2-12 and y 2-22, and covers x 8-28 and y 14-24.
constexpr sprite::AtlasFrame turned_coin{
    .area = {2, 2, 10, 20}, .rotated = true, .untrimmed = {32, 32}, .offset = {8, 14}};
constexpr sprite::AtlasFrame upright_coin{.area = {2, 2, 20, 10}, .untrimmed = {32, 32}, .offset = {8, 14}};

constexpr const char* packed_coin = R"("frame": {"x": 2, "y": 2, "w": 20, "h": 10}, "rotated": true,
    "trimmed": true, "spriteSourceSize": {"x": 8, "y": 14, "w": 20, "h": 10}, "sourceSize": {"w": 32, "h": 32})";

std::string packed_hash() {
    return std::string(R"({"frames": {"coin": {)") + packed_coin +
           R"(}}, "meta": {"image": "art/atlas.png"}})";
}

TEST(Plist, Format0WithNoTextureNameUsesItsOwn) {
    std::string frame = plist_entry("offsetX", "2.0", "real") + plist_entry("offsetY", "-3", "real");
    for (const auto& [key, value] : std::map<std::string, std::string>{{"x", "2"},
                                                                       {"y", "2"},
                                                                       {"width", "20"},
                                                                       {"height", "10"},
                                                                       {"originalWidth", "32"},
                                                                       {"originalHeight", "-32"}}) {
        frame += plist_entry(key, value, "integer");
    }
    const assets::Sheet sheet = must(sheet_of("ui.plist", plist_of(frame, "")));
    EXPECT_EQ(sheet.picture.path, "ui.png");
    EXPECT_EQ(sheet.frames.at("coin"), upright_coin);
}

TEST(Plist, Format1HasNoRotation) {
    EXPECT_EQ(must(sheet_of("ui.plist", replaced(format2_plist(), ">2<", ">1<"))).frames.at("coin"),
              upright_coin);
}

TEST(Plist, Format2IsRotatedAndTrimmed) {
    const assets::Sheet sheet = must(sheet_of("ui.plist", format2_plist()));
    EXPECT_EQ(sheet.frames.at("coin"), turned_coin);
    EXPECT_EQ(sheet.picture.path, "art/atlas.png");
    EXPECT_EQ(sheet.picture.image, numbered_image({32, 32}));
    EXPECT_EQ(must(sheet_of("UI.PLIST", as_windows_saves(format2_plist()))).frames, sheet.frames);
}

TEST(Plist, Format3HasAliasesAndAnchors) {
    const std::string frame =
        plist_entry("textureRect", "{{2,2},{20,10}}") + plist_entry("spriteSize", "{20,10}") +
        plist_entry("textureRotated", "", "true") + plist_entry("spriteOffset", "{2,-3}") +
        plist_entry("spriteSourceSize", "{32,32}") + plist_entry("anchor", "{0.5,0.25}") +
        plist_entry("aliases", "<string>gold</string>", "array");
    const assets::Sheet sheet =
        must(sheet_of("ui.plist", plist_of(frame, plist_entry("format", "3", "integer"))));
    sprite::AtlasFrame expected = turned_coin;
    expected.pivot = {0.5F, 0.75F};
    EXPECT_EQ(sheet.frames, (decltype(sheet.frames){{"coin", expected}, {"gold", expected}}));
}

TEST(Plist, APremultipliedPictureComesBackStraight) {
    const std::string text =
        plist_of(plist_entry("frame", "{{0,0},{1,1}}"),
                 plist_entry("format", "2", "integer") + plist_entry("premultiplyAlpha", "", "true"));
    const MemoryFiles files{{{"ui.plist", text}, {"ui.png", bmp_of({{1, 1}, {{128, 0, 0, 128}}})}}};
    EXPECT_EQ(must(assets::read_sheet("ui.plist", files)).picture.image.pixels.at(0),
              (Color{255, 0, 0, 128}));
}

TEST(Plist, FaultsAreNamed) {
    const auto with = [](const char* from, const char* to) {
        return sheet_of("ui.plist", replaced(format2_plist(), from, to));
    };
    EXPECT_REFUSAL(with(">2<", ">4<"), unsupported_file, "ui.plist: line 4", "format 4");
    EXPECT_REFUSAL(with("{20,10}", "{31,10}"), malformed_file, "line 3", "\"coin\"",
                   "not inside its picture of 32x32");
    EXPECT_REFUSAL(with("{2,-3}", "{2,5,-3}"), malformed_file, "line 3", "{2,5,-3}");
    EXPECT_REFUSAL(with(">frame<", ">farm<"), malformed_file, "line 3", "\"frame\" is missing");
    EXPECT_REFUSAL(sheet_of("hud.plist", replaced(format2_plist(), "atlas.png", "gone.png")), unreadable_file,
                   "hud.plist: line 4", "art/gone.png");
    EXPECT_REFUSAL(sheet_of("ui.plist", "bplist00"), unsupported_file, "binary");
}

TEST(TexturePacker, HashAndArrayAgree) {
    const std::string array = std::string(R"({"frames": [{"filename": "coin", )") + packed_coin + "}]}";
    for (const std::string& text : {packed_hash(), array, as_windows_saves(array)}) {
        const assets::Sheet sheet = must(sheet_of("ui.JSON", text));
        EXPECT_EQ(sheet.frames, (decltype(sheet.frames){{"coin", turned_coin}}));
    }
}

TEST(TexturePacker, PhaserHasAListOfTextures) {
    const std::string texture =
        std::string(R"({"image": "art/atlas.png", "frames": [{"filename": "coin", )") + packed_coin + "}]}";
    const assets::Sheet sheet = must(sheet_of("ui.json", R"({"meta": {}, "textures": [)" + texture + "]}"));
    EXPECT_EQ(sheet.frames, (decltype(sheet.frames){{"coin", turned_coin}}));
    EXPECT_EQ(sheet.picture.path, "art/atlas.png");
}

TEST(TexturePacker, PivotAndAnchorAreOneThing) {
    for (const std::string key : {"\"pivot", "\"anchor"}) {
        const std::string text =
            replaced(packed_hash(), "\"rotated", key + R"(": {"x": 0.5, "y": 1}, "rotated)");
        EXPECT_EQ(must(sheet_of("ui.json", text)).frames.at("coin").pivot, (sprite::Vec2{0.5F, 1}));
    }
}

TEST(TexturePacker, FaultsAreNamed) {
    const auto with = [](const char* from, const char* to) {
        return sheet_of("ui.json", replaced(packed_hash(), from, to));
    };
    EXPECT_REFUSAL(with("\"x\": 2", "\"x\": -2"), malformed_file, "ui.json: /frames/coin/frame: x is \"-2\"");
    EXPECT_REFUSAL(with("frames", "sprites"), malformed_file, "\"frames\" is missing");
}

TEST(Sheet, CutShortAnywhereIsRefused) {
    for (const auto& [name, whole] :
         {std::pair{"ui.plist", format2_plist()}, std::pair{"ui.json", packed_hash()}}) {
        for (std::size_t length = 0; length + 1 < whole.size(); ++length) {
            EXPECT_REFUSAL(sheet_of(name, whole.substr(0, length)), malformed_file, name, "line ");
        }
    }
}

TEST(Sheet, SamplesHaveTheirFrames) {
    const std::filesystem::path folder = DRAWQ_SAMPLE_DATA "/atlas";
    if (!exists(folder)) GTEST_SKIP() << "no sample data";
    for (const auto& [name, frames, rotated] :
         {std::tuple{"cards/cards.classic.plist", 56U, 47}, std::tuple{"interface/Interface.plist", 8U, 3},
          std::tuple{"building/building1.json", 5U, 3}, std::tuple{"kenney-ui/UI_Assets-0.json", 106U, 0}}) {
        const assets::Sheet sheet = must(assets::read_sheet(folder / name));
        EXPECT_EQ(sheet.frames.size(), frames);
        EXPECT_EQ(std::ranges::count_if(sheet.frames, [](const auto& entry) { return entry.second.rotated; }),
                  rotated);
    }
}

}  // namespace
}  // namespace drawq::test
