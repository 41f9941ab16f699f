// State is checked once, as it enters a table or a pass, so that back ends can trust it.
#pragma once

#include "drawq/commands.hpp"

namespace drawq::detail {

Status check(const Pipeline& pipeline);
Status check(const Material& material);
Status check(const Geometry& geometry);
/// Its viewport must be filled in.
Status check(const View& view);
Status check(std::span<const TextureBinding> textures);

}  // namespace drawq::detail
