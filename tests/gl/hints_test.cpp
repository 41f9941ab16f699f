// The calls that change no picture on a software driver, but that real ones depend on: discards and barriers.
#include <vector>

#include "gl/gl_test.hpp"

namespace drawq::test {
namespace {

using AttachmentNames = std::vector<GLenum>;

/// Records each discard. One of a part ends with its rectangle.
struct DiscardSpy {
    std::vector<AttachmentNames> calls;
    Intercept<&glInvalidateFramebuffer> whole = Intercept<&glInvalidateFramebuffer>::editing(
        [this](GLenum, GLsizei count, const GLenum* names) { calls.emplace_back(names, names + count); });
    Intercept<&glInvalidateSubFramebuffer> part = Intercept<&glInvalidateSubFramebuffer>::editing(
        [this](GLenum, GLsizei count, const GLenum* names, auto... area) {
            AttachmentNames& call = calls.emplace_back(names, names + count);
            call.insert(call.end(), {static_cast<GLenum>(area)...});
        });
};

class GlHints : public GlTest {
protected:
    static bool can_discard() { return epoxy_gl_version() >= (is_desktop() ? 43 : 30); }

    std::vector<AttachmentNames> discards_of(const PassDesc& desc) {
        DiscardSpy spy;
        EXPECT_OK(run(desc, [](Brush& brush) { brush.call([] {}); }));
        return spy.calls;
    }
};
DRAWQ_ON_GL_AND_ES(GlHints);

TEST_P(GlHints, EachLoadAndStoreActionDiscardsItsOwnAttachment) {
    if (!can_discard()) GTEST_SKIP() << "this context cannot discard";
    const Target into = target({texture({.size = {4, 4}}),
                                texture({.size = {4, 4}, .format = Format::depth}),
                                {texture({.size = {4, 4}})}});
    EXPECT_TRUE(discards_of({.view = {into, {4, 4}}}).empty());
    const std::vector<AttachmentNames> whole{
        {GL_COLOR_ATTACHMENT1}, {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT}};
    EXPECT_EQ(discards_of({.view = {into, {4, 4}},
                           .clear = {.discard_colors = {false, true}},
                           .keep_depth = false,
                           .keep_colors = {false, true, false, false}}),
              whole);
    const std::vector<AttachmentNames> part{{GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT, 1, 0, 2, 3}};
    EXPECT_EQ(discards_of({.view = {into, {4, 4}, {1, 0, 2, 3}}, .clear = {.discard_depth = true}}), part);
}

TEST_P(GlHints, InTheCallersFramebufferADiscardFollowsTheDrawBuffersAndTheRows) {
    if (!can_discard()) GTEST_SKIP() << "this context cannot discard";
    native_framebuffer(native_texture("r/r"));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, native_texture("g/g"), 0);
    const std::array<GLenum, 2> buffers{GL_NONE, GL_COLOR_ATTACHMENT1};
    glDrawBuffers(2, buffers.data());
    const std::vector<AttachmentNames> expected{{GL_COLOR_ATTACHMENT1, 0, 1, 1, 1}};
    EXPECT_EQ(discards_of({.view = {Target::none, {1, 2}, {0, 0, 1, 1}}, .keep_colors = {}}), expected);
}

TEST_P(GlHints, ADispatchIsFencedOffFromEveryUseOfWhatItWrites) {
    if (!device().capabilities().compute) GTEST_SKIP() << "this context has no compute shaders";
    const Shader idle = shader({.name = "idle", .compute = {"layout(local_size_x = 1) in; void main() {}"}});
    const std::array storage{buffer(bytes_of(1))};
    const std::array images{ImageBinding{texture({.size = {1, 1}, .storage = true})}};
    using Bits = std::vector<GLbitfield>;
    Bits heard;  // With 0 for the dispatch.
    const auto barriers =
        Intercept<&glMemoryBarrier>::editing([&](GLbitfield bits) { heard.push_back(bits); });
    const auto work = Intercept<&glDispatchCompute>::editing([&](auto...) { heard.push_back(0); });

    ASSERT_OK(device().dispatch({.shader = idle, .images = images}));
    EXPECT_EQ(std::exchange(heard, {}),
              (Bits{GL_SHADER_IMAGE_ACCESS_BARRIER_BIT, 0,
                    GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                        GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT}));
    ASSERT_OK(device().dispatch({.shader = idle, .storage = storage}));
    EXPECT_EQ(std::exchange(heard, {}),
              (Bits{GL_SHADER_STORAGE_BARRIER_BIT, 0,
                    GL_SHADER_STORAGE_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                        GL_ELEMENT_ARRAY_BARRIER_BIT | GL_UNIFORM_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                        GL_BUFFER_UPDATE_BARRIER_BIT}));
    // The caller may do anything with a buffer whose name they have.
    must(device().native(storage[0]));
    ASSERT_OK(device().dispatch({.shader = idle, .storage = storage}));
    EXPECT_EQ(heard, (Bits{GL_ALL_BARRIER_BITS, GL_SHADER_STORAGE_BARRIER_BIT, 0, GL_ALL_BARRIER_BITS}));
}

}  // namespace
}  // namespace drawq::test
