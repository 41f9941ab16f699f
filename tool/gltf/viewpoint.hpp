// From where a model is seen: its own camera or one that frames it, as the viewer has moved it.
#pragma once

#include "drawq/space.hpp"
#include "gltf/stage.hpp"
#include "scene/scene.hpp"

namespace drawq::tool::gltf {

struct Viewpoint {
    glm::mat4 view_from_world{1};  ///< Rigid. The view looks along -z.
    glm::mat4 clip_from_view{1};

    [[nodiscard]] glm::mat4 clip_from_world() const { return clip_from_view * view_from_world; }
    [[nodiscard]] DepthRule depth_rule() const;
    /// The pixels that a box in the world may cover.
    [[nodiscard]] Bounds outline(const Box& box, Size size) const;
};

/// A box that holds the model all through its animations, near enough, so that the frame stands still.
/// It leaves the stage at time 0.
Box framing_box(const Model& model, Stage& stage);

Viewpoint viewpoint_of(const Model& model, const Stage& stage, const Box& framed, const Shot& shot);

}  // namespace drawq::tool::gltf
