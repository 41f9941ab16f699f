// Leaving out hidden draws, against a painter that knows every pixel.
#include <gtest/gtest.h>

#include <cmath>

#include "plan/scenes.hpp"
#include "support/expect.hpp"

namespace drawq::test {
namespace {

using DrawIndices = std::vector<std::uint32_t>;

struct LayeredScene : FlatScene {
    std::vector<Bounds> opaque;

    explicit LayeredScene(FlatScene flat) : FlatScene(std::move(flat)), opaque(bounds) {}
    [[nodiscard]] PlanInput with_opaque() const {
        return {.states = states, .bounds = bounds, .opaque = opaque};
    }
};

DrawIndices hidden_in(const LayeredScene& scene, Batching batching = Batching::reorder) {
    Planner planner;
    const Plan plan = must(planner.plan(scene.with_opaque(), {batching}));
    return {plan.hidden.begin(), plan.hidden.end()};
}

/// Paints from the first draw to the last. Each pixel lists the draws that may still show in it.
DrawIndices hidden_by_painting(const LayeredScene& scene, Size screen) {
    std::vector<DrawIndices> pixels(static_cast<std::size_t>(screen.width * screen.height));
    std::vector<bool> shows(scene.bounds.size());
    const auto look = [&] {
        for (DrawIndices& draws : pixels) {
            for (const std::uint32_t draw : std::exchange(draws, {})) shows[draw] = true;
        }
    };
    for (std::uint32_t draw = 0; draw < scene.bounds.size(); ++draw) {
        if (scene.states[draw] == PlanInput::barrier) {
            look();
            shows[draw] = true;
            continue;
        }
        const Bounds& bounds = scene.bounds[draw];
        const Bounds& opaque = scene.opaque[draw];
        for (auto y = static_cast<int>(bounds.top); static_cast<float>(y) < bounds.bottom; ++y) {
            for (auto x = static_cast<int>(bounds.left); static_cast<float>(x) < bounds.right; ++x) {
                const int index = y * screen.width + x;
                DrawIndices& draws = pixels.at(static_cast<std::size_t>(index));
                const auto left = static_cast<float>(x);
                const auto top = static_cast<float>(y);
                if (opaque.left <= left && left + 1 <= opaque.right && opaque.top <= top &&
                    top + 1 <= opaque.bottom)
                    draws.clear();
                draws.push_back(draw);
            }
        }
    }
    look();
    DrawIndices hidden;
    for (std::uint32_t draw = 0; draw < shows.size(); ++draw) {
        if (!shows[draw]) hidden.push_back(draw);
    }
    return hidden;
}

LayeredScene random_layers(std::size_t count, std::uint32_t seed, Size screen) {
    std::mt19937 random(seed);
    LayeredScene scene(scattered(count, 3 + static_cast<float>(seed % 14), 3, seed, screen));
    for (std::size_t i = 0; i < count; ++i) {
        Bounds& bounds = scene.bounds[i];
        if (random() % 2 == 0)
            bounds = {std::floor(bounds.left), std::floor(bounds.top), std::floor(bounds.right),
                      std::floor(bounds.bottom)};
        if (random() % 100 == 0) bounds = {0, bounds.top, static_cast<float>(screen.width), bounds.bottom};
        const std::array choices{bounds, bounds, PlanInput::no_area,
                                 Bounds{bounds.left + 1.5F, bounds.top, bounds.right - 2, bounds.bottom},
                                 Bounds{bounds.left, bounds.top, NAN, bounds.bottom}};
        scene.opaque[i] = choices[random() % choices.size()];
        if (seed % 3 == 0 && random() % 150 == 0) scene.states[i] = PlanInput::barrier;
    }
    return scene;
}

TEST(Hiding, LeavesOutExactlyWhatNoPixelShowsAndPlansTheRestAsUsual) {
    constexpr Size screen{140, 24};
    std::size_t total = 0;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        const LayeredScene scene = random_layers(300, seed, screen);
        const DrawIndices hidden = hidden_by_painting(scene, screen);
        total += hidden.size();
        EXPECT_EQ(hidden_in(scene, Batching::adjacent), hidden);
        EXPECT_TRUE(hidden_in(scene, Batching::none).empty());

        DrawIndices textures;
        DrawIndices shown;
        DrawIndices shown_textures;
        FlatScene rest;
        for (std::uint32_t draw = 0; draw < scene.states.size(); ++draw) {
            textures.push_back(draw * 7 % 5);
            if (std::ranges::binary_search(hidden, draw)) continue;
            shown.push_back(draw);
            shown_textures.push_back(textures.back());
            rest.bounds.push_back(scene.bounds[draw]);
            rest.states.push_back(scene.states[draw]);
        }
        const PlanOptions options{Batching::reorder, 1 + seed % 4, seed % 2 * 90};
        Planner planner;
        Planner other;
        const Plan plan =
            must(planner.plan({scene.states, scene.bounds, textures, textures, scene.opaque}, options));
        const Plan usual =
            must(other.plan({rest.states, rest.bounds, shown_textures, shown_textures}, options));
        ASSERT_TRUE(std::ranges::equal(plan.hidden, hidden));
        ASSERT_TRUE(std::ranges::equal(plan.batches, usual.batches));
        ASSERT_EQ(plan.order.size(), shown.size());
        for (std::size_t i = 0; i < shown.size(); ++i) {
            EXPECT_EQ(plan.order[i], shown[usual.order[i]]);
            EXPECT_EQ(plan.slots[shown[i]], usual.slots[i]);
        }
    }
    EXPECT_GT(total, 2000U);
}

TEST(Hiding, HidesNothingThatShowsWhereItSkipsDraws) {
    constexpr Size screen{600, 400};
    const LayeredScene scene = random_layers(8000, 14, screen);
    const DrawIndices hidden = hidden_in(scene);
    EXPECT_FALSE(hidden.empty());
    EXPECT_TRUE(std::ranges::includes(hidden_by_painting(scene, screen), hidden));
}

TEST(Hiding, FindsALayerThatBeginsOnlyAfterManyMisses) {
    EXPECT_EQ(hidden_in(LayeredScene(tile_layers(1))).size(), 0U);
    EXPECT_EQ(hidden_in(LayeredScene(tile_layers(2))).size(), 32'400U);

    // The panel hides the first 12,000 tiles, and the sweep may pass a few before it notices.
    FlatScene map = tile_layers(1);
    map.add(0, 0, 1920, 400, 0);
    EXPECT_GT(hidden_in(LayeredScene(map)).size(), 11'950U);
}

TEST(Hiding, RectanglesThatMeetWithinAPixelDoNotCoverIt) {
    for (const float seam : {5.0F, 5.5F}) {
        const LayeredScene scene({{{1, 1, 9, 9}, {0, 0, seam, 10}, {seam, 0, 10, 10}}, {0, 0, 0}});
        EXPECT_EQ(hidden_in(scene).size(), seam == 5 ? 1U : 0U);
    }
}

TEST(Hiding, AnOpaqueRectangleReachesNoFurtherThanItsDraw) {
    LayeredScene scene({{{1, 1, 2, 2}, {7, 7, 8, 8}, {0, 0, 5, 5}}, {0, 0, 0}});
    scene.opaque.back() = {};
    EXPECT_EQ(hidden_in(scene), DrawIndices{0});
}

TEST(Hiding, TakesRectanglesOfAnySizeAndPlace) {
    const Bounds unordered{5, 5, 1, 1};
    const Bounds far{1e30F, 1e30F, 2e30F, 2e30F};
    LayeredScene scene(
        {{{1, 1, 2, 2}, {-9, -9, -8, -8}, {NAN, 1, 2, 2}, unordered, {}, far, {3, 3, 4, 4}, {}},
         DrawIndices(8)});
    EXPECT_EQ(hidden_in(scene), (DrawIndices{0, 1, 6}));
    scene.opaque.assign(8, PlanInput::no_area);
    scene.opaque[5] = far;
    EXPECT_TRUE(hidden_in(scene).empty());
}

}  // namespace
}  // namespace drawq::test
