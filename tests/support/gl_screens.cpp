// The multisampled framebuffer and the window of screen.hpp, on GL and ES.
#include <epoxy/gl.h>

#ifdef DRAWQ_TEST_WINDOW
#include <SDL.h>
#endif

#include <array>

#include "support/screen.hpp"

namespace drawq::test {
namespace {

/// A picture takes its bottom left corner.
constexpr Size window_size{4096, 4096};

class GlMsaaSurface final : public Screen::Surface {
public:
    GlMsaaSurface(gl::Device& device, Size size) : device_(device), resolved_(device, size) {
        glGenFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glGenRenderbuffers(2, buffers_.data());
        const auto attach = [&](GLuint buffer, GLenum format, GLenum point) {
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, format, size.width, size.height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
        };
        attach(buffers_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach(buffers_[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        target_ = must(device.import_framebuffer(framebuffer_, size));
    }
    GlMsaaSurface(const GlMsaaSurface&) = delete;
    GlMsaaSurface& operator=(const GlMsaaSurface&) = delete;
    ~GlMsaaSurface() override {
        EXPECT_OK(device_.wait());
        EXPECT_OK(device_.destroy(target_));
        glDeleteFramebuffers(1, &framebuffer_);
        glDeleteRenderbuffers(2, buffers_.data());
    }

    Target begin() override { return target_; }
    Image read() override {
        EXPECT_OK(device_.wait());  // This makes its context current.
        const auto [width, height] = resolved_.size();
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, must(device_.native(resolved_.target())));
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        return resolved_.read();
    }

private:
    gl::Device& device_;
    Offscreen resolved_;
    GLuint framebuffer_ = 0;
    std::array<GLuint, 2> buffers_{};
    Target target_ = Target::none;
};

class WindowSurface final : public Screen::Surface {
public:
    explicit WindowSurface(Size size) : size_(size) {
        EXPECT_TRUE(size.width <= window_size.width && size.height <= window_size.height);
    }

    Target begin() override { return Target::none; }
    Image read() override {
        const auto width = static_cast<std::size_t>(size_.width);
        Image image{size_, std::vector<Color>(width * static_cast<std::size_t>(size_.height))};
        for (int y = 0; y < size_.height; ++y) {
            glReadPixels(0, size_.height - 1 - y, size_.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                         &image.pixels[static_cast<std::size_t>(y) * width]);
        }
        return image;
    }

private:
    Size size_;
};

}  // namespace

// The window and its context last as long as the program.
std::unique_ptr<Device> open_window_device([[maybe_unused]] DeviceKind kind) {
    EXPECT_EQ(device_kinds().size(), 1U) << "only one context can be current, so set DRAWQ_TEST_DEVICE";
#ifdef DRAWQ_TEST_WINDOW
    const bool is_desktop = kind == DeviceKind::gl;
    EXPECT_EQ(SDL_VideoInit("x11"), 0) << SDL_GetError();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        is_desktop ? SDL_GL_CONTEXT_PROFILE_CORE : SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_desktop ? 3 : 0);
    for (const SDL_GLattr bits :
         {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE, SDL_GL_ALPHA_SIZE, SDL_GL_STENCIL_SIZE})
        SDL_GL_SetAttribute(bits, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window* const window =
        SDL_CreateWindow("drawq", 0, 0, window_size.width, window_size.height, SDL_WINDOW_OPENGL);
    EXPECT_TRUE(window != nullptr && SDL_GL_CreateContext(window) != nullptr) << SDL_GetError();
    return must(gl::Device::adopt());
#else
    return must<std::unique_ptr<Device> >(
        Status(Error::no_device, "this build has no SDL2 to open a window"));
#endif
}

std::unique_ptr<Screen::Surface> make_window_surface(Size size) {
    return std::make_unique<WindowSurface>(size);
}

std::unique_ptr<Screen::Surface> make_gl_msaa_surface(Device& device, Size size) {
    return std::make_unique<GlMsaaSurface>(static_cast<gl::Device&>(device), size);
}

}  // namespace drawq::test
