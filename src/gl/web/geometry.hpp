// What WebGL asks of vertices and indices beyond what ES does.
#pragma once

#include <cstddef>
#include <span>

#include "drawq/pipeline.hpp"
#include "drawq/status.hpp"
#include "gl/object.hpp"

namespace drawq::gl {

class VertexInput;

/// In WebGL a buffer holds either indices or anything else, and the two kinds cannot be copied into each
/// other. A drawq buffer is of the second kind, and gets a copy of the first when a draw first reads indices
/// from it. That reads the buffer back once. Later updates go to both.
///
/// WebGL also always ends a strip at the index 0xFFFF, where the other APIs draw that vertex. So 16-bit
/// indices that may include it are drawn from a further copy, of 32 bits each, which is made again after each
/// update.
class IndexCopy {
public:
    /// Gives the buffer from which to draw the indices in the `size` bytes of `source`, and may change
    /// `type`. `input` must be bound.
    GLuint find(VertexInput& input, GLuint source, std::size_t size, GLenum& type);
    /// Follows an update of the source.
    void update(std::size_t offset, std::span<const std::byte> bytes);

private:
    Object same_;
    Object widened_;
    bool may_restart_ = false;
};

/// WebGL has no stride above 255.
Status check_strides(const Pipeline& pipeline);

}  // namespace drawq::gl
