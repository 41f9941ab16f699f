// What makes a recorded draw valid, and what it may merge with. Recorders cannot check: they never read
// the tables.
#pragma once

#include "encode/list_state.hpp"

namespace drawq::detail {

/// Bytes of one instance or quad. It may be 0.
inline std::uint32_t unit_size(const Pipeline& pipeline) {
    return pipeline.feed == Feed::quads ? 4 * pipeline.vertex.stride : pipeline.instance.stride;
}

/// The instances or quads of a valid draw.
inline std::uint32_t unit_count(std::uint32_t data_size, std::uint32_t unit_size) {
    return data_size == unit_size ? 1 : data_size / unit_size;
}

/// Whether neighbours with equal state can become one range of instances or quads.
inline bool can_extend(const Pipeline& pipeline, const Capabilities& capabilities) {
    return pipeline.merges.adjacent && !pipeline.reads_target &&
           (pipeline.feed != Feed::instances || capabilities.instancing);
}

/// `geometry` is ignored for quads.
inline Call make_call(const Geometry& geometry, bool is_quads, std::uint32_t first_unit,
                      std::uint32_t units) {
    return {is_quads ? 6 : geometry.count, units, geometry.first, geometry.base_vertex, first_unit};
}

inline bool is_live_or_none(MaterialId material, const TablesState& tables) {
    return material == MaterialId{} || tables.materials.find(material) != nullptr;
}

/// Checks the ids and the size of a draw that is no callback.
Status check_draw(const Header& header, const ListState& list);

}  // namespace drawq::detail
