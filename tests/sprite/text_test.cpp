#include "sprite/benches.hpp"

namespace drawq::sprite {
namespace {

class TextOnPaper : public PaperTest {
protected:
    /// The top left corners of the glyphs.
    std::vector<Vec2> write(std::string_view text, const Style& style = {}) {
        run([&] { canvas.draw_text(font, text, {}, style); });
        std::vector<Vec2> corners;
        corners.reserve(notebook.quads.size());
        for (const Notebook::Quad& quad : notebook.quads) corners.push_back(quad.corners[0].position);
        return corners;
    }

    static constexpr Rect area{0, 0, 8, 8};
    Font font{.line_height = 20,
              .glyphs = {{U' ', {}, {}, 5, 0},
                         {U'?', area, {}, 7, 1},
                         {U'A', area, {1, 2}, 10, 0},
                         {U'V', area, {0, 2}, 11, 0},
                         {0xE9, area, {}, 9, 2},
                         {0x20AC, area, {}, 9, 3},
                         {0x1F600, area, {}, 9, 4}},
              .kerning = {{U'A', U'V', -3}},
              .pages = {Texture{1}, Texture{2}, Texture{3}, Texture{4}, Texture{5}}};
};

TEST_F(TextOnPaper, AdvancesKernsAndBreaksLines) {
    EXPECT_EQ(write("AVA A\r\nV"), (std::vector<Vec2>{{1, 2}, {7, 2}, {19, 2}, {34, 2}, {0, 22}}));
    EXPECT_EQ(measure(font, "AVA A\r\nV"), (Vec2{43, 40}));
    EXPECT_EQ(measure(font, ""), Vec2{});
    EXPECT_EQ(frame.stats().culled, 0U);
}

TEST_F(TextOnPaper, DecodesUtf8AndFindsEachGlyphsPage) {
    write("A\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80");
    EXPECT_EQ(drawn(), (std::vector{1, 3, 4, 5}));
}

TEST_F(TextOnPaper, ShowsWhatItCannotReadOrLacksAsAQuestionMark) {
    // Missing, a stray continuation, cut short, overlong, a surrogate, past U+10FFFF, and no lead byte at
    // all.
    for (const std::string bad :
         {"z", "\x80", "\xE2\x82", "\xC1\x81", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF"}) {
        write(std::string(bad).append("A").append(bad));
        EXPECT_EQ(drawn(), (std::vector{2, 1, 2})) << testing::PrintToString(bad);
    }
    font.glyphs.erase(font.glyphs.begin() + 1);
    EXPECT_EQ(write("zA"), (std::vector<Vec2>{{1, 2}}));
}

TEST_F(TextOnPaper, BlanksAreGapsAndInvisibleCharactersAreNothing) {
    EXPECT_EQ(write("A\tA\tA"), (std::vector<Vec2>{{1, 2}, {21, 2}, {41, 2}}));
    EXPECT_EQ(write("A\u00A0A\u2003A"), (std::vector<Vec2>{{1, 2}, {16, 2}, {46, 2}}));
    EXPECT_EQ(write("\uFEFFA\uFE0F\u200D\x01V"), (std::vector<Vec2>{{1, 2}, {7, 2}}));
    EXPECT_EQ(write("A\rA\u2028A"), (std::vector<Vec2>{{1, 2}, {1, 22}, {1, 42}}));
    font.glyphs.erase(font.glyphs.begin());
    font.line_height = 24;
    EXPECT_EQ(write("A A"), (std::vector<Vec2>{{1, 2}, {17, 2}}));
}

TEST_F(TextOnPaper, FlipsAsAWhole) {
    EXPECT_EQ(write("AV", {.flip = {.x = true}}), (std::vector<Vec2>{{17, 2}, {11, 2}}));
    EXPECT_EQ(write("AV", {.flip = {.y = true}}), (std::vector<Vec2>{{1, 18}, {7, 18}}));
    EXPECT_EQ(write("AV", {.flip = {.x = true, .diagonal = true}}), (std::vector<Vec2>{{18, 1}, {18, 7}}));
}

TEST_F(TextOnPaper, AMissingPageIsAnError) {
    font.pages.clear();
    EXPECT_EQ(attempt([&] { canvas.draw_text(font, "A", {}); }).error(), Error::invalid_argument);
}

}  // namespace
}  // namespace drawq::sprite
