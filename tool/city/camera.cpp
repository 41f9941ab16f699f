#include "city/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace drawq::tool::city {
namespace {

constexpr float field_of_view = 0.66F;  // Radians, from top to bottom.
const glm::vec3 skyward{0, 1, 0};

Vec3 as_vec3(glm::vec3 v) {
    return {v.x, v.y, v.z};
}

glm::vec3 direction(float azimuth, float elevation) {
    return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
            std::cos(azimuth) * std::cos(elevation)};
}

// The map covers the ground about `focus`, and whatever shades it.
Camera sun_camera(glm::vec3 focus, glm::vec3 sun) {
    constexpr float depth = 4400;
    const glm::vec3 origin = focus + sun * (depth / 2);
    Camera camera{};
    camera.uniforms.clip_from_world = glm::orthoRH_ZO(-1150.0F, 1150.0F, -330.0F, 400.0F, 0.0F, depth) *
                                      glm::lookAtRH(origin, focus, skyward);
    camera.depth = {as_vec3(origin), as_vec3(-sun / depth)};
    return camera;
}

// Flipping the picture as well as the world keeps the winding, so the mirror needs no pipelines of its own.
Camera mirror_camera(Camera camera) {
    const glm::mat4 flip = glm::scale(glm::mat4(1), {1, -1, 1});
    ViewUniforms& view = camera.uniforms;
    view.clip_from_world = flip * view.clip_from_world * flip;
    view.ray_from_clip = flip * view.ray_from_clip * flip;
    view.eye.y = -view.eye.y;
    camera.depth.origin.y = -camera.depth.origin.y;
    camera.depth.axis.y = -camera.depth.axis.y;
    return camera;
}

}  // namespace

Frustum Camera::frustum() const {
    return Frustum::from_matrix(std::span<const float, 16>(glm::value_ptr(uniforms.clip_from_world), 16));
}

Bounds Camera::outline(glm::vec3 low, glm::vec3 high, Size size) const {
    glm::vec2 least(std::numeric_limits<float>::infinity());
    glm::vec2 most = -least;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 upper{corner & 1, corner & 2, corner & 4};
        const glm::vec4 clip = uniforms.clip_from_world * glm::vec4(glm::mix(low, high, upper), 1);
        if (clip.w <= 0) return {};
        const glm::vec2 pixel =
            (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) * glm::vec2(size.width, size.height) / 2.0F;
        least = glm::min(least, pixel);
        most = glm::max(most, pixel);
    }
    return {least.x, least.y, most.x, most.y};
}

Cameras aim_cameras(const Shot& shot) {
    const Navigation& moved = shot.navigation;
    const glm::vec3 back = direction(-0.64F + moved.yaw, std::clamp(0.135F + moved.pitch, 0.0F, 1.5F));
    const float distance = 800 / std::clamp(moved.zoom, 0.25F, 20.0F);
    const auto height = static_cast<float>(shot.size.height);

    const glm::vec3 right = glm::normalize(glm::cross(skyward, back));
    const float metres_per_pixel = 2 * distance * std::tan(field_of_view / 2) / height;
    const glm::vec3 focus =
        glm::vec3(40, 62, -110) +
        metres_per_pixel * (moved.pan_y * glm::cross(skyward, right) - moved.pan_x * right);
    const glm::vec3 eye = focus + distance * back;

    const glm::mat4 clip_from_offset =
        glm::perspectiveRH_ZO(field_of_view, static_cast<float>(shot.size.width) / height, distance / 25,
                              24'000.0F) *
        glm::lookAtRH(glm::vec3(0), -back, skyward);
    const glm::vec3 sun = direction(-1.9F, 0.23F);
    const Camera from_sun = sun_camera(focus + glm::vec3(150, -50, -200), sun);
    // Wrapping keeps the shaders' time precise; every drift in them joins up at this period.
    const auto time = static_cast<float>(std::fmod(shot.time, 2000));
    const Camera from_eye{{glm::translate(clip_from_offset, -eye), from_sun.uniforms.clip_from_world,
                           glm::inverse(clip_from_offset), eye, time, sun, 0},
                          {as_vec3(eye), as_vec3(-back)}};
    return {from_eye, mirror_camera(from_eye), from_sun};
}

}  // namespace drawq::tool::city
