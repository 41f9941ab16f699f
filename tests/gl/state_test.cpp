#include "gl/gl_test.hpp"
#include "material_shader.hpp"

namespace drawq::test {
namespace {

class GlState : public GlTest {
protected:
    /// What an engine or a callback might leave behind, at its worst.
    void spoil_state() {
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        native_framebuffer(stray_texture_);
        glActiveTexture(GL_TEXTURE0);
        glBindTexture(GL_TEXTURE_2D, stray_texture_);
        glBindSampler(0, 0);
        glActiveTexture(GL_TEXTURE5);
        glUseProgram(0);
        GLuint array = 0;
        glGenVertexArrays(1, &array);
        glBindVertexArray(array);
        const std::array<std::byte, 256> zeros{};
        for (const GLenum target :
             std::initializer_list<GLenum>{GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER,
                                           GL_PIXEL_UNPACK_BUFFER, GL_COPY_WRITE_BUFFER}) {
            native_buffer(target, zeros);
        }
        for (GLuint index = 0; index < 4; ++index)
            glBindBufferBase(GL_UNIFORM_BUFFER, index, native_buffer(GL_UNIFORM_BUFFER, zeros));
        for (const GLenum parameter : std::initializer_list<GLenum>{
                 GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_ALIGNMENT,
                 GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_ALIGNMENT,
                 GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES}) {
            glPixelStorei(parameter, 8);
        }
        spoil_fixed_state();
        ASSERT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        glEnable(GL_TEXTURE_WIDTH);  // An error that is not drawq's to report.
    }

    static void spoil_fixed_state() {
        for (const GLenum name :
             std::initializer_list<GLenum>{GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST,
                                           GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD}) {
            glEnable(name);
        }
        glBlendFunc(GL_ZERO, GL_ZERO);
        glCullFace(GL_FRONT_AND_BACK);
        glFrontFace(GL_CW);
        glDepthFunc(GL_NEVER);
        glDepthMask(GL_FALSE);
        glStencilFunc(GL_NEVER, 0, 0);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        glViewport(7, 7, 1, 1);
        glScissor(9, 9, 0, 0);
        if (has_clip_control()) glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        if (!is_desktop()) return glDepthRangef(1, 1);
        glDepthRange(1, 1);
        glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
        glEnable(GL_COLOR_LOGIC_OP);
        glLogicOp(GL_CLEAR);
        glEnable(GL_FRAMEBUFFER_SRGB);
        glDisable(GL_MULTISAMPLE);
        glEnable(GL_PRIMITIVE_RESTART);
        glPrimitiveRestartIndex(1);
        if ((integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) == 0) return;
        glEnable(GL_ALPHA_TEST);
        glAlphaFunc(GL_NEVER, 0);
    }

    /// One column: a texture of two rows, a uniform colour behind a depth test, and a mesh.
    void draw_column(Brush& brush, int x) {
        constexpr std::array<float, 4> tint{0, 0, 1, 1};
        brush.draw(textured(picture), quad({x, 0, 1, 2}));
        brush.draw({quads(material_shader, {.depth = {Compare::less, true}, .cull = Cull::back}),
                    add(Material{.uniforms = bytes_of(tint)})},
                   quad({x, 2, 1, 1}, white, 0.25F));
        brush.draw({.pipeline = meshes(), .geometry = unit_square()},
                   MeshInstance{{static_cast<float>(x), 3}, white});
    }

    Texture picture = texture("r/g");

private:
    GLuint stray_texture_ = native_texture("b");
};
DRAWQ_ON_GL_AND_ES(GlState);

TEST_P(GlState, WhatTheCallerLeftChangesNoPicture) {
    spoil_state();
    EXPECT_EQ(sketch(paint({2, 4}, [&](Brush& brush) { draw_column(brush, 0); })), "r./g./b./w.");
}

TEST_P(GlState, WhatACallbackLeftChangesNoPicture) {
    const Image image = paint({2, 4}, [&](Brush& brush) {
        draw_column(brush, 0);
        brush.call([&] { spoil_state(); });
        draw_column(brush, 1);
    });
    EXPECT_EQ(sketch(image), "rr/gg/bb/ww");
}

TEST_P(GlState, WhatTheCallerLeftChangesNoTransfer) {
    spoil_state();
    const Texture source = texture("rgb/wwr");
    spoil_state();
    ASSERT_OK(device().update(source, {1, 1, 1, 1}, bytes_of(blank)));
    spoil_state();
    const Texture copy = texture({.size = {3, 2}});
    spoil_state();
    ASSERT_OK(device().copy(source, copy));
    spoil_state();
    EXPECT_EQ(sketch(must(device().read(copy))), "rgb/w.r");
}

TEST_P(GlState, WhatTheCallerLeftChangesNoTransferOfAnotherFormatOrKind) {
    const std::array<Color, 2> colors{{{128, 64, 32}, {10, 20, 30}}};
    const TextureDesc desc{.size = {1, 2}, .format = Format::rgba8_srgb};
    const Texture source = texture(desc, bytes_of(colors));
    const Texture copy = texture(desc);
    spoil_state();
    ASSERT_OK(device().copy(source, copy));
    EXPECT_TRUE(std::ranges::equal(must(device().read(copy)).pixels, colors));

    spoil_state();
    const std::array<std::uint8_t, 4> reds{0, 0, 255, 0};
    const Texture array = texture(
        {.size = {1, 2}, .format = Format::r8, .kind = TextureKind::array, .layers = 2}, bytes_of(reds));
    EXPECT_EQ(integer(GL_UNPACK_ALIGNMENT), 4);
    const PipelineId second_layer = with_fragment(
        "DRAWQ_TEXTURE_0(sampler2DArray); void main() { drawq_output(texture(drawq_texture_0, vec3(uv, "
        "1.0))); }");
    const Image image = paint({1, 2}, [&](Brush& brush) {
        brush.draw({second_layer, textured(array).material}, quad({0, 0, 1, 2}));
    });
    EXPECT_EQ(pixel(image, 0, 0), red);
    EXPECT_EQ(pixel(image, 0, 1), (Color{0, 0, 0}));
}

TEST_P(GlState, WhatTheCallerLeftChangesNoNewSamplesAndNoResolve) {
    spoil_state();
    const Texture resolved = texture("ww");
    const Target into = target({.color = texture({.size = {2, 1}, .samples = 4}),
                                .depth = texture({.size = {2, 1}, .format = Format::depth, .samples = 4}),
                                .resolves = {resolved}});
    EXPECT_TRUE(glIsEnabled(GL_SCISSOR_TEST) && glIsEnabled(GL_RASTERIZER_DISCARD));
    Quad half = quad({0, 0, 1, 1}, red);
    half[0].position.x = half[1].position.x = 0.5F;
    spoil_state();
    ASSERT_OK(run({.view = {into, {2, 1}}}, [&](Brush& brush) {
        brush.draw({.pipeline = solid({.depth = {Compare::less, true}}), .scissor = {0, 0, 1, 1}}, half);
    }));
    const Image image = must(device().read(resolved));
    EXPECT_TRUE(is_near(pixel(image, 0, 0), {128, 0, 0, 128}));
    EXPECT_EQ(pixel(image, 1, 0), blank);
    if (is_desktop()) {
        EXPECT_FALSE(glIsEnabled(GL_MULTISAMPLE));
    }
}

TEST_P(GlState, NothingOfAViewOrADispatchStaysBound) {
    const std::array<TextureBinding, 2> textures{{{texture({.size = {1, 1}, .kind = TextureKind::cube})},
                                                  {texture({.size = {1, 1}, .kind = TextureKind::array})}}};
    const std::array storage{buffer(std::vector<float>(4))};
    const std::array ranges{BufferRange{storage[0], 0, 16}};
    const bool has_compute = device().capabilities().compute;
    const auto expect_nothing_bound = [&] {
        for (GLuint unit = 25; unit-- > 0;) {
            glActiveTexture(GL_TEXTURE0 + unit);
            EXPECT_EQ(integer(GL_TEXTURE_BINDING_CUBE_MAP) + integer(GL_TEXTURE_BINDING_2D_ARRAY) +
                          integer(GL_SAMPLER_BINDING),
                      0)
                << unit;
        }
        const auto bound_among = [](GLenum kind, GLuint count) {
            GLint name = 0;
            for (GLuint index = 0; index < count && name == 0; ++index) glGetIntegeri_v(kind, index, &name);
            return name;
        };
        EXPECT_EQ(bound_among(GL_UNIFORM_BUFFER_BINDING, 7), 0);
        if (!has_compute) return;
        EXPECT_EQ(bound_among(GL_SHADER_STORAGE_BUFFER_BINDING, 8), 0);
        EXPECT_EQ(bound_among(GL_IMAGE_BINDING_NAME, 4), 0);
    };
    const Draw draw{with_fragment("DRAWQ_PASS_RANGE_0 { vec4 tint; }; void main() { drawq_output(tint); }")};
    const Target into = target({texture({.size = {1, 1}, .format = Format::rgba8_srgb})});
    const View view{
        .target = into, .size = {1, 1}, .textures = textures, .buffers = ranges, .storage = storage};
    ASSERT_OK(run({.view = view}, [&](Brush& brush) {
        brush.draw(draw, quad({0, 0, 1, 1}));
        brush.call([&] {
            expect_nothing_bound();
            EXPECT_FALSE(is_desktop() && glIsEnabled(GL_FRAMEBUFFER_SRGB));
        });
        brush.draw(draw, quad({0, 0, 1, 1}));
    }));
    expect_nothing_bound();
    if (has_compute) {
        const Shader adding =
            shader({.name = "adding",
                    .compute = {"layout(local_size_x = 1) in; DRAWQ_DISPATCH { float term; };"
                                "DRAWQ_STORAGE(0) Sum { float sum; }; void main() { sum += term; }"}});
        const std::array images{ImageBinding{texture({.size = {1, 1}, .storage = true})}};
        ASSERT_OK(device().dispatch({adding, {1, 1, 1}, storage, bytes_of(1.0F), textures, images}));
        expect_nothing_bound();
    }
    EXPECT_FALSE(is_desktop() && glIsEnabled(GL_TEXTURE_CUBE_MAP_SEAMLESS));
}

TEST_P(GlState, ACallbackDrawsIntoThePassWithPlainState) {
    const Image image = paint({2, 1}, [&](Brush& brush) {
        brush.draw({.pipeline = solid({.color_mask = 0}), .scissor = {0, 0, 1, 1}}, quad({0, 0, 1, 1}));
        brush.call([] {
            glClearColor(0, 1, 0, 1);
            glClear(GL_COLOR_BUFFER_BIT);
        });
        brush.draw({.pipeline = solid(), .scissor = {0, 0, 1, 1}}, quad({0, 0, 2, 1}, red));
    });
    EXPECT_EQ(sketch(image), "rg");
}

TEST_P(GlState, ACallbackThatThrowsLeavesTheCallersState) {
    spoil_state();
    const GLint framebuffer = integer(GL_DRAW_FRAMEBUFFER_BINDING);
    const auto throwing = [&](Brush& brush) {
        draw_column(brush, 0);
        brush.call([] { throw 7; });
    };
    EXPECT_THROW(paint({2, 4}, throwing), int);
    EXPECT_EQ(integer(GL_DRAW_FRAMEBUFFER_BINDING), framebuffer);
    EXPECT_EQ(integer(GL_VIEWPORT), 7);
    EXPECT_EQ(integer(GL_CURRENT_PROGRAM), 0);
}

TEST_P(GlState, WhatIsLeftBehindIsAsDocumented) {
    spoil_state();
    const GLint framebuffer = integer(GL_DRAW_FRAMEBUFFER_BINDING);
    paint({2, 4}, [&](Brush& brush) { draw_column(brush, 0); });

    const std::vector<std::pair<GLenum, GLint>> expected{{GL_DRAW_FRAMEBUFFER_BINDING, framebuffer},
                                                         {GL_READ_FRAMEBUFFER_BINDING, framebuffer},
                                                         {GL_VIEWPORT, 7},
                                                         {GL_SCISSOR_BOX, 9},
                                                         {GL_BLEND, 1},
                                                         {GL_RASTERIZER_DISCARD, 1},
                                                         {GL_DITHER, 1},
                                                         {GL_POLYGON_OFFSET_FILL, 0},
                                                         {GL_CURRENT_PROGRAM, 0},
                                                         {GL_VERTEX_ARRAY_BINDING, 0},
                                                         {GL_ARRAY_BUFFER_BINDING, 0},
                                                         {GL_UNIFORM_BUFFER_BINDING, 0},
                                                         {GL_ACTIVE_TEXTURE, GL_TEXTURE0},
                                                         {GL_TEXTURE_BINDING_2D, 0},
                                                         {GL_SAMPLER_BINDING, 0},
                                                         {GL_BLEND_SRC_RGB, GL_ONE},
                                                         {GL_DEPTH_FUNC, GL_LESS},
                                                         {GL_DEPTH_WRITEMASK, 1},
                                                         {GL_STENCIL_FUNC, GL_ALWAYS},
                                                         {GL_COLOR_WRITEMASK, 1},
                                                         {GL_CULL_FACE_MODE, GL_BACK},
                                                         {GL_FRONT_FACE, GL_CCW},
                                                         {GL_PIXEL_PACK_BUFFER_BINDING, 0},
                                                         {GL_PACK_ALIGNMENT, 4},
                                                         {GL_UNPACK_ROW_LENGTH, 0}};
    for (const auto& [parameter, value] : expected)
        EXPECT_EQ(integer(parameter), value) << std::hex << parameter;
    if (has_clip_control()) {
        EXPECT_EQ(integer(GL_CLIP_DEPTH_MODE), GL_ZERO_TO_ONE);
    }
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

}  // namespace
}  // namespace drawq::test
