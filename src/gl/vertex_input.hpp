// The device's one vertex array, and the indices that all quads share.
#pragma once

#include <array>
#include <cstdint>

#include "drawq/pipeline.hpp"
#include "gl/context.hpp"
#include "gl/object.hpp"

namespace drawq::gl {

/// Skips each call that would change nothing.
class VertexInput {
public:
    /// The values are GL's divisors, and the indices of the buffer bindings.
    enum class Rate : GLuint { vertex, instance };

    explicit VertexInput(Context& context) : context_(context) {}

    /// Binds the vertex array, and forgets its buffers: their names may have been reused since.
    void bind();
    void set_formats(const VertexFormat& vertex, const VertexFormat& instance);
    /// Where element 0 lies.
    void set_source(Rate rate, const Location& location) {
        if (sources_[index_of(rate)].location != location) point_at(rate, location);
    }
    void set_indices(GLuint buffer) {
        if (indices_ != buffer) glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
        indices_ = buffer;
    }
    /// Binds 32-bit indices for at least `quads` quads.
    Status set_quad_indices(std::uint64_t quads);

private:
    static constexpr GLuint unknown = 0xFFFF'FFFF;

    struct Source {
        VertexFormat format;
        Location location;
    };

    void describe(Rate rate);
    void point_at(Rate rate, const Location& location);

    Context& context_;
    Object array_ = Object::vertex_array();
    std::array<Source, 2> sources_{};
    std::uint32_t enabled_ = 0;  ///< A bit for each location.
    GLuint indices_ = unknown;
    Object quad_indices_ = Object::buffer();
    std::uint64_t quad_capacity_ = 0;
};

}  // namespace drawq::gl
