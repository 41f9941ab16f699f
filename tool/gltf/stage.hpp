// A model's hierarchy, flattened into arrays for one time. Drawing reads these and never walks the nodes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "drawq/cull.hpp"
#include "gltf/animation.hpp"
#include "gltf/model.hpp"

namespace drawq::tool::gltf {

/// The bytes of a draw. A rigid one has only the rows.
struct Instance {
    static constexpr std::uint32_t no_skin = 0xFFFF'FFFF;

    glm::mat3x4 rows{1};  ///< Of the transform to the world, which follows morphing and skinning.
    std::uint32_t first_joint = no_skin;  ///< In `Stage::pose`.
    std::uint32_t first_weight = 0;       ///< Likewise.
    std::uint32_t morph_targets = 0;
};

/// One primitive of one node.
struct Part {
    std::uint32_t node = 0;
    std::uint32_t number = 0;  ///< Among its mesh's primitives.
    Primitive primitive;
    bool skinned = false;
    bool deformed = false;  ///< Skinned or morphed.
};

/// One copy of a part: one draw.
struct Object {
    Instance instance;
    std::uint32_t part = 0;
    std::uint32_t copy = 0;
    bool mirrored = false;
    Box box;  ///< In the world.
};

class Stage {
public:
    /// Starts at time 0. `model` must outlive the stage; its vertices and pictures need not.
    explicit Stage(const Model& model);

    /// Gives whether anything may have moved. It allocates nothing.
    bool set_time(double seconds);

    [[nodiscard]] std::span<const Part> parts() const { return parts_; }
    [[nodiscard]] std::span<const Object> objects() const { return objects_; }
    /// Around the boxes of a range of the objects.
    [[nodiscard]] Spheres spheres(std::size_t first, std::size_t count) const;
    /// Around all objects.
    [[nodiscard]] const Box& box() const { return box_; }
    [[nodiscard]] const glm::mat4& world_from_node(std::uint32_t node) const { return world_[node]; }
    /// For the vertex shader: three rows for each joint of each skin, then one for each morph weight, in x.
    [[nodiscard]] std::span<const glm::vec4> pose() const { return pose_; }

private:
    void add_node(std::uint32_t index);
    void update();
    void update_pose();
    void place(std::size_t index);
    [[nodiscard]] Box deformed_box(const Part& part, const Instance& instance) const;

    const Model& model_;
    double seconds_ = 0;
    std::vector<NodeState> states_;
    std::vector<glm::mat4> world_;
    std::vector<std::uint32_t> first_joints_;  // For each skin.
    std::vector<glm::vec4> pose_;
    std::vector<Part> parts_;
    std::vector<Object> objects_;
    std::vector<float> sphere_numbers_;  // Every x, then every y, z and radius.
    Box box_;
};

}  // namespace drawq::tool::gltf
