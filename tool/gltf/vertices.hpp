// From a primitive's attributes and morph targets to the model's one vertex format.
#pragma once

#include <array>
#include <compare>
#include <string>
#include <vector>

#include "gltf/accessors.hpp"
#include "gltf/model.hpp"

namespace drawq::tool::gltf {

/// The accessors that make a run of vertices, or -1. Primitives with equal sources share the run.
struct VertexSource {
    VertexSource(const file::Primitive& primitive, const Surface& surface);

    int position;
    int normal;
    int color;
    std::array<int, 2> uvs;
    std::vector<std::array<int, 2>> influences;  ///< Joints and weights.
    std::vector<std::array<int, 2>> targets;     ///< Positions and normals.

    auto operator<=>(const VertexSource&) const = default;
};

/// Adds to the model's vertices and deltas. Gives the box that holds every morph offset.
Box append_vertices(const std::string& place, const VertexSource& source, Accessors& accessors, Model& model);

}  // namespace drawq::tool::gltf
