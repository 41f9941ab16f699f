// The checks that a command list passes before a driver sees it.
#include <algorithm>
#include <array>

#include "device/device_state.hpp"

namespace drawq::detail {
namespace {

/// Remembers most of the ids that it is shown. The id that names nothing may count as seen.
template <class Entry>
class RecentIds {
public:
    bool is_new(Id<Entry> id) { return std::exchange(ids_[id.index() % ids_.size()], id) != id; }

private:
    std::array<Id<Entry>, 512> ids_{};
};

Status check_target(const DeviceState& device, const View& view, TargetDesc& attached) {
    if (view.target == Target::none) return {};
    const TargetInfo* const target = device.targets.find_for_draw(view.target);
    if (target == nullptr) return stale("target");
    attached = target->textures;
    for (const Texture texture : {attached.color, attached.depth}) {
        if (texture != Texture::none && device.textures.find_for_draw(texture) == nullptr) {
            return stale("target's texture");
        }
    }
    if (target->size == view.size) return {};
    return invalid("the view is " + to_text(view.size) + ", but its target is " + to_text(target->size));
}

/// With no stencil buffer every test passes, and a clip would clip nothing. What an imported target has is
/// unknown.
bool lacks_stencil(const DeviceState& device, const TargetDesc& attached) {
    if (attached.depth == Texture::none) return attached.color != Texture::none;
    return device.textures.find_for_draw(attached.depth)->format != Format::depth_stencil;
}

Status stale_texture(const DeviceState& device, const Section& section, const TextureBinding& binding) {
    const auto quoted = [](std::string_view name) { return '"' + std::string(name) + '"'; };
    std::string_view name;
    if (const auto live = device.tables.texture_names.find(binding.texture);
        live != device.tables.texture_names.end())
        name = live->second;
    for (const auto& [texture, old_name] : device.destroyed_names)
        name = texture == binding.texture ? old_name : name;
    const std::string_view label =
        section.draws != nullptr ? section.draws->label_of_draw_with(binding.texture, device.tables) : "";
    return {Error::stale_handle,
            (section.name.empty() ? "" : "bucket " + quoted(section.name) + ": ") +
                (binding.page != Texture::none ? "the page of the texture " : "the texture ") +
                (name.empty() ? "in slot " + std::to_string(slot_of(binding.texture)) : quoted(name)) +
                " of " + (label.empty() ? "a draw" : "the draw " + quoted(label)) +
                " was destroyed, or never made by this device"};
}

Status check_bound_material(DeviceState& device, const Section& section, const Batch& batch,
                            const TargetDesc& attached) {
    for (const TextureBinding& given : section.pass->textures_of(batch, device.tables)) {
        const TextureBinding binding = as_bound(given);
        const TextureInfo* const texture = device.textures.find_for_draw(binding.texture);
        if (texture == nullptr) return stale_texture(device, section, given);
        if (texture->format == Format::depth_stencil)
            return invalid("a depth_stencil texture cannot be sampled");
        if (binding.texture == attached.color || binding.texture == attached.depth) {
            return invalid("a draw samples the target of its own pass; copy it in the begin hook");
        }
        if (Status status = device.pages.own(binding.texture); !status.ok()) return status;
    }
    for (const BufferRange& range : device.tables.materials[batch.material].view().buffers) {
        const BufferInfo* const buffer = device.buffers.find_for_draw(range.buffer);
        if (buffer == nullptr) return stale("buffer of a material");
        if (std::size_t{range.offset} + range.size > buffer->size) {
            return invalid("a material's buffer range reaches past its buffer");
        }
    }
    return {};
}

Status check_pipeline(const DeviceState& device, const Pipeline& pipeline, const View& view,
                      const TargetDesc& attached) {
    const ShaderInfo* const shader = device.shaders.find_for_draw(pipeline.shader);
    if (shader == nullptr) return stale("shader of a draw");
    if (shader->is_compute) return invalid("a draw cannot use a compute shader");
    if (pipeline.stencil.test != Compare::always && lacks_stencil(device, attached))
        return invalid("a draw tests the stencil, but its target has no depth_stencil texture");
    Status status = check_needs(shader->needs, pipeline);
    if (status.ok()) status = check_needs(shader->needs, view);
    return status.ok() ? status : name_shader(status, shader->name);
}

Status check_ranges(const DeviceState& device, const GeometryBuffers& buffers, std::uint32_t stride,
                    std::span<const Call> calls) {
    const BufferInfo* const vertices = device.buffers.find_for_draw(buffers.vertices);
    const BufferInfo* const indices = device.buffers.find_for_draw(buffers.indices);
    if (vertices == nullptr && (stride != 0 || buffers.vertices != Buffer::none))
        return stale("vertex buffer");
    if (indices == nullptr && buffers.indices != Buffer::none) return stale("index buffer");
    std::size_t end = 0;
    for (const Call& call : calls) end = std::max<std::size_t>(end, call.first + call.count);
    const bool fits = indices != nullptr
                          ? end * (buffers.index_type == IndexType::uint16 ? 2 : 4) <= indices->size
                          : stride == 0 || end * stride <= vertices->size;
    return fits ? Status() : invalid("a geometry's range reaches past its buffer");
}

Status check_section(DeviceState& device, const Section& section, const View& view,
                     const TargetDesc& attached) {
    const DrawPass& pass = *section.pass;
    const TablesState& tables = device.tables;
    // The same few ids come again and again.
    RecentIds<Pipeline> pipelines;
    RecentIds<Material> materials;
    for (std::size_t first = section.first, last = first; first < section.last; first = last) {
        const Batch& leader = pass.batches[last++];
        if (leader.is_callback()) continue;
        const Pipeline& pipeline = tables.pipelines[leader.pipeline];
        if (pipelines.is_new(leader.pipeline)) {
            if (Status status = check_pipeline(device, pipeline, view, attached); !status.ok()) return status;
        }
        const GeometryBuffers& bound = tables.geometries[leader.geometry].buffers;
        while (last < section.last && pass.batches[last].pipeline == leader.pipeline &&
               tables.geometries[pass.batches[last].geometry].buffers == bound) {
            ++last;
        }
        const ShaderInfo& shader = *device.shaders.find_for_draw(pipeline.shader);
        const bool needs_ranges = shader.needs.range_bytes != ShaderNeeds{}.range_bytes;
        for (const Batch& batch : std::span(&leader, last - first)) {
            const Material& material = tables.materials[batch.material].view();
            // Most batches are cleared by these comparisons, without a call.
            if (needs_ranges || shader.needs.material_bytes > material.uniforms.size() ||
                shader.needs.textures > material.textures.size()) {
                if (Status status = check_needs(shader.needs, material); !status.ok())
                    return name_shader(status, shader.name);
            }
            if (batch.slot_count == 0 && !materials.is_new(batch.material)) continue;
            if (Status status = check_bound_material(device, section, batch, attached); !status.ok())
                return status;
        }
        if (pipeline.feed != Feed::instances) continue;
        Status status = check_ranges(device, bound, pipeline.vertex.stride,
                                     section.has_run ? std::span<const Call>() : pass.calls_of(first, last));
        if (!status.ok()) return status;
    }
    return {};
}

}  // namespace

Status DeviceState::check_list(const Commands& list) {
    TargetDesc attached;
    if (Status status = check_target(*this, list.view(), attached); !status.ok()) return status;
    for (const Section& section : list.sections) {
        if (Status status = check_section(*this, section, list.view(), attached); !status.ok()) return status;
    }
    return {};
}

}  // namespace drawq::detail
