#include <nlohmann/json.hpp>

#include "command/process.hpp"

namespace drawq::test {
namespace {

class CaptureCommand : public CommandTest {
protected:
    Outcome record(const std::string& options, const Words& program) {
        Words words = drawq_words("record " + options, "SDL_VIDEODRIVER=offscreen");
        words.emplace_back("--");
        words.insert(words.end(), program.begin(), program.end());
        return run(words);
    }

    /// The pixels at which a channel differs by more than 1.
    std::string unlike_pixels(const std::string& one, const std::string& other) {
        const Image a = picture(one);
        const Image b = picture(other);
        if (a.size != b.size) return "the sizes differ";
        std::string list;
        for (int y = 0; y < a.size.height; ++y) {
            for (int x = 0; x < a.size.width && list.size() < 400; ++x) {
                const auto [p, q] = std::pair(pixel_at(a, x, y), pixel_at(b, x, y));
                if (std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b),
                              std::abs(p.a - q.a)}) > 1)
                    list += ' ' + std::to_string(x) + ',' + std::to_string(y);
            }
        }
        return list;
    }
};

const Words drawing_backends{
#ifdef DRAWQ_TOOL_GL
    "gl",
    "gles",
#endif
#ifdef DRAWQ_TOOL_VULKAN
    "vulkan",
#endif
};

#if defined(DRAWQ_TEST_GAME) && defined(DRAWQ_TOOL_GL)

TEST_F(CaptureCommand, ARecordedFrameReplaysAsTheProgramDrewIt) {
    const Outcome outcome = record("--frame 2 -o game.dqc --picture own.png", {DRAWQ_TEST_GAME});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.err.find("drawq:"), std::string::npos) << outcome.err;
    // The streamed texture of frame 2, blended over the ground. Only an undisturbed program gives it.
    EXPECT_NEAR(pixel_at(picture("own.png"), 45, 90).r, (210 * 210 + 60 * 45) / 255.0, 1);
    for (const std::string& backend : drawing_backends) {
        ASSERT_EQ(drawq("render game.dqc --frames 2 -o replay.png --backend " + backend).status, 0);
        EXPECT_EQ(unlike_pixels("own.png", "replay.png"), "") << backend;
    }
    ASSERT_EQ(drawq("render game.dqc -o replay.png").status, 0);
    for (const std::string mode : {"none", "adjacent"}) {
        ASSERT_EQ(drawq("render game.dqc -o mode.png --batching " + mode).status, 0);
        EXPECT_TRUE(picture("mode.png") == picture("replay.png")) << mode;
    }
    const auto report = nlohmann::json::parse(drawq("explain game.dqc --json --backend null").out);
    EXPECT_EQ(report["submitted"]["draws"], 43);
    EXPECT_LT(report["calls"], report["submitted"]["calls"]);
}

TEST_F(CaptureCommand, RecordPassesArgumentsAsTheyAreAndNamesWhatItLeavesOut) {
    const Outcome outcome =
        record("-o game.dqc", {DRAWQ_TEST_GAME, "own-gl", "a b", "$HOME;*", "", "--", "[1,2]", "-o"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "[a b][$HOME;*][][--][[1,2]][-o]");
    EXPECT_TRUE(contains(outcome.err, "note: SDL_GL_BindTexture"));
    EXPECT_TRUE(contains(drawq("explain game.dqc --backend null").err, "note: SDL_GL_BindTexture"));
}

TEST_F(CaptureCommand, RecordSaysWhyThereIsNoFrame) {
    const std::set<std::string> before = files();
    for (const auto& [program, cause] : std::vector<std::pair<Words, std::string>>{
             {{DRAWQ_TEST_GAME}, "ended with status 7 after 3 frames, before frame 3"},
             {{DRAWQ_TEST_GAME, "surface"}, "SDL_UpdateWindowSurface and does not use SDL's renderer"},
             {{"true"}, "true: it ended with status 0 without using SDL's renderer"},
             {{"./absent"}, "./absent: cannot run it: No such file"}}) {
        const Outcome outcome = record("--frame 3 -o game.dqc", program);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_TRUE(contains(outcome.err, cause));
    }
    EXPECT_EQ(record("-o game.dqc", {}).status, 2);
    EXPECT_EQ(files(), before);
}

#endif

TEST_F(CaptureCommand, EveryDemoSurvivesCaptureAndReplayOnEachBackEnd) {
    for (const std::string& backend : drawing_backends) {
        for (const std::string demo : {"inventory", "sprites", "city"}) {
            SCOPED_TRACE(demo);
            SCOPED_TRACE(backend);
            const std::string on = " --backend " + backend;
            const std::string render = "render demo:" + demo + " --size 96x64 -o own.png --capture demo.dqc";
            const Outcome saved = drawq(render + on);
            ASSERT_EQ(saved.status, 0) << saved.err;
            const Outcome replayed = drawq("render demo.dqc -o replay.png --batching adjacent" + on);
            ASSERT_EQ(replayed.status, 0) << replayed.err;
            EXPECT_TRUE(picture("own.png") == picture("replay.png"));
        }
    }
}

TEST_F(CaptureCommand, ACaptureWithoutResourcesStillExplains) {
    ASSERT_EQ(
        drawq("render demo:city --size 96x64 --backend null --capture bare.dqc --stats own.json").status, 0);
    const Outcome outcome = drawq("explain bare.dqc --backend null --json");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(nlohmann::json::parse(outcome.out)["calls"],
              nlohmann::json::parse(read("own.json"))["draw_calls"]);
    for (const std::string& backend : drawing_backends)
        EXPECT_TRUE(
            contains(drawq("render bare.dqc -o a.png --backend " + backend).err, "without its resources"));
}

TEST_F(CaptureCommand, TheKeptFileOfVersion1StillDraws) {
    std::filesystem::copy_file(DRAWQ_TEST_CAPTURES "/painted.dqc", path("painted.dqc"));
    std::filesystem::copy_file(DRAWQ_TEST_CAPTURES "/passes.dqc", path("passes.dqc"));
    for (const std::string& backend : drawing_backends) {
        ASSERT_EQ(drawq("render painted.dqc -o a.png --backend " + backend).status, 0);
        EXPECT_EQ(pixel_at(picture("a.png"), 199, 159), (Color{60, 90, 130, 255}));
        EXPECT_EQ(pixel_at(picture("a.png"), 150, 124), (Color{90, 0, 160, 255}));
        ASSERT_EQ(drawq("render passes.dqc -o a.png --backend " + backend).status, 0);
        EXPECT_EQ(pixel_at(picture("a.png"), 44, 44), (Color{0, 0, 255, 255}));
    }
}

TEST_F(CaptureCommand, ATableOfDrawsOpensWithItsSaving) {
    std::string table = "x,y,width,height,texture,state\n";
    for (int slot = 0; slot < 10; ++slot) {
        const std::string place = std::to_string(20 * slot) + ",0,16,16,";
        table += place + "panel,alpha\n";
        table += place + "glow,additive\n";
        table += place + "icon" + std::to_string(slot) + ",alpha\n";
    }
    write("draws.csv", table);
    const Outcome outcome = drawq("explain draws.csv --backend null");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(
        outcome.out.starts_with("As submitted: 30 draws, or 30 calls if neighbours with one texture and "
                                "state merge.\nWith drawq:   3 calls.\n"))
        << outcome.out;
    EXPECT_TRUE(contains(outcome.out, "shader additive -> shader alpha"));
    EXPECT_TRUE(contains(outcome.out, "2,560  glow"));
}

}  // namespace
}  // namespace drawq::test
