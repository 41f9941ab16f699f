#include "city/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/exponential.hpp>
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

struct Cascade {
    Camera camera;
    float texel;  // In metres.
};

// Covers what the eye sees between two depths, and whatever shades it.
Cascade fit_cascade(const ViewUniforms& view, float from, float to, std::int32_t side) {
    constexpr float tallest = 320;  // No part of the town stands higher,
    constexpr float reach = 4000;   // or lies further from its middle.
    const glm::mat4 sun_from_world = glm::lookAtRH(reach * view.sun, glm::vec3(0), skyward);
    glm::vec3 low(std::numeric_limits<float>::infinity());
    glm::vec3 high = -low;
    for (int corner = 0; corner < 16; ++corner) {
        const auto pick = [corner](int bit, float one, float other) {
            return (corner & bit) != 0 ? one : other;
        };
        // The ray spans one unit of the eye's depth.
        const glm::vec3 ray(view.ray_from_clip * glm::vec4(pick(1, -1, 1), pick(2, -1, 1), 0, 1));
        glm::vec3 at = view.eye + pick(4, from, to) * ray;
        at.y = pick(8, 0, tallest);
        const glm::vec3 seen(sun_from_world * glm::vec4(at, 1));
        low = glm::min(low, seen);
        high = glm::max(high, seen);
    }
    // Texels change their size in steps and keep their places, so that shadows do not crawl as the eye moves.
    const auto texels = static_cast<float>(side);
    const glm::vec2 texel =
        glm::exp2(glm::ceil(4.0F * glm::log2(1.03F * glm::vec2(high - low) / texels)) / 4.0F);
    const glm::vec2 first = texel * glm::round(glm::vec2(low + high) / (2.0F * texel) - texels / 2);
    const glm::vec2 last = first + texels * texel;
    const float depth = std::clamp(-low.z, 1.0F, 2 * reach);

    Cascade cascade{{}, std::max(texel.x, texel.y)};
    cascade.camera.uniforms.clip_from_world =
        glm::orthoRH_ZO(first.x, last.x, first.y, last.y, 0.0F, depth) * sun_from_world;
    cascade.camera.depth = {as_vec3(reach * view.sun), as_vec3(-view.sun / depth)};
    return cascade;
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

Cameras aim_cameras(const Shot& shot, std::int32_t shadow_side, bool is_hdr) {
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
    Cameras cameras{};
    cameras.detail = {as_vec3(eye), distance / metres_per_pixel};
    cameras.eye.depth = {as_vec3(eye), as_vec3(-back)};
    ViewUniforms& view = cameras.eye.uniforms;
    view.clip_from_world = glm::translate(clip_from_offset, -eye);
    view.ray_from_clip = glm::inverse(clip_from_offset);
    view.eye = eye;
    // Wrapping keeps the shaders' time precise; every drift in them joins up at this period.
    view.time = static_cast<float>(std::fmod(shot.time, 2000));
    view.sun = direction(-1.9F, 0.23F);
    view.is_hdr = is_hdr ? 1 : 0;

    const float first_end = 0.85F * distance;
    const float last_end = 2200 + distance;
    view.cascade_ends = {first_end, std::sqrt(first_end * last_end), last_end, 0};
    for (std::size_t i = 0; i < cascade_count; ++i) {
        const auto layer = static_cast<int>(i);
        const float from = i == 0 ? 0 : view.cascade_ends[layer - 1];
        const Cascade cascade = fit_cascade(view, from, view.cascade_ends[layer], shadow_side);
        cameras.cascades[i] = cascade.camera;
        view.shadow_from_world[i] = cascade.camera.uniforms.clip_from_world;
        view.shadow_texels[layer] = cascade.texel;
    }
    cameras.mirror = mirror_camera(cameras.eye);
    return cameras;
}

}  // namespace drawq::tool::city
