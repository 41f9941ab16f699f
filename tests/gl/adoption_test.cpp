#include "gl/gl_test.hpp"

namespace drawq::test {
namespace {

class GlAdoption : public GlTest {
protected:
    /// Top row "r.g", bottom row "...", if placing, scissor and winding are right.
    Status draw_top_row(Target into) {
        return run({.view = {into, {3, 2}, {0, 0, 3, 1}}, .clear = clear_all, .keep_depth = false},
                   [&](Brush& brush) {
                       brush.draw({solid({.cull = Cull::back})}, quad({0, 0, 1, 1}, red));
                       brush.draw({.pipeline = solid(), .scissor = {2, 0, 1, 1}}, quad({0, 0, 3, 1}, green));
                   });
    }
};
DRAWQ_ON_GL_AND_ES(GlAdoption);

TEST_P(GlAdoption, TheBoundFramebufferIsDrawnAsAWindowWithRowZeroAtTheBottom) {
    native_framebuffer(native_texture("www/www"));
    ASSERT_OK(draw_top_row(Target::none));
    EXPECT_EQ(read_rows({3, 2}), "www/r.g");

    ASSERT_OK(run({.view = {.size = {3, 2}}},
                  [&](Brush& brush) { brush.draw({solid()}, quad({0, 0, 1, 1}, blue)); }));
    EXPECT_EQ(read_rows({3, 2}), "www/b.g");
}

TEST_P(GlAdoption, AtHalfPixelsAWindowShowsTheRowsThatATextureDoes) {
    // A quarter of a texel keeps the samples from the borders between texels.
    Quad corners = quad({0, 2, 1, 4}, white, 0.5F, {0, 0.0625F, 1, 1.0625F});
    for (QuadVertex& corner : corners) corner.position.y += 0.5F;
    const Painting painting = [&, draw = textured(texture("r/g/b/w"))](Brush& brush) {
        brush.draw(draw, corners);
    };
    EXPECT_EQ(sketch(paint({1, 7}, painting)), "././r/g/b/w/.");
    native_framebuffer(native_texture("././././././."));
    ASSERT_OK(run({.view = {.size = {1, 7}}}, painting));
    EXPECT_EQ(read_rows({1, 7}), "./w/b/g/r/./.");
}

TEST_P(GlAdoption, AStencilTestWithNoStencilBitsIsRefused) {
    const Target imported =
        must(device().import_framebuffer(native_framebuffer(native_texture("w")), {1, 1}));
    const auto test_stencil = [&](Target into) {
        return run({.view = {into, {1, 1}}, .clear = clear_all}, [&](Brush& brush) {
            brush.draw({solid({.stencil = {.test = Compare::equal}})}, quad({0, 0, 1, 1}));
        });
    };
    for (const Target into : {Target::none, imported})
        EXPECT_TRUE(fails_with(test_stencil(into), Error::invalid_argument, "no stencil bits"));

    const GLuint stencil = must(device().native(texture({.size = {1, 1}, .format = Format::depth_stencil})));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, stencil, 0);
    for (const Target into : {Target::none, imported}) EXPECT_OK(test_stencil(into));
}

TEST_P(GlAdoption, ReversedDepthKeepsItsPrecisionWithClipControl) {
    if (!has_clip_control()) GTEST_SKIP() << "without it, GL adds 1 to each depth and halves the sum";
    const Texture color = texture({.size = {50, 1}});
    const Target into = target({color, texture({.size = {50, 1}, .format = Format::depth})});
    ASSERT_OK(run({.view = {into, {50, 1}}, .clear = {.depth = 0.0F}}, [&](Brush& brush) {
        const Draw draw{solid({.depth = {Compare::greater_equal, true}})};
        for (int x = 0; x < 50; ++x) {
            const float distance = 1000 + static_cast<float>(x);
            brush.draw(draw, quad({x, 0, 1, 1}, green, 0.1F / distance));
            brush.draw(draw, quad({x, 0, 1, 1}, red, 0.1F / (distance + 0.1F)));
        }
    }));
    EXPECT_EQ(sketch(must(device().read(color))), std::string(50, 'g'));
}

TEST_P(GlAdoption, AnImportedFramebufferHasRowZeroAtTheTop) {
    const GLuint framebuffer = native_framebuffer(native_texture("www/www"));
    const Target imported = must(device().import_framebuffer(framebuffer, {3, 2}));
    ASSERT_OK(draw_top_row(imported));
    EXPECT_EQ(must(device().native(imported)), framebuffer);
    ASSERT_OK(device().destroy(imported));
    EXPECT_TRUE(glIsFramebuffer(framebuffer));
    EXPECT_EQ(read_rows({3, 2}), "r.g/www");
}

TEST_P(GlAdoption, APassWithNoTargetAndNoFramebufferIsRefused) {
    const Status status = draw_top_row(Target::none);
    EXPECT_EQ(status.error(), Error::invalid_argument);
    EXPECT_NE(status.message().find("no target"), std::string::npos);
}

TEST_P(GlAdoption, ImportedTexturesAndBuffersAreDrawnAndStayTheCallers) {
    const GLuint their_texture = native_texture("rg/bw");
    const GLuint their_buffer = native_buffer(GL_ARRAY_BUFFER, bytes_of(Point{2.5F, 0.5F}));
    const Texture picture = must(device().import_texture(their_texture, {.size = {2, 2}}));
    const Buffer vertices = must(device().import_buffer(their_buffer, sizeof(Point)));
    const Image image = paint({3, 2}, [&](Brush& brush) {
        brush.draw(textured(picture, {.mip = MipFilter::nearest}), quad({0, 0, 2, 2}));
        brush.draw({.pipeline = meshes(Topology::points), .geometry = add(Geometry{{vertices}, 0, 1})},
                   MeshInstance{{}, red});
    });
    EXPECT_EQ(sketch(image), "rgr/bw.");

    ASSERT_OK(device().destroy(picture));
    ASSERT_OK(device().destroy(vertices));
    EXPECT_TRUE(glIsTexture(their_texture));
    EXPECT_TRUE(glIsBuffer(their_buffer));
}

TEST_P(GlAdoption, WrongImportsAreRefused) {
    const auto refused = [](const auto& result) {
        return result.status().error() == Error::invalid_argument;
    };
    EXPECT_TRUE(refused(device().import_texture(999, {.size = {1, 1}})));
    EXPECT_TRUE(refused(device().import_buffer(999, 4)));
    EXPECT_TRUE(refused(device().import_framebuffer(0, {1, 1})));
    EXPECT_TRUE(refused(device().import_framebuffer(native_framebuffer(0), {1, 1})));
    EXPECT_TRUE(refused(device().import_buffer(native_buffer(GL_ARRAY_BUFFER, bytes_of(1.0F)), 8)));

    GLuint cube = 0;
    glGenTextures(1, &cube);
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube);
    EXPECT_TRUE(refused(device().import_texture(cube, {.size = {1, 1}})));
    // ES 3.0 cannot ask a texture for its size.
    EXPECT_EQ(refused(device().import_texture(native_texture("rg"), {.size = {1, 2}})),
              epoxy_gl_version() > 30);
}

TEST_P(GlAdoption, NativeNamesLastAsLongAsTheirHandles) {
    const Texture picture = must(device().create_texture(image_of("rg")));
    const GLuint name = must(device().native(picture));
    native_framebuffer(name);
    EXPECT_EQ(read_rows({2, 1}), "rg");
    EXPECT_TRUE(glIsBuffer(must(device().native(buffer(bytes_of(1))))));

    ASSERT_OK(device().destroy(picture));
    EXPECT_FALSE(glIsTexture(name));
    texture("b");
    EXPECT_EQ(device().native(picture).status().error(), Error::stale_handle);
    EXPECT_EQ(device().native(Buffer::none).status().error(), Error::stale_handle);
}

TEST_P(GlAdoption, ADestroyedHandleHasNoNativeNameEvenWhileAFrameKeepsItsObject) {
    const Buffer old = must(device().create_buffer(bytes_of(1)));
    Frame frame(device());
    frame.begin();
    ASSERT_OK(device().destroy(old));
    EXPECT_EQ(device().native(old).status().error(), Error::stale_handle);
    ASSERT_OK(frame.end());
    buffer(bytes_of(2));
    EXPECT_EQ(device().native(old).status().error(), Error::stale_handle);
}

TEST_P(GlAdoption, ADeviceDeletesItsOwnObjectsAndLeavesTheContext) {
    std::unique_ptr<gl::Device> other = must(gl::Device::adopt());
    const GLuint own = must(other->native(must(other->create_texture(image_of("r")))));
    const GLuint borrowed = native_texture("g");
    must(other->import_texture(borrowed, {.size = {1, 1}}));
    other.reset();
    EXPECT_FALSE(glIsTexture(own));
    EXPECT_TRUE(glIsTexture(borrowed));
}

}  // namespace
}  // namespace drawq::test
