#include "encode/draw_rules.hpp"

#include <string>

namespace drawq::detail {

Status check_draw(const Header& header, const ListState& list) {
    const TablesState& tables = list.tables;
    const auto stale = [](const char* what) {
        return Status(Error::stale_handle, std::string("a draw's ") + what + " was released, or never made");
    };
    const Pipeline* const pipeline = tables.pipelines.find(header.pipeline);
    if (pipeline == nullptr) return stale("pipeline");
    if (!is_live_or_none(header.material, tables)) return stale("material");
    if (pipeline->feed == Feed::instances && tables.geometries.find(header.geometry) == nullptr) {
        return stale("geometry");
    }
    if (pipeline->feed == Feed::records && !list.capabilities.records) {
        return {Error::missing_feature, "this back end cannot draw a pipeline with Feed::records"};
    }
    if (pipeline->feed != Feed::instances && header.geometry != GeometryId{}) {
        return {Error::misused_recorder, "a draw of quads takes no geometry"};
    }
    const std::uint32_t size = header.size & max_draw_bytes;
    const std::uint32_t unit = unit_size(*pipeline);
    if (size != unit && (unit == 0 || size % unit != 0)) {
        return {Error::misused_recorder, "a draw has " + std::to_string(size) +
                                             " bytes of data, but its pipeline's " +
                                             (pipeline->feed == Feed::instances ? "instances" : "quads") +
                                             " have " + std::to_string(unit) + " each"};
    }
    return {};
}

}  // namespace drawq::detail
