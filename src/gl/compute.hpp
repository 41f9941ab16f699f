// Turns a dispatch into GL calls.
#pragma once

#include <cstddef>
#include <vector>

#include "gl/features.hpp"
#include "gl/resources.hpp"

namespace drawq::gl {

class Dispatcher {
public:
    /// It starts after every earlier command has read its resources, and every later one sees what it wrote.
    Status run(const Features& features, Resources& resources, const Dispatch& dispatch);

private:
    void bind_uniforms(std::span<const std::byte> uniforms, std::size_t block_size);

    /// A buffer of its own, because a dispatch may come while the stream holds a list that has not run yet.
    Object uniforms_;
    std::vector<std::byte> padded_uniforms_;
};

}  // namespace drawq::gl
