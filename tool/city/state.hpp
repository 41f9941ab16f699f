// What the city keeps on the device: its pipelines, materials, geometry and targets.
#pragma once

#include <array>

#include "city/owner.hpp"
#include "city/town.hpp"
#include "drawq/recorder.hpp"

namespace drawq::tool::city {

/// Depth passes take this much of an `Instance`.
inline constexpr std::uint32_t placement_bytes = offsetof(Instance, tint);

struct State {
    State(Device& device, const Meshes& meshes);

    [[nodiscard]] Draw draw(PipelineId pipeline, MaterialId material, Mesh mesh) const {
        return {pipeline, material, geometry[static_cast<std::size_t>(mesh)]};
    }
    [[nodiscard]] Draw color_draw(Surface surface, Mesh mesh) const {
        const Draw& look = surfaces[static_cast<std::size_t>(surface)];
        return draw(look.pipeline, look.material, mesh);
    }
    [[nodiscard]] Draw depth_draw(Surface surface, Mesh mesh) const {
        return surface == Surface::rigged ? draw(rigged_depth, pose_material, mesh) : draw(depth, {}, mesh);
    }

    Owner owner;
    Buffer poses{};
    Buffer rooms{};
    Shader light_rooms{};  ///< `none` where the device has no compute.
    Target shadow_target{};
    Size shadow_size;
    std::array<TextureBinding, 2> shared_textures{};  ///< The shadow map and the noise.
    std::array<GeometryId, mesh_count> geometry{};
    std::array<Draw, surface_count> surfaces{};
    PipelineId depth, rigged_depth, water, sky, resolve;
    MaterialId pose_material, plain_material;
};

/// The targets whose size follows the picture's.
struct Targets {
    Targets(const State& state, Size picture);

    Owner owner;
    Size picture_size;
    std::int32_t factor = 1;  ///< 2 where that is affordable, to smooth edges.
    Size scene_size;
    Size mirror_size;
    Target scene{};
    Target mirror{};
    MaterialId resolve_material, water_material;
};

}  // namespace drawq::tool::city
