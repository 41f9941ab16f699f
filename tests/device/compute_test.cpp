// Textures in dispatches, and draws whose calls a dispatch wrote.
#include "choose_shader.hpp"
#include "device/probing.hpp"
#include "halve_shader.hpp"
#include "pulled_shader.hpp"
#include "swizzle_shader.hpp"

namespace drawq::test {
namespace {

class Compute : public ProbeTest {
protected:
    void SetUp() override {
        if (!device().capabilities().compute) GTEST_SKIP() << "no compute shaders";
        ASSERT_TRUE(device().capabilities().indirect);
    }

    Status swizzle(Texture from, const ImageBinding& to) {
        return device().dispatch({.shader = shader(swizzle_shader),
                                  .groups = {2, 2, 1},
                                  .textures = std::array{TextureBinding{from}},
                                  .images = {&to, 1}});
    }
    GeometryId squares(const Indirect& indirect) {
        return add(Geometry{.buffers = device().tables().find(unit_square())->buffers, .indirect = indirect});
    }
};
DRAWQ_ON_EVERY_DEVICE(Compute);

TEST_P(Compute, SamplesWhatWasDrawnAndWritesWhatIsThenSampledReadAndDrawnOver) {
    const Offscreen drawn(device(), {2, 2});
    ASSERT_OK(run({.view = drawn.view(), .clear = {Four{0, 0, 1, 1}}},
                  [&](Brush& brush) { brush.draw({solid()}, quad({0, 0, 1, 1}, red)); }));
    const Texture once = texture({.size = {2, 2}, .storage = true});
    const Texture twice = texture({.size = {2, 2}, .storage = true});
    ASSERT_OK(swizzle(drawn.color(), {once}));
    ASSERT_OK(swizzle(once, {twice}));
    EXPECT_EQ(probe(twice, {0.25F, 0.25F}), blue);
    EXPECT_EQ(sketch(must(device().read(once))), "gr/rr");
    ASSERT_OK(run({.view = {target({twice}), {2, 2}}},
                  [&](Brush& brush) { brush.draw({solid()}, quad({1, 1, 1, 1})); }));
    EXPECT_EQ(sketch(must(device().read(twice))), "bg/gw");
}

TEST_P(Compute, BuildsAPyramidLevelByLevel) {
    std::vector<float> depths(16 + 4 + 1);
    depths[1] = 0.4F;
    depths[14] = 0.8F;
    const Texture pyramid = texture({.size = {4, 4}, .format = Format::r32f, .levels = 3, .storage = true},
                                    std::as_bytes(std::span(depths)));
    for (const std::uint32_t level : {1U, 2U}) {
        const std::array images{ImageBinding{pyramid, {0, level - 1}}, ImageBinding{pyramid, {0, level}}};
        ASSERT_OK(device().dispatch(
            {.shader = shader(halve_shader), .groups = {4U >> level, 4U >> level, 1}, .images = images}));
    }
    EXPECT_EQ(probe(pyramid, {0.25F, 0.25F}, 1).r, 102);
    EXPECT_EQ(probe(pyramid, {0.75F, 0.25F}, 1).r, 0);
    EXPECT_EQ(probe(pyramid, {0.5F, 0.5F}, 2).r, 204);
}

TEST_P(Compute, AnImageOrTextureThatDoesNotFitIsANamedError) {
    const Texture floats = texture({.size = {2, 2}, .format = Format::r32f, .storage = true});
    const Texture image = texture({.size = {2, 2}, .storage = true});
    EXPECT_TRUE(fails_with(swizzle(texture("r"), {floats}), Error::invalid_argument, "image 0 as rgba8"));
    EXPECT_TRUE(fails_with(swizzle(texture({.size = {1, 1}, .kind = TextureKind::cube}), {image}),
                           Error::invalid_argument, "texture 0 of its dispatch as a sampler2D"));
}

TEST_P(Compute, ChoosesTheInstancesOfAnIndirectDrawAmongOtherDraws) {
    const Buffer calls = buffer(std::vector<std::uint32_t>(6));
    const Buffer instances = buffer(std::vector<MeshInstance>(4));
    const Draw chosen{.pipeline = meshes(), .geometry = squares({calls, 4, 1, instances})};
    const Draw plain{.pipeline = chosen.pipeline, .geometry = unit_square()};
    const Offscreen offscreen(device(), {4, 2});
    for (const auto& each : {std::pair(0b1010U, ".g.g/rb.."), {0b0001U, "g.../rb.."}, {0U, "..../rb.."}}) {
        const auto choose = [&] {
            return device().dispatch(
                {shader(choose_shader), {1, 1, 1}, std::array{calls, instances}, bytes_of(each.first)});
        };
        ASSERT_OK(run({.view = offscreen.view(), .clear = clear_all, .begin = choose}, [&](Brush& brush) {
            brush.draw(plain, MeshInstance{{0, 1}, red});
            brush.bytes(chosen, {});
            brush.draw(plain, MeshInstance{{1, 1}, blue});
        }));
        EXPECT_EQ(sketch(offscreen.read()), each.second);
    }
}

TEST_P(Compute, SeveralIndirectCallsHaveTheirOwnRangesAndMayReadStorage) {
    if (device().capabilities().vertex_storage_buffers == 0) GTEST_SKIP() << "no storage in the vertex stage";
    const Buffer vertices =
        buffer(std::vector<Point>{{0, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}, {0, 2}, {1, 1}, {1, 2}});
    const Buffer indices = buffer(std::vector<std::uint32_t>{0, 0, 0, 0, 1, 2, 2, 1, 3});
    const Buffer calls = buffer(std::vector<Call>{{6, 3, 3, 0, 0}, {6, 1, 3, 4, 0}});
    const std::array places{buffer(std::vector<Point>{{1, 0}, {3, 0}, {0, 0}})};
    const Draw draw{add(Pipeline{.shader = shader(pulled_shader),
                                 .vertex = {sizeof(Point), {{{0, AttributeType::float2, 0}}}}}),
                    add(Material{.storage = places}),
                    add(Geometry{.buffers = {vertices, indices}, .indirect = {calls, 0, 2}})};
    EXPECT_EQ(sketch(paint({4, 2}, [&](Brush& brush) { brush.bytes(draw, {}); })), "ww.w/.w..");
}

}  // namespace
}  // namespace drawq::test
