#pragma once

#include "gl/features.hpp"
#include "gl/resources.hpp"

namespace drawq::gl {

/// Every later command sees what it wrote.
Status run_dispatch(const Features& features, Resources& resources, const Dispatch& dispatch);

}  // namespace drawq::gl
