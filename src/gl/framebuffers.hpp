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
void copy_texture(const Features& features, const TextureObject& from, const TextureObject& to);
void read_texture(const Features& features, const TextureObject& texture, Image& image);

}  // namespace drawq::gl
