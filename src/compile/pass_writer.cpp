#include "compile/pass_writer.hpp"

#include <string>

namespace drawq::detail {

Status CompileSettings::check(const Header& header, bool is_2d) const {
    const auto stale = [](const char* what) {
        return Status(Error::stale_handle, std::string("a draw's ") + what + " was released, or never made");
    };
    const Pipeline* const pipeline = tables.pipelines.find(header.pipeline);
    if (pipeline == nullptr) return stale("pipeline");
    if (header.material != MaterialId{} && tables.materials.find(header.material) == nullptr) {
        return stale("material");
    }
    const bool is_quads = pipeline->feed != Feed::instances;
    if (!is_quads && tables.geometries.find(header.geometry) == nullptr) return stale("geometry");
    if (pipeline->feed == Feed::records && !capabilities.records) {
        return {Error::missing_feature, "this back end cannot draw a pipeline with Feed::records"};
    }
    if (is_quads && header.geometry != GeometryId{}) {
        return {Error::misused_recorder, "a draw of quads takes no geometry"};
    }
    const std::uint32_t size = header.size & max_draw_bytes;
    if (const Geometry& geometry = tables.geometries[header.geometry]; geometry.is_indirect()) {
        if (!capabilities.indirect) return {Error::missing_feature, "this back end has no indirect draws"};
        if (is_2d || size != 0)
            return {Error::misused_recorder, "an indirect draw takes no data, and cannot be in a 2D bucket"};
        if (pipeline->instance.stride == 0 || geometry.indirect.instances != Buffer::none) return {};
        return {Error::invalid_argument,
                "an indirect draw's pipeline has an instance format, but its geometry has no instances"};
    }
    const std::uint32_t unit = unit_size(*pipeline);
    if (size != unit && (unit == 0 || size % unit != 0)) {
        return {Error::misused_recorder,
                "a draw has " + std::to_string(size) + " bytes of data, but its pipeline's " +
                    (is_quads ? "quads" : "instances") + " have " + std::to_string(unit) + " each"};
    }
    return {};
}

PassWriter::PassWriter(DrawPass& target, std::span<std::byte> room, const CompileSettings& given)
    : pass(target), data(room), settings(given) {
    pass.batches.clear();
    pass.calls.clear();
    pass.clips.clear();
    pass.clips.push_back(settings.cut({}));
    pass.slot_textures.clear();
    pass.callbacks.clear();
    pass.vertices = 0;
}

std::uint32_t PassWriter::add_clip(const Clip& clip) {
    if (clip == pass.clips[0]) return 0;
    if (clip != pass.clips.back()) pass.clips.push_back(clip);
    return static_cast<std::uint32_t>(pass.clips.size() - 1);
}

void PassWriter::add_callback(const Callback& callback) {
    pass.callbacks.push_back({pass.batches.size(), &callback});
    add_batch({}, 0);
}

Batch& PassWriter::add_batch(const Header& ids, std::uint32_t clip) {
    pass.batches.push_back({ids.pipeline, ids.material, ids.geometry,
                            static_cast<std::uint32_t>(pass.calls.size()), data_offset, clip,
                            static_cast<std::uint32_t>(pass.slot_textures.size())});
    return pass.batches.back();
}

void PassWriter::add_call(GeometryId geometry, std::uint32_t units, std::uint32_t size) {
    const Geometry& range = settings.tables.geometries[geometry];
    pass.calls.push_back({geometry == GeometryId{} ? 6 : range.count, 0, range.first, range.base_vertex,
                          size == 0 ? 0 : next_unit});
    lengthen_call(units, size);
}

std::size_t PassWriter::append(std::span<const std::byte> bytes) {
    align_for_records();
    const std::size_t start = data_used;
    advance(1, static_cast<std::uint32_t>(bytes.size()));
    std::memcpy(data.data() + start, bytes.data(), bytes.size());
    current_unit_size = 0;
    return start;
}

}  // namespace drawq::detail
