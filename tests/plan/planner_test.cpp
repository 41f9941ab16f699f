#include <cmath>
#include <map>

#include "core/allocations.hpp"
#include "plan/scenes.hpp"
#include "support/expect.hpp"
#include "support/vector_targets.hpp"

namespace drawq::test {
namespace {

using Numbers = std::vector<std::uint32_t>;

std::size_t calls_of(const PlanInput& input, const PlanOptions& options = {}) {
    return must(Planner().plan(input, options)).batches.size();
}

std::vector<std::string_view> reasons_of(const PlanInput& input, const PlanOptions& options = {}) {
    Planner planner;
    std::vector<std::string_view> reasons;
    for (const PlannedBatch& batch : must(planner.plan(input, options)).batches)
        reasons.push_back(name(batch.reason));
    return reasons;
}

void expect_sound_batch(const Plan& plan, const PlannedBatch& batch, const PlanInput& input,
                        const PlanOptions& options) {
    const auto members = plan.order.subspan(batch.first, batch.count);
    ASSERT_FALSE(members.empty());
    EXPECT_TRUE(std::ranges::is_sorted(members));
    const std::uint32_t state = input.states[members[0]];
    EXPECT_TRUE(members.size() == 1 || (state < PlanInput::alone && options.batching != Batching::none));
    std::map<std::uint32_t, std::size_t> slot_of_texture;
    for (const std::uint32_t draw : members) {
        EXPECT_EQ(input.states[draw], state);
        EXPECT_EQ(plan.slots[draw],
                  slot_of_texture.try_emplace(input.textures[draw], slot_of_texture.size()).first->second);
    }
    EXPECT_LE(slot_of_texture.size(), options.texture_slots);
}

void expect_sound_plan(const Plan& plan, const PlanInput& input, const PlanOptions& options) {
    const std::size_t count = input.states.size();
    std::size_t next = 0;
    for (const PlannedBatch& batch : plan.batches) {
        ASSERT_EQ(batch.first, next);
        expect_sound_batch(plan, batch, input, options);
        next += batch.count;
    }
    ASSERT_EQ(next, count);
    const std::uint32_t* const order = plan.order.data();
    const std::uint32_t* const states = input.states.data();
    const Bounds* const bounds = input.bounds.data();
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = i + 1; j < count; ++j) {
            const std::uint32_t a = order[i];
            const std::uint32_t b = order[j];
            if (a < b) continue;
            if (a == b || overlap(bounds[a], bounds[b]) || states[a] == PlanInput::barrier ||
                states[b] == PlanInput::barrier) {
                FAIL() << "draw " << a << " passed draw " << b;
            }
        }
    }
}

FlatScene hostile_scene(std::uint32_t seed) {
    std::mt19937 random(seed);
    const std::size_t count = 1 + random() % 500;
    const auto side = static_cast<float>(1 + random() % 60);
    FlatScene scene = seed % 3 == 0 ? mixed_sizes(count, seed)
                                    : scattered(count, side, 1 + random() % 40, seed, {300, 200});
    const std::array odd_edges{NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e9F, 0.0F};
    for (std::size_t i = 0; i < count; ++i) {
        Bounds& bounds = scene.bounds[i];
        if (seed % 4 == 1) scene.states[i] *= 100'000'007;
        if (seed % 2 == 0 && random() % (seed % 10 == 0 ? 2 : 40) == 0) {
            const float edge = odd_edges[random() % odd_edges.size()];
            const std::array choices{Bounds{edge, bounds.top, bounds.right, bounds.bottom},
                                     Bounds{bounds.left, bounds.top, edge, bounds.bottom},
                                     Bounds{edge, edge, edge, edge},
                                     Bounds{bounds.left, bounds.top, bounds.right, bounds.top}, Bounds{}};
            bounds = choices[random() % choices.size()];
        }
        if (seed % 5 == 0 && random() % 60 == 0)
            scene.states[i] = random() % 2 == 0 ? PlanInput::alone : PlanInput::barrier;
    }
    return scene;
}

TEST(Planner, NeverReordersAnOverlappingPairAndNeverAddsACall) {
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        const FlatScene scene = hostile_scene(seed);
        std::mt19937 random(seed);
        const std::size_t texture_count = 1 + random() % 24;
        Numbers textures(scene.states.size());
        for (std::uint32_t& texture : textures)
            texture = static_cast<std::uint32_t>(random() % texture_count) * (seed % 7 == 0 ? 77'777'777 : 1);
        const PlanInput input{scene.states, scene.bounds, textures};
        PlanOptions options{Batching::none, 1U << random() % 5, seed % 6 == 0 ? 90U : 0U};
        std::size_t calls = scene.states.size();
        Planner planner;
        for (const Batching batching : {Batching::none, Batching::adjacent, Batching::reorder}) {
            options.batching = batching;
            const Plan plan = must(planner.plan(input, options));
            expect_sound_plan(plan, input, options);
            EXPECT_LE(plan.batches.size(), std::exchange(calls, plan.batches.size()));
        }
        const Plan best = must(planner.plan(input, options));
        for_each_vector_target([&] {
            Planner other;
            const Plan plan = must(other.plan(input, options));
            EXPECT_TRUE(std::ranges::equal(plan.order, best.order) &&
                        std::ranges::equal(plan.batches, best.batches));
        });
    }
}

TEST(Planner, StaysSoundWhenTheGridGivesUp) {
    // The crowd in one corner overflows its cell many times, and each pane searches every cell.
    FlatScene scene = scattered(3000, 0.01F, 3, 1, {4, 4});
    const FlatScene spread = scattered(3000, 2, 3, 2);
    for (std::size_t i = 0; i < 3000; i += 4)
        scene.bounds[i] = i % 200 == 0 ? Bounds{5, 5, 1900, 1000} : spread.bounds[i];
    const Numbers textures(3000);
    const PlanInput input{scene.states, scene.bounds, textures};
    Planner planner;
    expect_sound_plan(must(planner.plan(input)), input, {});
}

TEST(Planner, RemembersEarlierDrawsWhenTheGridGivesUp) {
    // The points overlap nothing, but bury the second draw and spend the grid's allowance on looking for it.
    constexpr Bounds square{0, 0, 1, 1};
    std::vector<Bounds> bounds(3000, {2, 2, 2, 2});
    bounds[0] = bounds[1] = bounds.back() = square;
    Numbers states(bounds.size());
    states[1] = 1;
    Planner planner;
    EXPECT_EQ(must(planner.plan({states, bounds})).order.back(), bounds.size() - 1);
}

TEST(Planner, IsExactAndTheSameEverywhereWithHostileDrawsAmongFarCrowds) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        FlatScene scene = far_crowds(2000, seed);
        const FlatScene hostile = hostile_scene(seed * 2);
        const std::size_t first = seed % 2 == 0 ? 1500 : 0;
        std::ranges::copy(hostile.bounds, &scene.bounds[first]);
        // The default bounds cover everything, but `overlap` would let them miss a draw at infinity.
        std::ranges::replace_if(
            scene.bounds, [](const Bounds& draw) { return draw.left == INFINITY || draw.right == -INFINITY; },
            Bounds{});
        EXPECT_EQ(calls_of(scene.input()), first_fit_calls(scene));

        scene.states[1900] = PlanInput::barrier;
        scene.states[1700] = PlanInput::alone;
        Numbers textures(scene.states.size());
        std::ranges::generate(textures, [random = std::mt19937(seed)]() mutable { return random() % 5; });
        const PlanInput input{scene.states, scene.bounds, textures};
        const PlanOptions options{Batching::reorder, 1 + seed % 3};
        Planner planner;
        const Plan best = must(planner.plan(input, options));
        expect_sound_plan(best, input, options);
        for_each_vector_target([&] {
            Planner other;
            EXPECT_TRUE(std::ranges::equal(must(other.plan(input, options)).order, best.order));
        });
    }
}

TEST(Planner, StaysSoundWhenEvenTheTreeCannotAffordAnExactAnswer) {
    // Each of the last draws is a line that runs between two rows of dots, and overlaps only one bar.
    FlatScene scene;
    for (std::size_t i = 0; i < 3000; ++i)
        scene.add(static_cast<float>(i), i % 2 == 0 ? 0 : 0.5F, 0.5F, 0.25F, 1 + i % 3);
    scene.add(0.6F, 0, 0.2F, 1, 2);
    for (std::size_t i = 0; i < 1000; ++i) scene.add(0, 0.3F, 3000, 0, 1);
    Planner planner;
    const Plan plan = must(planner.plan(scene.input()));
    const Numbers textures(scene.states.size());
    expect_sound_plan(plan, {scene.states, scene.bounds, textures}, {});
    EXPECT_EQ(plan.batches.size(), 4U);
}

TEST(Planner, TakesAsFewCallsAsAnExactFirstFit) {
    for (const FlatScene& scene :
         {inventory(1), scattered(2000, 32, 4, 2), scattered(2000, 16, 2, 3, {120, 80}),
          scattered(2000, 16, 300, 4), mixed_sizes(2000, 5), far_crowds(3000, 6), thin_lines(3000, 7),
          mostly_empty(4000, 8)}) {
        EXPECT_EQ(calls_of(scene.input()), first_fit_calls(scene));
    }
}

TEST(Planner, GivesAListTwoCallsEvenWhereItsRowsTouch) {
    for (const float pitch : {20.0F, 18.0F, 17.3F})
        EXPECT_EQ(calls_of(list_rows(100, 18, pitch).input()), 2U) << pitch;
}

TEST(Planner, GivesTwoFarPanelsTwoCalls) {
    for (const std::size_t side : {50U, 200U}) EXPECT_EQ(calls_of(far_panels(side).input()), 2U) << side;
}

TEST(Planner, LetsADrawPassOnlyWhatItMisses) {
    FlatScene scene;
    for (const auto& [x, texture] : {std::pair(0.0F, 1U), {20.0F, 2U}, {25.0F, 3U}, {40.0F, 1U}})
        scene.add(x, 0, 10, 10, texture);
    Planner planner;
    const Plan plan = must(planner.plan(scene.input()));
    EXPECT_EQ(Numbers(plan.order.begin(), plan.order.end()), (Numbers{0, 3, 1, 2}));
}

TEST(Planner, GivesTheClassicCounts) {
    FlatScene scene = classic(1);
    const Numbers one_state(scene.states.size());
    const PlanInput input{one_state, scene.bounds, scene.states};
    EXPECT_EQ(calls_of(input, {Batching::adjacent, 1}), 28'200U);
    EXPECT_EQ(calls_of(input, {Batching::reorder, 8}), 1U);
    std::ranges::sort(scene.states);
    EXPECT_EQ(calls_of(input, {Batching::adjacent, 1, 10'922}), 4U);
    EXPECT_EQ(calls_of(input, {Batching::adjacent, 1}), 2U);
}

TEST(Planner, FillsEverySlotWhereNothingOverlaps) {
    FlatScene scene;
    for (std::size_t i = 0; i < 6000; ++i) scene.add(static_cast<float>(i), 0, 1, 1, i % 3000);
    const Numbers one_state(6000);
    EXPECT_EQ(calls_of({one_state, scene.bounds, scene.states}, {Batching::reorder, 8}), 375U);
}

TEST(Planner, SaysWhyEachBatchBegan) {
    using Reasons = std::vector<std::string_view>;
    const std::vector<Bounds> stacked(7, {0, 0, 1, 1});
    const Numbers states{0, 1, 0, PlanInput::alone, PlanInput::barrier, 0, 0};
    const Numbers textures{0, 0, 0, 0, 0, 0, 1};
    EXPECT_EQ(reasons_of({states, stacked}),
              (Reasons{"first", "state", "overlap", "unbatched", "barrier", "barrier"}));
    EXPECT_EQ(reasons_of({states, stacked, textures}, {Batching::adjacent}),
              (Reasons{"first", "state", "state", "unbatched", "barrier", "barrier", "slots_full"}));
    const Numbers same(3);
    const Numbers three{1, 2, 3};
    for (const Batching batching : {Batching::adjacent, Batching::reorder}) {
        for (const std::uint32_t slots : {1U, 2U}) {
            EXPECT_EQ(reasons_of({same, std::span(stacked).first(3), three}, {batching, slots}).back(),
                      "slots_full");
        }
    }
    EXPECT_EQ(reasons_of({.states = same, .quads = three}, {.max_quads = 3}), (Reasons{"first", "cap"}));
}

TEST(Planner, RefusesInputThatDoesNotFit) {
    const Numbers two(2);
    const Numbers three(3);
    Planner planner;
    EXPECT_EQ(planner.plan({.states = two, .textures = three}).status().error(), Error::invalid_argument);
    const std::vector<Bounds> one(1);
    EXPECT_EQ(planner.plan({.states = two, .opaque = one}).status().error(), Error::invalid_argument);
    EXPECT_EQ(planner.plan({.states = two}, {.texture_slots = 17}).status().error(), Error::invalid_argument);
    EXPECT_TRUE(must(planner.plan({})).batches.empty());
}

TEST(Planner, AllocatesNothingOnceWarm) {
    const FlatScene scene = classic(2);
    const FlatScene far = far_panels();
    Planner planner;
    const auto plan = [&] {
        EXPECT_OK(planner.plan(scene.input()).status());
        EXPECT_OK(planner.plan(far.input()).status());
        EXPECT_OK(
            planner.plan({.states = scene.states, .bounds = scene.bounds, .opaque = scene.bounds}).status());
    };
    plan();
    EXPECT_EQ(allocations_in(plan), 0U);
    planner.trim();
    EXPECT_GT(allocations_in(plan), 0U);
}

}  // namespace
}  // namespace drawq::test
