// What the back end asks the browser about its context.
#include <emscripten/html5_webgl.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "gl/headless.hpp"
#include "gl/web/loss_watch.hpp"

namespace drawq::gl {
namespace {

struct Counterpart {
    std::string_view es_name;
    const char* webgl_name;
};

/// An extension that is not listed counts as missing, since one of the same name may differ or have functions
/// that Emscripten lacks.
constexpr std::array counterparts{
    Counterpart{"GL_ANGLE_compressed_texture_etc", "WEBGL_compressed_texture_etc"},
    Counterpart{"GL_EXT_clip_control", "EXT_clip_control"},
    Counterpart{"GL_EXT_color_buffer_float", "EXT_color_buffer_float"},
    Counterpart{"GL_EXT_color_buffer_half_float", "EXT_color_buffer_half_float"},
    Counterpart{"GL_EXT_float_blend", "EXT_float_blend"},
    Counterpart{"GL_EXT_texture_compression_bptc", "EXT_texture_compression_bptc"},
    Counterpart{"GL_EXT_texture_compression_rgtc", "EXT_texture_compression_rgtc"},
    Counterpart{"GL_EXT_texture_compression_s3tc", "WEBGL_compressed_texture_s3tc"},
    Counterpart{"GL_EXT_texture_compression_s3tc_srgb", "WEBGL_compressed_texture_s3tc_srgb"},
    Counterpart{"GL_EXT_texture_filter_anisotropic", "EXT_texture_filter_anisotropic"},
    Counterpart{"GL_KHR_texture_compression_astc_ldr", "WEBGL_compressed_texture_astc"},
};

bool enable(const char* webgl_name) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), webgl_name);
}

}  // namespace

int gl_version() {
    const auto* const text = reinterpret_cast<const char*>(glGetString(GL_SHADING_LANGUAGE_VERSION));
    return text != nullptr && std::string_view(text).find("GLSL ES 3.") != std::string_view::npos ? 30 : 20;
}

bool has_extension(const char* name) {
    const auto found = std::ranges::find(counterparts, name, &Counterpart::es_name);
    return found != counterparts.end() && enable(found->webgl_name);
}

// Chromium's plain answer is "WebKit WebGL" on every machine, which would hide a software renderer.
GLenum renderer_parameter() {
    constexpr GLenum unmasked_renderer = 0x9246;
    return enable("WEBGL_debug_renderer_info") ? unmasked_renderer : GL_RENDERER;
}

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create(Api /*api*/) {
    return Status(Error::no_device, "in a browser, make a WebGL 2 context for a canvas and adopt it");
}

bool has_current_context() {
    return !emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context());
}

LossWatch LossWatch::start() {
    LossWatch watch;
    watch.context_ = emscripten_webgl_get_current_context();
    watch.witness_ = Object(glCreateShader(GL_VERTEX_SHADER), [](GLuint name) { glDeleteShader(name); });
    const char* const source = "// Shows that the context is still the same.";
    glShaderSource(watch.witness_.name(), 1, &source, nullptr);
    return watch;
}

bool LossWatch::is_lost() const {
    if (emscripten_is_webgl_context_lost(context_)) return true;
    // No other context knows the witness.
    if (emscripten_webgl_get_current_context() != context_) return false;
    GLint length = 0;
    glGetShaderiv(witness_.name(), GL_SHADER_SOURCE_LENGTH, &length);
    return length == 0;
}

}  // namespace drawq::gl
