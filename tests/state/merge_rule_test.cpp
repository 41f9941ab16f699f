// Every field of a draw's state, changed alone, in the rule and in all three of its users.
#include "state/merge_rule.hpp"

#include "explain/engine.hpp"

namespace drawq::test {
namespace {

namespace obstacle = detail::obstacle;

struct Whole {
    Pipeline pipeline{.shader = Shader{1},
                      .vertex = {8, {{{0, AttributeType::float1, 0}}}},
                      .instance = {8},
                      .merges = {.adjacent = true, .reorder = true}};
    std::vector<TextureBinding> textures{{Texture{1}}};
    std::vector<std::byte> uniforms{4};
    std::vector<BufferRange> ranges{{Buffer{1}, 0, 16}};
    bool is_mutable = false;
    Geometry geometry{{Buffer{1}, Buffer{2}}, 0, 3};
    detail::Clip clip{{0, 0, 9, 9}};
};

struct Change {
    const char* what;
    void (*apply)(Whole&);
    detail::Obstacles obstacles;
    Cause cause;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a statement
#define CHANGE(statement, which, cause)                                          \
    Change {                                                                     \
        #statement, [](Whole& w) { w.statement; }, obstacle::which, Cause::cause \
    }

const std::array changes{
    CHANGE(pipeline.shader = Shader{2}, pipeline, pipeline),
    CHANGE(pipeline.topology = Topology::lines, pipeline, pipeline),
    CHANGE(pipeline.vertex.stride = 12, pipeline, pipeline),
    CHANGE(pipeline.vertex.attributes[0].location = 1, pipeline, pipeline),
    CHANGE(pipeline.vertex.attributes[0].type = AttributeType::uint32, pipeline, pipeline),
    CHANGE(pipeline.vertex.attributes[0].offset = 4, pipeline, pipeline),
    CHANGE(pipeline.instance.stride = 4, pipeline, pipeline),
    CHANGE(pipeline.blend.src_color = Factor::zero, pipeline, blend),
    CHANGE(pipeline.blend.dst_color = Factor::one, pipeline, blend),
    CHANGE(pipeline.blend.src_alpha = Factor::zero, pipeline, blend),
    CHANGE(pipeline.blend.dst_alpha = Factor::one, pipeline, blend),
    CHANGE(pipeline.blend.color_op = BlendOp::min, pipeline, blend),
    CHANGE(pipeline.blend.alpha_op = BlendOp::min, pipeline, blend),
    CHANGE(pipeline.depth.test = Compare::less, pipeline, pipeline),
    CHANGE(pipeline.depth.write = true, pipeline, pipeline),
    CHANGE(pipeline.depth.bias = 1, pipeline, pipeline),
    CHANGE(pipeline.depth.slope_bias = 1, pipeline, pipeline),
    CHANGE(pipeline.stencil.test = Compare::less, pipeline, clip),
    CHANGE(pipeline.stencil.pass = StencilOp::zero, pipeline, clip),
    CHANGE(pipeline.stencil.fail = StencilOp::zero, pipeline, clip),
    CHANGE(pipeline.stencil.depth_fail = StencilOp::zero, pipeline, clip),
    CHANGE(pipeline.stencil.read_mask = 1, pipeline, clip),
    CHANGE(pipeline.stencil.write_mask = 1, pipeline, clip),
    CHANGE(pipeline.cull = Cull::back, pipeline, pipeline),
    CHANGE(pipeline.front = Winding::clockwise, pipeline, pipeline),
    CHANGE(pipeline.color_mask = 1, pipeline, pipeline),
    CHANGE(pipeline.merges.multi_draw = true, pipeline, pipeline),
    CHANGE(pipeline.merges.reorder = false, pipeline, pipeline),
    CHANGE(pipeline.merges.adjacent = false, pipeline | obstacle::not_allowed, pipeline),
    CHANGE(pipeline.reads_target = true, pipeline | obstacle::reads_target, pipeline),
    CHANGE(pipeline.texture_slots = 2, pipeline, pipeline),
    CHANGE(pipeline.slot_offset = 4, pipeline, pipeline),
    CHANGE(textures[0].texture = Texture{2}, texture, texture),
    CHANGE(textures[0].page = Texture{2}, texture, texture),
    CHANGE(textures[0].sampler.magnify = Filter::linear, texture, texture),
    CHANGE(textures[0].sampler.minify = Filter::linear, texture, texture),
    CHANGE(textures[0].sampler.mip = MipFilter::linear, texture, texture),
    CHANGE(textures[0].sampler.wrap_u = Wrap::repeat, texture, texture),
    CHANGE(textures[0].sampler.wrap_v = Wrap::repeat, texture, texture),
    CHANGE(textures.resize(2), texture, texture),
    CHANGE(uniforms[3] = std::byte{1}, uniforms, uniforms),
    CHANGE(uniforms.resize(8), uniforms, uniforms),
    CHANGE(ranges[0].buffer = Buffer{2}, uniforms, uniforms),
    CHANGE(ranges[0].offset = 256, uniforms, uniforms),
    CHANGE(ranges[0].size = 32, uniforms, uniforms),
    CHANGE(is_mutable = true, uniforms, uniforms),
    CHANGE(geometry.buffers.vertices = Buffer{3}, geometry, geometry),
    CHANGE(geometry.buffers.indices = Buffer{3}, geometry, geometry),
    CHANGE(geometry.buffers.index_type = IndexType::uint16, geometry, geometry),
    CHANGE(geometry.first = 3, geometry, geometry),
    CHANGE(geometry.count = 6, geometry, geometry),
    CHANGE(geometry.base_vertex = 1, geometry, geometry),
    CHANGE(clip.scissor.x = 1, clip, clip),
    CHANGE(clip.scissor.y = 1, clip, clip),
    CHANGE(clip.scissor.width = 8, clip, clip),
    CHANGE(clip.scissor.height = 8, clip, clip),
    CHANGE(clip.stencil_reference = 1, clip, clip),
};

#undef CHANGE

class MergeRule : public testing::Test {
protected:
    Draw add(const Whole& whole) {
        Tables& tables = engine.tables();
        const Material material{whole.textures, whole.uniforms, whole.ranges};
        return {must(tables.add(whole.pipeline)),
                must(whole.is_mutable ? tables.add_mutable(material) : tables.add(material)),
                must(tables.add(whole.geometry)), whole.clip.scissor,
                static_cast<std::uint8_t>(whole.clip.stencil_reference)};
    }
    detail::DrawState state_of(const Draw& draw) {
        return {detail::state_of(engine.tables()),
                {engine.limits},
                {draw.pipeline, draw.material, draw.geometry, 0},
                {draw.scissor, draw.stencil_reference}};
    }
    Explanation run(const std::vector<Draw>& draws, bool is_2d, std::uint32_t slots = 0) {
        Frame frame(engine, {.texture_slots = slots, .explain = true});
        // The second frame is warm, and takes the ordered encoder's fast loop.
        for (int i = 0; i < 2; ++i) {
            frame.begin();
            Recorder& recorder =
                frame.add_pass({.view = {.size = engine_screen}}).add_bucket({.is_2d = is_2d}).recorder();
            for (const Draw& draw : draws) recorder.submit(0, draw, bytes_of(std::uint64_t{0}));
            EXPECT_OK(frame.end());
        }
        Explanation explanation = must(explain(frame));
        EXPECT_EQ(explanation.batches.size(), frame.stats().draw_calls);
        return explanation;
    }

    Engine engine;
};

TEST_F(MergeRule, EveryFieldKeepsDrawsApartAndIsNamed) {
    const Draw base = add({});
    EXPECT_EQ(why_apart(state_of(base), state_of(base)), 0U);
    for (const Change& change : changes) {
        SCOPED_TRACE(change.what);
        Whole whole;
        change.apply(whole);
        std::vector draws{base, base, add(whole)};
        EXPECT_EQ(why_apart(state_of(base), state_of(draws[2])), change.obstacles);
        for (Draw& draw : draws)
            draw.scissor = change.obstacles == obstacle::clip ? draw.scissor : no_scissor;
        for (const bool is_2d : {false, true}) {
            const Explanation explanation = run(draws, is_2d);
            ASSERT_EQ(explanation.batches.size(), 2U);
            EXPECT_EQ(explanation.batches[1].differences.at(0).cause, change.cause);
        }
    }
}

TEST_F(MergeRule, AHashIsNeverTheIdentity) {
    Whole other;
    other.uniforms[0] = std::byte{1};
    other.textures[0].texture = Texture{2};
    const std::array draws{add({}), add(other)};
    const detail::DrawState before = state_of(draws[0]);
    detail::DrawState after = state_of(draws[1]);
    after.uniforms_hash = before.uniforms_hash;
    after.textures_hash = before.textures_hash;
    EXPECT_EQ(why_apart(before, after), obstacle::uniforms | obstacle::texture);
}

TEST_F(MergeRule, PicturesInOnePageAreOneTextureUnlessOneSlotIsAskedFor) {
    for (const std::uint8_t pipeline_slots : {std::uint8_t{1}, std::uint8_t{2}}) {
        std::vector<Draw> draws;
        for (std::uint64_t picture = 1; picture <= 20; ++picture) {
            Whole whole{.textures = {{Texture{picture}, {}, Texture{99}}}, .clip = {}};
            whole.pipeline.texture_slots = pipeline_slots;
            draws.push_back(add(whole));
        }
        for (const bool is_2d : {false, true}) {
            EXPECT_EQ(run(draws, is_2d).batches.size(), 1U);
            const Explanation apart = run(draws, is_2d, 1);
            EXPECT_EQ(apart.batches.size(), 20U);
            EXPECT_EQ(std::ranges::count(apart.advice, 20U,
                                         [](const Advice& advice) { return advice.atlas.size(); }),
                      is_2d ? 1 : 0);
        }
    }
}

}  // namespace
}  // namespace drawq::test
