#pragma once

#include "command/options.hpp"

namespace drawq::command {

/// Runs the program with the shim preloaded until it has handed over a frame. The warnings say what the
/// capture does not hold.
Result<std::vector<std::string>> run_record(const Options& options);

}  // namespace drawq::command
