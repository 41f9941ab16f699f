#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "explain/engine.hpp"

namespace drawq::test {
namespace {

struct Trial {
    std::vector<Item> items;
    FrameOptions options;
    bool is_2d = true;
};

Trial random_trial(std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto below = [&random](std::uint32_t limit) {
        return static_cast<std::uint32_t>(random() % limit);
    };
    Trial trial;
    trial.is_2d = seed % 8 != 0;
    trial.options.batching = static_cast<Batching>(std::min(below(5), 2U));
    trial.options.texture_slots = 1 + below(3);
    trial.options.max_quads = below(3) == 0 ? 5 + below(20) : 0;
    const std::uint32_t textures = 1 + below(9);
    const auto most_slots = static_cast<std::uint8_t>(below(4) == 0 ? 1 + below(4) : 16);
    for (std::uint32_t i = 0; i < 60; ++i) {
        Item item = trial.is_2d ? Item{} : mesh(1 + below(2), 3 * below(2));
        item.label = std::to_string(i);
        item.texture = 1 + below(trial.is_2d ? textures : 2);
        const float x = static_cast<float>(below(480)) / 4;
        const float y = static_cast<float>(below(480)) / 4;
        item.bounds = {x, y, x + 1 + static_cast<float>(below(40)), y + 1 + static_cast<float>(below(40))};
        if (trial.is_2d) item.pipeline.texture_slots = below(20) == 0 ? 1 : most_slots;
        if (seed % 3 == 0 && below(3) == 0) item.pipeline.blend = below(2) ? blend::additive : blend::screen;
        if (below(15) == 0) item.uniform = 1;
        if (below(15) == 0) item.sampler.minify = Filter::linear;
        if (below(15) == 0) item.scissor = {0, 0, 200, 200};
        if (below(40) == 0) item.pipeline.merges.adjacent = false;
        if (below(80) == 0) item.pipeline.merges.reorder = false;
        item.is_callback = below(60) == 0;
        trial.items.push_back(item);
    }
    return trial;
}

/// Does what the advice says, as its reader would, and counts the calls that the back end gets.
std::uint64_t calls_after(const Advice& advice, Trial trial) {
    if (advice.reorder) trial.options.batching = Batching::reorder;
    if (advice.lift_cap) trial.options.max_quads = 0;
    if (advice.texture_slots != 0) trial.options.texture_slots = advice.texture_slots;
    for (Item& item : trial.items) {
        if (std::ranges::count(advice.atlas, Texture{item.texture}) != 0) item.texture = 1000;
        if (advice.instance_uniforms) item.uniform = 0;
        if (advice.blend) item.pipeline.blend = *advice.blend;
    }
    Engine engine;
    Frame frame(engine, trial.options);
    engine.draw_in(frame, trial.items, trial.is_2d);
    return engine.calls;
}

TEST(Advice, GivesThePredictedCountWhenApplied) {
    std::map<std::string, int> kinds_seen;
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        const Trial trial = random_trial(seed);
        Engine engine;
        const Explanation explanation = engine.explain_items(trial.items, trial.options, trial.is_2d);
        ASSERT_EQ(explanation.batches.size(), engine.calls) << "seed " << seed;
        EXPECT_TRUE(std::ranges::is_sorted(explanation.advice, {}, &Advice::calls));

        std::vector<Advice> pieces = explanation.advice;
        if (explanation.together) pieces.push_back(*explanation.together);
        for (const Advice& advice : pieces) {
            EXPECT_LT(advice.calls, engine.calls);
            EXPECT_EQ(calls_after(advice, trial), advice.calls) << "seed " << seed << ": " << advice.text;
            ++kinds_seen[advice.text.substr(0, advice.text.find(' '))];
        }
    }
    for (const char* kind : {"Set", "Lift", "Raise", "Pack", "Use", "Move", "Together:"}) {
        EXPECT_GE(kinds_seen[kind], 5) << kind;
    }
}

TEST(Advice, ChangesThatOnlyHelpTogetherAreFound) {
    std::vector<Item> items(6);
    for (std::size_t i = 1; i < items.size(); i += 3) {
        items[i].texture = 2;
        items[i].pipeline.blend = blend::additive;
    }
    const Explanation explanation = Engine().explain_items(items);
    EXPECT_TRUE(explanation.advice.empty());
    ASSERT_TRUE(explanation.together);
    EXPECT_EQ(explanation.together->text,
              "Together: 2 texture slots and one blend mode (alpha, which changes the picture).");
    EXPECT_EQ(explanation.together->blend, blend::alpha);
    EXPECT_EQ(explanation.together->calls, 1U);
}

TEST(Advice, AsksOnlyForWhatTheDeviceAndAnAtlasCanDo) {
    Engine engine;
    engine.limits.texture_slots = 1;
    const Explanation explanation = engine.explain_items({{.texture = 3, .sampler = {.wrap_u = Wrap::repeat}},
                                                          {},
                                                          {.texture = 2},
                                                          {.texture = 4, .uniform = 1}});
    ASSERT_EQ(explanation.advice.size(), 1U);
    EXPECT_EQ(explanation.advice[0].atlas, (std::vector{Texture{1}, Texture{2}}));
}

/// Whether both reach into one pixel.
bool items_overlap(const Bounds& a, const Bounds& b) {
    const auto before = [](float start, float end) { return std::floor(start) < std::ceil(end); };
    return before(a.left, b.right) && before(b.left, a.right) && before(a.top, b.bottom) &&
           before(b.top, a.bottom);
}

TEST(Blockers, ComeEarlierOverlapAndLieBetween) {
    int blockers = 0;
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        const Trial trial = random_trial(seed);
        const Explanation explanation = Engine().explain_items(trial.items, trial.options, trial.is_2d);
        for (std::uint32_t i = 0; i < explanation.batches.size(); ++i) {
            const ExplainedBatch& batch = explanation.batches[i];
            EXPECT_NE(batch.differences.at(0).after, "the plan left it apart") << "seed " << seed;
            if (!batch.blocker) continue;
            ++blockers;
            const ExplainedDraw& blocked = explanation.draws.at(batch.first);
            const ExplainedDraw& blocker = explanation.draws.at(batch.blocker->draw);
            EXPECT_LT(std::stoi(blocker.label), std::stoi(blocked.label));
            EXPECT_TRUE(items_overlap(*blocker.bounds, *blocked.bounds)) << "seed " << seed;
            EXPECT_LT(batch.blocker->would_join, blocker.batch);
            EXPECT_LT(blocker.batch, i);
        }
    }
    EXPECT_GT(blockers, 100);
}

TEST(LowerBound, IsNeverAboveAPlan) {
    for (std::uint32_t seed = 1; seed < 100; ++seed) {
        Trial trial = random_trial(seed);
        const Explanation explanation = Engine().explain_items(trial.items, trial.options);
        trial.is_2d = true;
        EXPECT_LE(explanation.lower_bound.value(), calls_after({.reorder = true, .lift_cap = true}, trial))
            << "seed " << seed;
    }
}

TEST(LowerBound, IsTheLongestChainOfOverlapsOrTheNumberOfStates) {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        std::mt19937 random(seed);
        std::vector<Item> items(seed < 5 ? 4 : 80);
        std::vector<std::uint64_t> chains;
        std::map<std::uint64_t, int> textures;
        for (Item& item : items) {
            const auto x = static_cast<float>(random() % 20 * 5);
            const auto y = static_cast<float>(random() % 20 * 5);
            item = {.texture = 1 + random() % 3, .bounds = {x, y, x + 20, y + 20}};
            ++textures[item.texture];
            std::uint64_t chain = 1;
            for (std::size_t i = 0; i < chains.size(); ++i) {
                if (!items_overlap(items[i].bounds, item.bounds)) continue;
                chain = std::max(chain, chains[i] + (items[i].texture == item.texture ? 0U : 1U));
            }
            chains.push_back(chain);
        }
        EXPECT_EQ(Engine().explain_items(items).lower_bound,
                  std::max<std::uint64_t>(std::ranges::max(chains), textures.size()));
    }
}

// Work that grew with the square of the draws, or with their area, would take minutes here.
TEST(Advice, CopesWithABatchForEachOf28200FullScreenDraws) {
    std::vector<Item> items(28200, {.bounds = {}});
    for (std::size_t i = 0; i < items.size(); i += 2) items[i].texture = 2;
    const Explanation explanation = Engine().explain_items(items);
    ASSERT_EQ(explanation.batches.size(), 28200U);
    EXPECT_EQ(explanation.lower_bound, 28200U);
    EXPECT_EQ(explanation.batches.back().blocker.value().draw, 28198U);
    EXPECT_EQ(explanation.advice.at(0).texture_slots, 2U);
    EXPECT_EQ(explanation.advice.at(0).calls, 1U);
}

}  // namespace
}  // namespace drawq::test
