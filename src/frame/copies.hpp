// How a canvas gives its pass the pixels that need no shading.
#pragma once

#include <span>

#include "compile/commands.hpp"
#include "drawq/frame.hpp"

namespace drawq::detail {

/// Call it from `DrawSource::submit`. The copies are made ahead of that hand-over's draws, and must last
/// until then.
DRAWQ_API void copy_before_draws(Pass& pass, std::span<const PixelCopy> copies);

}  // namespace drawq::detail
