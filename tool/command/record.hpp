#pragma once

#include "command/options.hpp"

namespace drawq::command {

/// Runs the program with the shim preloaded until it has handed over a frame.
Status run_record(const Options& options);

}  // namespace drawq::command
