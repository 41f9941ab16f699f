// Every mesh of the city, in one pair of buffers so that different meshes can share a multi-draw call.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "city/mesh_builder.hpp"

namespace drawq::tool::city {

/// Each stands on y = 0. Those up to `screen` are one unit in size, and the rest are in metres.
enum class Mesh : std::uint8_t {
    box,
    octagon,
    drum,
    taper,
    spire,
    gable,
    dome,
    walls,
    oak,
    pine,
    poplar,
    balloon,
    screen,
    tank,
    lamp,
    car,
    bus,
    ferry,
    yacht,
    suspension,
    wheel,
};
inline constexpr std::size_t mesh_count = static_cast<std::size_t>(Mesh::wheel) + 1;

// The big wheel's joint 0 is its stand, joint 1 its rim, and the rest are its cabins.
inline constexpr int wheel_cabins = 20;
inline constexpr float wheel_radius = 42;
inline constexpr float wheel_hub_height = 49;

/// The suspension bridge runs along z, centred on the origin.
inline constexpr float bridge_length = 344;

/// One level of detail of a mesh.
struct MeshLevel {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    float min_size = 0;  ///< In pixels. Below it the next level is drawn, or after the last, nothing.
};
inline constexpr std::size_t max_levels = 3;

struct MeshRange {
    std::string_view name;
    std::vector<MeshLevel> levels{};  ///< The finest first.
    glm::vec3 low{};
    glm::vec3 high{};
};

struct Meshes {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;
    std::vector<MeshRange> ranges;  ///< In the order of `Mesh`.

    [[nodiscard]] const MeshRange& operator[](Mesh mesh) const {
        return ranges[static_cast<std::size_t>(mesh)];
    }
};

Meshes build_meshes();

}  // namespace drawq::tool::city
