// The default batching against neighbours alone, in whole frames on the GL driver.
#include "drawq/gl.hpp"
#include "games/scenes.hpp"
#include "plan/scenes.hpp"

namespace drawq::bench {
namespace {

/// Each of the scene's states is a picture.
void race_modes_on(Device& device, const std::string& name, const test::FlatScene& flat, Size size) {
    PictureScene scene{name, size};
    for (std::uint32_t state = 0; state <= std::ranges::max(flat.states); ++state)
        scene.pictures.push_back(disc(state));
    for (std::size_t i = 0; i < flat.states.size(); ++i) {
        const auto [left, top, right, bottom] = flat.bounds[i];
        scene.draws.push_back({flat.states[i], {0, 0, 16, 16}, {left, top, right - left, bottom - top}});
    }
    CanvasRenderer renderer(device, scene);
    const Image unbatched = renderer.picture({}, Batching::none);
    require(renderer.picture({}, Batching::adjacent) == unbatched, "adjacent changed the picture");
    const std::uint64_t adjacent_calls = renderer.stats().draw_calls;
    require(renderer.picture() == unbatched, "reorder changed the picture");
    const std::uint64_t calls = renderer.stats().draw_calls;
    const std::vector<double> times =
        race({[&] { renderer.render(); }, [&] { renderer.render({}, Batching::adjacent); }}, 1'000'000, 9);
    fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.2f} |\n", name, adjacent_calls, calls, times[1],
               times[0], times[0] / times[1]);
}

}  // namespace

void race_batching_modes() {
    const std::unique_ptr<gl::Device> device = value_of(gl::Device::create());
    fmt::print(
        "\n## The default against adjacent, whole frame, on {}\n\n"
        "| Scene | Adjacent calls | Default calls | Adjacent ms | Default ms | Time "
        "|\n|---|--:|--:|--:|--:|--:|\n",
        device->name());
    constexpr Size screen{1920, 1080};
    race_modes_on(*device, "classic", test::classic(0), {480, 300});
    race_modes_on(*device, "inventory", test::inventory(0), screen);
    race_modes_on(*device, "10,000 scattered, 16 textures", test::scattered(10'000, 16, 16, 0), screen);
    race_modes_on(*device, "10,000 in one pile, 16 textures", test::scattered(10'000, 16, 16, 0, {24, 24}),
                  screen);
}

}  // namespace drawq::bench
