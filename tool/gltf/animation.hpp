// Where a model's animations stand at a time.
#pragma once

#include <span>
#include <vector>

#include "gltf/model.hpp"

namespace drawq::tool::gltf {

/// What animations change of a node.
struct NodeState {
    Transform transform;
    std::vector<float> weights;
};

/// Sets what the animation drives. Past its duration it starts again. `states` has one for each node.
void animate(const Animation& animation, double seconds, std::span<NodeState> states);

}  // namespace drawq::tool::gltf
