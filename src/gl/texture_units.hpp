// The texture units during one list or dispatch.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "gl/resources.hpp"

namespace drawq::gl {

/// Remembers what it has bound, to skip calls and to unbind exactly that.
class TextureUnits {
public:
    TextureUnits(const Features& features, Resources& resources)
        : features_(features), resources_(resources) {}

    /// On desktop GL, the first cube switches seamless filtering on, which ES always has.
    void bind(GLuint unit, const TextureBinding& binding, bool may_decode = false);
    /// To the units from `first` on.
    void bind(GLuint first, std::span<const TextureBinding> bindings);
    /// Says that other code has made another unit the active one.
    void forget_active_unit() { active_.reset(); }
    /// Leaves unit 0 active.
    void unbind();

private:
    const Features& features_;
    Resources& resources_;
    std::optional<GLuint> active_;
    std::array<GLuint, unit_count> samplers_{};     ///< 0 for a unit that has not been touched.
    std::array<std::uint32_t, 3> units_by_kind_{};  ///< For each `TextureKind`, a bit for each unit with one.
};

}  // namespace drawq::gl
