// Proposes changes and keeps those that save calls when the frame is planned again.
#pragma once

#include "drawq/explain.hpp"
#include "explain/trace.hpp"

namespace drawq::explaining {

/// Fills `advice` and `together`. The explanation has its batches already.
Status advise(Trace& trace, Explanation& explanation);

}  // namespace drawq::explaining
