// The view's and the material's uniform blocks during one list.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "gl/resources.hpp"
#include "gl/stream.hpp"

namespace drawq::gl {

/// GL leaves a draw undefined if a block is larger than what is bound to it, so nothing is bound until the
/// program is known. A block that the program lacks then costs nothing.
class UniformBlocks {
public:
    /// The view, and what the spans of a material point to, must last as long as this object.
    UniformBlocks(Resources& resources, Stream& stream, const View& view)
        : resources_(resources), stream_(stream), view_(view) {}

    void set_material(const Material& material);
    Status bind_for(const Program& program);
    /// Unbinds all and forgets the material.
    void unbind();

private:
    Result<Location> locate(GLuint index, std::size_t size);

    Resources& resources_;
    Stream& stream_;
    const View& view_;
    Material material_;
    std::array<std::size_t, binding::count> bound_sizes_{};
};

}  // namespace drawq::gl
