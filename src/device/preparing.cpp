// Making at load time what the first draw of a shader would otherwise make in the middle of a frame.
#include <algorithm>
#include <bit>

#include "device/device_state.hpp"
#include "state/checks.hpp"

namespace drawq {
namespace {

/// Calls `prepare` with each number of slots that a bucket may choose, unless the user asks for more.
template <class Prepare>
Status for_each_slot_count(const Capabilities& device, std::uint32_t limit, const Prepare& prepare) {
    if (device.preferred_texture_slots != 0) limit = std::min(limit, device.preferred_texture_slots);
    for (std::uint32_t slots = 1; slots <= std::bit_ceil(std::min(limit, device.texture_slots)); slots *= 2) {
        if (Status status = prepare(slots); !status.ok()) return status;
    }
    return {};
}

}  // namespace

Status Device::prepare(Shader shader) {
    const detail::ShaderInfo* const info = impl_->shaders.find(shader);
    if (info == nullptr) return detail::stale("shader");
    if (Status status = impl_->check_not_drawing(); !status.ok()) return status;
    return for_each_slot_count(impl_->capabilities, info->is_compute ? 1 : max_textures,
                               [&](std::uint32_t slots) { return impl_->driver->prepare(shader, slots); });
}

Status Device::prepare(const Pipeline& pipeline, Target target) {
    const detail::ShaderInfo* const info = impl_->shaders.find(pipeline.shader);
    if (info == nullptr) return detail::stale("shader");
    if (info->is_compute) return detail::invalid("a pipeline cannot use a compute shader");
    if (target != Target::none && impl_->targets.find(target) == nullptr) return detail::stale("target");
    if (Status status = impl_->check_not_drawing(); !status.ok()) return status;
    if (Status status = detail::check(pipeline); !status.ok()) return status;
    if (Status status = detail::check_needs(info->needs, pipeline); !status.ok())
        return detail::name_shader(status, info->name);
    return for_each_slot_count(impl_->capabilities, pipeline.texture_slots, [&](std::uint32_t slots) {
        return impl_->driver->prepare(pipeline, slots, target);
    });
}

}  // namespace drawq
