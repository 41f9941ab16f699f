// The storage buffer bindings during one list or dispatch.
#pragma once

#include <array>
#include <span>

#include "gl/resources.hpp"

namespace drawq::gl {

/// Remembers what it has bound, to skip calls and to unbind exactly that.
class StorageBlocks {
public:
    StorageBlocks(const Features& features, Resources& resources)
        : features_(features), resources_(resources) {}

    /// To the bindings from `first` on. It leaves out those that the context lacks, which no shader can read.
    Status bind(GLuint first, std::span<const Buffer> buffers);
    void unbind();

private:
    const Features& features_;
    Resources& resources_;
    std::array<Buffer, storage_binding_count> bound_{};
};

}  // namespace drawq::gl
