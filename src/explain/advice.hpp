// Proposes changes and keeps those that save calls when the frame is planned again.
#pragma once

#include "drawq/explain.hpp"
#include "explain/traced.hpp"

namespace drawq::explaining {

/// Fills `advice` and `together`. The explanation has its batches already.
Status advise(const Trace& trace, const Tables& tables, Explanation& explanation);

}  // namespace drawq::explaining
