#include "drawq/assets/font.hpp"

#include "assets/files.hpp"

namespace drawq::test {
namespace {

constexpr const char* two_page_font = R"(info face=Two words size=8 charset= unicode=
common lineHeight=10 base=8 pages=2 packed=0
page id=1 file="pages\second one.png"
page id=0 file=first.png
chars count=2
char id=1046  x=4 y=5 width=4 height=3 xoffset=0.5 yoffset=0 xadvance=9 page=1
char letter=""" id=34 x=1 y=2 width=3 height=4 xoffset=-1 yoffset=2 xadvance=5 page=0
char id=-1 x=99 y=99 width=0 height=0 xoffset=0 yoffset=0 xadvance=4 page=0
kernings count=2
kerning first=1046 second=34 amount=2
kerning first=34 second=1046 amount=-1
)";

Result<assets::FontFile> font_of(const std::string& text) {
    return assets::read_font("f.fnt",
                             MemoryFiles{{{"f.fnt", text},
                                          {"first.png", bmp_of(numbered_image({6, 6}))},
                                          {"pages/second one.png", bmp_of(numbered_image({8, 8}))}}});
}

TEST(BitmapFont, HasSortedGlyphsAndKerningOnSeveralPages) {
    const assets::FontFile file = must(font_of(two_page_font));
    const sprite::Font expected{10,
                                8,
                                {{U'"', {1, 2, 3, 4}, {-1, 2}, 5, 1},
                                 {U'Ж', {4, 5, 4, 3}, {0.5F, 0}, 9, 0},
                                 {U'\uFFFD', {}, {}, 4, 1}},
                                {{U'"', U'Ж', -1}, {U'Ж', U'"', 2}}};
    EXPECT_EQ(file.font, expected);
    ASSERT_EQ(file.pages.size(), 2U);
    EXPECT_EQ(file.pages[0].image, numbered_image({8, 8}));
    EXPECT_EQ(file.pages[1].path, "first.png");
}

TEST(BitmapFont, IsTheSameHoweverItIsSaved) {
    const sprite::Font expected = must(font_of(two_page_font)).font;
    for (const std::string& text :
         {as_windows_saves(two_page_font), replaced(two_page_font, "\n", "\r"),
          replaced(two_page_font, "\n", " \n\n\t"), replaced(two_page_font, " x", "\tx"),
          replaced(two_page_font, "=", "=  "), replaced(two_page_font, "1046  x", "1046x"),
          replaced(two_page_font, "\"pages\\second one.png\"", "pages/second one.png")}) {
        EXPECT_EQ(must(font_of(text)).font, expected);
    }
}

TEST(BitmapFont, XmlAndTextAgree) {
    const std::string xml = R"(<?xml version="1.0"?>
<font><common lineHeight="10" base="8"/>
<pages><page id="1" file="pages/second one.png"/><page id="0" file="first.png"/></pages>
<chars count="3">
<char id="1046" x="4" y="5" width="4" height="3" xoffset="0.5" yoffset="0" xadvance="9" page="1"/>
<char id="34" x="1" y="2" width="3" height="4" xoffset="-1" yoffset="2" xadvance="5"/>
<char id="-1" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="4"/></chars>
<kernings count="2"><kerning first="1046" second="34" amount="2"/>
<kerning first="34" second="1046" amount="-1"/></kernings></font>)";
    const sprite::Font expected = must(font_of(two_page_font)).font;
    EXPECT_EQ(must(font_of(xml)).font, expected);
    EXPECT_EQ(must(font_of(as_windows_saves(xml))).font, expected);
    EXPECT_REFUSAL(font_of(replaced(xml, "x=\"4", "x=\"5")), malformed_file, "f.fnt: line 5", "not inside");
    EXPECT_REFUSAL(font_of(xml.substr(0, xml.find("<kernings"))), malformed_file, "cut short");
}

TEST(BitmapFont, JsonAndBinaryAgreeWithText) {
    const sprite::Font expected = must(font_of("common lineHeight=10 base=8\npage id=0 file=first.png\n"
                                               "char id=1046 x=1 y=2 width=3 height=4 xoffset=-1 yoffset=2 "
                                               "xadvance=5\nkerning first=1046 second=1046 amount=-2"))
                                      .font;
    const std::string json =
        R"({"pages": ["first.png"], "common": {"lineHeight": 10, "base": 8}, "chars": [{"id": 1046, "x": 1, "y": 2,
        "width": 3, "height": 4, "xoffset": -1, "yoffset": 2, "xadvance": 5}], "kernings": [{"first": 1046, "second": 1046, "amount": -2}]})";
    EXPECT_EQ(must(font_of(json)).font, expected);

    const auto words = [](std::initializer_list<int> values) {
        std::string bytes;
        for (const int value : values) bytes += {static_cast<char>(value), static_cast<char>(value >> 8)};
        return bytes;
    };
    const auto block = [&](char type, const std::string& body) {
        return type + words({static_cast<int>(body.size()), 0}) + body;
    };
    const std::string binary = "BMF\3" + block(1, "info") + block(2, words({10, 8, 6, 6, 1, 0, 0}) + '\0') +
                               block(3, std::string("first.png") + '\0') +
                               block(4, words({1046, 0, 1, 2, 3, 4, -1, 2, 5, 0})) +
                               block(5, words({1046, 0, 1046, 0, -2}));
    EXPECT_EQ(must(font_of(binary)).font, expected);
    for (std::size_t lost = 1; lost < 15; ++lost) {
        EXPECT_REFUSAL(font_of(binary.substr(0, binary.size() - lost)), malformed_file, "f.fnt: byte 73",
                       "cut short");
    }
}

TEST(BitmapFont, ADistanceFieldIsNoMask) {
    const auto with = [](const std::string& type, Color saved) {
        const std::string text =
            "common lineHeight=1 alphaChnl=0\npage id=0 file=p.png\ndistanceField distanceRange=4 "
            "fieldType=" +
            type + "\nchar id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=2";
        return must(
            assets::read_font("f.fnt", MemoryFiles{{{"f.fnt", text}, {"p.png", bmp_of({{1, 1}, {saved}})}}}));
    };
    const assets::FontFile multi = with("msdf", {90, 90, 90, 255});
    EXPECT_TRUE(multi.font.field == sprite::DistanceField::multi && multi.font.distance_range == 4);
    EXPECT_EQ(multi.pages.at(0).image.pixels.at(0), (Color{90, 90, 90, 255}));
    for (const Color saved : {Color{90, 90, 90, 255}, Color{255, 255, 255, 90}}) {
        const assets::FontFile single = with("sdf", saved);
        EXPECT_EQ(single.font.field, sprite::DistanceField::single);
        EXPECT_EQ(single.pages.at(0).image.pixels.at(0), (Color{90, 90, 90, 90}));
    }
}

TEST(BitmapFont, AnEightBitPageIsTheGlyphsAlpha) {
    using Row = std::vector<Color>;
    const auto page_of = [](const std::string& channels, const Row& saved) {
        const std::string text = "common lineHeight=1 " + channels +
                                 "\npage id=0 file=p.png\n"
                                 "char id=65 x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=2";
        const MemoryFiles files{{{"f.fnt", text}, {"p.png", bmp_of({{2, 1}, saved})}}};
        return must(assets::read_font("f.fnt", files)).pages.at(0).image.pixels;
    };
    const Row grey{{0, 0, 0, 255}, {90, 90, 90, 255}};
    const Row outlined{{0, 0, 0, 128}, {90, 90, 90, 255}};
    const Row colored{{0, 0, 0, 255}, {90, 90, 0, 255}};
    EXPECT_EQ(page_of("alphaChnl=1", grey), (Row{{255, 255, 255, 0}, {255, 255, 255, 90}}));
    EXPECT_EQ(page_of("alphaChnl=4", grey), grey);
    EXPECT_EQ(page_of("", grey), grey);
    EXPECT_EQ(page_of("alphaChnl=1", outlined), outlined);
    EXPECT_EQ(page_of("alphaChnl=0", colored), colored);
}

TEST(BitmapFont, FaultsAreNamed) {
    const auto with = [](const char* from, const char* to) {
        return font_of(replaced(two_page_font, from, to));
    };
    EXPECT_REFUSAL(with("page=1", "page=2"), malformed_file, "f.fnt: line 6: page is \"2\"");
    EXPECT_REFUSAL(with("x=4", "x=5"), malformed_file, "line 6", "not inside its picture of 8x8");
    EXPECT_REFUSAL(with("0.5", "0,5"), malformed_file, "line 6: xoffset is \"0,5\"");
    EXPECT_REFUSAL(with("first.png", "gone.png"), unreadable_file, "line 4", "gone.png");
    EXPECT_REFUSAL(with("page id=1", "page id=0"), malformed_file, "line 4", "same id");
    EXPECT_REFUSAL(with("packed=0", "packed=1"), unsupported_file, "line 2", "channels");
    EXPECT_REFUSAL(font_of("BMF\2"), unsupported_file, "version 3");
    EXPECT_REFUSAL(font_of("OTTO"), unsupported_file, "OpenType");
}

TEST(BitmapFont, CutShortIsRefused) {
    const std::string whole = two_page_font;
    EXPECT_REFUSAL(font_of(whole.substr(0, whole.find("char letter"))), malformed_file, "line 5",
                   "the file ends");
    EXPECT_REFUSAL(font_of(whole.substr(0, whole.find("kerning first=34"))), malformed_file, "line 9",
                   "the file ends");
    EXPECT_REFUSAL(font_of(whole.substr(0, whole.rfind("amount"))), malformed_file,
                   "line 11: amount is missing");
}

TEST(BitmapFont, SamplesHaveTheirGlyphs) {
    const std::filesystem::path folder = DRAWQ_SAMPLE_DATA "/font";
    if (!exists(folder)) GTEST_SKIP() << "no sample data";
    const sprite::Font lato = must(assets::read_font(folder / "lato/Lato-Regular-32.fnt")).font;
    EXPECT_EQ(lato.glyphs.size(), 96U);
    EXPECT_EQ(lato.kerning.size(), 590U);
    // Of its 96 lines, two are for the space.
    EXPECT_EQ(must(assets::read_font(folder / "press-start/PressStart2P.fnt")).font.glyphs.size(), 95U);
}

}  // namespace
}  // namespace drawq::test
