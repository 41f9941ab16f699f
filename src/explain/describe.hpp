// State in words.
#pragma once

#include <string>

#include "explain/trace.hpp"

namespace drawq::explaining {

std::string describe(const Blend& blend);
std::string describe(Texture texture, const detail::TablesState& tables);
std::string describe(const Geometry& geometry, const detail::TablesState& tables);

// Each of these gives only the parts of `one` that differ from `other`, and nothing if none does.

/// Leaves out the blend and the stencil test, which are causes of their own.
std::string contrast(const Pipeline& one, const Pipeline& other, const detail::TablesState& tables);
std::string contrast(std::span<const TextureBinding> one, std::span<const TextureBinding> other,
                     const detail::TablesState& tables);
std::string contrast_uniforms(const Material& one, const Material& other, const detail::TablesState& tables);

struct ClipState {
    Rect scissor;
    Rect viewport;
    Stencil stencil;
    std::uint8_t reference = 0;
};

std::string contrast(const ClipState& one, const ClipState& other);

}  // namespace drawq::explaining
