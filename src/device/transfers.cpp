// Changing and reading a device's resources, in order with the passes.
#include <algorithm>

#include "device/device_state.hpp"

namespace drawq {

using detail::invalid;
using detail::stale;

namespace {

/// Passes on the outcome of a change, and tells a capture of one that succeeded.
template <class... Change>
Status witnessed(Status status, const detail::DeviceState& device, const Change&... change) {
    if (status.ok() && device.tables.resource_witness != nullptr)
        device.tables.resource_witness->changed(change...);
    return status;
}

}  // namespace

Status detail::check_pixels(Size size, Format format, std::span<const std::byte> pixels) {
    const std::size_t needed =
        static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height) * pixel_bytes(format);
    if (pixels.size() == needed) return {};
    return invalid(to_text(size) + " pixels take " + std::to_string(needed) + " bytes, but " +
                   std::to_string(pixels.size()) + " were given");
}

Status detail::DeviceState::check_not_drawing() const {
    if (!tables.claims.is_drawing) return {};
    return {Error::misused_frame,
            "a callback among draws cannot make, change or read resources; use a pass hook"};
}

Status detail::DeviceState::prepare_to_read(Texture texture) const {
    const TextureInfo* const info = textures.find(texture);
    if (info == nullptr) return stale("texture");
    if (Status status = check_not_drawing(); !status.ok() || tables.claims.is_in_hook()) return status;
    const bool is_imported = info->is_imported;
    // By index, since the hooks of one claimant may add others.
    // NOLINTNEXTLINE(modernize-loop-convert): it may grow meanwhile
    for (std::size_t i = 0; i < tables.claims.claimants().size(); ++i) {
        Status status = tables.claims.claimants()[i]->finish_drawing_to(texture, is_imported);
        if (!status.ok()) return status;
    }
    return textures.find(texture) != nullptr ? Status() : stale("texture");
}

Status detail::DeviceState::check_writable(Texture texture) const {
    if (Status status = prepare_to_read(texture); !status.ok()) return status;
    if (Status status = pages.check_not_page(texture); !status.ok()) return status;
    if (!tables.claims.forbid_changing(texture)) return {};
    return {Error::resource_queued, "the texture cannot change while an open pass has queued it"};
}

Status detail::DeviceState::check_writable(Buffer buffer) const {
    if (buffers.find(buffer) == nullptr) return stale("buffer");
    if (Status status = check_not_drawing(); !status.ok()) return status;
    if (!tables.claims.forbid_changing(buffer)) return {};
    return {Error::resource_queued, "the buffer cannot change while an open pass has queued it"};
}

Status Device::update(Texture texture, const Rect& area, std::span<const std::byte> pixels) {
    if (Status status = impl_->check_writable(texture); !status.ok()) return status;
    return update_unused(texture, area, pixels);
}

Status Device::update_unused(Texture texture, const Rect& area, std::span<const std::byte> pixels) {
    if (impl_->textures.find(texture) == nullptr) return stale("texture");
    if (Status status = impl_->check_not_drawing(); !status.ok()) return status;
    if (Status status = impl_->pages.check_not_page(texture); !status.ok()) return status;
    const auto [size, format, is_imported] = *impl_->textures.find(texture);
    if (format != Format::rgba8 && format != Format::rgba32f)
        return invalid("a depth texture takes no pixels");
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 || area.width > size.width - area.x ||
        area.height > size.height - area.y) {
        return invalid("the area must lie within the texture, which is " + detail::to_text(size));
    }
    if (Status status = detail::check_pixels({area.width, area.height}, format, pixels); !status.ok())
        return status;
    return pixels.empty()
               ? Status()
               : witnessed(impl_->pages.update(texture, area, pixels), *impl_, texture, area, pixels);
}

Status Device::update(Buffer buffer, std::size_t offset, std::span<const std::byte> bytes) {
    if (Status status = impl_->check_writable(buffer); !status.ok()) return status;
    const std::size_t size = impl_->buffers.find(buffer)->size;
    if (offset > size || bytes.size() > size - offset) {
        return invalid("the bytes must lie within the buffer, which has " + std::to_string(size));
    }
    return bytes.empty()
               ? Status()
               : witnessed(impl_->driver->update(buffer, offset, bytes), *impl_, buffer, offset, bytes);
}

Status Device::copy(Texture from, Texture to) {
    if (Status status = impl_->prepare_to_read(from); !status.ok()) return status;
    if (Status status = impl_->check_writable(to); !status.ok()) return status;
    const detail::TextureInfo* const source = impl_->textures.find(from);
    if (source == nullptr) return stale("texture");
    const detail::TextureInfo& target = *impl_->textures.find(to);
    if (from == to || source->format != Format::rgba8 || target.format != Format::rgba8 ||
        source->size != target.size) {
        return invalid("a copy needs two rgba8 textures of one size");
    }
    return witnessed(impl_->pages.copy(from, to), *impl_, to, Rect{}, std::span<const std::byte>());
}

Status Device::dispatch(const Dispatch& dispatch) {
    if (!impl_->capabilities.compute) return {Error::missing_feature, "this device has no compute shaders"};
    const detail::ShaderInfo* const shader = impl_->shaders.find(dispatch.shader);
    if (shader == nullptr) return stale("shader");
    if (!shader->is_compute) return invalid("a dispatch needs a compute shader");
    // 65,535 is the least that GL, ES and Vulkan all promise.
    if (dispatch.storage.size() > max_storage_buffers || dispatch.uniforms.size() > max_uniform_bytes ||
        std::ranges::max(dispatch.groups) > 65535) {
        return {
            Error::limit_exceeded,
            "a dispatch has at most 4 storage buffers, 16,384 bytes of uniforms and 65,535 groups a side"};
    }
    if (Status status = detail::check_needs(shader->needs, dispatch); !status.ok())
        return detail::name_shader(status, shader->name);
    for (const Buffer buffer : dispatch.storage) {
        if (Status status = impl_->check_writable(buffer); !status.ok()) return status;
    }
    if (Status status = impl_->check_not_drawing(); !status.ok()) return status;
    Status status = impl_->driver->dispatch(dispatch);
    if (status.ok() && impl_->tables.resource_witness != nullptr)
        impl_->tables.resource_witness->dispatched(dispatch);
    return status;
}

Result<Image> Device::read(Texture texture) {
    if (Status status = impl_->prepare_to_read(texture); !status.ok()) return status;
    const detail::TextureInfo* const info = impl_->textures.find(texture);
    if (info->format != Format::rgba8) return invalid("only an rgba8 texture can be read");
    Image image{info->size, std::vector<Color>(static_cast<std::size_t>(info->size.width) *
                                               static_cast<std::size_t>(info->size.height))};
    if (Status status = impl_->pages.read(texture, image); !status.ok()) return status;
    return image;
}

Status Device::wait() {
    if (Status status = impl_->check_not_drawing(); !status.ok()) return status;
    return impl_->driver->wait();
}

}  // namespace drawq
