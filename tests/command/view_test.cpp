#include <nlohmann/json.hpp>

#include "command/desktop.hpp"
#include "command/process.hpp"
#include "support/expect.hpp"

namespace drawq::test {
namespace {

using ViewCommand = CommandTest;

TEST_F(ViewCommand, WithNoDisplayItPointsToRender) {
    const Outcome outcome = drawq("view pile.json --frames 1",
                                  "-u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR "
                                  "-u SDL_VIDEODRIVER");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.err, "drawq render"));
    EXPECT_EQ(outcome.err.find('\n'), outcome.err.size() - 1) << outcome.err;
}

#ifdef DRAWQ_TEST_X11

constexpr Color pure_blue{0, 0, 255, 255};
constexpr Color window_ground{0, 0, 0, 255};

class ViewWindow : public CommandTest {
protected:
    void SetUp() override {
        if (!is_installed("Xvfb")) GTEST_SKIP() << "needs Xvfb";
        server_ =
            start({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1000x800x24"});
        ASSERT_TRUE(eventually([this] { return server_->output_so_far().ends_with('\n'); }));
        display_ = ":" + std::to_string(std::stoi(server_->output_so_far()));
    }

    [[nodiscard]] const std::string& display() const { return display_; }
    std::unique_ptr<Process> start_view(const std::string& arguments) {
        return start(drawq_words("view " + arguments, "SDL_VIDEODRIVER=x11 DISPLAY=" + display_));
    }

private:
    std::unique_ptr<Process> server_;
    std::string display_;
};

TEST_F(ViewWindow, ShowsTheSceneAndTheOverlayOnEveryBackEnd) {
    Words backends{"gl", "gles"};
#ifdef DRAWQ_TOOL_VULKAN
    backends.emplace_back("vulkan");
#endif
    for (const std::string& backend : backends) {
        const Outcome outcome =
            start_view("pile.json --size 400x300 --frames 3 -o shot.png --backend " + backend)->wait();
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const Image shot = picture("shot.png");
        EXPECT_EQ(shot.size, (Size{400, 300}));
        EXPECT_EQ(pixel_at(shot, 44, 44), pure_blue) << backend;
        EXPECT_EQ(pixel_at(shot, 60, 200), window_ground) << backend;
        EXPECT_NE(pixel_at(shot, 385, 15), window_ground) << backend;
    }
}

TEST_F(ViewWindow, FollowsTheKeyboardTheMouseAndResizing) {
    write("pair.json", R"({"size": [64, 48], "nodes": [{"size": [20, 20], "color": [0, 0, 255, 255]},
                                                      {"size": [20, 20], "position": [0, 100]}]})");
    const std::unique_ptr<Process> viewer = start_view("pair.json --size 400x300 --stats - -o shot.png");
    Desktop desktop(display());
    const auto comes_to_show = [&](int x, int y, bool blue) {
        return eventually([&] { return (desktop.pixel(x, y) == pure_blue) == blue; });
    };
    ASSERT_TRUE(eventually([&] { return desktop.find_window(); }));
    ASSERT_TRUE(comes_to_show(10, 10, true));

    desktop.press_key("c");
    ASSERT_TRUE(comes_to_show(10, 10, false));
    desktop.press_key("c");
    ASSERT_TRUE(comes_to_show(10, 10, true));

    desktop.move_pointer(1, 1);
    for (int notch = 0; notch < 3; ++notch) desktop.set_button(4, true);
    ASSERT_TRUE(comes_to_show(27, 27, true));
    desktop.press_key("r");
    ASSERT_TRUE(comes_to_show(27, 27, false));

    // The colours show that a frame has seen the button go down before the pointer moves.
    desktop.set_button(1, true);
    desktop.press_key("c");
    ASSERT_TRUE(comes_to_show(10, 10, false));
    desktop.press_key("c");
    desktop.move_pointer(51, 41);
    ASSERT_TRUE(comes_to_show(60, 50, true));
    desktop.set_button(1, false);

    desktop.resize({500, 350});
    desktop.press_key("b");
    desktop.press_key("q");
    const Outcome outcome = viewer->wait();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(picture("shot.png").size, (Size{500, 350}));
    EXPECT_EQ(nlohmann::json::parse(outcome.out)["draw_calls"], 2) << "batching should have gone on to none";
}

#endif

}  // namespace
}  // namespace drawq::test
