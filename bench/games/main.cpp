// Whole frames of games through drawq and through SDL2's renderer on the same driver, from the first draw
// until the picture is finished. DRAWQ_FRAMES names another folder of recorded frames or .dqc files.
#include <cmath>
#include <cstdlib>

#include "drawq/gl.hpp"
#include "drawq/sdl.hpp"
#include "games/scenes.hpp"

namespace drawq::bench {
namespace {

constexpr int frames_a_round = 4;

/// The picture moves in every frame, by `step` pixels or a multiple.
sprite::Vec2 scroll_of(int frame, float step) {
    return {step * static_cast<float>(frame * 3 % 13), step * static_cast<float>(frame * 5 % 7)};
}

std::uint64_t bytes_of_pictures(const PictureScene& scene) {
    std::uint64_t bytes = 0;
    for (const Image& picture : scene.pictures) bytes += 4 * picture.pixels.size();
    return bytes;
}

/// The GL device or, if a renderer of SDL's is named, the SDL device over that.
struct Contestant {
    Contestant(Size size, const char* over_sdl) {
        if (over_sdl == nullptr) {
            device = value_of(gl::Device::create());
            return;
        }
        screen = std::make_unique<SdlScreen>(size, over_sdl);
        device = value_of(sdl::Device::adopt(screen->enter()));
    }

    std::unique_ptr<SdlScreen> screen;
    std::unique_ptr<Device> device;
};

/// Prints a row, and gives how many times as fast drawq was.
double race_on(const PictureScene& scene, float step, int rounds, const char* over_sdl) {
    SdlRenderer sdl(scene, over_sdl != nullptr ? over_sdl : "opengl");
    const Contestant contestant(scene.size, over_sdl);
    Device* const device = contestant.device.get();
    CanvasRenderer canvas(*device, scene);

    const sprite::Vec2 scroll = scroll_of(1, step);
    const Image unbatched = canvas.picture(scroll, Batching::none);
    const double overdraw = canvas.stats().overdraw();
    require(canvas.picture(scroll) == unbatched, "batching changed the picture");
    const FrameStats stats = canvas.stats();
    // SDL blends straight alpha, so each layer may round the other way. Under a linear filter it also lets in
    // the colours of clear texels and of an atlas's neighbours.
    const double differing = part_that_differs(unbatched, sdl.render(scroll, scene.size), 3);
    require(differing < (step == std::floor(step) ? 0.02 : 0.25), "SDL drew another picture");

    const auto scrolling = [&](auto& renderer) {
        return [&renderer, step] {
            for (int frame = 0; frame < frames_a_round; ++frame) renderer.render(scroll_of(frame, step));
        };
    };
    const std::vector<Clocks> times =
        race_with_cpu({scrolling(canvas), scrolling(sdl)}, 1'000'000 * frames_a_round, rounds);
    const std::uint64_t screen_bytes = 4 * static_cast<std::uint64_t>(scene.size.width * scene.size.height);
    fmt::print(
        "| {} | {} | {} | {} | {:.1f}, {:.1f} | {:.2f} | {:.2f}% | {:.1f} | {:.1f} | {:.2f}x | {:.2f}x |\n",
        scene.name, scene.draws.size(), stats.draw_calls, stats.copies, overdraw, stats.overdraw(),
        static_cast<double>(device->texture_bytes() - screen_bytes) /
            static_cast<double>(bytes_of_pictures(scene)),
        100 * differing, times[1].wall, times[0].wall, times[1].wall / times[0].wall,
        times[1].cpu / times[0].cpu);
    return times[1].wall / times[0].wall;
}

void race_all(std::string_view title, const std::vector<PictureScene>& scenes, float step, int rounds,
              const char* over_sdl = nullptr) {
    fmt::print("\n## {}, on {}\n\n", title, Contestant({1, 1}, over_sdl).device->name());
    if (scenes.empty()) return fmt::print("Skipped: there are no recorded frames.\n");
    fmt::print(
        "| Frame | Draws | Calls | Copies | Overdraw given, shaded | Texture memory | Pixels unlike SDL2's | "
        "SDL2, ms "
        "| "
        "drawq, ms | Times as fast | By CPU time |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    double logs = 0;
    for (const PictureScene& scene : scenes) logs += std::log(race_on(scene, step, rounds, over_sdl));
    fmt::print("\nGeometric mean: {:.2f}x\n", std::exp(logs / static_cast<double>(scenes.size())));
}

std::filesystem::path frames_folder() {
    const char* const folder = std::getenv("DRAWQ_FRAMES");
    return folder != nullptr ? folder : DRAWQ_SAMPLE_DATA "/frames";
}

std::vector<PictureScene> recorded() {
    return recorded_frames(frames_folder());
}

}  // namespace
}  // namespace drawq::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a benchmark may end by one
    using namespace drawq::bench;
    return run_sections(
        argc, argv,
        {{"recorded", [] { race_all("Recorded frames, scrolling", recorded(), 1, 7); }},
         {"between", [] { race_all("Recorded frames, scrolling between pixels", recorded(), 0.3F, 5); }},
         {"sdl", [] { race_all("Recorded frames through drawq::sdl", recorded(), 1, 5, "opengl"); }},
         {"sdl-between", [] { race_all("The same between pixels", recorded(), 0.3F, 3, "opengl"); }},
         {"sdl-crowds", [] { race_all("Crowds through drawq::sdl", crowded_frames(), 1, 1, "opengl"); }},
         {"sdl-software",
          [] { race_all("Recorded frames through drawq::sdl", recorded(), 1, 3, "software"); }},
         {"captures", [] { race_captures(frames_folder()); }},
         {"kinds", [] { race_all("Made-up frames of other kinds of game", made_up_frames(), 1, 7); }},
         {"crowds", [] { race_all("Crowds", crowded_frames(), 1, 3); }},
         {"text", race_text},
         {"imgui", race_imgui},
         {"modes", race_batching_modes}});
}
