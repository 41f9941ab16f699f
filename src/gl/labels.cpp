#include "gl/labels.hpp"

#include "gl/object.hpp"

namespace drawq::gl {
namespace {

/// GL refuses a text unless it is shorter than `limit`. The cut falls between two characters of UTF-8.
GLsizei length_within(std::string_view text, std::size_t limit) {
    std::size_t length = text.size();
    if (length >= limit) {
        length = limit - 1;
        while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80) --length;
    }
    return static_cast<GLsizei>(length);
}

}  // namespace

void set_label(const Features& features, GLenum kind, GLuint object, std::string_view name) {
    if (!features.debug || name.empty()) return;
    const Features::Debug& debug = *features.debug;
    (debug.has_suffix ? glObjectLabelKHR : glObjectLabel)(
        kind, object, length_within(name, debug.label_limit), name.data());
}

void DebugGroups::begin_bucket(std::string_view name) {
    if (open_ > (in_pass_ ? 1 : 0)) pop();
    push(name);
}

void DebugGroups::end() {
    while (open_ > 0) pop();
}

void DebugGroups::abandon() {
    if (open_ > 0 && may_ask_) open_ = integer(GL_DEBUG_GROUP_STACK_DEPTH) - depth_before_;
    end();
}

bool DebugGroups::push(std::string_view name) {
    if (!features_.debug || name.empty()) return false;
    const Features::Debug& debug = *features_.debug;
    if (may_ask_ && depth_before_ == 0) depth_before_ = integer(GL_DEBUG_GROUP_STACK_DEPTH);
    if (depth_before_ + open_ >= debug.max_depth) return false;
    (debug.has_suffix ? glPushDebugGroupKHR : glPushDebugGroup)(
        GL_DEBUG_SOURCE_THIRD_PARTY, 0, length_within(name, debug.group_limit), name.data());
    ++open_;
    return true;
}

void DebugGroups::pop() {
    (features_.debug->has_suffix ? glPopDebugGroupKHR : glPopDebugGroup)();
    --open_;
}

}  // namespace drawq::gl
