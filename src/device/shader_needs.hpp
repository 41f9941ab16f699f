// Compares what a shader reads with what it is given. Each failure ends a sentence that starts with the
// shader.
#pragma once

#include "drawq/driver.hpp"

namespace drawq::detail {

/// The attributes and the feed.
Status check_needs(const ShaderNeeds& needs, const Pipeline& pipeline);
Status check_needs(const ShaderNeeds& needs, const View& view);
/// Give it the draw's own material, and not the textures of its batch, which depend on the batching mode.
Status check_needs(const ShaderNeeds& needs, const Material& material);
Status check_needs(const ShaderNeeds& needs, const Dispatch& dispatch);

/// `failure` with the shader's name in front.
Status name_shader(const Status& failure, std::string_view shader_name);

}  // namespace drawq::detail
