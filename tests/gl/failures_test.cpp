#include <cstdlib>
#include <thread>

#include "gl/gl_test.hpp"
#include "material_shader.hpp"

namespace drawq::test {
namespace {

/// A software driver neither runs out of memory nor resets, so this reports `error` once after a function's
/// call.
template <auto* pointer>
struct FailingCall {
    explicit FailingCall(GLenum error)
        : call([this] { return pending = true; }),
          report([this] { return std::exchange(pending, false); }, error) {}

    bool pending = false;
    Intercept<pointer> call;
    Intercept<&glGetError> report;
};

class GlFailures : public GlTest {
protected:
    Status draw_one(const Draw& draw) {
        return run({.view = offscreen.view(), .clear = clear_all},
                   [&](Brush& brush) { brush.draw(draw, quad({0, 0, 1, 1}, green)); });
    }
    void expect_the_next_frame_to_work() {
        EXPECT_OK(draw_one({solid()}));
        EXPECT_EQ(sketch(offscreen.read()), "g");
    }

    Offscreen offscreen{device(), {1, 1}};
};
DRAWQ_ON_GL_AND_ES(GlFailures);

TEST_P(GlFailures, AShaderThatFailsGivesTheLogWithItsOwnLineNumbers) {
    ShaderSource source = material_shader;
    source.fragment.glsl = "void main() {\n\n    drawq_output(unheard_of);\n}\n";
    const Status status = device().create_shader(source).status();
    EXPECT_TRUE(fails_with(status, Error::shader_failed, "unheard_of"));
    EXPECT_TRUE(fails_with(status, Error::shader_failed, "\"material\": its fragment stage"));
    EXPECT_TRUE(fails_with(status, Error::shader_failed, ":3(") ||
                fails_with(status, Error::shader_failed, "(3)"));

    source.fragment.glsl = "flat in vec3 color;\nvoid main() { drawq_output(color.rgbr); }\n";
    EXPECT_TRUE(
        fails_with(device().create_shader(source).status(), Error::shader_failed, "does not link:\n"));
    expect_the_next_frame_to_work();
}

TEST_P(GlFailures, AUniformBlockThatNothingFillsIsRefused) {
    ShaderSource source = material_shader;
    source.fragment.glsl =
        "layout(std140) uniform Own { vec4 tint; };\nvoid main() { drawq_output(tint); }\n";
    EXPECT_TRUE(fails_with(device().create_shader(source).status(), Error::shader_failed, "uniform block"));
}

TEST_P(GlFailures, RunningOutOfMemoryIsNamedAndPasses) {
    const Draw draw{solid()};
    {
        FailingCall<&glTexParameteri> textures(GL_OUT_OF_MEMORY);
        EXPECT_TRUE(fails_with(device().create_texture(TextureDesc{.size = {4, 4}}).status(),
                               Error::out_of_device_memory, "texture"));
    }
    {
        FailingCall<&glBufferData> buffers(GL_OUT_OF_MEMORY);
        EXPECT_TRUE(
            fails_with(device().create_buffer(bytes_of(1)).status(), Error::out_of_device_memory, "buffer"));
        EXPECT_EQ(draw_one(draw).error(), Error::out_of_device_memory);
    }
    expect_the_next_frame_to_work();
}

TEST_P(GlFailures, ALostContextIsNamedFromThenOn) {
    const std::unique_ptr<gl::Device> doomed = must(gl::Device::adopt());
    {
        FailingCall<&glFinish> reset(GL_CONTEXT_LOST);
        EXPECT_EQ(doomed->wait().error(), Error::device_lost);
    }
    EXPECT_EQ(doomed->create_buffer(bytes_of(1)).status().error(), Error::device_lost);
}

TEST_P(GlFailures, AnotherThreadHasNeitherAContextNorTheDevice) {
    std::thread([&] {
        EXPECT_TRUE(fails_with(gl::Device::adopt().status(), Error::no_device, "no GL context"));
        EXPECT_TRUE(fails_with(owner->wait(), Error::no_device, "another thread"));
    }).join();
}

using GlVersions = GlTest;
DRAWQ_ON_GL_AND_ES(GlVersions);

TEST_P(GlVersions, TheOldestContextsAreReallyLimited) {
    if (std::getenv("DRAWQ_TEST_OLDEST_GL") == nullptr)
        GTEST_SKIP() << "CTest sets this up as gl_oldest_versions";
    EXPECT_EQ(epoxy_gl_version(), is_desktop() ? 33 : 30);
    for (const char* extension :
         {"GL_ARB_base_instance", "GL_EXT_base_instance", "GL_ARB_buffer_storage", "GL_EXT_buffer_storage",
          "GL_OES_draw_elements_base_vertex", "GL_ARB_shader_storage_buffer_object"}) {
        EXPECT_FALSE(epoxy_has_gl_extension(extension)) << extension;
    }
    EXPECT_FALSE(device().capabilities().multi_draw);
    EXPECT_FALSE(device().capabilities().compute);
    EXPECT_EQ(device().capabilities().texture_slots, 16U);
}

TEST_P(GlVersions, ShadersAreCompiledAsTheOldestVersion) {
    ShaderSource source = material_shader;
    source.fragment.glsl = is_desktop() ? "#if __VERSION__ == 330\nvoid main() {}\n#endif\n"
                                        : "#if __VERSION__ == 300\nvoid main() {}\n#endif\n";
    EXPECT_OK(device().create_shader(source).status());
}

TEST(GlAbsent, GivesANamedErrorAndTheCause) {
    const char* cause = std::getenv("DRAWQ_TEST_ABSENT");
    if (cause == nullptr) GTEST_SKIP() << "CTest sets this up as gl_without_* and gl_too_old";
    for (const gl::Api api : {gl::Api::gl, gl::Api::gles}) {
        EXPECT_TRUE(fails_with(gl::Device::create(api).status(), Error::no_device, cause));
    }
    EXPECT_EQ(gl::Device::adopt().status().error(), Error::no_device);
}

}  // namespace
}  // namespace drawq::test
