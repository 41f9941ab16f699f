#include <gtest/gtest.h>

#include <random>

#include "drawq/device.hpp"
#include "drawq/explain.hpp"

namespace drawq {
namespace {

TEST(ExplainPlan, NamesCausesBlockersAndTextures) {
    const std::array<std::uint32_t, 3> states{0, 1, 0};
    const std::array<std::uint32_t, 3> textures{0, 1, 1};
    const std::array<Bounds, 3> bounds{{{-9, 0, 1, 9}, {0, 0, 9, 9}, {8, 0, 20, 9}}};
    const std::array<std::string_view, 2> state_names{"alpha", "additive"};
    const std::array<std::string_view, 2> texture_names{"ui.png", "icons.png"};

    const PlanInput input{.states = states, .bounds = bounds, .textures = textures};
    const Result<Explanation> why = explain(input, {.texture_slots = 2}, {state_names, texture_names});
    ASSERT_TRUE(why.ok());
    ASSERT_EQ(why->batches.size(), 3U);
    EXPECT_EQ(why->batches[1].differences[0].after, "shader additive");
    EXPECT_EQ(why->batches[2].textures, std::vector<std::string>{"icons.png"});
    EXPECT_EQ(why->batches[2].blocker.value_or(Blocker{}).draw, 1U);
    EXPECT_EQ(why->draws[0].bounds, bounds[0]);
    EXPECT_EQ(why->lower_bound, 3U);
}

TEST(ExplainPlan, AgreesWithThePlannerOnRandomDraws) {
    std::mt19937 random(5);
    const auto below = [&](std::uint32_t end) { return static_cast<std::uint32_t>(random() % end); };
    for (int round = 0; round < 60; ++round) {
        std::vector<std::uint32_t> states;
        std::vector<std::uint32_t> textures;
        std::vector<Bounds> bounds;
        std::vector<Bounds> opaque;
        for (int i = 0; i < 40; ++i) {
            const auto [x, y] =
                std::pair(static_cast<float>(below(200)) / 2 - 30, static_cast<float>(below(60)));
            states.push_back(below(12) == 0 ? PlanInput::alone + below(2) : below(3));
            textures.push_back(7 * below(6));
            bounds.push_back({x, y, x + static_cast<float>(below(40)), y + 20});
            opaque.push_back(below(3) == 0 ? Bounds{} : PlanInput::no_area);
        }
        const PlanInput input{states, bounds, textures, {}, opaque};
        PlanOptions options{static_cast<Batching>(below(3)), 1 + below(3)};
        const auto barriers = static_cast<std::size_t>(std::ranges::count(states, PlanInput::barrier));
        Planner planner;
        const Plan plan = *planner.plan(input, options);
        for (const PlannedBatch& batch : plan.batches) {
            const BatchTextures bound = textures_of(batch, plan, input);
            EXPECT_LE(bound.count, options.texture_slots);
            for (const std::uint32_t draw : plan.order.subspan(batch.first, batch.count))
                EXPECT_EQ(bound.slots[plan.slots[draw]], textures[draw]);
        }
        const Explanation why = *explain(input, options);
        EXPECT_EQ(why.batches.size(), plan.batches.size() - barriers);
        EXPECT_LE(why.lower_bound.value_or(0), why.batches.size());
        for (const Advice& advice : why.advice) {
            if (!advice.atlas.empty()) continue;
            const PlanOptions changed{advice.reorder ? Batching::reorder : options.batching,
                                      std::max(advice.texture_slots, options.texture_slots)};
            EXPECT_EQ(advice.calls, planner.plan(input, changed)->batches.size() - barriers);
        }
    }
}

class Restructuring : public testing::Test {
protected:
    Explanation explained(bool is_2d, const std::function<void(Recorder&)>& record) {
        Frame frame(device, {.explain = true});
        frame.begin();
        record(frame.add_pass({.view = {.size = {64, 64}}}).add_bucket({.is_2d = is_2d}).recorder());
        EXPECT_TRUE(frame.end().ok());
        return *explain(frame);
    }

    NullDevice device;
    Shader shader = *device.create_shader({.vertex = {"v"}, .fragment = {"f"}});
    Pipeline quads{.shader = shader, .feed = Feed::quads, .vertex = {.stride = 4}, .merges = Merges::all};
    std::array<std::byte, 16 * 16> data{};
};

TEST_F(Restructuring, KeysAndMaterialsThatSplit3dBatchesAreCounted) {
    quads.depth = {Compare::less, true};
    std::array<MaterialId, 2> materials;
    for (std::uint32_t i = 0; i < 2; ++i)
        materials[i] = *device.tables().add(Material{.uniforms = bytes_of(i)});
    device.tables().set_name(materials[1], "brick");
    const auto by_depth = [&](Recorder& out) {
        for (std::size_t i = 0; i < 6; ++i)
            out.submit(i, {*device.tables().add(quads), materials[i % 2]}, data);
    };
    const Explanation opaque = explained(false, by_depth);
    EXPECT_EQ(opaque.batches.at(1).differences[0].after, "brick");
    ASSERT_EQ(opaque.advice.size(), 2U);
    EXPECT_TRUE(opaque.advice[0].instance_uniforms);
    EXPECT_EQ(opaque.advice[0].calls, 1U);
    EXPECT_TRUE(opaque.advice[1].sort_by_state);
    EXPECT_EQ(opaque.advice[1].calls, 2U);

    quads.blend = blend::alpha;
    const Explanation blended = explained(false, by_depth);
    ASSERT_EQ(blended.advice.size(), 1U);
    EXPECT_FALSE(blended.advice[0].sort_by_state);
}

TEST_F(Restructuring, ADrawTooCoarseToPassIsNamed) {
    const PipelineId plain = *device.tables().add(quads);
    quads.cull = Cull::back;
    const PipelineId other = *device.tables().add(quads);
    const Explanation why = explained(true, [&](Recorder& out) {
        out.submit(0, {plain}, std::span(data).first(16), {0, 0, 8, 8});
        out.label("stars");
        out.submit(0, {other}, data, {0, 0, 64, 64});
        out.submit(0, {plain}, std::span(data).first(16), {20, 20, 28, 28});
    });
    EXPECT_EQ(why.batches.size(), 3U);
    EXPECT_EQ(why.at_best.value_or(Advice{}).calls, 2U);
    EXPECT_NE(to_text(why).find("passing: \"stars\"."), std::string::npos);
}

}  // namespace
}  // namespace drawq
