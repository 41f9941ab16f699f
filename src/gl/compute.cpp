#include "gl/compute.hpp"

#include <algorithm>

#include "gl/formats.hpp"
#include "gl/state.hpp"
#include "gl/storage_blocks.hpp"
#include "gl/texture_units.hpp"

namespace drawq::gl {
namespace {

void bind_images(Resources& resources, std::span<const ImageBinding> images) {
    for (GLuint unit = 0; const auto& [handle, slice] : images) {
        const TextureObject& texture = resources.textures[handle];
        glBindImageTexture(unit++, texture.object.name(), static_cast<GLint>(slice.level), GL_FALSE,
                           static_cast<GLint>(slice.layer), GL_READ_WRITE,
                           pixel_format(texture.desc.format).internal);
    }
}

void unbind_images(std::size_t count) {
    for (GLuint unit = 0; unit < count; ++unit)
        glBindImageTexture(unit, 0, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32F);
}

/// GL does not by itself keep a shader's stores from overtaking the reads of earlier commands.
GLbitfield barriers_before(const Dispatch& dispatch) {
    GLbitfield bits = 0;
    if (!dispatch.storage.empty()) bits |= GL_SHADER_STORAGE_BARRIER_BIT;
    if (!dispatch.images.empty()) bits |= GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
    return bits;
}

/// Each bit names a way in which later commands may use what was written.
GLbitfield barriers_after(Resources& resources, const Dispatch& dispatch) {
    const auto is_shared = [&](Buffer buffer) { return resources.buffers[buffer].is_shared; };
    if (std::ranges::any_of(dispatch.storage, is_shared)) return GL_ALL_BARRIER_BITS;
    GLbitfield bits = barriers_before(dispatch);
    if (!dispatch.storage.empty()) {
        bits |= GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT | GL_UNIFORM_BARRIER_BIT |
                GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT;
    }
    if (!dispatch.images.empty()) {
        bits |= GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT;
    }
    return bits;
}

void set_barriers(GLbitfield bits) {
    if (bits != 0) glMemoryBarrier(bits);
}

}  // namespace

Status Dispatcher::run(const Features& features, Resources& resources, const Dispatch& dispatch) {
    const Result<Program*> program = resources.shaders[dispatch.shader].program(features, 1);
    if (!program.ok()) return program.status();
    StorageBlocks storage(features, resources);
    Status status = storage.bind(0, dispatch.storage);
    if (status.ok()) {
        const bool has_textures = !dispatch.textures.empty();
        const ScopedSwitch seamless(GL_TEXTURE_CUBE_MAP_SEAMLESS, true, has_textures && features.desktop);
        TextureUnits units(features, resources);
        units.bind(0, dispatch.textures);
        bind_images(resources, dispatch.images);
        const std::size_t block_size = (*program)->block_sizes[binding::dispatch];
        if (block_size != 0) bind_uniforms(dispatch.uniforms, block_size);
        glUseProgram((*program)->object.name());

        set_barriers(barriers_before(dispatch));
        glDispatchCompute(dispatch.groups[0], dispatch.groups[1], dispatch.groups[2]);
        set_barriers(barriers_after(resources, dispatch));

        for (const Buffer buffer : dispatch.storage) resources.buffers[buffer].was_dispatched = true;

        glUseProgram(0);
        if (block_size != 0) glBindBufferBase(GL_UNIFORM_BUFFER, binding::dispatch, 0);
        unbind_images(dispatch.images.size());
        if (has_textures) units.unbind();
    }
    storage.unbind();
    return status;
}

void Dispatcher::bind_uniforms(std::span<const std::byte> uniforms, std::size_t block_size) {
    padded_uniforms_.assign(uniforms.begin(), uniforms.end());
    padded_uniforms_.resize(block_size);
    if (uniforms_.name() == 0) uniforms_ = Object::buffer();
    glBindBufferBase(GL_UNIFORM_BUFFER, binding::dispatch, uniforms_.name());
    glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(block_size), padded_uniforms_.data(),
                 GL_STREAM_DRAW);
}

}  // namespace drawq::gl
