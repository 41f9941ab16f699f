// What lies behind `Tables`.
#pragma once

#include <string>
#include <unordered_map>

#include "state/claims.hpp"
#include "state/stored_geometry.hpp"
#include "state/stored_material.hpp"
#include "state/table.hpp"
#include "state/witness.hpp"

namespace drawq::detail {

struct TablesState {
    explicit TablesState(std::pmr::memory_resource* resource);

    [[nodiscard]] std::string_view name_of(MaterialId material) const;
    /// Removes the released entries that no open lease needs.
    void collect();
    /// Adds all that a draw with these ids reads. Stale ids add nothing.
    void add_reads(MaterialId material, GeometryId geometry, ResourceSet& reads) const;

    std::pmr::memory_resource* memory;
    Table<Pipeline> pipelines;
    Table<Material, StoredMaterial> materials;
    Table<Geometry, StoredGeometry> geometries;
    GeometryFamilies families;
    std::size_t furthest_range_end = 0;  ///< Of all the geometries that were ever added.
    std::pmr::unordered_map<Texture, std::pmr::string> texture_names;
    std::pmr::unordered_map<Shader, std::pmr::string> shader_names;
    /// By `Id::index`, with the id that was named, so that a later entry in its place has no name.
    std::pmr::unordered_map<std::uint32_t, std::pair<MaterialId, std::pmr::string>> material_names{memory};
    ResourceWitness* resource_witness = nullptr;
    ListWitness* list_witness = nullptr;
    std::uint64_t handle_mark = 0;  ///< See `Explanation::handle_mark`.

    Claims claims;
    /// Counts the updates that hooks have made to materials, after which queued draws may read other
    /// textures.
    std::uint64_t updates_by_hooks = 0;
};

}  // namespace drawq::detail
