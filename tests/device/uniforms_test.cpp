#include "device/painter.hpp"
#include "material_shader.hpp"
#include "ranges_shader.hpp"
#include "scale_shader.hpp"

namespace drawq::test {
namespace {

class Uniforms : public PaintTest {
protected:
    Draw tinted(const std::array<float, 4>& tint) {
        return {quads(material_shader), add(Material{.uniforms = bytes_of(tint)})};
    }
    /// Its colour has red and green from the first range, and blue and alpha from the second.
    Draw ranged(const BufferRange& first, const BufferRange& second) {
        return {quads(ranges_shader), add(Material{.buffers = std::array{first, second}})};
    }
    Color color_of(const Draw& draw) {
        return paint({1, 1}, [&](Brush& brush) { brush.draw(draw, quad({0, 0, 1, 1})); }).pixels[0];
    }
};
DRAWQ_ON_EVERY_DEVICE(Uniforms);

TEST_P(Uniforms, EachMaterialHasItsOwnAndEqualOnesShareACall) {
    const Image image = paint({5, 1}, [&](Brush& brush) {
        brush.draw(tinted({1, 0, 0, 1}), quad({0, 0, 1, 1}));
        brush.draw(tinted({0, 1, 0, 1}), quad({1, 0, 1, 1}));
        brush.draw(tinted({0, 1, 0, 1}), quad({2, 0, 1, 1}));
        brush.draw({solid()}, quad({3, 0, 1, 1}, blue));
        brush.draw(tinted({0, 1, 0, 1}), quad({4, 0, 1, 1}));
    });
    EXPECT_EQ(sketch(image), "rggbg");
    EXPECT_EQ(stats.draw_calls, 4U);
}

TEST_P(Uniforms, AMutableMaterialChangesBetweenFrames) {
    std::array<float, 4> tint{1, 0, 0, 1};
    const Material material{.uniforms = bytes_of(tint)};
    const Draw draw{quads(material_shader), must(device().tables().add_mutable(material))};
    EXPECT_EQ(color_of(draw), red);
    tint = {0, 0, 1, 1};
    ASSERT_OK(device().tables().update(draw.material, material));
    EXPECT_EQ(color_of(draw), blue);
    EXPECT_OK(device().tables().release(draw.material));
}

TEST_P(Uniforms, RangesReadTheirPartOfABufferAndSeeUpdates) {
    std::vector<float> values(68, 0.2F);
    std::fill(values.begin() + 64, values.end(), 0.8F);
    const Buffer block = buffer(values);
    const Draw draw = ranged({block, 256, 16}, {block, 0, 16});
    EXPECT_EQ(color_of(draw), (Color{204, 204, 51, 51}));
    ASSERT_OK(device().update(block, 260, bytes_of(0.4F)));
    EXPECT_EQ(color_of(draw), (Color{204, 102, 51, 51}));
}

TEST_P(Uniforms, DrawsAndDispatchesSeeWhatADispatchWrote) {
    if (!device().capabilities().compute) {
        EXPECT_EQ(device().create_shader(scale_shader).status().error(), Error::missing_feature);
        return;
    }
    const auto scale = [&](Buffer from, Buffer to, float factor, std::uint32_t floats) {
        return device().dispatch(
            {shader(scale_shader), {floats / 2, 1, 1}, std::array{from, to}, bytes_of(factor)});
    };
    const Buffer doubled = buffer(std::vector<float>(4));
    const Buffer block = buffer(std::vector<float>(4));
    ASSERT_OK(scale(buffer(std::vector{1.0F, 2.0F, 3.0F, 4.0F}), doubled, 2, 4));
    ASSERT_OK(scale(doubled, block, 0.1F, 4));
    EXPECT_EQ(color_of(ranged({block, 0, 16}, {block, 0, 16})), (Color{51, 102, 153, 204}));

    const Buffer corners = buffer(std::vector<Point>{{0, 0}, {0, 1}, {1, 0}, {1, 1}});
    const Buffer vertices = buffer(std::vector<Point>(4));
    const Draw square{.pipeline = meshes(Topology::triangle_strip),
                      .geometry = add(Geometry{{vertices}, 0, 4})};
    const Offscreen offscreen(device(), {3, 3});
    ASSERT_OK(run({.view = offscreen.view(),
                   .clear = clear_all,
                   .begin = [&] { return scale(corners, vertices, 2, 8); }},
                  [&](Brush& brush) { brush.draw(square, MeshInstance{{}, red}); }));
    EXPECT_EQ(sketch(offscreen.read()), "rr./rr./...");
}

}  // namespace
}  // namespace drawq::test
