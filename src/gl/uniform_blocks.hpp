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
    /// What the spans point to, here and in `set_material`, must last as long as this object.
    UniformBlocks(Resources& resources, Stream& stream, std::span<const std::byte> view)
        : resources_(resources), stream_(stream), view_(view) {}

    void set_material(const Material& material);
    Status bind_for(const Program& program);
    /// Unbinds all and forgets the material.
    void unbind();

private:
    Result<Location> locate(GLuint index, std::size_t size);

    Resources& resources_;
    Stream& stream_;
    std::span<const std::byte> view_;
    Material material_;
    std::array<std::size_t, binding::dispatch> bound_sizes_{};
};

}  // namespace drawq::gl
