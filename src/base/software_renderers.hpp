#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace drawq::detail {

/// Whether a GL context with this `GL_RENDERER` shades its pixels on the CPU.
inline bool is_software(std::string_view renderer) {
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"},
                               [&](const char* name) { return renderer.find(name) != renderer.npos; });
}

}  // namespace drawq::detail
