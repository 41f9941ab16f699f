// Framebuffers of the device's textures: those of targets, and those through which pixels are copied and
// read.
#pragma once

#include "gl/features.hpp"
#include "gl/resources.hpp"

namespace drawq::gl {

/// Makes a framebuffer whose one attachment is `slice` of the texture, and leaves it bound.
Object bind_new_framebuffer(const TextureObject& texture, TextureSlice slice = {});

// These leave the framebuffer bindings and the switches as they were.
Status make_target(const Features& features, Resources& resources, const TargetDesc& desc,
                   TargetObject& target);
/// For a new texture that takes no pixels: gives it zeros, but a depth of 1.
void clear_texture(const TextureObject& texture);
/// Between level 0 of two textures of one format. `x` and `y` are the corner in `to`.
void copy_texels(const Features& features, const TextureObject& from, const Rect& area,
                 const TextureObject& to, std::int32_t x, std::int32_t y);
void read_texels(const Features& features, const TextureObject& texture, const Rect& area, Color* pixels);

}  // namespace drawq::gl
