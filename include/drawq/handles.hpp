// The names by which draws refer to things.
#pragma once

#include <cstdint>

namespace drawq {

// Opaque to the core: a `Device` makes them, or the user casts their own pointers or numbers.
enum class Texture : std::uint64_t { none = 0 };
enum class Buffer : std::uint64_t { none = 0 };
enum class Shader : std::uint64_t { none = 0 };
/// `none` is the caller's own target: their bound framebuffer, or their render pass.
enum class Target : std::uint64_t { none = 0 };

/// An entry of a table, with a generation that tells it from every entry that takes its place later.
/// The default names nothing.
template <class Entry>
struct Id {
    static constexpr int index_bits = 20;

    std::uint32_t bits = 0;

    /// Small, dense and from 1 up: the number to put in a sort key.
    [[nodiscard]] constexpr std::uint32_t index() const { return bits & ((1U << index_bits) - 1); }
    bool operator==(const Id&) const = default;
};

using PipelineId = Id<struct Pipeline>;
using MaterialId = Id<struct Material>;
using GeometryId = Id<struct Geometry>;

}  // namespace drawq
