#include <tuple>

#include "gl/gl_test.hpp"
#include "textured_shader.hpp"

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

using QuestionCounter = CallCounter<&glCheckFramebufferStatus, &glGetBooleanv, &glGetError, &glGetFloatv,
                                    &glGetFramebufferAttachmentParameteriv, &glGetGraphicsResetStatus,
                                    &glGetInteger64v, &glGetIntegerv, &glIsEnabled>;

/// How often a warm frame with a textured quad and a callback asks GL anything.
std::uint64_t questions_in_a_frame(Device& device, Target target) {
    Painter painter(device);
    const Draw draw = painter.textured(painter.texture("g"));
    const auto run_frame = [&] {
        EXPECT_OK(painter.run({.view = {target, {1, 1}}}, [&](Brush& brush) {
            brush.call([] {});
            brush.draw(draw, quad({0, 0, 1, 1}));
        }));
    };
    run_frame();
    QuestionCounter questions;
    run_frame();
    return questions.calls;
}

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

TEST_P(GlCalls, APassAsksNothingInAContextOfDrawqsUntilThatIsShared) {
    const Offscreen offscreen(*owner, {1, 1});
    EXPECT_EQ(questions_in_a_frame(*owner, offscreen.target()), 0U);
    EXPECT_EQ(sketch(offscreen.read()), "g");
    must(static_cast<gl::Device&>(*owner).native(offscreen.color()));
    EXPECT_GT(questions_in_a_frame(*owner, offscreen.target()), 0U);
}

TEST_P(GlCalls, APassAsksNothingThatWasWaived) {
    const GLuint window = native_framebuffer(native_texture("r"));
    const auto quiet = must(gl::Device::adopt({.check_errors = false, .restore_state = false}));
    const Offscreen offscreen(*quiet, {1, 1});
    glEnable(GL_TEXTURE_WIDTH);  // An error that must not be blamed on the first pass, which makes buffers.
    EXPECT_EQ(questions_in_a_frame(*quiet, offscreen.target()), 0U);
    EXPECT_EQ(integer(GL_DRAW_FRAMEBUFFER_BINDING), static_cast<GLint>(window));
    EXPECT_EQ(read_rows({1, 1}), "r");
    EXPECT_EQ(questions_in_a_frame(*quiet, Target::none), 0U);
    EXPECT_EQ(read_rows({1, 1}), "g");
    EXPECT_GT(questions_in_a_frame(device(), Target::none), 0U);
}

TEST_P(GlCalls, NamesTimersAndResolvesAskNothingThatWasWaived) {
    Painter painter(*owner);
    painter.options.gpu_times = owner->capabilities().gpu_times;
    const Target into = painter.target({.color = painter.texture({.size = {1, 1}, .samples = 4}),
                                        .resolves = {painter.texture({.size = {1, 1}})}});
    const PipelineId pipeline = painter.solid();
    const auto questions_in_the_pass = [&] {
        Frame frame(*owner, painter.options);
        frame.begin();
        Pass& pass = record(frame, {.name = "named", .view = {into, {1, 1}}, .keep_colors = {}},
                            [&](Brush& brush) { brush.draw({pipeline}, quad({0, 0, 1, 1})); });
        QuestionCounter questions;
        EXPECT_OK(pass.finish());
        const std::uint64_t calls = questions.calls;
        EXPECT_OK(frame.end());
        return calls;
    };
    questions_in_the_pass();
    EXPECT_EQ(questions_in_the_pass(), 0U);
}

TEST_P(GlCalls, APreparedShaderIsNeverLinkedInAFrame) {
    ASSERT_OK(device().prepare(shader(textured_shader)));
    CallCounter<&glLinkProgram> links;
    is_2d = true;
    std::vector<Draw> draws;
    for (int count = 1; count <= 17; ++count) {
        draws.push_back(textured(texture("r")));
        paint({1, 1}, [&](Brush& brush) {
            for (const Draw& draw : draws) brush.draw(draw, quad({0, 0, 0, 0}));
        });
    }
    EXPECT_EQ(links.calls, 0U);
    EXPECT_EQ(device().prepare(Shader::none).error(), Error::stale_handle);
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
