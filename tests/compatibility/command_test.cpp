// The drawq command: its actions, flags, statistics, exit statuses and scene file.
#include "command/process.hpp"
#include "compatibility/released.hpp"

namespace drawq::test {
namespace {

class ReleasedCommand : public CommandTest {
protected:
    ReleasedCommand() { std::filesystem::copy(DRAWQ_RELEASED_DATA, path("")); }

    /// The standard output of a run that must succeed, without its white space and quotes.
    std::string output(const std::string& line) {
        Outcome outcome = drawq(line);
        EXPECT_EQ(outcome.status, 0) << line << ": " << outcome.err;
        std::erase_if(outcome.out, [](char each) { return each == ' ' || each == '\n' || each == '"'; });
        return outcome.out;
    }
};

TEST_F(ReleasedCommand, TheStoredSceneOpensAndHasEveryStatistic) {
    const std::string stats = output("render scene.json --backend null --batching none --stats -");
    for (const char* member : {"submitted:16,", "culled:1,", "batches:16,", "draw_calls:16,", "vertices:96,",
                               "pipeline_changes:", "texture_binds:", "device:null", "ms:{",
                               "record:", "sort:", "batch:", "encode:", "execute:", "wait:", "total:"}) {
        EXPECT_TRUE(contains(stats, member));
    }
}

TEST_F(ReleasedCommand, Render) {
    EXPECT_TRUE(
        contains(output("render map.tmj --backend null --batching adjacent --texture-slots 1 --max-quads 1 "
                        "--threads 2 --size 4x2 --time 0.5 --frames 2 --max-calls 2 --stats -"),
                 "draw_calls:2,"));
    output("render model.gltf --backend null --batching reorder --stats stats.json");
    EXPECT_TRUE(contains(read("stats.json"), "\"draw_calls\""));
    EXPECT_EQ(drawq("render map.tmj --backend null --max-calls 0").status, 1);
    EXPECT_EQ(drawq("render map.tmj --backend null -o out.png").status, 2);
}

TEST_F(ReleasedCommand, Pictures) {
    const Words lines{
#ifdef DRAWQ_TEST_GL
        "--backend gl -o",
        "--backend gles --output",
#endif
#ifdef DRAWQ_TEST_VULKAN
        "--backend vulkan -o",
#endif
    };
    if (lines.empty()) GTEST_SKIP() << "needs a back end that draws";
    for (const std::string& line : lines) {
        output("render map.tmj " + line + " out.png");
        EXPECT_TRUE(picture("out.png") == picture("picture.png")) << line;
        std::filesystem::remove(path("out.png"));
    }
}

TEST_F(ReleasedCommand, Explain) {
    EXPECT_TRUE(contains(output("explain map.tmj --backend null --json --html page.html"), "calls:1,"));
    EXPECT_TRUE(contains(read("page.html"), "<script"));
}

TEST_F(ReleasedCommand, ViewTakesItsFlags) {
    // A wrong command line would give 2. The input is missing, so that no window opens.
    EXPECT_EQ(
        drawq("view missing.json --backend gl --batching none --texture-slots 1 --max-quads 1 --threads 1 "
              "--size 8x8 --time 1 --frames 1 --stats - -o out.png",
              "SDL_VIDEODRIVER=dummy")
            .status,
        1);
}

TEST_F(ReleasedCommand, EveryKindOfInput) {
    write("map.json", read("map.tmj"));
    for (const char* input : {"map.tmx", "map.json", "model.glb", "demo:sprites", "demo:inventory"}) {
        EXPECT_TRUE(contains(output(std::string("render --backend null ") + input), "draw_calls"));
    }
}

TEST_F(ReleasedCommand, HelpAndVersion) {
    EXPECT_TRUE(output("--version").starts_with("drawq"));
    // The city takes too long to build here, and has tests of its own.
    EXPECT_TRUE(contains(output("render --help"), "demo:city"));
}

}  // namespace
}  // namespace drawq::test
