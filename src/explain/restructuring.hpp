// Which draws the advice on order and on size may touch.
#pragma once

#include "explain/trace.hpp"

namespace drawq::explaining {

inline constexpr std::uint32_t fewest_coarse_quads = 16;

/// Whether it is a 3D bucket whose picture the depth test settles, in whatever order it is drawn.
bool may_be_sorted(const Trace& trace, const TracedBucket& bucket);

/// Whether it is a 2D draw of so many quads that its bounds may hold much that it does not touch.
bool is_coarse(const TracedBucket& bucket, std::size_t draw);
/// The labels of those draws, that of the most quads first.
std::vector<std::string> coarse_draw_names(const Trace& trace);

}  // namespace drawq::explaining
