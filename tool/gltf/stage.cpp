#include "gltf/stage.hpp"

#include <algorithm>

namespace drawq::tool::gltf {
namespace {

glm::mat3x4 rows_of(const glm::mat4& matrix) {
    return {glm::transpose(matrix)};
}

Box transformed(const Box& box, const glm::mat3x4& rows) {
    const glm::vec3 centre = glm::vec4(box.centre(), 1) * rows;
    const glm::mat3x4 sizes(glm::abs(rows[0]), glm::abs(rows[1]), glm::abs(rows[2]));
    const glm::vec3 half_size = glm::vec4(box.half_size(), 0) * sizes;
    return {centre - half_size, centre + half_size};
}

}  // namespace

Stage::Stage(const Model& model) : model_(model), world_(model.nodes.size()) {
    for (const Skin& skin : model.skins) {
        first_joints_.push_back(static_cast<std::uint32_t>(pose_.size()));
        pose_.resize(pose_.size() + 3 * skin.joints.size());
    }
    for (std::uint32_t index = 0; index < model.nodes.size(); ++index) add_node(index);
    sphere_numbers_.resize(4 * objects_.size());
    update();
}

void Stage::add_node(std::uint32_t index) {
    const Node& node = model_.nodes[index];
    states_.push_back({node.transform, node.weights});
    if (!node.mesh) return;
    Object object;
    object.instance.first_weight = static_cast<std::uint32_t>(pose_.size());
    pose_.resize(pose_.size() + node.weights.size());

    for (std::uint32_t number = 0; const Primitive& primitive : model_.meshes[*node.mesh].primitives) {
        const Shape& shape = model_.shapes[primitive.shape];
        const bool skinned = node.skin && !shape.joints.empty();
        object.instance.first_joint = skinned ? first_joints_[*node.skin] : Instance::no_skin;
        object.instance.morph_targets = shape.morph_targets;
        object.part = static_cast<std::uint32_t>(parts_.size());
        parts_.push_back({index, number++, primitive, skinned, skinned || shape.morph_targets > 0});
        const std::size_t copies = std::max<std::size_t>(node.instances.size(), 1);
        for (object.copy = 0; object.copy < copies; ++object.copy) objects_.push_back(object);
    }
}

bool Stage::set_time(double seconds) {
    if (model_.animations.empty() || seconds == seconds_) return false;
    seconds_ = seconds;
    update();
    return true;
}

Spheres Stage::spheres(std::size_t first, std::size_t count) const {
    const auto column = [&](std::size_t index) {
        return std::span(sphere_numbers_).subspan(index * objects_.size() + first, count);
    };
    return {column(0), column(1), column(2), column(3)};
}

void Stage::update() {
    for (const Animation& animation : model_.animations) animate(animation, seconds_, states_);
    for (const std::uint32_t index : model_.parents_first) {
        const Node& node = model_.nodes[index];
        const glm::mat4 local = node.matrix ? *node.matrix : states_[index].transform.matrix();
        world_[index] = node.parent ? world_[*node.parent] * local : local;
    }
    update_pose();
    box_ = {};
    for (std::size_t index = 0; index < objects_.size(); ++index) place(index);
}

void Stage::update_pose() {
    auto next = pose_.begin();
    for (const Skin& skin : model_.skins) {
        for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
            const glm::mat3x4 rows = rows_of(world_[skin.joints[joint]] * skin.inverse_binds[joint]);
            for (int row = 0; row < 3; ++row) *next++ = rows[row];
        }
    }
    for (const NodeState& state : states_) {
        for (const float weight : state.weights) *next++ = glm::vec4(weight, 0, 0, 0);
    }
}

/// A skinned vertex is a mean of its places under each of its joints, so the joints' boxes together hold it.
Box Stage::deformed_box(const Part& part, const Instance& instance) const {
    const Shape& shape = model_.shapes[part.primitive.shape];
    Box reach{glm::vec3(0), glm::vec3(0)};
    for (const float weight : std::span(states_[part.node].weights).first(shape.morph_targets)) {
        reach.low += glm::min(weight * shape.morph_reach.low, weight * shape.morph_reach.high);
        reach.high += glm::max(weight * shape.morph_reach.low, weight * shape.morph_reach.high);
    }
    const auto morphed = [&](const Box& box) { return Box{box.low + reach.low, box.high + reach.high}; };
    if (!part.skinned) return morphed(shape.box);

    Box skinned;
    for (const auto& [joint, box] : shape.joints) {
        const glm::vec4* rows = &pose_[instance.first_joint + 3U * joint];
        skinned.add(transformed(morphed(box), {rows[0], rows[1], rows[2]}));
    }
    return skinned;
}

void Stage::place(std::size_t index) {
    Object& object = objects_[index];
    const Part& part = parts_[object.part];
    const std::vector<glm::mat4>& copies = model_.nodes[part.node].instances;
    const glm::mat4 copy = copies.empty() ? glm::mat4(1) : copies[object.copy];
    const glm::mat4 world = world_[part.node] * copy;
    // Joints alone place a skinned mesh, but glTF still takes the winding from its node.
    object.instance.rows = rows_of(part.skinned ? copy : world);
    object.mirrored = glm::determinant(glm::dmat3(glm::mat3(world))) < 0;
    object.box = transformed(deformed_box(part, object.instance), object.instance.rows);
    box_.add(object.box);

    // The margin is for rounding in the shader.
    constexpr float margin = 1.001F;
    const glm::vec4 sphere(object.box.centre(), margin * glm::length(object.box.half_size()));
    for (std::size_t column = 0; column < 4; ++column) {
        sphere_numbers_[column * objects_.size() + index] = sphere[static_cast<int>(column)];
    }
}

}  // namespace drawq::tool::gltf
