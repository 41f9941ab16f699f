// `drawq render` and `drawq explain`. A failure is bad input or a device's.
#pragma once

#include "command/options.hpp"

namespace drawq::command {

Status run_render(const Options& options);
Status run_explain(const Options& options);

}  // namespace drawq::command
