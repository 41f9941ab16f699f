#include "gl/compute.hpp"

#include <string>
#include <vector>

namespace drawq::gl {
namespace {

Status check_storage(const Features& features, Resources& resources, const Dispatch& dispatch) {
    for (const Buffer buffer : dispatch.storage) {
        if (resources.buffers[buffer].size <= features.max_storage_bytes) continue;
        return {Error::limit_exceeded, "a storage buffer on this device has at most " +
                                           std::to_string(features.max_storage_bytes) + " bytes"};
    }
    return {};
}

/// A buffer of its own, because a dispatch may come while the stream holds a list that has not run yet.
Object bind_dispatch_uniforms(std::span<const std::byte> uniforms, std::size_t block_size) {
    if (block_size == 0) return {};
    std::vector<std::byte> block(uniforms.begin(), uniforms.end());
    block.resize(block_size);
    Object buffer = Object::buffer();
    glBindBuffer(GL_UNIFORM_BUFFER, buffer.name());
    glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(block_size), block.data(), GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, binding::dispatch, buffer.name());
    return buffer;
}

}  // namespace

Status run_dispatch(const Features& features, Resources& resources, const Dispatch& dispatch) {
    if (Status status = check_storage(features, resources, dispatch); !status.ok()) return status;
    const Result<Program*> program = resources.shaders[dispatch.shader].program(features, 1);
    if (!program.ok()) return program.status();

    const Object uniforms =
        bind_dispatch_uniforms(dispatch.uniforms, (*program)->block_sizes[binding::dispatch]);
    const auto bind_storage = [&](std::span<const Buffer> storage) {
        for (GLuint index = 0; index < max_storage_buffers; ++index) {
            const Buffer buffer = index < storage.size() ? storage[index] : Buffer::none;
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, resources.buffers[buffer].object.name());
        }
    };
    bind_storage(dispatch.storage);
    glUseProgram((*program)->object.name());
    glDispatchCompute(dispatch.groups[0], dispatch.groups[1], dispatch.groups[2]);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glUseProgram(0);
    bind_storage({});
    return {};
}

}  // namespace drawq::gl
