#include <algorithm>
#include <nlohmann/json.hpp>

#include "command/process.hpp"
#include "support/expect.hpp"

namespace drawq::test {
namespace {

class Render : public CommandTest {
protected:
    nlohmann::json statistics(const std::string& arguments) {
        const Outcome outcome = drawq("render --backend null --stats - " + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }

    void expect_refusal(const std::string& line, int status, const std::string& words) {
        SCOPED_TRACE(line);
        const Outcome outcome = drawq(line);
        EXPECT_EQ(outcome.status, status);
        EXPECT_EQ(outcome.out, "");
        EXPECT_TRUE(contains(outcome.err, words));
        EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    }
};

TEST_F(Render, PrintsItsVersionAndHelp) {
    EXPECT_EQ(drawq("--version").out, "drawq " DRAWQ_VERSION_TEXT "\n");
    EXPECT_TRUE(contains(drawq("--help").out, "explain"));
    const Outcome help = drawq("render --help");
    EXPECT_EQ(help.status, 0);
    EXPECT_TRUE(contains(help.out, "--max-calls"));
}

TEST_F(Render, AWrongCommandLineIsStatus2) {
    const std::pair<const char*, const char*> cases[] = {
        {"", "expected render, explain, view or record"},
        {"paint pile.json", "paint"},
        {"render", "INPUT"},
        {"render pile.json", "needs -o"},
        {"render pile.json -o", "--output"},
        {"render pile.json other.json -o a.png", "other.json"},
        {"render pile.json -o a.png --fast", "--fast"},
        {"render pile.json -o a.png --json", "--json"},
        {"render pile.json -o a.png --backend null", "takes no -o"},
        {"view pile.json --backend null", "nothing to view"},
        {"render pile.json -o a.png --backend metal", "one of gl, gles, vulkan, null"},
        {"explain pile.json --batching 1", "one of none, adjacent, reorder"},
        {"explain pile.json --texture-slots 0", "--texture-slots"},
        {"explain pile.json --max-quads -1", "--max-quads"},
        {"explain pile.json --threads 100000", "from 1 to 1024"},
        {"explain pile.json --frames 1.5", "--frames"},
        {"explain pile.json --time nan", "--time"},
        {"explain pile.json --size 640", "such as 1280x720"},
        {"explain pile.json --size 0x10", "--size"},
        {"explain pile.json --size 16385x1", "16384"},
        {"explain pile.json --size 16384x16384", "134217728"},
        {"explain pile.json --json --stats -", "both use standard output"},
        {"render pile.json -o a.png --stats ./a.png", "-o and --stats"},
        {"render pile.json -o a.png --stats pile.json", "INPUT and --stats"},
    };
    for (const auto& [line, words] : cases) expect_refusal(line, 2, words);
    EXPECT_EQ(files(), std::set<std::string>{"pile.json"});
}

TEST_F(Render, BadInputIsStatus1AndNamesTheFile) {
    write("cut.json", R"({"nodes": [{"size": )");
    write("cut.tmx", "<map");
    write("cut.glb", "glTF");
    write("notes.txt", "");
    for (const std::string name :
         {"missing.tmx", "cut.json", "cut.tmx", "cut.glb", "notes.txt", ".", "demo:moon"}) {
        expect_refusal("render --backend null " + name, 1, "drawq: " + name + ":");
    }
    expect_refusal("render --backend null \x1b[2J\u009b.tmx", 1, R"(\x1b[2J\x9b.tmx)");
}

TEST_F(Render, StatisticsOnStandardOutputAreOnlyJson) {
    nlohmann::json json = statistics("pile.json --frames 3 --threads 3");
    const nlohmann::json times = json["ms"];
    for (const char* stage : {"record", "sort", "batch", "encode", "execute", "wait"}) {
        EXPECT_GE(times.at(stage), 0);
        EXPECT_LE(times.at(stage), times.at("total"));
    }
    json.erase("ms");
    EXPECT_EQ(json, nlohmann::json::parse(R"({"submitted": 3, "culled": 1, "batches": 3, "draw_calls": 3,
        "vertices": 18, "pipeline_changes": 3, "texture_binds": 1, "device": "null"})"));
    EXPECT_TRUE(contains(drawq("render pile.json --backend null").out, "draw_calls        3\n"));
}

TEST_F(Render, FlagsReachTheFrame) {
    EXPECT_EQ(statistics("demo:sprites")["draw_calls"], 1);
    EXPECT_EQ(statistics("demo:sprites --texture-slots 32")["draw_calls"], 1);
    EXPECT_EQ(statistics("demo:sprites --batching none")["draw_calls"], 28200);
    EXPECT_EQ(statistics("demo:sprites --batching adjacent --texture-slots 1")["draw_calls"], 28200);
    EXPECT_EQ(statistics("demo:sprites --max-quads 010922")["draw_calls"], 3);
    EXPECT_EQ(statistics("pile.json --size 8x8")["submitted"], 1);
}

TEST_F(Render, CountsAMapThatIsTooLargeForAPicture) {
    write("dot.tga", {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 1, 2, 3});
    const auto write_map = [&](int cell_side) {
        const std::string side = std::to_string(cell_side);
        write("wide.tmj",
              R"({"width": 2, "height": 2, "tilewidth": )" + side + R"(, "tileheight": )" + side + R"(,
            "tilesets": [{"firstgid": 1, "image": "dot.tga", "tilewidth": 1, "tileheight": 1}],
            "layers": [{"type": "tilelayer", "width": 2, "height": 2, "data": [1, 1, 1, 1]}]})");
    };
    write_map(32768);
    const nlohmann::json counts = statistics("wide.tmj");
    EXPECT_EQ(counts["vertices"], 24);
    EXPECT_EQ(counts["draw_calls"], 1);
    write_map(32769);
    expect_refusal("render wide.tmj --backend null", 1, "65538x65538, but the limit is 1 to 65536");
}

TEST_F(Render, HoldsACallBudget) {
    EXPECT_EQ(drawq("render pile.json --backend null --max-calls 3").status, 0);
    write("old.json", "old");
    expect_refusal("render pile.json --backend null --max-calls 2 --stats old.json", 1,
                   "needs 3 calls, but --max-calls is 2");
    EXPECT_EQ(read("old.json"), "old");
    const Outcome piped = drawq("render pile.json --backend null --max-calls 2 --stats -");
    EXPECT_EQ(piped.status, 1);
    EXPECT_EQ(nlohmann::json::parse(piped.out)["draw_calls"], 3);
}

TEST_F(Render, ReplacingAFileKeepsItsLinkAndPermissions) {
    namespace fs = std::filesystem;
    write("real.json", "old");
    fs::permissions(path("real.json"), fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real.json", path("link.json"));
    const Outcome outcome = drawq("render pile.json --backend null --stats link.json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(is_symlink(path("link.json")));
    EXPECT_TRUE(contains(read("real.json"), "draw_calls"));
    EXPECT_EQ(status(path("real.json")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Render, IfOneOutputFailsNoneIsChanged) {
    write("old.json", "old");
    for (const std::string page : {"no/folder.html", ".", "/dev/full"}) {
        expect_refusal("explain pile.json --backend null --stats old.json --html " + page, 1,
                       page + ": cannot write");
    }
    EXPECT_EQ(read("old.json"), "old");
    EXPECT_EQ(files(), (std::set<std::string>{"old.json", "pile.json"}));
}

#ifdef DRAWQ_TOOL_GL

TEST_F(Render, WritesStraightAlphaTopRowFirstOnEveryBackEnd) {
    Words backends{"gl", "gles"};
#ifdef DRAWQ_TOOL_VULKAN
    backends.emplace_back("vulkan");
#endif
    for (const std::string& backend : backends) {
        const Outcome outcome = drawq("render pile.json -o pile.png --backend " + backend);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const Image image = picture("pile.png");
        EXPECT_EQ(image.size, (Size{64, 48}));
        EXPECT_EQ(pixel_at(image, 0, 0), (Color{255, 0, 0, 128})) << backend;
        EXPECT_EQ(pixel_at(image, 44, 44), (Color{0, 0, 255, 255})) << backend;
        EXPECT_EQ(pixel_at(image, 0, 47), (Color{0, 0, 0, 0})) << backend;
    }
}

TEST_F(Render, SizeAndTimeChangeThePicture) {
    const Outcome first = drawq("render demo:inventory --size 300x200 -o -");
    write("first.png", first.out);
    EXPECT_EQ(picture("first.png").size, (Size{300, 200}));
    EXPECT_EQ(drawq("render demo:inventory --size 300x200 --time 1.5 -o later.png").status, 0);
    EXPECT_TRUE(picture("first.png") != picture("later.png"));
}

TEST_F(Render, WithNoDriverItSaysSoAndKeepsTheOldPicture) {
    write("old.png", "old");
    for (const std::string backend : {"gl", "vulkan"}) {
        const Outcome outcome = drawq("render pile.json -o old.png --backend " + backend,
                                      "__EGL_VENDOR_LIBRARY_FILENAMES=none.json VK_ICD_FILENAMES=none.json");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_TRUE(contains(outcome.err, "--backend " + backend));
    }
    EXPECT_EQ(read("old.png"), "old");
}

#endif

}  // namespace
}  // namespace drawq::test
