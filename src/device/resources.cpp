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
        Status status = detail::check_pixels(desc, desc.size, offset_of(desc, {0, desc.levels}), pixels);
        if (!status.ok()) return status;
    }
    Result<Texture> texture = create_in(*impl_, impl_->textures, {desc, false}, desc, pixels);
    if (!texture.ok()) return texture;
    tables().set_name(*texture, desc.name);
    impl_->pages.add(*texture, desc, pixels);
    return texture;
}

Result<Texture> Device::create_from_image(const Image& image, std::string_view name) {
    if (image.pixels.empty()) return invalid("the image has no pixels");
    return create_texture({.size = image.size, .name = name}, std::as_bytes(std::span(image.pixels)));
}

Result<Buffer> Device::create_buffer(std::span<const std::byte> bytes, std::string_view name) {
    if (bytes.empty()) return invalid("a buffer cannot be empty");
    Result<Buffer> buffer = create_in(*impl_, impl_->buffers, {bytes.size(), std::string(name)}, bytes);
    if (buffer.ok() && !name.empty()) impl_->driver->set_name(*buffer, name);
    return buffer;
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
    detail::ShaderInfo& info = impl_->shaders[*shader];
    info.needs = impl_->driver->needs(*shader);
    info.name = source.name;
    const ShaderNeeds none;
    info.has_plain_needs = info.needs.range_bytes == none.range_bytes && info.needs.storage_buffers == 0 &&
                           info.needs.declared_textures == none.declared_textures;
    tables().set_name(*shader, source.name);
    return shader;
}

Result<Target> Device::create_target(const TargetDesc& desc) {
    const Result<Size> size = impl_->check_target(desc);
    if (!size.ok()) return size.status();
    if (Status status = impl_->check_not_drawing(); !status.ok()) return status;
    for (const Texture texture : desc.textures()) {
        if (texture == Texture::none) continue;
        if (Status status = impl_->pages.expose(texture); !status.ok()) return status;
    }
    return create_in(*impl_, impl_->targets, {*size, desc}, desc);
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
    const Texture texture = detail::state_of(device).textures.add({desc, true});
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
