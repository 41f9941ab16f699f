// Compute work, in order with the passes.
#include <algorithm>

#include "device/device_state.hpp"
#include "state/checks.hpp"

namespace drawq {
namespace detail {
namespace {

// Waiting for a texture can run the user's code, so all waiting comes before anything is looked up.
Status wait_for_resources(const DeviceState& device, const Dispatch& dispatch) {
    for (const TextureBinding& binding : dispatch.textures) {
        if (Status status = device.prepare_to_read(binding.texture); !status.ok()) return status;
    }
    for (const ImageBinding& image : dispatch.images) {
        if (Status status = device.check_writable(image.texture); !status.ok()) return status;
    }
    for (const Buffer buffer : dispatch.storage) {
        if (Status status = device.check_writable(buffer); !status.ok()) return status;
    }
    return device.check_not_drawing();
}

Status check_dispatch_textures(DeviceState& device, const Dispatch& dispatch) {
    if (Status status = check(dispatch.textures); !status.ok()) return status;
    for (const TextureBinding& binding : dispatch.textures) {
        const TextureInfo* const texture = device.textures.find(binding.texture);
        if (texture == nullptr) return stale("texture");
        if (binding.page != Texture::none) return invalid("a dispatch's textures name no page");
        if (std::ranges::count(dispatch.images, binding.texture, &ImageBinding::texture) != 0)
            return invalid("a dispatch cannot sample one of its own images; read it as an image too");
        Status status = device.check_sampling(*texture, binding.sampler);
        if (status.ok()) status = device.pages.own(binding.texture);
        if (!status.ok()) return status;
    }
    for (const auto& [handle, slice] : dispatch.images) {
        const TextureInfo* const texture = device.textures.find(handle);
        if (texture == nullptr) return stale("texture");
        if (!texture->storage) return invalid("an image of a dispatch needs TextureDesc::storage");
        if (slice.layer >= texture->layer_count() || slice.level >= texture->levels)
            return invalid("an image's texture has no such layer or level");
    }
    return {};
}

Status check_dispatch_needs(const DeviceState& device, const ShaderNeeds& needs, const Dispatch& dispatch) {
    for (std::size_t i = 0; i < max_images; ++i) {
        if (!needs.images[i]) continue;
        const TextureInfo* const given =
            i < dispatch.images.size() ? device.textures.find(dispatch.images[i].texture) : nullptr;
        if (given != nullptr && given->format == *needs.images[i]) continue;
        return invalid(
            "uses image " + std::to_string(i) + " as " + std::string(info_of(*needs.images[i]).name) +
            (given != nullptr ? ", but its dispatch gives " + std::string(info_of(given->format).name)
                              : ", but its dispatch has no such image"));
    }
    Status status = check_needs(needs, dispatch);
    return status.ok() ? device.check_sampler_types(needs.declared_textures, 0, dispatch.textures, "dispatch")
                       : status;
}

}  // namespace
}  // namespace detail

Status Device::dispatch(const Dispatch& dispatch) {
    if (!impl_->capabilities.compute) return detail::lacking("this device has no compute shaders");
    // 65,535 is the least that GL, ES and Vulkan all promise.
    if (dispatch.storage.size() > max_storage_buffers || dispatch.uniforms.size() > max_uniform_bytes ||
        dispatch.textures.size() > max_pass_textures || dispatch.images.size() > max_images ||
        std::ranges::max(dispatch.groups) > 65535) {
        return {
            Error::limit_exceeded,
            "a dispatch has at most 4 storage buffers, 8 textures, 4 images, 16,384 bytes of uniforms and "
            "65,535 groups a side"};
    }
    if (Status status = detail::wait_for_resources(*impl_, dispatch); !status.ok()) return status;
    const detail::ShaderInfo* const shader = impl_->shaders.find(dispatch.shader);
    if (shader == nullptr) return detail::stale("shader");
    if (!shader->is_compute) return detail::invalid("a dispatch needs a compute shader");
    if (Status status = detail::check_dispatch_textures(*impl_, dispatch); !status.ok()) return status;
    if (Status status = detail::check_dispatch_needs(*impl_, shader->needs, dispatch); !status.ok())
        return detail::name_shader(status, shader->name);
    // A capture copies what the dispatch is about to change, so it is told first.
    if (impl_->tables.resource_witness != nullptr) impl_->tables.resource_witness->dispatching(dispatch);
    return impl_->driver->dispatch(dispatch);
}

}  // namespace drawq
