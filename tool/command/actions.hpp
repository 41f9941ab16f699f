// What `drawq render`, `drawq explain` and `drawq view` do. A failure is bad input or a device's.
#pragma once

#include "command/options.hpp"

namespace drawq::command {

Status run_render(const Options& options);

}  // namespace drawq::command
