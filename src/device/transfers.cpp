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

Status check_area(const TextureDesc& texture, const Rect& area, TextureSlice slice) {
    if (slice.layer >= texture.layer_count() || slice.level >= texture.levels)
        return invalid("the texture has no such layer, or no such level of your own");
    const Size size = level_size(texture.size, slice.level);
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 || area.width > size.width - area.x ||
        area.height > size.height - area.y) {
        return invalid("the area must lie within the texture, which is " + detail::to_text(size));
    }
    const std::int32_t block = info_of(texture.format).block_side;
    const auto fits_blocks = [&](std::int32_t start, std::int32_t length, std::int32_t side) {
        return start % block == 0 && (length % block == 0 || start + length == side);
    };
    if (fits_blocks(area.x, area.width, size.width) && fits_blocks(area.y, area.height, size.height))
        return {};
    return invalid("the area must be whole blocks of " + detail::to_text({block, block}) + " pixels");
}

Status update_texture(detail::DeviceState& device, Texture texture, const Rect& area,
                      std::span<const std::byte> pixels, TextureSlice slice) {
    const detail::TextureInfo* const info = device.textures.find(texture);
    if (info == nullptr) return stale("texture");
    Status status = device.check_not_drawing();
    if (status.ok()) status = device.pages.check_not_page(texture);
    if (status.ok()) status = check_area(*info, area, slice);
    if (!status.ok()) return status;
    const Size size{area.width, area.height};
    status = detail::check_pixels(*info, size, bytes_in(info->format, size), pixels);
    if (!status.ok() || pixels.empty()) return status;
    return witnessed(device.pages.update(texture, area, pixels, slice), device, texture, area, pixels, slice);
}

}  // namespace

Status detail::check_pixels(const TextureDesc& texture, Size size, std::uint64_t needed,
                            std::span<const std::byte> given) {
    if (info_of(texture.format).is_depth) return invalid("a depth texture takes no pixels");
    if (texture.samples != 1) return invalid("a texture with several samples takes no pixels");
    if (given.size() == needed) return {};
    return invalid(to_text(size) + " pixels take " + std::to_string(needed) + " bytes, but " +
                   std::to_string(given.size()) + " were given");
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
    return {Error::resource_queued, mention(texture) + " cannot change while an open pass has queued it"};
}

Status detail::DeviceState::check_writable(Buffer buffer) const {
    if (buffers.find(buffer) == nullptr) return stale("buffer");
    if (Status status = check_not_drawing(); !status.ok()) return status;
    if (!tables.claims.forbid_changing(buffer)) return {};
    const std::string& name = buffers.find(buffer)->name;
    return {Error::resource_queued, (name.empty() ? "the buffer" : "the buffer \"" + name + '"') +
                                        " cannot change while an open pass has queued it"};
}

Status Device::update(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                      TextureSlice slice) {
    if (Status status = impl_->check_writable(texture); !status.ok()) return status;
    return update_texture(*impl_, texture, area, pixels, slice);
}

Status Device::update_unused(Texture texture, const Rect& area, std::span<const std::byte> pixels) {
    return update_texture(*impl_, texture, area, pixels, {});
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
    const auto is_simple = [](const TextureDesc& each) {
        return each.kind == TextureKind::plain && each.levels == 1 && each.samples == 1;
    };
    if (from == to || source->format != target.format || source->size != target.size || !is_simple(*source) ||
        !is_simple(target) || info_of(target.format).is_depth || !impl_->support(target.format).target) {
        return invalid(
            "a copy needs two plain textures of one size and one level, in one colour format that the device "
            "can draw to, with one sample");
    }
    Status status = impl_->pages.copy(from, to);
    if (status.ok() && impl_->tables.resource_witness != nullptr)
        impl_->tables.resource_witness->copied(from, to);
    return status;
}

Result<Image> Device::read(Texture texture) {
    if (Status status = impl_->prepare_to_read(texture); !status.ok()) return status;
    const detail::TextureInfo* const info = impl_->textures.find(texture);
    if (!info->is_readable())
        return invalid("only a plain rgba8 or rgba8_srgb texture with one sample can be read");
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
