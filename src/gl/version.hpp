// The version and the extensions of the current context.
#pragma once

#include "gl/api.hpp"

namespace drawq::gl {

/// For a feature that no version of GL, or of ES, has without an extension.
inline constexpr int no_version = 1000;

struct Version {
    bool desktop = is_desktop_gl();
    int number = gl_version();  ///< 33 for 3.3.

    [[nodiscard]] bool at_least(int gl, int es) const { return number >= (desktop ? gl : es); }
    [[nodiscard]] bool has(int gl, int es, const char* gl_extension,
                           const char* es_extension = nullptr) const {
        const char* extension = desktop ? gl_extension : es_extension;
        return at_least(gl, es) || (extension != nullptr && has_extension(extension));
    }
    /// For an extension that has one name in GL and ES, and is part of neither.
    [[nodiscard]] bool has(const char* extension) const {
        return has(no_version, no_version, extension, extension);
    }
};

}  // namespace drawq::gl
