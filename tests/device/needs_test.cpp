// A draw that gives its shader less than that reads is a named error, on every back end and in every mode.
#include "device/painter.hpp"
#include "fetch_shader.hpp"
#include "material_shader.hpp"
#include "partial_shader.hpp"
#include "ranges_shader.hpp"
#include "records_shader.hpp"
#include "scale_shader.hpp"
#include "solid_shader.hpp"
#include "textured_shader.hpp"

namespace drawq::test {
namespace {

class ShaderNeeds : public PaintTest {
protected:
    /// Draws `bad` after `good`, whose bindings are then still there to be read by mistake.
    void expect_refusal(const Draw& good, const Draw& bad, std::string_view words,
                        Error error = Error::invalid_argument) {
        const Offscreen target(device(), {2, 1});
        for (const Batching batching : {Batching::none, Batching::adjacent, Batching::reorder}) {
            for (const bool in_2d : {false, true}) {
                options.batching = batching;
                is_2d = in_2d;
                const Status status = run({.view = target.view()}, [&](Brush& brush) {
                    brush.draw(good, quad({0, 0, 1, 1}));
                    brush.draw(bad, quad({1, 0, 1, 1}));
                });
                EXPECT_TRUE(fails_with(status, error, words));
            }
        }
    }

    MaterialId with_floats(std::size_t count) {
        return add(Material{.uniforms = std::as_bytes(std::span(ones).first(count))});
    }

    const std::vector<float> ones = std::vector<float>(8, 1);
};
DRAWQ_ON_EVERY_DEVICE(ShaderNeeds);

TEST_P(ShaderNeeds, UniformsOfTheMaterial) {
    const PipelineId pipeline = quads(material_shader);
    expect_refusal({pipeline, with_floats(4)}, {pipeline},
                   "shader \"material\" reads 16 bytes of uniforms, but its material has 0");
    expect_refusal({pipeline, with_floats(4)}, {pipeline, with_floats(3)}, "its material has 12");
}

TEST_P(ShaderNeeds, UniformsOfTheView) {
    const Offscreen target(device(), {1, 1});
    Frame frame(device());
    frame.begin();
    Brush(frame.add_pass({.view = target.view()}).add_bucket({}).recorder())
        .draw({solid()}, quad({0, 0, 1, 1}));
    EXPECT_TRUE(fails_with(frame.end(), Error::invalid_argument, "16 bytes of uniforms, but its view has 0"));
}

TEST_P(ShaderNeeds, NothingThatItOnlyDeclares) {
    const PipelineId pipeline = quads(partial_shader);
    EXPECT_EQ(sketch(paint(
                  {1, 1}, [&](Brush& brush) { brush.draw({pipeline, with_floats(8)}, quad({0, 0, 1, 1})); })),
              "w");
    expect_refusal({pipeline, with_floats(8)}, {pipeline, with_floats(7)}, "reads 32 bytes");
}

TEST_P(ShaderNeeds, BufferRanges) {
    const BufferRange whole{buffer(ones), 0, 16};
    const auto with = [&](const std::vector<BufferRange>& ranges) {
        return Draw{quads(ranges_shader), add(Material{.buffers = ranges})};
    };
    expect_refusal(with({whole, whole}), with({}), "16 bytes of buffer range 0");
    expect_refusal(with({whole, whole}), with({whole}), "buffer range 1, but its material has 0");
    expect_refusal(with({whole, whole}), with({whole, {whole.buffer, 0, 12}}),
                   "range 1, but its material has 12");
}

TEST_P(ShaderNeeds, Textures) {
    const Draw good = textured(texture("r"));
    expect_refusal(good, {good.pipeline}, "reads 1 texture, but its material has 0");
    // Merged, these two would have a second texture between them.
    const PipelineId second = quads(fetch_shader, {.texture_slots = 2});
    expect_refusal({second, good.material}, {second, textured(texture("g")).material},
                   "reads 2 textures, but its material has 1");
}

TEST_P(ShaderNeeds, AttributesOfTheRightType) {
    Pipeline pipeline = *device().tables().find(solid());
    pipeline.vertex.attributes[2].type = AttributeType::uint8x4;
    expect_refusal({solid()}, {add(pipeline)}, "another type at location 2", Error::shader_failed);
    pipeline.vertex.attributes[2] = {};
    expect_refusal({solid()}, {add(pipeline)}, "attribute at location 2");
    EXPECT_TRUE(fails_with(device().prepare(pipeline, Target::none), Error::invalid_argument, "location 2"));
}

TEST_P(ShaderNeeds, Records) {
    expect_refusal({solid()}, {quads(records_shader)}, "Feed::records");
}

TEST_P(ShaderNeeds, WhatADispatchGives) {
    if (!device().capabilities().compute) GTEST_SKIP() << "this context has no compute shaders";
    const std::array storage{buffer(ones), buffer(ones)};
    EXPECT_TRUE(fails_with(device().dispatch({.shader = shader(scale_shader), .storage = storage}),
                           Error::invalid_argument, "4 bytes of uniforms"));
    EXPECT_TRUE(fails_with(
        device().dispatch({shader(scale_shader), {1, 1, 1}, std::span(storage).first(1), bytes_of(1.0F)}),
        Error::invalid_argument, "storage buffer 1"));
}

}  // namespace
}  // namespace drawq::test
