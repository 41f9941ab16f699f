// Contexts with the least that the specifications allow. The driver has more, so its answers are edited.
#include <map>
#include <set>

#include "gl/gl_test.hpp"

namespace drawq::test {
namespace {

class GlLimits : public GlTest {
protected:
    /// Adopts the context as if it had no extension whose name holds one of `words`, and had these limits.
    static std::unique_ptr<gl::Device> adopt_with_less(std::initializer_list<std::string_view> words,
                                                       const std::map<GLenum, GLint>& limits = {}) {
        std::set<GLuint> hidden;
        GLuint shown = 0;
        for (GLuint index = 0; index < static_cast<GLuint>(integer(GL_NUM_EXTENSIONS)); ++index) {
            const std::string_view name = reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index));
            if (std::ranges::any_of(words, [&](auto word) { return name.find(word) != name.npos; })) {
                hidden.insert(index);
            } else {
                shown = index;
            }
        }
        const auto names = Intercept<&glGetStringi>::editing([&](GLenum, GLuint& index) {
            if (hidden.contains(index)) index = shown;
        });
        GLint unheard = 0;
        const auto numbers = Intercept<&glGetIntegerv>::editing([&](GLenum name, GLint*& answer) {
            if (limits.contains(name)) *std::exchange(answer, &unheard) = limits.at(name);
        });
        return must(gl::Device::adopt());
    }
};
DRAWQ_ON_GL_AND_ES(GlLimits);

TEST_P(GlLimits, WithNoExtensionEachFormatIsAsTheVersionPromises) {
    const auto bare = adopt_with_less({"texture_", "color_buffer", "float_blend", "ES3_comp", "timer"});
    const auto since = [](int gl, int es) { return epoxy_gl_version() >= (is_desktop() ? gl : es); };
    constexpr int never = 99;
    for (const auto& [format, is_there] : {std::pair{Format::bc1, false},
                                           {Format::bc3_srgb, false},
                                           {Format::bc5, since(30, never)},
                                           {Format::bc7, since(42, never)},
                                           {Format::eac_rg, since(43, 30)},
                                           {Format::astc_6x6, since(never, 32)}}) {
        EXPECT_EQ(bare->create_texture({.size = {12, 12}, .format = format}).status().error(),
                  is_there ? Error::none : Error::missing_feature)
            << info_of(format).name;
    }
    for (const Format format : {Format::r16f, Format::rgba16f, Format::rg11b10f, Format::r32f}) {
        const Texture color = must(bare->create_texture({.size = {1, 1}, .format = format}));
        EXPECT_EQ(bare->create_target({color}).status().error(),
                  since(30, 32) ? Error::none : Error::missing_feature);
    }
    EXPECT_EQ(bare->supports(Format::r32f).blended, is_desktop());
    EXPECT_EQ(bare->capabilities().max_anisotropy > 1, since(46, never));
    EXPECT_EQ(bare->capabilities().gpu_times, is_desktop());
}

TEST_P(GlLimits, TheExtensionForHalfFloatsGivesOnlyThose) {
    if (epoxy_gl_version() > 31 || !epoxy_has_gl_extension("GL_EXT_color_buffer_half_float"))
        GTEST_SKIP() << "it matters before ES 3.2 only";
    const auto limited = adopt_with_less({"color_buffer_float"});
    EXPECT_TRUE(limited->supports(Format::rgba16f).target);
    EXPECT_FALSE(limited->supports(Format::rg11b10f).target);
    EXPECT_FALSE(limited->supports(Format::r32f).target);
}

TEST_P(GlLimits, EachNumberOfSamplesThatIsOfferedIsTheOneThatIsMade) {
    for (const Format format : {Format::rgba8, Format::rgba16f, Format::depth, Format::depth_stencil}) {
        for (std::uint32_t samples = 2; samples <= 32; samples *= 2) {
            if ((device().supports(format).sample_counts & samples) == 0) continue;
            const Texture made = texture({.size = {1, 1}, .format = format, .samples = samples});
            glBindRenderbuffer(GL_RENDERBUFFER, must(device().native(made)));
            GLint real = 0;
            glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &real);
            EXPECT_EQ(real, static_cast<GLint>(samples)) << info_of(format).name;
        }
    }
    EXPECT_NE(device().supports(Format::rgba8).sample_counts & 4, 0U);
}

TEST_P(GlLimits, FourStorageBindingsServeDispatchesOnly) {
    if (!device().capabilities().compute) GTEST_SKIP() << "this context has no storage buffers";
    const auto limited = adopt_with_less({}, {{GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS, 4}});
    EXPECT_TRUE(limited->capabilities().compute);
    EXPECT_EQ(limited->capabilities().fragment_storage_buffers, 0U);
    const ShaderSource source{
        .vertex = solid_shader.vertex,
        .fragment = {"DRAWQ_STORAGE(0) Block { vec4 value; };\nvoid main() { drawq_output(value); }"}};
    EXPECT_TRUE(
        fails_with(limited->create_shader(source).status(), Error::missing_feature, "storage buffers"));

    const Capabilities other = adopt_with_less({}, {{GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS, 0},
                                                    {GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS, 4}})
                                   ->capabilities();
    EXPECT_EQ(other.vertex_storage_buffers, 0U);
    EXPECT_EQ(other.fragment_storage_buffers, 4U);
}

}  // namespace
}  // namespace drawq::test
