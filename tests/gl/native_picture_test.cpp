// Asking for the native name of a picture that is in a page.
#include "gl/gl_test.hpp"

namespace drawq::test {
namespace {

using GlNativePicture = GlTest;
DRAWQ_ON_GL_AND_ES(GlNativePicture);

TEST_P(GlNativePicture, LeavesItsPageAndTheCallersBindingsAlone) {
    const Image image = image_of("rg/bw");
    const Texture picture =
        texture({.size = image.size, .paged = true}, std::as_bytes(std::span(image.pixels)));
    ASSERT_OK(device().settle_pages());
    ASSERT_NE(device().picture(picture)->page, Texture::none);

    const GLuint bound = native_texture("r");
    glActiveTexture(GL_TEXTURE3);
    const GLuint name = must(device().native(picture));
    EXPECT_EQ(integer(GL_ACTIVE_TEXTURE), GL_TEXTURE3);
    glActiveTexture(GL_TEXTURE0);
    EXPECT_EQ(integer(GL_TEXTURE_BINDING_2D), static_cast<GLint>(bound));

    native_framebuffer(name);
    EXPECT_EQ(read_rows(image.size), "rg/bw");
    EXPECT_EQ(device().picture(picture)->page, Texture::none);
    EXPECT_EQ(device().picture(picture)->opacity, nullptr);
}

}  // namespace
}  // namespace drawq::test
