// State is checked once, as it enters a table, so that back ends can trust it.
#pragma once

#include "drawq/tables.hpp"

namespace drawq::detail {

Status check(const Pipeline& pipeline);
Status check(const Material& material);
Status check(const Geometry& geometry);

}  // namespace drawq::detail
