// A device as a back end: frames, and the checks that a command list passes before a driver sees it.
#include <algorithm>
#include <array>

#include "device/device_state.hpp"

namespace drawq {
namespace detail {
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

Status check_bound_material(DeviceState& device, const ListState& list, const Batch& batch,
                            const TargetDesc& attached) {
    for (const TextureBinding& binding : list.textures_of(batch)) {
        const TextureInfo* const texture = device.textures.find_for_draw(binding.texture);
        if (texture == nullptr) return stale("texture of a draw");
        if (texture->format == Format::depth_stencil)
            return invalid("a depth_stencil texture cannot be sampled");
        if (binding.texture == attached.color || binding.texture == attached.depth) {
            return invalid("a draw samples the target of its own pass; copy it in the begin hook");
        }
        if (Status status = device.pages.own(binding.texture); !status.ok()) return status;
    }
    for (const BufferRange& range : list.tables.materials[batch.material].view().buffers) {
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

}  // namespace

Driver& driver_of(Device& device) {
    return *Access::state(device).driver;
}

Status check_live(Device& device, Texture texture) {
    return Access::state(device).textures.find(texture) != nullptr ? Status() : stale("texture");
}

Status check_live(Device& device, Target target) {
    return Access::state(device).targets.find(target) != nullptr ? Status() : stale("target");
}

Status check_live(Device& device, Buffer buffer) {
    return Access::state(device).buffers.find(buffer) != nullptr ? Status() : stale("buffer");
}

}  // namespace detail

Status Device::Impl::check_list(const detail::ListState& list) {
    TargetDesc attached;
    if (Status status = detail::check_target(*this, list.view, attached); !status.ok()) return status;
    // The same few ids come again and again.
    detail::RecentIds<Pipeline> pipelines;
    detail::RecentIds<Material> materials;
    for (std::size_t first = 0, last = 0; first < list.batches.size(); first = last) {
        const detail::Batch& leader = list.batches[last++];
        if (leader.is_callback()) continue;
        const Pipeline& pipeline = tables.pipelines[leader.pipeline];
        if (pipelines.is_new(leader.pipeline)) {
            if (Status status = detail::check_pipeline(*this, pipeline, list.view, attached); !status.ok())
                return status;
        }
        const GeometryBuffers& bound = tables.geometries[leader.geometry].buffers;
        while (last < list.batches.size() && list.batches[last].pipeline == leader.pipeline &&
               tables.geometries[list.batches[last].geometry].buffers == bound) {
            ++last;
        }
        const detail::ShaderInfo& shader = *shaders.find_for_draw(pipeline.shader);
        for (const detail::Batch& batch : std::span(&leader, last - first)) {
            if (Status status = check_needs(shader.needs, tables.materials[batch.material].view());
                !status.ok())
                return detail::name_shader(status, shader.name);
            if (batch.slot_count == 0 && !materials.is_new(batch.material)) continue;
            if (Status status = detail::check_bound_material(*this, list, batch, attached); !status.ok())
                return status;
        }
        if (pipeline.feed != Feed::instances) continue;
        Status status =
            detail::check_ranges(*this, bound, pipeline.vertex.stride, list.calls_of(first, last));
        if (!status.ok()) return status;
    }
    return {};
}

Status Device::Impl::open_driver() {
    if (driver_is_open) return {};
    Status status = driver->begin_frame();
    driver_is_open = status.ok();
    return status;
}

Device::Device(std::unique_ptr<detail::Driver> driver)
    : impl_(std::make_unique<Impl>(std::move(driver), Access::state(tables()))) {}

Device::~Device() = default;

std::string Device::name() const {
    return impl_->driver->name();
}

Capabilities Device::capabilities() const {
    return impl_->capabilities;
}

Status Device::begin_frame() {
    return impl_->open_driver();
}

Result<std::span<std::byte>> Device::map(std::size_t size) {
    if (Status status = impl_->open_driver(); !status.ok()) return status;
    return impl_->driver->map(size);
}

Result<CallCounts> Device::execute(const CommandList& list) {
    if (Status status = impl_->check_list(Access::state(list)); !status.ok()) return status;
    if (Status status = impl_->pages.before_list(); !status.ok()) return status;
    Result<CallCounts> counts = impl_->driver->execute(list);
    const detail::TargetInfo* const target = impl_->targets.find_for_draw(list.view().target);
    if (!counts.ok() || target == nullptr) return counts;
    if (Status status = impl_->pages.after_list(target->textures.color); !status.ok()) return status;
    return counts;
}

// The driver's frame ends with each of ours, even if another is open: where frames always overlap, it would
// otherwise never submit or free anything. The other frame's next pass opens it again.
Status Device::end_frame() {
    Status status = std::exchange(impl_->driver_is_open, false) ? impl_->driver->end_frame() : Status();
    impl_->collect();
    return status;
}

}  // namespace drawq
