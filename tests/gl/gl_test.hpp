// A fixture for tests that make GL calls beside a device.
#pragma once

#include <epoxy/gl.h>

#include <deque>
#include <functional>
#include <string>
#include <utility>

#include "device/painter.hpp"
#include "drawq/gl.hpp"
#include "solid_shader.hpp"

namespace drawq::test {

/// A context of the test's own, and a device that has adopted it.
struct AdoptedContext {
    explicit AdoptedContext(DeviceKind kind) : owner(open_device(kind)), adopted(must(gl::Device::adopt())) {}

    std::unique_ptr<Device> owner;
    std::unique_ptr<gl::Device> adopted;
};

class GlTest : public testing::TestWithParam<DeviceKind>, protected AdoptedContext, protected Painter {
protected:
    GlTest() : AdoptedContext(GetParam()), Painter(*adopted) {}

    [[nodiscard]] gl::Device& device() const { return *adopted; }
    [[nodiscard]] static bool is_desktop() { return GetParam() == DeviceKind::gl; }

    [[nodiscard]] static bool has_clip_control() {
        return epoxy_has_gl_extension("GL_ARB_clip_control") || epoxy_has_gl_extension("GL_EXT_clip_control");
    }

    /// The quads' shader with another fragment stage, which has their varyings.
    PipelineId with_fragment(const std::string& glsl) {
        const std::string& text = texts_.emplace_back("DRAWQ_VARYING(0) vec2 uv;\n" + glsl);
        return quads({.name = text, .vertex = solid_shader.vertex, .fragment = {text}});
    }

    static GLint integer(GLenum parameter) {
        std::array<GLint, 4> values{};
        glGetIntegerv(parameter, values.data());
        return values[0];
    }

    // These leave the object bound. It goes with the context.
    static GLuint native_texture(std::string_view sketch) {
        const Image image = image_of(sketch);
        GLuint name = 0;
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.width, image.size.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image.pixels.data());
        return name;
    }
    static GLuint native_buffer(GLenum target, std::span<const std::byte> bytes) {
        GLuint name = 0;
        glGenBuffers(1, &name);
        glBindBuffer(target, name);
        glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
        return name;
    }
    static GLuint native_framebuffer(GLuint texture) {
        GLuint name = 0;
        glGenFramebuffers(1, &name);
        glBindFramebuffer(GL_FRAMEBUFFER, name);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        return name;
    }

    /// The framebuffer that is bound for reading, with GL's row 0 first.
    static std::string read_rows(Size size) {
        Image image{size, std::vector<Color>(static_cast<std::size_t>(size.width * size.height))};
        glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
        return sketch(image);
    }

private:
    std::deque<std::string> texts_;
};

/// Stands between libepoxy's pointer to a GL function and the driver, for as long as it lives.
template <auto* pointer, class = std::remove_pointer_t<decltype(pointer)>>
class Intercept;

template <auto* pointer, class Return, class... Arguments>
class Intercept<pointer, Return (*)(Arguments...)> {
public:
    /// `before` runs ahead of each call. If it gives true, the driver gets no call and `instead` is returned.
    explicit Intercept(std::function<bool()> before, unsigned instead = 0,
                       std::function<void(Arguments&...)> edit = {}) {
        editor = std::move(edit);
        hook = std::move(before);
        answer = instead;
        real = std::exchange(*pointer, &call);
    }
    /// `edit` sees the arguments of each call before the driver does, and may change them.
    static Intercept editing(std::function<void(Arguments&...)> edit) {
        return Intercept([] { return false; }, 0, std::move(edit));
    }
    Intercept(const Intercept&) = delete;
    Intercept& operator=(const Intercept&) = delete;
    ~Intercept() { *pointer = real; }

private:
    static Return call(Arguments... arguments) {
        if constexpr (!std::is_pointer_v<Return>) {
            if (hook()) return static_cast<Return>(answer);
        }
        if (editor) editor(arguments...);
        // On a function's first call, libepoxy overwrites the pointer with the driver's own.
        struct StepBackIn {
            ~StepBackIn() { real = std::exchange(*pointer, &call); }
        } const guard;
        *pointer = real;
        return real(arguments...);
    }

    static inline Return (*real)(Arguments...) = nullptr;
    static inline std::function<bool()> hook;
    static inline std::function<void(Arguments&...)> editor;
    static inline unsigned answer = 0;
};

}  // namespace drawq::test

#define DRAWQ_ON_GL_AND_ES(suite)                                                        \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(DeviceKind::gl, DeviceKind::gles), \
                             testing::PrintToStringParamName())
