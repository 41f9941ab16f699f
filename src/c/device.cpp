#include <cstring>

#include "c/handles.hpp"

using namespace drawq;
using namespace drawq::capi;

namespace {

/// Gives `use` the bytes, unless they are null and have a size.
template <class Use>
auto with_bytes(const void* first, size_t size, const Use& use)
    -> decltype(use(std::span<const std::byte>{})) {
    Input in;
    const std::span<const std::byte> bytes = in.bytes(first, size);
    if (in.failed()) return in.status();
    return use(bytes);
}

template <class Handle>
drawq_status destroy_resource(drawq_backend* device, uint64_t handle, drawq_error* error) {
    return guard(error, DRAWQ_DEVICE_GIVEN(device),
                 [&] { return device->device().destroy(as<Handle>(handle)); });
}

}  // namespace

drawq_status drawq_device_name(drawq_backend* device, char* text, size_t capacity, drawq_error* error) {
    return guard(error, DRAWQ_DEVICE_GIVEN(device, text),
                 [&] { return write_text(device->device().name(), text, capacity); });
}

drawq_status drawq_device_wait(drawq_backend* device, drawq_error* error) {
    return guard(error, DRAWQ_DEVICE_GIVEN(device), [&] { return device->device().wait(); });
}

drawq_status drawq_device_supports(drawq_backend* device, drawq_format format, drawq_format_support* support,
                                   drawq_error* error) {
    return make(support, error, DRAWQ_DEVICE_GIVEN(device, support), [&]() -> Result<FormatSupport> {
        Input in;
        const Format converted = in.format(format);
        if (in.failed()) return in.status();
        return device->device().supports(converted);
    });
}

drawq_status drawq_create_texture(drawq_backend* device, const drawq_texture_desc* desc, const void* pixels,
                                  size_t size, drawq_texture* texture, drawq_error* error) {
    return make(texture, error, DRAWQ_DEVICE_GIVEN(device, desc, texture), [&]() -> Result<Texture> {
        Input in;
        const TextureDesc converted = in.texture_desc(*desc);
        const std::span<const std::byte> bytes = in.bytes(pixels, size);
        if (in.failed()) return in.status();
        return device->device().create_texture(converted, bytes);
    });
}

drawq_status drawq_update_texture(drawq_backend* device, drawq_texture texture, const drawq_slice* slice,
                                  const drawq_rect* area, const void* pixels, size_t size,
                                  drawq_error* error) {
    return guard(error, DRAWQ_DEVICE_GIVEN(device, area), [&] {
        return with_bytes(pixels, size, [&](auto bytes) {
            return device->device().update(as<Texture>(texture), as<Rect>(*area), bytes,
                                           as<TextureSlice>(or_zeros(slice)));
        });
    });
}

drawq_status drawq_update_unused_texture(drawq_backend* device, drawq_texture texture, const drawq_rect* area,
                                         const void* pixels, size_t size, drawq_error* error) {
    return guard(error, DRAWQ_DEVICE_GIVEN(device, area), [&] {
        return with_bytes(pixels, size, [&](auto bytes) {
            return device->device().update_unused(as<Texture>(texture), as<Rect>(*area), bytes);
        });
    });
}

drawq_status drawq_copy_texture(drawq_backend* device, drawq_texture from, drawq_texture to,
                                drawq_error* error) {
    return guard(error, DRAWQ_DEVICE_GIVEN(device),
                 [&] { return device->device().copy(as<Texture>(from), as<Texture>(to)); });
}

drawq_status drawq_texture_size(drawq_backend* device, drawq_texture texture, drawq_size* size,
                                drawq_error* error) {
    return make(size, error, DRAWQ_DEVICE_GIVEN(device, size),
                [&] { return device->device().size(as<Texture>(texture)); });
}

drawq_status drawq_read_texture(drawq_backend* device, drawq_texture texture, drawq_color* pixels,
                                size_t count, drawq_error* error) {
    return guard(error, DRAWQ_DEVICE_GIVEN(device, pixels), [&]() -> Status {
        const Result<Image> image = device->device().read(as<Texture>(texture));
        if (!image.ok()) return image.status();
        if (image->pixels.size() != count) {
            return {Error::invalid_argument,
                    "the texture has " + std::to_string(image->pixels.size()) + " pixels"};
        }
        std::memcpy(pixels, image->pixels.data(), count * sizeof *pixels);
        return {};
    });
}

drawq_status drawq_create_buffer(drawq_backend* device, const void* bytes, size_t size, const char* name,
                                 drawq_buffer* buffer, drawq_error* error) {
    return make(buffer, error, DRAWQ_DEVICE_GIVEN(device, buffer), [&] {
        return with_bytes(bytes, size,
                          [&](auto given) { return device->device().create_buffer(given, text_of(name)); });
    });
}

drawq_status drawq_update_buffer(drawq_backend* device, drawq_buffer buffer, size_t offset, const void* bytes,
                                 size_t size, drawq_error* error) {
    return guard(error, DRAWQ_DEVICE_GIVEN(device), [&] {
        return with_bytes(bytes, size, [&](auto given) {
            return device->device().update(as<Buffer>(buffer), offset, given);
        });
    });
}

drawq_status drawq_create_shader(drawq_backend* device, const drawq_shader_source* source,
                                 drawq_shader* shader, drawq_error* error) {
    return make(shader, error, DRAWQ_DEVICE_GIVEN(device, source, shader), [&]() -> Result<Shader> {
        Input in;
        const auto stage = [&](const drawq_shader_stage& given) {
            return ShaderStage{text_of(given.glsl), in.array<uint32_t>(given.spirv, given.spirv_words)};
        };
        const ShaderSource converted{.name = text_of(source->name),
                                     .vertex = stage(source->vertex),
                                     .fragment = stage(source->fragment),
                                     .compute = stage(source->compute),
                                     .reads_records = source->reads_records,
                                     .reads_pages = source->reads_pages};
        if (in.failed()) return in.status();
        return device->device().create_shader(converted);
    });
}

drawq_status drawq_create_target(drawq_backend* device, const drawq_target_desc* desc, drawq_target* target,
                                 drawq_error* error) {
    return make(target, error, DRAWQ_DEVICE_GIVEN(device, desc, target),
                [&] { return device->device().create_target(as<TargetDesc>(*desc)); });
}

drawq_status drawq_prepare_pipeline(drawq_backend* device, const drawq_pipeline* pipeline,
                                    drawq_target target, drawq_error* error) {
    return guard(error, DRAWQ_DEVICE_GIVEN(device, pipeline), [&] {
        Input in;
        const Pipeline converted = in.pipeline(*pipeline);
        return in.failed() ? in.status() : device->device().prepare(converted, as<Target>(target));
    });
}

drawq_status drawq_destroy_texture(drawq_backend* device, drawq_texture texture, drawq_error* error) {
    return destroy_resource<Texture>(device, texture, error);
}

drawq_status drawq_destroy_buffer(drawq_backend* device, drawq_buffer buffer, drawq_error* error) {
    return destroy_resource<Buffer>(device, buffer, error);
}

drawq_status drawq_destroy_shader(drawq_backend* device, drawq_shader shader, drawq_error* error) {
    return destroy_resource<Shader>(device, shader, error);
}

drawq_status drawq_destroy_target(drawq_backend* device, drawq_target target, drawq_error* error) {
    return destroy_resource<Target>(device, target, error);
}

drawq_status drawq_dispatch(drawq_backend* device, const drawq_dispatch_desc* desc, drawq_error* error) {
    return guard(error, DRAWQ_DEVICE_GIVEN(device, desc), [&] {
        Input in;
        Bindings room;
        const Dispatch converted{.shader = as<Shader>(desc->shader),
                                 .groups = std::to_array(desc->groups),
                                 .storage = in.array<Buffer>(desc->storage, desc->storage_count),
                                 .uniforms = in.bytes(desc->uniforms, desc->uniform_size),
                                 .textures = in.textures(desc->textures, desc->texture_count, room),
                                 .images = in.array<ImageBinding>(desc->images, desc->image_count)};
        return in.failed() ? in.status() : device->device().dispatch(converted);
    });
}
