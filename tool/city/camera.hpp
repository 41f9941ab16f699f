// The views of a frame: the eye's, its mirror image in the river, and the sun's for each cascade of shadows.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>

#include "drawq/objects.hpp"
#include "scene/scene.hpp"

namespace drawq::tool::city {

/// Each cascade is one layer of the shadow map, and serves the next stretch of depth in the eye's view.
inline constexpr std::uint32_t cascade_count = 3;

/// As view.glsl declares it.
struct ViewUniforms {
    glm::mat4 clip_from_world;
    glm::mat4 ray_from_clip;
    std::array<glm::mat4, cascade_count> shadow_from_world;
    glm::vec4 cascade_ends;   ///< Depths in the eye's view.
    glm::vec4 shadow_texels;  ///< The size of a texel of each cascade, in metres.
    glm::vec3 eye;
    float time;
    glm::vec3 sun;
    float is_hdr;  ///< 1 if the scene holds linear light, or 0 if it holds colours after tone mapping.
};

struct Camera {
    ViewUniforms uniforms;
    DepthRule depth;  ///< The sun's runs from 0 to 1.

    [[nodiscard]] Frustum frustum() const;
    /// Where a box of the world falls in a picture of `size`.
    [[nodiscard]] Bounds outline(glm::vec3 low, glm::vec3 high, Size size) const;
};

struct Cameras {
    Camera eye;
    Camera mirror;
    std::array<Camera, cascade_count> cascades;
    DetailRule detail;  ///< All views share it, so that shadows and reflections fit the meshes that are seen.
};

[[nodiscard]] Cameras aim_cameras(const Shot& shot, std::int32_t shadow_side, bool is_hdr);

}  // namespace drawq::tool::city
