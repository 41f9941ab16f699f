// Making and destroying a device's resources.
#include "device/device_state.hpp"

namespace drawq {
namespace {

using detail::invalid;
using detail::stale;

template <class Handle, class Info, class... Arguments>
Result<Handle> create_in(detail::DeviceState& device, detail::Registry<Handle, Info>& registry,
                         const Info& info, const Arguments&... arguments) {
    if (Status status = device.check_not_drawing(); !status.ok()) return status;
    const Handle handle = registry.add(info);
    if (handle == Handle::none)
        return Status(Error::limit_exceeded, "a device has at most 16,777,215 of each resource");
    Status status = device.driver->create(handle, arguments...);
    if (!status.ok()) {
        registry.remove(handle);
        return status;
    }
    if constexpr (!std::is_same_v<Handle, Target>) {
        if (detail::ResourceWitness* const witness = device.tables.resource_witness)
            witness->made(handle, arguments...);
    }
    return handle;
}

template <class Handle, class Info>
Status destroy_in(detail::DeviceState& device, detail::Registry<Handle, Info>& registry, Handle handle,
                  const char* what) {
    if (registry.find(handle) == nullptr) return stale(what);
    registry.destroy(handle, device.tables.claims.newest_lease());
    device.collect();
    if (device.tables.resource_witness != nullptr) device.tables.resource_witness->destroyed();
    return {};
}

bool has_code(const ShaderStage& stage) {
    return !stage.glsl.empty() || !stage.spirv.empty();
}

}  // namespace

Status detail::DeviceState::check_texture(const TextureDesc& desc) const {
    const auto subject = [&] {
        return (desc.name.empty() ? "a texture" : "the texture \"" + std::string(desc.name) + '"') + " is " +
               detail::to_text(desc.size);
    };
    if (desc.size.width <= 0 || desc.size.height <= 0) return invalid(subject() + ", which is empty");
    if (std::max(desc.size.width, desc.size.height) > capabilities.max_texture_size) {
        return {Error::limit_exceeded,
                subject() + ", past this device's limit of " + std::to_string(capabilities.max_texture_size)};
    }
    if (desc.mipmaps && desc.format != Format::rgba8)
        return invalid("only an rgba8 texture can have mipmaps");
    if (desc.paged && (desc.mipmaps || desc.format != Format::rgba8))
        return invalid("only an rgba8 texture without mipmaps can be paged");
    return {};
}

// Targets go first, since they refer to textures.
void detail::DeviceState::collect() {
    if (driver_is_open) return;
    targets.collect(tables.claims.oldest_lease(), *driver);
    textures.collect(tables.claims.oldest_lease(), pages);
    buffers.collect(tables.claims.oldest_lease(), *driver);
    shaders.collect(tables.claims.oldest_lease(), *driver);
}

Result<Texture> Device::create_texture(const TextureDesc& desc, std::span<const std::byte> pixels) {
    if (Status status = impl_->check_texture(desc); !status.ok()) return status;
    if (!pixels.empty()) {
        if (desc.format == Format::depth || desc.format == Format::depth_stencil) {
            return invalid("a depth texture takes no pixels");
        }
        if (Status status = detail::check_pixels(desc.size, desc.format, pixels); !status.ok()) return status;
    }
    Result<Texture> texture = create_in(*impl_, impl_->textures, {desc.size, desc.format}, desc, pixels);
    if (!texture.ok()) return texture;
    tables().set_name(*texture, desc.name);
    impl_->pages.add(*texture, desc, pixels);
    return texture;
}

Result<Texture> Device::create_from_image(const Image& image, std::string_view name) {
    if (image.pixels.empty()) return invalid("the image has no pixels");
    return create_texture({.size = image.size, .name = name}, std::as_bytes(std::span(image.pixels)));
}

Result<Buffer> Device::create_buffer(std::span<const std::byte> bytes) {
    if (bytes.empty()) return invalid("a buffer cannot be empty");
    return create_in(*impl_, impl_->buffers, {bytes.size()}, bytes);
}

Result<Shader> Device::create_shader(const ShaderSource& source) {
    const bool is_compute = has_code(source.compute);
    if (has_code(source.vertex) == is_compute || has_code(source.fragment) == is_compute) {
        return invalid("a shader has a vertex and a fragment stage, or a compute stage");
    }
    if (is_compute && !impl_->capabilities.compute) {
        return Status(Error::missing_feature, "this device has no compute shaders");
    }
    Result<Shader> shader =
        create_in(*impl_, impl_->shaders, {is_compute, source.reads_records, source.reads_pages}, source);
    if (!shader.ok()) return shader;
    impl_->shaders[*shader].needs = impl_->driver->needs(*shader);
    impl_->shaders[*shader].name = source.name;
    tables().set_name(*shader, source.name);
    return shader;
}

Result<Target> Device::create_target(const TargetDesc& desc) {
    const detail::TextureInfo* const color = impl_->textures.find(desc.color);
    const detail::TextureInfo* const depth = impl_->textures.find(desc.depth);
    if (desc.color != Texture::none && color == nullptr) return stale("colour texture");
    if (desc.depth != Texture::none && depth == nullptr) return stale("depth texture");
    if (color == nullptr && depth == nullptr) return invalid("a target needs a texture");
    if (color != nullptr && color->format != Format::rgba8) return invalid("a target's colour must be rgba8");
    if (depth != nullptr && depth->format != Format::depth && depth->format != Format::depth_stencil) {
        return invalid("a target's depth must have a depth format");
    }
    if (color != nullptr && depth != nullptr && color->size != depth->size) {
        return invalid("a target's textures must have the same size");
    }
    if (color != nullptr) {
        if (Status status = impl_->check_not_drawing(); !status.ok()) return status;
        if (Status status = impl_->pages.expose(desc.color); !status.ok()) return status;
    }
    return create_in(*impl_, impl_->targets, {(color != nullptr ? color : depth)->size, desc}, desc);
}

Status Device::destroy(Texture texture) {
    if (picture(texture) != nullptr) {
        if (Status status = impl_->pages.check_not_page(texture); !status.ok()) return status;
    }
    if (const std::string_view name = tables().name(texture); !name.empty()) {
        if (impl_->destroyed_names.size() == 1024) impl_->destroyed_names.pop_front();
        impl_->destroyed_names.emplace_back(texture, name);
    }
    tables().set_name(texture, {});
    return destroy_in(*impl_, impl_->textures, texture, "texture");
}

Status Device::destroy(Buffer buffer) {
    return destroy_in(*impl_, impl_->buffers, buffer, "buffer");
}

Status Device::destroy(Shader shader) {
    tables().set_name(shader, {});
    return destroy_in(*impl_, impl_->shaders, shader, "shader");
}

Status Device::destroy(Target target) {
    return destroy_in(*impl_, impl_->targets, target, "target");
}

Result<Size> Device::size(Texture texture) const {
    const detail::TextureInfo* const info = impl_->textures.find(texture);
    if (info == nullptr) return stale("texture");
    return info->size;
}

bool Device::reads_records(Shader shader) const {
    const detail::ShaderInfo* const info = impl_->shaders.find(shader);
    return info != nullptr && info->reads_records;
}

bool Device::reads_pages(Shader shader) const {
    const detail::ShaderInfo* const info = impl_->shaders.find(shader);
    return info != nullptr && info->reads_pages;
}

Result<Texture> reserve_texture(Device& device, const TextureDesc& desc) {
    if (Status status = detail::state_of(device).check_texture(desc); !status.ok()) return status;
    const Texture texture = detail::state_of(device).textures.add({desc.size, desc.format, true});
    device.tables().set_name(texture, desc.name);
    detail::state_of(device).pages.add_import(texture, desc.size);
    return texture;
}

Result<Buffer> reserve_buffer(Device& device, std::size_t size) {
    if (size == 0) return invalid("a buffer cannot be empty");
    return detail::state_of(device).buffers.add({size});
}

Result<Target> reserve_target(Device& device, Size size) {
    if (size.width <= 0 || size.height <= 0) return invalid("a target cannot be empty");
    return detail::state_of(device).targets.add({size, {}});
}

}  // namespace drawq
