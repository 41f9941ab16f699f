#include "gl/context.hpp"

namespace drawq::gl {
namespace {

constexpr GLenum webgl_context_lost = 0x9242;

Status context_lost() {
    return {Error::device_lost, "the GL context was lost; make a new device"};
}

std::string_view error_name(GLenum error) {
    switch (error) {
        case GL_INVALID_ENUM: return "GL_INVALID_ENUM";
        case GL_INVALID_VALUE: return "GL_INVALID_VALUE";
        case GL_INVALID_OPERATION: return "GL_INVALID_OPERATION";
        case GL_INVALID_FRAMEBUFFER_OPERATION: return "GL_INVALID_FRAMEBUFFER_OPERATION";
        default: return "an error";
    }
}

}  // namespace

Status Context::enter() {
    if (Status status = make_current(); !status.ok()) return status;
    const GLenum error = take_errors();
    if (lost_) return context_lost();
    if (error != GL_OUT_OF_MEMORY || options_.check_errors) return {};
    return {Error::out_of_device_memory, "GL ran out of memory earlier, perhaps in a pass"};
}

Status Context::enter_pass() {
    return options_.check_errors ? enter() : make_usable();
}

Status Context::make_usable() {
    return lost_ ? context_lost() : make_current();
}

Status Context::check(std::string_view doing) {
    const GLenum error = take_errors();
    if (features_.reset_status && glGetGraphicsResetStatus() != GL_NO_ERROR) lost_ = true;
    if (lost_) return context_lost();
    if (error == GL_NO_ERROR) return {};
    if (error == GL_OUT_OF_MEMORY) {
        return {Error::out_of_device_memory, "GL ran out of memory while " + std::string(doing)};
    }
    return {Error::invalid_argument,
            "GL reported " + std::string(error_name(error)) + " while " + std::string(doing)};
}

Status Context::make_current() {
    if constexpr (is_webgl) {
        lost_ = lost_ || watch_.is_lost();
        if (lost_) return context_lost();
    }
    return headless_ ? headless_->make_current() : Status();
}

GLenum Context::take_errors() {
    // GL has a flag for each kind of error. Without a context, some drivers report one for ever.
    constexpr int kinds = 8;
    GLenum worst = GL_NO_ERROR;
    for (int taken = 0; taken < kinds; ++taken) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR) break;
        if (error == GL_CONTEXT_LOST || error == webgl_context_lost) lost_ = true;
        if (worst == GL_NO_ERROR || error == GL_OUT_OF_MEMORY) worst = error;
    }
    return worst;
}

}  // namespace drawq::gl
