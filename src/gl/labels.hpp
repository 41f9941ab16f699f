// Names for debuggers such as RenderDoc. Nothing here does anything on a context without KHR_debug.
#pragma once

#include <string_view>

#include "gl/features.hpp"

namespace drawq::gl {

/// `kind` is `GL_TEXTURE`, `GL_BUFFER` or the like, and the object must have been bound once.
void set_label(const Features& features, GLenum kind, GLuint object, std::string_view name);

/// The debug groups of one list: that of its pass, and within it that of the current bucket. What has no name
/// has no group.
class DebugGroups {
public:
    /// `may_ask` allows questions to GL, which keep a stack that is nearly full from overflowing.
    DebugGroups(const Features& features, bool may_ask) : features_(features), may_ask_(may_ask) {}

    void begin_pass(std::string_view name) { in_pass_ = push(name); }
    void begin_bucket(std::string_view name);
    void end();
    /// In place of `end` after an exception, when a callback may have left groups of its own open.
    void abandon();

private:
    bool push(std::string_view name);
    void pop();

    const Features& features_;
    bool may_ask_;
    bool in_pass_ = false;
    GLint open_ = 0;
    GLint depth_before_ = 0;  ///< Of GL's stack, which is at least 1. It is 0 until GL has been asked.
};

}  // namespace drawq::gl
