// A command list as C sees it.
#pragma once

#include "drawq/commands.hpp"
#include "drawq/drawq.h"

namespace drawq::capi {

/// It points into `list`.
drawq_commands commands_for_c(const CommandList& list);

}  // namespace drawq::capi
