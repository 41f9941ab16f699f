// The checks that a command list passes before a driver sees it.
#include <algorithm>
#include <array>
#include <bit>

#include "device/device_state.hpp"

namespace drawq::detail {
namespace {

/// Remembers most of the ids that it is told. The id that names nothing may count as told.
template <class Entry>
class RecentIds {
public:
    [[nodiscard]] bool has(Id<Entry> id) const { return ids_[id.index() % ids_.size()] == id; }
    void add(Id<Entry> id) { ids_[id.index() % ids_.size()] = id; }

private:
    std::array<Id<Entry>, 512> ids_{};
};

/// What the checks of draws need to know of a list's target. What an imported target has is unknown, and
/// passes.
struct Attached {
    std::array<Texture, 2 * max_colors + 1> textures{};
    std::uint32_t colors = 0;  ///< A bit for each.
    bool lacks_stencil = false;
    std::optional<Format> unblended;  ///< The format of a colour attachment that the device cannot blend.
};

Status find_attached(const DeviceState& device, const View& view, Attached& attached) {
    if (view.target == Target::none) return {};
    const TargetInfo* const target = device.targets.find_for_draw(view.target);
    if (target == nullptr) return stale("target");
    attached.textures = target->textures.textures();
    attached.lacks_stencil = target->textures != TargetDesc{};
    for (std::size_t i = 0; i < attached.textures.size(); ++i) {
        if (attached.textures[i] == Texture::none) continue;
        const TextureInfo* const texture = device.textures.find_for_draw(attached.textures[i]);
        if (texture == nullptr) return stale("target's texture");
        if (texture->format == Format::depth_stencil) attached.lacks_stencil = false;
        if (i >= max_colors) continue;
        attached.colors |= 1U << i;
        if (!device.support(texture->format).blended) attached.unblended = texture->format;
    }
    if (target->size == view.size) return {};
    return invalid("the view is " + to_text(view.size) + ", but its target is " + to_text(target->size));
}

/// `binding` is as it is bound, and `texture` is what it names.
Status check_sampled(DeviceState& device, const TextureBinding& binding, const TextureInfo& texture,
                     const Attached& attached) {
    if (Status status = device.check_sampling(texture, binding.sampler); !status.ok()) return status;
    if (std::ranges::find(attached.textures, binding.texture) != attached.textures.end())
        return invalid("a draw samples the target of its own pass; copy it in the begin hook");
    return device.pages.own(binding.texture);
}

Status check_bound_view(DeviceState& device, const View& view, const Attached& attached) {
    for (const TextureBinding& binding : view.textures) {
        const TextureInfo* const texture = device.textures.find_for_draw(binding.texture);
        if (texture == nullptr) return stale("texture of a view");
        if (Status status = check_sampled(device, binding, *texture, attached); !status.ok()) return status;
    }
    return device.check_buffers(view.buffers, view.storage, "view");
}

Status stale_texture(const DeviceState& device, const Section& section, const TextureBinding& binding) {
    const auto quoted = [](std::string_view name) { return '"' + std::string(name) + '"'; };
    const std::string_view label =
        section.draws != nullptr ? section.draws->label_of_draw_with(binding.texture, device.tables) : "";
    return {Error::stale_handle, (section.name.empty() ? "" : "bucket " + quoted(section.name) + ": ") +
                                     (binding.page != Texture::none ? "the page of " : "") +
                                     device.mention(binding.texture) + " of " +
                                     (label.empty() ? "a draw" : "the draw " + quoted(label)) +
                                     " was destroyed, or never made by this device"};
}

/// Gives whether all its textures are ones that a `sampler2D` reads.
Result<bool> check_bound_material(DeviceState& device, const Section& section, const Batch& batch,
                                  const Attached& attached) {
    bool is_plain = true;
    for (const TextureBinding& given : section.pass->textures_of(batch, device.tables)) {
        const TextureBinding binding = as_bound(given);
        const TextureInfo* const texture = device.textures.find_for_draw(binding.texture);
        if (texture == nullptr) return stale_texture(device, section, given);
        is_plain &= sampler_type(*texture, binding.sampler) == SamplerType{};
        if (Status status = check_sampled(device, binding, *texture, attached); !status.ok()) return status;
    }
    const Material& material = device.tables.materials[batch.material].view();
    if (material.buffers.empty() && material.storage.empty()) return is_plain;
    if (Status status = device.check_buffers(material.buffers, material.storage, "material"); !status.ok())
        return status;
    return is_plain;
}

Status check_material_needs(const DeviceState& device, const ShaderInfo& shader, const DrawPass& pass,
                            const Batch& batch) {
    const ShaderNeeds& needs = shader.needs;
    Status status = check_needs(needs, device.tables.materials[batch.material].view());
    if (status.ok()) {
        const std::size_t plain_count =
            needs.textures == 0 ? 0 : std::max<std::size_t>(needs.textures, batch.slot_count);
        status = device.check_sampler_types(needs.declared_textures, plain_count,
                                            pass.textures_of(batch, device.tables), "material");
    }
    return status.ok() ? status : name_shader(status, shader.name);
}

/// A material that has passed `check_bound_material`, and whose textures are all plain.
struct PlainMaterial {
    MaterialId id;
    std::uint16_t uniform_bytes;  ///< It may have more.
    std::uint16_t textures;

    [[nodiscard]] bool suits(const ShaderInfo& shader) const {
        return shader.has_plain_needs && shader.needs.material_bytes <= uniform_bytes &&
               shader.needs.textures <= textures;
    }
};

/// Most of those seen so far, by index. The id that names nothing may count as seen.
using PlainMaterials = std::array<PlainMaterial, 512>;

DRAWQ_NEVER_INLINE Status check_material(DeviceState& device, const ShaderInfo& shader,
                                         const Section& section, const Batch& batch, const Attached& attached,
                                         PlainMaterials& plain_materials) {
    const Material& material = device.tables.materials[batch.material].view();
    const PlainMaterial sizes{
        batch.material, static_cast<std::uint16_t>(std::min<std::size_t>(material.uniforms.size(), 0xFFFF)),
        static_cast<std::uint16_t>(material.textures.size())};
    PlainMaterial& known = plain_materials[batch.material.index() % plain_materials.size()];
    if (batch.slot_count != 0 || known.id != batch.material) {
        const Result<bool> is_plain = check_bound_material(device, section, batch, attached);
        if (!is_plain.ok()) return is_plain.status();
        if (*is_plain && batch.slot_count == 0) known = sizes;
        if (*is_plain && sizes.suits(shader)) return {};
    }
    return check_material_needs(device, shader, *section.pass, batch);
}

Status check_pipeline(const DeviceState& device, const Pipeline& pipeline, const View& view,
                      const Attached& attached) {
    const ShaderInfo* const shader = device.shaders.find_for_draw(pipeline.shader);
    if (shader == nullptr) return stale("shader of a draw");
    if (shader->is_compute) return invalid("a draw cannot use a compute shader");
    // With no stencil buffer every test passes, and a clip would clip nothing.
    if (pipeline.stencil.test != Compare::always && attached.lacks_stencil)
        return invalid("a draw tests the stencil, but its target has no depth_stencil texture");
    if (pipeline.blend != blend::none && attached.unblended)
        return lacking("this device cannot blend on " + std::string(info_of(*attached.unblended).name));
    const ShaderNeeds& needs = shader->needs;
    Status status = check_needs(needs, pipeline);
    if (status.ok()) status = check_needs(needs, view);
    if (status.ok()) status = device.check_sampler_types(needs.pass_textures, 0, view.textures, "view");
    if (const std::uint32_t unwritten = attached.colors & ~needs.outputs & ~1U;
        status.ok() && unwritten != 0 && pipeline.color_mask != 0) {
        status = invalid("has no output for colour attachment " +
                         std::to_string(std::countr_zero(unwritten)) + ", which would get undefined values");
    }
    return status.ok() ? status : name_shader(status, shader->name);
}

Status check_indirect_buffers(const DeviceState& device, const Indirect& indirect) {
    const BufferInfo* const calls = device.buffers.find_for_draw(indirect.calls);
    if (calls == nullptr) return stale("buffer of indirect calls");
    if (indirect.instances != Buffer::none && device.buffers.find_for_draw(indirect.instances) == nullptr)
        return stale("buffer of indirect instances");
    if (indirect.offset + std::uint64_t{indirect.count} * sizeof(Call) <= calls->size) return {};
    return invalid("indirect calls reach past their buffer");
}

Status check_ranges(const DeviceState& device, const GeometryBuffers& buffers, std::uint32_t stride,
                    std::span<const Call> calls) {
    const BufferInfo* const vertices = device.buffers.find_for_draw(buffers.vertices);
    const BufferInfo* const indices = device.buffers.find_for_draw(buffers.indices);
    if (vertices == nullptr && (stride != 0 || buffers.vertices != Buffer::none))
        return stale("vertex buffer");
    if (indices == nullptr && buffers.indices != Buffer::none) return stale("index buffer");
    const auto fits = [&](std::uint64_t end) {
        return indices != nullptr ? end * (buffers.index_type == IndexType::uint16 ? 2 : 4) <= indices->size
                                  : stride == 0 || end * stride <= vertices->size;
    };
    // Where all meshes lie in one buffer, a few batches have many ranges, and none needs a look.
    if (fits(device.tables.furthest_range_end)) return {};
    std::uint32_t end = 0;
    for (const Call& call : calls) end = std::max(end, call.first + call.count);
    return fits(end) ? Status() : invalid("a geometry's range reaches past its buffer");
}

Status check_section(DeviceState& device, const Section& section, const View& view,
                     const Attached& attached) {
    const DrawPass& pass = *section.pass;
    const TablesState& tables = device.tables;
    // The same few ids come again and again.
    RecentIds<Pipeline> pipelines;
    PlainMaterials plain_materials{};
    for (std::size_t first = section.first, last = first; first < section.last; first = last) {
        const Batch& leader = pass.batches[last++];
        if (leader.is_callback()) continue;
        const Pipeline& pipeline = tables.pipelines[leader.pipeline];
        if (!pipelines.has(leader.pipeline)) {
            pipelines.add(leader.pipeline);
            if (Status status = check_pipeline(device, pipeline, view, attached); !status.ok()) return status;
        }
        const GeometryBuffers& bound = tables.geometries[leader.geometry].buffers;
        const ShaderInfo& shader = *device.shaders.find_for_draw(pipeline.shader);
        for (last = first; last < section.last; ++last) {
            const Batch& batch = pass.batches[last];
            const Geometry& geometry = tables.geometries[batch.geometry];
            if (batch.pipeline != leader.pipeline || geometry.buffers != bound) break;
            // Most batches are cleared by these comparisons, without a look at their material.
            const PlainMaterial& known = plain_materials[batch.material.index() % plain_materials.size()];
            if (known.id != batch.material || batch.slot_count != 0 || !known.suits(shader)) [[unlikely]] {
                if (Status status = check_material(device, shader, section, batch, attached, plain_materials);
                    !status.ok())
                    return status;
            }
            if (geometry.is_indirect()) [[unlikely]] {
                if (Status status = check_indirect_buffers(device, geometry.indirect); !status.ok())
                    return status;
            }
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
    Attached attached;
    if (Status status = find_attached(*this, list.view(), attached); !status.ok()) return status;
    if (Status status = check_bound_view(*this, list.view(), attached); !status.ok()) return status;
    for (const Section& section : list.sections) {
        if (Status status = check_section(*this, section, list.view(), attached); !status.ok()) return status;
    }
    return {};
}

}  // namespace drawq::detail
