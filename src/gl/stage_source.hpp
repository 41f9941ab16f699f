// Puts the prelude and the user's GLSL together into the source of one stage.
#pragma once

#include <string>
#include <string_view>

namespace drawq::gl {

/// `head` is the `#version` line and the macros that the prelude reads. The user's lines keep their numbers.
/// Its `#extension` lines move above the prelude, since they must come before all code.
std::string stage_source(std::string_view head, std::string_view user);

}  // namespace drawq::gl
