// Laying out and drawing text, in fonts that the system has.
#include "drawq/text.hpp"

#include <limits>

#include "core/allocations.hpp"
#include "drawq/load.hpp"
#include "sprite/pictures.hpp"
#include "sprite/text/paragraph.hpp"

namespace drawq::sprite {
namespace {

using text::Align;
using text::Typeface;

Typeface open_font(const char* path) {
    return must(Typeface::open(must(assets::read_file(path))));
}

const auto& glyphs_of(const Paragraph& paragraph) {
    return detail::data_of(paragraph)->glyphs;
}

/// Each glyph is one unit square, and its place in the page is its character.
Font grid_font() {
    Font font{.line_height = 1, .glyphs = {{U' ', {}, {}, 1}}, .pages = {Texture{1}}};
    for (const char32_t code : std::u32string_view(U"()-abcdefghאב。中文"))
        font.glyphs.push_back({code, {static_cast<std::int32_t>(code), 0, 1, 1}, {}, 1});
    return font;
}

/// The lines of a text in `grid_font`, as they look.
std::vector<std::u32string> lines_of(std::string_view words, const text::Format& format) {
    const Paragraph paragraph = must(Typeface::from(grid_font()).lay_out(words, format));
    std::vector<std::u32string> lines(static_cast<std::size_t>(paragraph.size().y));
    for (const detail::PlacedGlyph& glyph : glyphs_of(paragraph)) {
        const AtlasFrame& frame = glyph.sprite.frame;
        std::u32string& line = lines.at(static_cast<std::size_t>(frame.offset.y));
        line.resize(static_cast<std::size_t>(frame.offset.x), U' ');
        line += static_cast<char32_t>(frame.area.x);
    }
    return lines;
}

using Lines = std::vector<std::u32string>;

TEST(Layout, WrapsByUnicodesRules) {
    EXPECT_EQ(lines_of("ab cd   efg h", {.wrap_width = 5}), (Lines{U"ab cd", U"efg h"}));
    EXPECT_EQ(lines_of("ab-cdef", {.wrap_width = 5}), (Lines{U"ab-", U"cdef"}));
    EXPECT_EQ(lines_of("a b\u00A0cd", {.wrap_width = 5}), (Lines{U"a", U"b cd"}));
    EXPECT_EQ(lines_of("a bcdefgh", {.wrap_width = 3}), (Lines{U"a", U"bcd", U"efg", U"h"}));
    EXPECT_EQ(lines_of("中文中。文", {.wrap_width = 3}), (Lines{U"中文", U"中。文"}));
    EXPECT_EQ(lines_of("ab\r\n\n\tc", {.wrap_width = 0}), (Lines{U"a", U"b", U"", U"", U"c"}));
}

TEST(Layout, AlignsWithoutTheSpaceAtABreak) {
    EXPECT_EQ(lines_of("abc defg", {.wrap_width = 5, .align = Align::right}), (Lines{U"  abc", U" defg"}));
    EXPECT_EQ(lines_of("a\nbcdef", {.align = Align::center}), (Lines{U"  a", U"bcdef"}));
}

TEST(Layout, OrdersEachLineOfMixedDirectionsByItself) {
    EXPECT_EQ(lines_of("ab אב cd", {}), (Lines{U"ab בא cd"}));
    EXPECT_EQ(lines_of("א(ב) cd", {}), (Lines{U"cd (ב)א"}));
    EXPECT_EQ(lines_of("אאב אבב", {.wrap_width = 4}), (Lines{U"באא", U"בבא"}));
}

TEST(Layout, OfABitmapFontAgreesWithTheCanvasAndAlwaysFits) {
    const Font font = grid_font();
    const Typeface typeface = Typeface::from(font);
    Dice dice(5);
    for (int round = 0; round < 200; ++round) {
        std::string words;
        for (int i = dice.below(30); i >= 0; --i)
            words +=
                dice.pick(std::array{"a", "bc", " ", "\t", "\n", "\r", "中", "\u200B", "\u2003", "\xFF"});
        const Paragraph whole = must(typeface.lay_out(words));
        EXPECT_EQ(whole.size(), measure(font, words)) << words;
        const auto width = static_cast<float>(1 + dice.below(9));
        const Paragraph wrapped = must(typeface.lay_out(words, {.wrap_width = width}));
        EXPECT_LE(wrapped.size().x, width) << words;
        EXPECT_EQ(glyphs_of(wrapped).size(), glyphs_of(whole).size()) << words;
    }
}

TEST(Layout, ShapesAndFallsBack) {
    const Typeface latin = open_font(DRAWQ_LATIN_FONT);
    const auto width = [&](const char* words) { return must(latin.lay_out(words, {.size = 2048})).size().x; };
    EXPECT_EQ(width("A"), 1401);
    EXPECT_LT(width("AV"), width("A") + width("V") - 100);
    EXPECT_EQ(glyphs_of(must(latin.lay_out("لا"))).size(), 1U);
    EXPECT_EQ(glyphs_of(must(latin.lay_out("a\t\u3000\uFE0F\x01\u200B b"))).size(), 2U);

    const Paragraph joined = must(latin.lay_out("ببب"));
    EXPECT_NE(glyphs_of(joined)[0].id, glyphs_of(joined)[1].id);
    EXPECT_NE(glyphs_of(joined)[1].id, glyphs_of(joined)[2].id);

    const std::array<text::ColorRun, 1> colors{{{1, 4, red}}};
    const Paragraph mixed =
        must(must(latin.with_fallback(open_font(DRAWQ_CHINESE_FONT))).lay_out("a中b", {.colors = colors}));
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_NE(glyphs_of(mixed).at(i).id, 0U);
        EXPECT_EQ(glyphs_of(mixed)[i].painter, i % 2);
        EXPECT_EQ(glyphs_of(mixed)[i].color, i == 1 ? red : white);
    }
}

TEST(Layout, ABrokenFontOrAnAbsurdSizeIsANamedError) {
    const std::string bytes = must(assets::read_file(DRAWQ_LATIN_FONT));
    EXPECT_TRUE(
        test::fails_with(Typeface::open("no font", "a.ttf").status(), Error::malformed_file, "a.ttf"));
    EXPECT_EQ(Typeface::open(bytes.substr(0, 3000)).status().error(), Error::malformed_file);
    EXPECT_EQ(Typeface::open(bytes, "font", 3).status().error(), Error::malformed_file);
    const Typeface latin = must(Typeface::open(bytes));
    const auto error = [&](const text::Format& format) {
        return latin.lay_out("a", format).status().error();
    };
    EXPECT_EQ(error({.size = 1e9F}), Error::limit_exceeded);
    EXPECT_EQ(error({.size = std::numeric_limits<float>::quiet_NaN()}), Error::invalid_argument);
    EXPECT_EQ(error({.wrap_width = -1}), Error::invalid_argument);
    EXPECT_EQ(error({.colors = std::array<text::ColorRun, 1>{{{0, 2}}}}), Error::invalid_argument);
}

class OutlineText : public PixelTest {
protected:
    static constexpr Size size{200, 90};
    Typeface latin = open_font(DRAWQ_LATIN_FONT);
};
DRAWQ_ON_EVERY_DEVICE(OutlineText);

TEST_P(OutlineText, AZoomedTextIsAsSharpAsALargerOne) {
    const Image large =
        render(size, black, [&] { latin.draw(canvas(), "Hg، سلام", translate(6, 4), {.size = 36}); });
    EXPECT_GT(count_of(large, white), 300);
    EXPECT_TRUE(is_same_picture(large, render(size, black, [&] {
                                    canvas().set_camera(scale(2, 2));
                                    latin.draw(canvas(), "Hg، سلام", translate(3.1F, 2), {.size = 18});
                                })));
}

TEST_P(OutlineText, NewGlyphsArriveInMidFrameAndShareTheSpritesCall) {
    const Sprite sprite = upload({2, 2}, {red, green, blue, white});
    const auto draw = [&] {
        for (int i = 0; i < 40; ++i) {
            const auto n = static_cast<float>(i);
            canvas().draw(sprite, translate(4 * n, n) * scale(9, 9));
            latin.draw(canvas(), "Wq7", translate(4 * n, n),
                       {.size = 10 + n, .outline = i % 2 == 0 ? 0 : 1.5F});
        }
    };
    const Image first = render(size, blue, draw);
    EXPECT_TRUE(is_same_picture(render(size, blue, draw, unbatched), first));
    EXPECT_TRUE(is_same_picture(render(size, blue, draw, {.batching = Batching::adjacent}), first));
    EXPECT_EQ(frame.stats().draw_calls, 1U);
    EXPECT_TRUE(
        is_same_picture(render(size, blue, [&] { EXPECT_EQ(test::allocations_in(draw), 0U); }), first));
    EXPECT_GT(count_of(first, black), 100);
}

TEST_P(OutlineText, TheCacheStaysWithinItsBoundAndAKeptParagraphOutlivesEviction) {
    Canvas small = must(Canvas::create(device(), {.baked_bytes = 512 << 10}));
    const test::Offscreen target(device(), size);
    const Paragraph kept = must(latin.lay_out("kept"));
    const auto picture_of = [&](const Paragraph& paragraph) {
        EXPECT_OK(run_frame(frame, small, {.target = target.target(), .size = size, .clear = black}, {},
                            [&] { small.draw_text(paragraph, {}); }));
        return must(device().read(target.color()));
    };
    const Image wanted = picture_of(kept);
    const std::uint64_t bytes = device().texture_bytes();
    // These take over 6 MiB together.
    for (int em = 150; em < 162; ++em)
        picture_of(must(latin.lay_out("ABCDEFGHKN", {.size = static_cast<float>(em)})));
    EXPECT_TRUE(is_same_picture(picture_of(kept), wanted));
    EXPECT_LT(device().texture_bytes(), bytes + (3 << 20));
}

TEST_P(OutlineText, AJobMayNotBake) {
    const test::Offscreen target(device(), size);
    const Status status = run_frame(frame, canvas(), {.target = target.target(), .size = size}, {}, [&] {
        canvas().draw_in_parallel(1, [&](Canvas& own, std::size_t) { latin.draw(own, "a", {}); });
    });
    EXPECT_EQ(status.error(), Error::misused_frame);
}

TEST_P(OutlineText, ALoaderReadsAFileOnceAndMoves) {
    const std::filesystem::path folder = DRAWQ_GAME_ASSETS;
    int reads = 0;
    load::Loader first(device(), [&](const std::filesystem::path& path) {
        ++reads;
        return assets::read_file(path);
    });
    const Texture page = must(first.sheet(folder / "actors.json")).at("knight").texture;
    must(first.typeface(DRAWQ_LATIN_FONT));
    std::optional<load::Loader> second(std::move(first));
    reads = 0;
    EXPECT_EQ(must(second->sheet(folder / "." / "actors.json")).at("knight").texture, page);
    must(second->typeface(DRAWQ_LATIN_FONT));
    EXPECT_EQ(reads, 0);
    EXPECT_EQ(must(second->image(folder / "actors.png")).texture, page);
    EXPECT_GT(must(must(second->typeface(folder / "tiny.fnt")).lay_out("A")).size().x, 0);
    second.reset();
    EXPECT_EQ(device().size(page).status().error(), Error::stale_handle);
}

TEST_P(OutlineText, ACharacterWalksBehindAMapsTree) {
    load::Loader loader(device());
    const load::TileMap map = must(loader.map(DRAWQ_GAME_ASSETS "/world.tmx"));
    Tree tree;
    tree.edit({})->y_sort = true;
    must(map.add_rows(tree, {}, 1));
    const NodeId hero = must(tree.add({.content = Box{-2, -40, 4, 40}, .style = {.color = red}}));
    // A tree stands at y = 2,080, and only its crown is in view. After nine draws its row has come to rest.
    for (int i = 0; i < 12; ++i) {
        const bool is_behind = i % 2 == 0;
        tree.edit(hero)->position = {2080, is_behind ? 2079.0F : 2081.0F};
        const Image image = render({2, 2}, black, [&] {
            canvas().set_camera(translate(-2079, -2045));
            tree.draw(canvas());
        });
        EXPECT_EQ(count_of(image, red), is_behind ? 0 : 4);
        EXPECT_EQ(count_of(image, black), 0);
    }
}

}  // namespace
}  // namespace drawq::sprite
