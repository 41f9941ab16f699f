// The three views of a frame: the eye's, its mirror image in the river, and the sun's.
#pragma once

#include <glm/mat4x4.hpp>

#include "drawq/cull.hpp"
#include "scene/scene.hpp"

namespace drawq::tool::city {

/// As view.glsl declares it.
struct ViewUniforms {
    glm::mat4 clip_from_world;
    glm::mat4 shadow_from_world;
    glm::mat4 ray_from_clip;
    glm::vec3 eye;
    float time;
    glm::vec3 sun;
    float unused;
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
    Camera sun;
};

[[nodiscard]] Cameras aim_cameras(const Shot& shot);

}  // namespace drawq::tool::city
