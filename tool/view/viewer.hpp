// `drawq view`.
#pragma once

#include "command/options.hpp"

namespace drawq::command {

/// Returns when the window closes.
Status run_view(const Options& options);

}  // namespace drawq::command
