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
                 GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_ALIGNMENT}) {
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
