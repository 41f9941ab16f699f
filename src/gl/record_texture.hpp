// The texture through which vertex shaders read the records of a list, or of kept draws.
#pragma once

#include <cstddef>

#include "gl/features.hpp"
#include "gl/object.hpp"

namespace drawq::gl {

/// Where the context has buffer textures, this is a view of the records' buffer and nothing is copied.
/// Elsewhere it is a 2D texture, which GL fills from that buffer in order with the draws, so that the CPU
/// waits for nothing.
class RecordTexture {
public:
    /// Binds it to `record_unit`, and leaves that unit active. If it is stale, it first comes to hold the
    /// `size` bytes at `data`. Gives the number of the 16-byte word at which the shader finds those.
    ///
    /// `memory` has the same bytes, or is null. WebGL takes them from there, since a browser may wait for the
    /// GPU in order to copy from a buffer.
    Result<std::size_t> bind(const Features& features, const Location& data, std::size_t size,
                             const std::byte* memory = nullptr);
    static void unbind(const Features& features);
    /// Says that the next `bind` has other data.
    void make_stale() { is_stale_ = true; }

private:
    Object texture_;
    bool is_stale_ = true;
};

}  // namespace drawq::gl
