// The caller's arrays, cubes and sRGB images.
#include "gl/gl_test.hpp"

namespace drawq::test {
namespace {

class GlImports : public GlTest {
protected:
    static GLuint bind_new_texture(GLenum binding) {
        GLuint name = 0;
        glGenTextures(1, &name);
        glBindTexture(binding, name);
        return name;
    }
    Texture import_srgb(Format described) {
        const GLuint name = bind_new_texture(GL_TEXTURE_2D);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        return must(device().import_texture(name, {.size = {1, 1}, .format = described}));
    }
    std::string sampled(Texture texture, const std::string& type, const std::string& place) {
        const PipelineId pipeline =
            with_fragment("DRAWQ_TEXTURE_0(" + type + ");\n" +
                          "void main() { drawq_output(texture(drawq_texture_0, " + place + ")); }");
        return sketch(paint({1, 1}, [&](Brush& brush) {
            brush.draw({pipeline, textured(texture).material}, quad({0, 0, 1, 1}));
        }));
    }
};
DRAWQ_ON_GL_AND_ES(GlImports);

TEST_P(GlImports, AnArrayIsSampledUpdatedAndChecked) {
    const GLuint name = bind_new_texture(GL_TEXTURE_2D_ARRAY);
    const std::array layers{red, green};
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 1, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, layers.data());
    TextureDesc desc{.size = {1, 1}, .kind = TextureKind::array, .layers = 2};
    const Texture array = must(device().import_texture(name, desc));
    ASSERT_OK(device().update(array, {0, 0, 1, 1}, bytes_of(blue), {.layer = 0}));
    EXPECT_EQ(
        sampled(array, "sampler2DArray", "vec3(uv, 0.0)") + sampled(array, "sampler2DArray", "vec3(uv, 1.0)"),
        "bg");

    EXPECT_TRUE(fails_with(device().import_texture(native_texture("r"), desc).status(),
                           Error::invalid_argument, "GL_TEXTURE_2D_ARRAY"));
    EXPECT_TRUE(
        fails_with(device().import_texture(native_texture("r"), {.size = {1, 1}, .samples = 4}).status(),
                   Error::invalid_argument, "several samples"));
    if (epoxy_gl_version() == 30) return;  // It cannot ask a texture for its size.
    desc.layers = 3;
    EXPECT_TRUE(
        fails_with(device().import_texture(name, desc).status(), Error::invalid_argument, "2 layers"));
    EXPECT_TRUE(
        fails_with(device().import_texture(native_texture("rg"), {.size = {2, 1}, .levels = 2}).status(),
                   Error::invalid_argument, "no level 1"));
}

TEST_P(GlImports, ACubeIsSampledAndDrawnTo) {
    const GLuint name = bind_new_texture(GL_TEXTURE_CUBE_MAP);
    for (GLenum face = 0; face < 6; ++face)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     &red);
    const Texture cube = must(device().import_texture(name, {.size = {1, 1}, .kind = TextureKind::cube}));
    ASSERT_OK(run({.view = {target({.color = cube, .slice = {.layer = 3}}), {1, 1}}},
                  [&](Brush& brush) { brush.draw({solid()}, quad({0, 0, 1, 1}, green)); }));
    EXPECT_EQ(sampled(cube, "samplerCube", "vec3(0, 1, 0)") + sampled(cube, "samplerCube", "vec3(0, -1, 0)"),
              "rg");
}

TEST_P(GlImports, AnSrgbImageEncodesOnlyIfItIsDescribedSo) {
    const auto stored_half = [&](Format described) {
        const Texture image = import_srgb(described);
        EXPECT_OK(run({.view = {target({image}), {1, 1}}},
                      [&](Brush& brush) { brush.draw({solid()}, quad({0, 0, 1, 1}, {128, 0, 0})); }));
        return pixel(must(device().read(image)), 0, 0);
    };
    EXPECT_TRUE(is_near(stored_half(Format::rgba8), {128, 0, 0}));
    EXPECT_TRUE(is_near(stored_half(Format::rgba8_srgb), {188, 0, 0}));
}

TEST_P(GlImports, AnSrgbImageDescribedAsPlainIsFetchedSampledAndCopiedAsStored) {
    constexpr Color brown{128, 64, 32};
    const Texture image = import_srgb(Format::rgba8);
    ASSERT_OK(device().copy(texture({.size = {1, 1}}, bytes_of(brown)), image));
    const Draw sampling = textured(image);
    const Draw fetching{with_fragment("void main() { drawq_output(drawq_fetch(0u, ivec2(0))); }"),
                        sampling.material};
    const Image drawn = paint({3, 1}, [&](Brush& brush) {
        for (const int x : {0, 1, 2}) brush.draw(x == 1 ? fetching : sampling, quad({x, 0, 1, 1}));
    });
    for (const Color color : drawn.pixels) EXPECT_TRUE(is_near(color, brown));
    for (const bool paged : {false, true}) {
        const Texture plain = texture({.size = {1, 1}, .paged = paged}, bytes_of(red));
        ASSERT_OK(device().settle_pages());
        ASSERT_OK(device().copy(image, plain));
        EXPECT_EQ(must(device().read(plain)).pixels, std::vector{brown});
    }
}

TEST_P(GlImports, ATargetThatWouldEncodeAnImageThatIsToBeStoredAsWrittenIsRefused) {
    const Texture hidden = import_srgb(Format::rgba8);
    for (const TargetDesc& desc :
         {TargetDesc{.color = texture({.size = {1, 1}, .format = Format::rgba8_srgb}),
                     .more_colors = {hidden}},
          TargetDesc{.color = texture({.size = {1, 1}, .samples = 4}), .resolves = {hidden}}}) {
        EXPECT_TRUE(fails_with(device().create_target(desc).status(), Error::missing_feature, "rgba8_srgb"));
    }
}

}  // namespace
}  // namespace drawq::test
