#include <functional>

#include "drawq/layout.hpp"
#include "explain/engine.hpp"

namespace drawq::test {
namespace {

std::string causes_of(const ExplainedBatch& batch) {
    std::string text;
    for (const auto& [cause, before, after] : batch.differences) {
        text.append(name(cause)).append("[").append(before).append("|").append(after).append("]");
    }
    return text;
}

std::string last_causes(const Explanation& explanation) {
    return causes_of(explanation.batches.back());
}

TEST(Causes, NameTheFieldWithBothValues) {
    const std::pair<std::function<void(Item&)>, const char*> cases[] = {
        {[](Item& item) { item.texture = 2; }, "texture[grass|0x2]"},
        {[](Item& item) { item.texture = 3; }, "texture[grass|grass]"},
        {[](Item& item) { item.sampler.magnify = Filter::linear; },
         "texture[grass (magnify nearest, minify nearest, mip none, wrap clamp and clamp)|"
         "grass (magnify linear, minify nearest, mip none, wrap clamp and clamp)]"},
        {[](Item& item) { item.pipeline.shader = Shader{2}; }, "pipeline[shader plain|shader 0x2]"},
        {[](Item& item) { item.pipeline.cull = Cull::back; }, "pipeline[cull none|cull back]"},
        {[](Item& item) { item.pipeline.blend = blend::additive; }, "blend[alpha|additive]"},
        {[](Item& item) { item.pipeline.blend = blend::factors(Factor::dst_color, Factor::zero); },
         "blend[alpha|add(dst_color, zero)]"},
        {[](Item& item) { item.uniform = 0.5F; },
         "uniforms[(0, 0, 0, 0) at byte 0|(0.5, 0, 0, 0) at byte 0]"},
        {[](Item& item) { item.scissor = {-10, 2, 30, 40}; }, "clip[no scissor|scissor 20x40 at (0, 2)]"},
        {[](Item& item) { item.pipeline.stencil.test = Compare::equal; }, "clip[no stencil|stencil equal 0]"},
        {[](Item& item) { item.texture = 2, item.pipeline.blend = blend::none; },
         "blend[alpha|none]texture[grass|0x2]"},
    };
    Engine engine;
    engine.tables().set_name(Texture{1}, "grass");
    engine.tables().set_name(Texture{3}, "grass");
    engine.tables().set_name(Shader{1}, "plain");
    for (const auto& [change, expected] : cases) {
        Item changed;
        change(changed);
        EXPECT_EQ(last_causes(engine.explain_items({{}, changed})), expected);
    }
}

TEST(Causes, ATextureIsNoCauseWhileThereAreSlots) {
    Engine engine;
    EXPECT_EQ(last_causes(engine.explain_items({{}, {.texture = 2, .uniform = 1}}, {.texture_slots = 2})),
              "uniforms[(0, 0, 0, 0) at byte 0|(1, 0, 0, 0) at byte 0]");
    EXPECT_EQ(
        last_causes(engine.explain_items({{}, {.texture = 2}, {}, {.texture = 3}}, {.texture_slots = 2})),
        "slots_full[0x1 and 0x2|0x3]");
}

TEST(Causes, EqualDrawsAreSplitByCapCallbackOrRefusal) {
    Engine engine;
    EXPECT_EQ(last_causes(engine.explain_items({{}, {}, {}}, {.max_quads = 2})), "cap[|the cap is 2 quads]");
    EXPECT_EQ(last_causes(engine.explain_items({{}, {}}, {.batching = Batching::none})),
              "unbatched[|batching is off]");
    const Explanation split = engine.explain_items({{}, {.label = "video", .is_callback = true}, {}});
    EXPECT_EQ(split.batches.size(), 2U);
    EXPECT_EQ(last_causes(split), "callback[|after the callback video]");

    Item lone;
    lone.pipeline.merges = {};
    EXPECT_EQ(last_causes(engine.explain_items({lone, lone})),
              "unbatched[|its pipeline does not allow merges.adjacent]");
    engine.limits.instancing = false;
    EXPECT_EQ(last_causes(engine.explain_items({mesh(1, 0), mesh(1, 0)}, {}, false)),
              "unbatched[|the back end has no instancing]");
}

TEST(Causes, GeometryCountsOnlyWhereMultiDrawCannotJoinIt) {
    Engine engine;
    Item other_texture = mesh(1, 3);
    other_texture.texture = 2;
    EXPECT_EQ(last_causes(engine.explain_items({mesh(1, 0), other_texture}, {}, false)), "texture[0x1|0x2]");
    const Explanation explanation = engine.explain_items({mesh(1, 0), mesh(1, 3), mesh(2, 0)}, {}, false);
    EXPECT_EQ(explanation.batches.size(), 2U);
    EXPECT_EQ(last_causes(explanation),
              "geometry[32-bit indices 3 from 3 of buffer 0x65, vertices from 0 of buffer 0x1|"
              "32-bit indices 3 from 0 of buffer 0x66, vertices from 0 of buffer 0x2]");
    EXPECT_FALSE(explanation.lower_bound);
    EXPECT_FALSE(explanation.draws[0].bounds);
}

TEST(Causes, MutableMaterialsDifferByIdentity) {
    Engine engine;
    Frame frame(engine, {.explain = true});
    frame.begin();
    Recorder& recorder = frame.add_pass({.view = {.size = engine_screen}}).add_bucket().recorder();
    for (int i = 0; i < 2; ++i) {
        const Draw draw{must(engine.tables().add(quad_pipeline())), must(engine.tables().add_mutable({}))};
        recorder.submit(std::uint64_t{0}, draw, bytes_of(std::array<float, 4>{}));
    }
    ASSERT_OK(frame.end());
    EXPECT_EQ(last_causes(must(explain(frame))), "uniforms[mutable material 1|mutable material 2]");
}

TEST(Causes, PassesAndBucketsBeginBatchesAndKeysAreDecoded) {
    using Layers = Layout<std::uint64_t, field::Signed<"layer", 8>, field::Float<"depth">>;
    Engine engine;
    Frame frame(engine, {.explain = true});
    frame.begin();
    Pass& world = frame.add_pass({.name = "world", .view = {.size = engine_screen}});
    engine.submit(world.add_bucket({.name = "opaque", .layout = Layers::view()}).recorder(), {},
                  Layers::pack(-1, 2.5F));
    world.add_bucket({.name = "empty"});
    engine.submit(world.add_bucket({.name = "glass"}).recorder(), {});
    engine.submit(frame.add_pass({.name = "ui", .view = {.size = engine_screen}}).add_bucket().recorder(),
                  {});
    ASSERT_OK(frame.end());

    const Explanation explanation = must(explain(frame));
    ASSERT_EQ(explanation.batches.size(), 3U);
    EXPECT_EQ(explanation.batches[0].key, "layer=-1 depth=2.5");
    EXPECT_EQ(causes_of(explanation.batches[0]), "pass[|world]");
    EXPECT_EQ(causes_of(explanation.batches[1]), "bucket[opaque|glass]");
    EXPECT_EQ(causes_of(explanation.batches[2]), "pass[world|ui]");
    EXPECT_EQ(explanation.buckets.at(explanation.batches[1].bucket).name, "glass");
}

TEST(Causes, TheDrawInTheWayIsNamed) {
    const Explanation explanation = Engine().explain_items({{.is_callback = true},
                                                            {"panel", 1, {0, 0, 50, 50}},
                                                            {"coin", 2, {0, 0, 20, 20}},
                                                            {"gem", 2, {30, 30, 50, 50}},
                                                            {"frame", 1, {10, 10, 30, 30}}});
    ASSERT_EQ(explanation.batches.size(), 3U);
    EXPECT_FALSE(explanation.batches[1].blocker);
    ASSERT_TRUE(explanation.batches[2].blocker);
    EXPECT_EQ(explanation.draws.at(explanation.batches[2].blocker->draw).label, "coin");
    EXPECT_EQ(explanation.batches[2].blocker->would_join, 0U);
    EXPECT_EQ(explanation.lower_bound, 3U);
}

TEST(Explain, NeedsTheOption) {
    Engine engine;
    Frame frame(engine);
    EXPECT_EQ(explain(frame).status().error(), Error::misused_frame);
    engine.draw_in(frame, {{}}, true);
    EXPECT_EQ(explain(frame).status().error(), Error::misused_frame);
}

}  // namespace
}  // namespace drawq::test
