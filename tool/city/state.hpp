// What the city keeps on the device: its pipelines, materials and geometry.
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

    [[nodiscard]] Draw draw(PipelineId pipeline, MaterialId material, Mesh mesh,
                            std::size_t level = 0) const {
        return {pipeline, material, geometry[static_cast<std::size_t>(mesh)][level]};
    }
    [[nodiscard]] Draw color_draw(Surface surface, Mesh mesh, std::size_t level = 0) const {
        const Draw& look = surfaces[static_cast<std::size_t>(surface)];
        return draw(look.pipeline, look.material, mesh, level);
    }
    [[nodiscard]] Draw depth_draw(Surface surface, Mesh mesh, std::size_t level) const {
        return surface == Surface::rigged ? draw(rigged_depth, pose_material, mesh, level)
                                          : draw(depth, {}, mesh, level);
    }

    Owner owner;
    Buffer poses{};
    Buffer rooms{};
    Shader light_rooms{};  ///< `none` where the device has no compute.
    TextureBinding noise{};
    std::array<std::array<GeometryId, max_levels>, mesh_count> geometry{};
    std::array<Draw, surface_count> surfaces{};
    PipelineId depth, rigged_depth, water, sky, tone;
    MaterialId pose_material;
};

}  // namespace drawq::tool::city
