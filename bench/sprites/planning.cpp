// The planner alone, with one texture slot.
#include "plan/scenes.hpp"
#include "sprites/sections.hpp"
#include "support/counting_memory.hpp"
#include "support/race.hpp"

namespace drawq::bench {
namespace {

using test::FlatScene;

void race_on_scene(std::string_view name, FlatScene (*make)(std::uint32_t seed)) {
    std::vector<FlatScene> scenes{make(0)};
    const std::size_t count = scenes[0].states.size();
    while (scenes.size() * count < 200'000) scenes.push_back(make(static_cast<std::uint32_t>(scenes.size())));
    std::vector<std::uint64_t> keys(scenes.size() * count);
    std::ranges::generate(keys, std::mt19937_64(count));
    std::vector<std::uint64_t> copy(count);

    Planner planner;
    const auto plan = [&] {
        for (const FlatScene& scene : scenes) require(planner.plan(scene.input()).status());
    };
    const auto sort = [&] {
        for (std::size_t first = 0; first < keys.size(); first += count) {
            std::copy_n(keys.data() + first, count, copy.data());
            std::sort(copy.begin(), copy.end());
        }
    };
    const std::vector<double> times = race({plan, sort}, keys.size(), 9);
    const std::size_t adjacent =
        value_of(planner.plan(scenes[0].input(), {Batching::adjacent})).batches.size();
    const std::size_t calls = value_of(planner.plan(scenes[0].input())).batches.size();
    fmt::print("| {} | {} | {} | {} | {:.1f} | {:.2f} |\n", name, adjacent, test::first_fit_calls(scenes[0]),
               calls, times[0], times[0] / times[1]);
}

void race_hiding(std::string_view name, const FlatScene& scene) {
    const PlanInput opaque{.states = scene.states, .bounds = scene.bounds, .opaque = scene.bounds};
    Planner planner;
    const std::vector<double> times = race({[&] { require(planner.plan(scene.input()).status()); },
                                            [&] { require(planner.plan(opaque).status()); }},
                                           scene.states.size(), 9);
    fmt::print("| {} | {} | {:.1f} | {:.1f} |\n", name, value_of(planner.plan(opaque)).hidden.size(),
               times[0], times[1]);
}

FlatScene full_screen(std::size_t count) {
    FlatScene scene = test::scattered(count, 1, 4, 1);
    std::ranges::fill(scene.bounds, Bounds{0, 0, 1920, 1080});
    return scene;
}

void measure_growth_of(std::string_view name, const FlatScene& small, const FlatScene& large) {
    CountingMemory small_memory;
    CountingMemory large_memory;
    Planner small_planner(&small_memory);
    Planner large_planner(&large_memory);
    const std::vector<double> times = race({[&] { require(small_planner.plan(small.input()).status()); },
                                            [&] { require(large_planner.plan(large.input()).status()); }},
                                           1, 7);
    const double small_time = times[0] / static_cast<double>(small.states.size());
    const double large_time = times[1] / static_cast<double>(large.states.size());
    const double small_bytes = small_memory.bytes_for_each(small.states.size());
    const double large_bytes = large_memory.bytes_for_each(large.states.size());
    fmt::print("| {} | {:.1f} | {:.1f} | {:.2f}x | {:.0f} | {:.0f} | {:.2f}x |\n", name, small_time,
               large_time, large_time / small_time, small_bytes, large_bytes, large_bytes / small_bytes);
}

}  // namespace

void race_planner() {
    fmt::print(
        "\n## Planning with one texture slot\n\n"
        "| Scene | Adjacent | Exact first fit | drawq | ns a sprite | Time against std::sort "
        "|\n|---|--:|--:|--:|--:|--:|\n");
    race_on_scene("inventory of 500 cells", test::inventory);
    race_on_scene("2,000 scattered, 32 px, 4 states",
                  [](std::uint32_t seed) { return test::scattered(2000, 32, 4, seed); });
    race_on_scene("10,000 scattered, 32 px, 4 states",
                  [](std::uint32_t seed) { return test::scattered(10'000, 32, 4, seed); });
    race_on_scene("10,000 scattered, 16 px, 16 states",
                  [](std::uint32_t seed) { return test::scattered(10'000, 16, 16, seed); });
    race_on_scene("classic: 28,200 alternating, 16 px", test::classic);
    race_on_scene("list of 1,000 rows that touch",
                  [](std::uint32_t) { return test::list_rows(1000, 18, 18); });
    race_on_scene("10,000 of every size, 6 states",
                  [](std::uint32_t seed) { return test::mixed_sizes(10'000, seed); });
    race_on_scene("two far panels of 2,500 cells, 2 px", [](std::uint32_t) { return test::far_panels(); });
    race_on_scene("10,000 in four far crowds, 1 to 64 px",
                  [](std::uint32_t seed) { return test::far_crowds(10'000, seed); });
    race_on_scene("10,000 thin lines and dots",
                  [](std::uint32_t seed) { return test::thin_lines(10'000, seed); });
    race_on_scene("10,000, nine in ten with empty bounds",
                  [](std::uint32_t seed) { return test::mostly_empty(10'000, seed); });

    fmt::print(
        "\n## Leaving out hidden draws, all of them opaque\n\n"
        "| Scene | Hidden | ns a sprite without | With |\n|---|--:|--:|--:|\n");
    race_hiding("100,000 scattered, 16 px", test::scattered(100'000, 16, 4, 1));
    race_hiding("100,000 scattered, 2 px", test::scattered(100'000, 2, 4, 1));
    race_hiding("one layer of 32,400 tiles", test::tile_layers(1));
    race_hiding("two such layers", test::tile_layers(2));
}

void measure_growth() {
    fmt::print(
        "\n## Planning, from 100,000 sprites to 1,000,000\n\n"
        "| Scene | ns a sprite | then | Growth | Bytes a sprite | then | Growth "
        "|\n|---|--:|--:|--:|--:|--:|--:|\n");
    measure_growth_of("scattered, 16 px, 4 states", test::scattered(100'000, 16, 4, 1),
                      test::scattered(1'000'000, 16, 4, 1));
    measure_growth_of("all full-screen, 4 states", full_screen(100'000), full_screen(1'000'000));
}

}  // namespace drawq::bench
