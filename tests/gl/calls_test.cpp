#include <tuple>

#include "gl/gl_test.hpp"

namespace drawq::test {
namespace {

/// Counts the calls that the driver gets of any of some functions.
template <auto*... pointers>
struct CallCounter {
    std::uint64_t calls = 0;
    std::function<bool()> count = [this] {
        ++calls;
        return false;
    };
    std::tuple<Intercept<pointers>...> intercepts{(static_cast<void>(pointers), count)...};
};

using DrawCallCounter =
    CallCounter<&glDrawArrays, &glDrawArraysInstanced, &glDrawArraysInstancedBaseInstance, &glDrawElements,
                &glDrawElementsBaseVertex, &glDrawElementsInstanced, &glDrawElementsInstancedBaseVertex,
                &glDrawElementsInstancedBaseVertexBaseInstance, &glDrawRangeElements,
                &glDrawRangeElementsBaseVertex, &glMultiDrawElementsIndirect>;

using GlCalls = GlTest;
DRAWQ_ON_GL_AND_ES(GlCalls);

TEST_P(GlCalls, StatisticsCountWhatTheDriverReceived) {
    const std::array sprites{textured(texture("r")), textured(texture("g"))};
    const GeometryId square = unit_square();
    Geometry half = *device().tables().find(square);
    half.count = 3;
    const std::array ranges{square, add(half), add(Geometry{{half.buffers.vertices}, 0, 3})};
    const Offscreen offscreen(device(), {8, 8});
    const PipelineId pipeline = meshes();
    const Painting painting = [&](Brush& brush) {
        for (std::size_t index = 0; index < 10; ++index) brush.draw(sprites[index / 5], quad({0, 0, 2, 2}));
        brush.call([] {});
        for (std::size_t index = 0; index < 12; ++index) {
            brush.draw({.pipeline = pipeline, .geometry = ranges[index / 4]}, MeshInstance{});
        }
    };
    for (const Batching batching : {Batching::none, Batching::adjacent}) {
        options.batching = batching;
        DrawCallCounter draws;
        CallCounter<&glBindTexture> binds;
        ASSERT_OK(run({.view = offscreen.view()}, painting));
        EXPECT_EQ(stats.draw_calls, draws.calls);
        EXPECT_EQ(draws.calls, batching == Batching::none           ? 22U
                               : device().capabilities().multi_draw ? 4U
                                                                    : 5U);
        EXPECT_EQ(stats.texture_binds, 2U);
        EXPECT_EQ(binds.calls, 3U) << "the last one unbinds";
    }
}

TEST_P(GlCalls, RepeatingADrawSetsNoState) {
    const Draw draw = textured(texture("r"));
    const Offscreen offscreen(device(), {1, 1});
    options.batching = Batching::none;
    const auto state_calls = [&](int draws) {
        CallCounter<&glBindBuffer, &glBindBufferRange, &glBindSampler, &glBindTexture, &glBindVertexBuffer,
                    &glDisable, &glEnable, &glGetError, &glScissor, &glUseProgram, &glVertexAttribPointer>
            counter;
        EXPECT_OK(run({.view = offscreen.view()}, [&](Brush& brush) {
            for (int index = 0; index < draws; ++index) brush.draw(draw, quad({0, 0, 1, 1}));
        }));
        return counter.calls;
    };
    state_calls(1);
    const std::uint64_t for_one = state_calls(1);
    EXPECT_EQ(state_calls(100), for_one);
}

TEST_P(GlCalls, StreamBuffersAreReused) {
    const Offscreen offscreen(device(), {1, 1});
    const std::vector<Quad> quads(5000);
    CallCounter<&glGenBuffers> made;
    for (int frame = 0; frame < 30; ++frame) {
        ASSERT_OK(run({.view = offscreen.view()},
                      [&](Brush& brush) { brush.bytes({solid()}, std::as_bytes(std::span(quads))); }));
        ASSERT_OK(device().wait());
    }
    EXPECT_LE(made.calls, 3U);
}

}  // namespace
}  // namespace drawq::test
