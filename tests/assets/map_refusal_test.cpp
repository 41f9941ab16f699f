#include "assets/maps.hpp"

namespace drawq::test {
namespace {

Result<assets::Map> map_with(std::string_view from, std::string_view to, const MemoryFiles& others = {}) {
    return map_of(replaced(tmx_of({2, 1}, layer_of({2, 1}, "1,3")), from, to), others);
}

std::string times(std::string_view text, std::size_t count) {
    std::string result;
    while (count-- > 0) result += text;
    return result;
}

TEST(MapRefusal, NamesABadValueAndItsLine) {
    EXPECT_REFUSAL(map_with("<map", "<map orientation=\"oblique\""), unsupported_file, "m.tmx: line 1",
                   "oblique");
    EXPECT_REFUSAL(map_with("tilewidth=\"2\"", "tilewidth=\"0\""), malformed_file,
                   "line 1: tilewidth is \"0\"");
    EXPECT_REFUSAL(map_with("<layer", "<layer opacity=\"0,5\""), malformed_file,
                   "line 3: opacity is \"0,5\"");
    EXPECT_REFUSAL(map_with("<layer", "<layer offsetx=\"nan\""), malformed_file, "line 3: offsetx");
    EXPECT_REFUSAL(map_with("<layer", "<layer tintcolor=\"#12345g\""), malformed_file, "line 3: tintcolor");
    EXPECT_REFUSAL(map_with("\"csv\"", R"("base64" compression="lz4")"), malformed_file, "line 3",
                   "not base64");
    EXPECT_REFUSAL(map_with("\"csv\">1,3", R"("base64" compression="lz4">)"), unsupported_file, "line 3",
                   "lz4");
    EXPECT_REFUSAL(map_with("1,3", "1,-3"), malformed_file, "line 3: cell 1 is \"-3\"");
    EXPECT_REFUSAL(map_with("1,3", "1"), malformed_file, "line 3", "takes 2 cells", "holds 1");
}

TEST(MapRefusal, NamesAPlaceInJsonByItsPointer) {
    const std::string start = R"({"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [)";
    EXPECT_REFUSAL(map_of(start + R"({"type": "group", "layers": [{"type": "group"}, {"type": "ink"}]}]})"),
                   malformed_file, "m.tmj: /layers/0/layers/1: type is \"ink\"");
    EXPECT_REFUSAL(map_of(start + "\n\n,"), malformed_file, "m.tmj: ", "line 3");
    EXPECT_REFUSAL(map_of(R"({"type": "tileset"})"), unsupported_file, "expected a Tiled map");
    EXPECT_REFUSAL(map_of("7"), malformed_file, "not a JSON object");
}

/// The picture, and then the warnings.
std::string drawn_with_warnings(const Result<assets::Map>& map) {
    std::string text = drawn(map);
    for (const std::string& warning : must(map).warnings) text += "\n" + warning;
    return text;
}

TEST(StaleReference, ToATileCostsOnlyThatTile) {
    EXPECT_EQ(drawn_with_warnings(map_with("1,3", "1,4")),
              "1 2 . . / 7 8 . .\nm.tmx: line 3: column 1, row 0: gid 4 is left out: the tileset \"three\" "
              "has no picture for tile 3");
    EXPECT_EQ(drawn_with_warnings(map_with("firstgid=\"1", "firstgid=\"2")),
              ". . 3 4 / . . 9 10\nm.tmx: line 3: column 0, row 0: gid 1 is left out: no tileset begins at "
              "or before it");
    EXPECT_EQ(
        drawn_with_warnings(map_with(
            "</tileset>",
            R"(<tile id="0"><animation><frame tileid="3" duration="1"/></animation></tile></tileset>)")),
        "1 2 5 6 / 7 8 11 12\nm.tmx: line 2: the frame is left out: there is no picture for tile 3");
    EXPECT_EQ(
        drawn_with_warnings(map_with(
            "<image source=\"three.png\"/>",
            R"(<tile id="0" x="5" width="2"><image source="three.png"/></tile><tile id="2"><image source="square.png"/></tile>)")),
        ". . 1 2 / . . 3 4\nm.tmx: line 2: the tile takes 2x2 at 5,0, which is not inside its picture of "
        "6x2");
}

TEST(StaleReference, ToAFileCostsOnlyWhatNeedsItAndIsNamedOnce) {
    const auto with = [](const std::string& more) {
        return drawn_with_warnings(map_with("</tileset>", "</tileset>" + more));
    };
    const auto missing = [](const std::string& name) {
        return "\nm.tmx: line 2: " + name + ": no such file; what needs it is left out";
    };
    const std::string whole = "1 2 5 6 / 7 8 11 12";
    EXPECT_EQ(with("<tileset firstgid='9' tilewidth='2' tileheight='2'><image source='gone.png'/></tileset>"),
              whole + missing("gone.png"));
    EXPECT_EQ(with("<tileset firstgid='9' source=':/automap-tiles.tsx'/>"),
              whole + missing(":/automap-tiles.tsx"));
    EXPECT_EQ(with("<imagelayer visible='0'><image source='../gone.png'/></imagelayer>"),
              whole + missing("../gone.png"));
    EXPECT_EQ(with("<objectgroup><object template='gone.tx'/><object template='gone.tx'/></objectgroup>"),
              whole + missing("gone.tx"));
    EXPECT_EQ(with("<tileset firstgid='3' source='gone.tsx'/>"), "1 2 . . / 7 8 . ." + missing("gone.tsx"));
}

TEST(StaleReference, KeepsTheObjectAndBoundsTheWarnings) {
    std::string objects;
    for (int gid = 10; gid < 300; ++gid) objects += "<object name='lost' gid='" + std::to_string(gid) + "'/>";
    const assets::Map map = must(map_of(tmx_of({1, 1}, "<objectgroup>" + objects + "</objectgroup>")));
    EXPECT_EQ(map.objects.size(), 290);
    EXPECT_EQ(map.objects.back().name, "lost");
    EXPECT_TRUE(assets::lay_out(map).empty());
    EXPECT_EQ(map.warnings.size(), assets::max_warnings + 1);
}

TEST(MapRefusal, OfABrokenLink) {
    EXPECT_REFUSAL(map_with("three.png", "m.tmx"), unsupported_file, "line 2: m.tmx: not a PNG");
    EXPECT_REFUSAL(map_with("three.png", "http://example.invalid/a.png"), unsupported_file, "line 2", "URL");
    EXPECT_REFUSAL(map_with("<tileset", "<tileset source=\"m.tmx\""), unsupported_file,
                   "expected a Tiled tileset");
}

TEST(MapRefusal, OfAReferenceCycle) {
    const MemoryFiles files{{{"a.tsx", R"(<tileset source="sub/b.tsj"/>)"},
                             {"sub/b.tsj", R"({"source": "../a.tsx"})"},
                             {"a.tx", R"(<template><object template="./a.tx"/></template>)"}}};
    EXPECT_REFUSAL(map_with("<tileset", "<tileset source=\"a.tsx\"", files), malformed_file,
                   "sub/b.tsj: ", "cycle");
    EXPECT_REFUSAL(map_with("</map>", R"(<objectgroup><object template="a.tx"/></objectgroup></map>)", files),
                   malformed_file, "a.tx: line 1", "cycle");
}

TEST(MapRefusal, OfAFileCutShortAnywhere) {
    const std::string whole = tmx_of({2, 1}, layer_of({2, 1}, "1,3"));
    for (std::size_t length = 4; length + 1 < whole.size(); ++length) {
        EXPECT_REFUSAL(map_of(whole.substr(0, length)), malformed_file, "m.tmx: line ", "cut short");
    }
}

TEST(MapLimit, OnNesting) {
    const auto nested = [](std::size_t depth) {
        return map_of(tmx_of({1, 1}, times("<group>", depth) + times("</group>", depth)));
    };
    EXPECT_OK(nested(assets::max_map_nesting).status());
    EXPECT_REFUSAL(nested(assets::max_map_nesting + 1), limit_exceeded, "line 3", "128");
    EXPECT_REFUSAL(nested(100'000), limit_exceeded, "128");
    EXPECT_REFUSAL(map_of(times("[", 100'000)), limit_exceeded, "m.tmj: ", "1024");

    // As through a symbolic link to its own folder, where the path never repeats.
    const auto endless = [](const std::filesystem::path& path) -> Result<std::string> {
        const std::string link = R"(<tileset firstgid="1" source="again/t.tsx"/>)";
        return path == "m.tmx" ? tmx_of({1, 1}, "", link) : link;
    };
    EXPECT_REFUSAL(assets::read_map("m.tmx", endless), limit_exceeded, "128 deep");
}

TEST(MapLimit, OnCellsComesBeforeAnyIsDecoded) {
    const std::string half = layer_of({8192, 4096}, "never read");
    EXPECT_REFUSAL(map_of(tmx_of({1, 1}, half + half + "\n" + layer_of({1, 1}, "1"))), limit_exceeded,
                   "line 4", "67108864 cells");
}

TEST(MapLimit, OnTiles) {
    EXPECT_REFUSAL(map_of(tmx_of({1, 1}, layer_of({4096, 4097}, times(times("1,", 4096), 4097)))),
                   limit_exceeded, "line 3", "16777216 tiles");
}

TEST(MapLimit, OnPixelsComesBeforeAnyIsDecoded) {
    const std::string header = bmp_of({{16384, 16384}, {}});
    std::string layers;
    for (const std::string name : {"a", "b", "c"})
        layers += "<imagelayer><image source=\"" + name + "\"/></imagelayer>\n";
    EXPECT_REFUSAL(map_of(tmx_of({1, 1}, layers), {{{"a", header}, {"b", header}, {"c", header}}}),
                   limit_exceeded, "line 5", "536870912 pixels");
}

TEST(MapLimit, OnSize) {
    EXPECT_REFUSAL(map_of(tmx_of({2'000'000'000, 1}, "")), limit_exceeded, "line 1: width", "16777216");
    EXPECT_REFUSAL(map_of(tmx_of({9'000'000, 1}, "")), limit_exceeded, "16777216 pixels");
}

}  // namespace
}  // namespace drawq::test
