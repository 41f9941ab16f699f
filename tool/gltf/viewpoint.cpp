#include "gltf/viewpoint.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>

namespace drawq::tool::gltf {
namespace {

/// A camera that circles the point that it looks at.
struct Orbit {
    glm::mat3 axes{1};  // Right, up and back, in the world.
    glm::vec3 eye{0};
    float distance = 1;
    Camera lens;

    [[nodiscard]] float depth_of(const glm::vec3& point) const { return glm::dot(eye - point, axes[2]); }
};

glm::mat3 turn(float radians, const glm::vec3& axis) {
    return glm::mat3_cast(glm::angleAxis(radians, axis));
}

/// From the front, a little to the right and above, as close as leaves a margin around the box.
Orbit framing_orbit(const Box& box, float aspect) {
    constexpr float half_height = 0.3F;  // A field of view of 33 degrees.
    constexpr float filled = 0.92F;
    Orbit orbit;
    orbit.axes = turn(glm::radians(25.0F), {0, 1, 0}) * turn(glm::radians(-18.0F), {1, 0, 0});
    orbit.lens.half_size = {half_height * aspect, half_height};
    float needed = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 seen = (box.corner(corner) - box.centre()) * orbit.axes;
        const glm::vec2 room = glm::abs(glm::vec2(seen)) / (filled * orbit.lens.half_size);
        needed = std::max(needed, seen.z + std::max(room.x, room.y));
    }
    if (needed > 0) orbit.distance = needed;
    orbit.eye = box.centre() + orbit.distance * orbit.axes[2];
    return orbit;
}

/// The node's scale does not count. The picture shows the camera's whole frame, and more if its shape
/// differs.
Orbit camera_orbit(const Camera& camera, const glm::mat4& world, const Box& box, float aspect) {
    Orbit orbit{.eye = world[3], .lens = camera};
    const glm::vec3 back = glm::normalize(glm::vec3(world[2]));
    const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(world[1]), back));
    if (std::isfinite(right.x)) orbit.axes = {right, glm::cross(back, right), back};
    const float half_height = std::max(camera.half_size.y, camera.half_size.x / aspect);
    orbit.lens.half_size = {half_height * aspect, half_height};
    orbit.distance = std::max(orbit.depth_of(box.centre()), 0.25F * glm::length(box.half_size()));
    return orbit;
}

void navigate(Orbit& orbit, const Navigation& navigation, Size size) {
    const glm::vec3 offset = orbit.distance * orbit.axes[2];
    orbit.axes = turn(navigation.yaw, {0, 1, 0}) * orbit.axes * turn(-navigation.pitch, {1, 0, 0});
    if (orbit.lens.orthographic) {
        orbit.lens.half_size /= navigation.zoom;
    } else {
        orbit.lens.far_plane += std::max(orbit.distance / navigation.zoom - orbit.distance, 0.0F);
        orbit.distance /= navigation.zoom;
    }
    const float half_height = orbit.lens.half_size.y * (orbit.lens.orthographic ? 1 : orbit.distance);
    const float pixel = 2 * half_height / static_cast<float>(size.height);
    orbit.eye +=
        orbit.axes * glm::vec3(-navigation.pan_x * pixel, navigation.pan_y * pixel, orbit.distance) - offset;
}

/// Planes close around the box leave the most precision for depth.
void fit_planes(Orbit& orbit, const Box& box) {
    const float reach = glm::length(box.half_size());
    const float depth = orbit.depth_of(box.centre());
    orbit.lens.far_plane = 1.1F * std::max(depth + reach, orbit.distance);
    orbit.lens.near_plane = std::max(0.9F * (depth - reach), 0.01F * orbit.distance);
}

glm::mat4 projection_of(const Camera& lens) {
    const glm::vec2 half = lens.half_size;
    if (lens.orthographic)
        return glm::orthoRH_ZO(-half.x, half.x, -half.y, half.y, lens.near_plane, lens.far_plane);
    const float scale =
        1 / (lens.near_plane / lens.far_plane - 1);  // This form allows an infinite far plane.
    return {
        {1 / half.x, 0, 0, 0}, {0, 1 / half.y, 0, 0}, {0, 0, scale, -1}, {0, 0, scale * lens.near_plane, 0}};
}

}  // namespace

DepthRule Viewpoint::depth_rule() const {
    const glm::mat3 axes = glm::transpose(glm::mat3(view_from_world));
    const glm::vec3 eye = axes * -glm::vec3(view_from_world[3]);
    return {.origin = {eye.x, eye.y, eye.z}, .axis = {-axes[2].x, -axes[2].y, -axes[2].z}};
}

Bounds Viewpoint::outline(const Box& box, Size size) const {
    const glm::vec2 picture(size.width, size.height);
    const glm::mat4 to_clip = clip_from_world();
    Box covered;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec4 clip = to_clip * glm::vec4(box.corner(corner), 1);
        if (clip.w <= 0) return {0, 0, picture.x, picture.y};
        const glm::vec2 fraction = glm::vec2(clip.x, -clip.y) / (2 * clip.w) + 0.5F;
        covered.add(glm::vec3(glm::clamp(fraction, 0.0F, 1.0F) * picture, 0));
    }
    return {covered.low.x, covered.low.y, covered.high.x, covered.high.y};
}

Box framing_box(const Model& model, Stage& stage) {
    constexpr int samples = 16;
    float duration = 0;
    for (const Animation& animation : model.animations) duration = std::max(duration, animation.duration);
    Box box = stage.box();
    for (int sample = model.camera ? 0 : samples; sample >= 0; --sample) {
        stage.set_time(double{duration} * sample / samples);
        box.add(stage.box());
    }
    return box.empty() ? Box{glm::vec3(0), glm::vec3(0)} : box;
}

Viewpoint viewpoint_of(const Model& model, const Stage& stage, const Box& framed, const Shot& shot) {
    const float aspect = static_cast<float>(shot.size.width) / static_cast<float>(shot.size.height);
    Orbit orbit = model.camera
                      ? camera_orbit(*model.camera, stage.world_from_node(model.camera->node), framed, aspect)
                      : framing_orbit(framed, aspect);
    navigate(orbit, shot.navigation, shot.size);
    if (!model.camera) fit_planes(orbit, stage.box().empty() ? framed : stage.box());

    Viewpoint viewpoint{glm::mat4(glm::transpose(orbit.axes)), projection_of(orbit.lens)};
    viewpoint.view_from_world[3] = glm::vec4(-orbit.eye * orbit.axes, 1);
    return viewpoint;
}

}  // namespace drawq::tool::gltf
