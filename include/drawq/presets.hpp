// Ready-made layouts: drawq's own, Unreal Engine's and Cocos Creator's. In all, ties keep submission order.
#pragma once

#include <cstdint>
#include <tuple>

#include "drawq/layout.hpp"
#include "drawq/space.hpp"

namespace drawq {

// In the diagrams, = marks bits that the picture depends on, and - bits that are there for speed.
namespace preset {

/// State, so that equal draws meet and are instanced; then front to back, in steps of at most an eighth.
///
///     |  layer  |  pipeline  |  material  |  geometry  |  depth  |
///     |=== 4 ===|---- 12 ----|---- 18 ----|---- 18 ----|--- 12 --|
using Opaque =
    Layout<std::uint64_t, field::Unsigned<"layer", 4>, field::Unsigned<"pipeline", 12>,
           field::Unsigned<"material", 18>, field::Unsigned<"geometry", 18>, field::Float<"depth", 12>>;

/// Strictly back to front within a priority; a higher priority is drawn later. No state ever outranks depth.
///
///     |  priority  |  depth, descending  |  unused  |
///     |==== 16 ====|========= 32 ========|    16    |
using Transparent =
    Layout<std::uint64_t, field::Signed<"priority", 16>, field::Float<"depth", 32, Direction::descending>>;

/// For a bucket of keys alone: no material, depth from 0 to 1, and the caller's number for the object.
///
///     |  pipeline  |  geometry  |  depth  |  object (payload)  |
///     |---- 12 ----|---- 18 ----|--- 10 --|         24         |
using Shadow = Layout<std::uint64_t, field::Unsigned<"pipeline", 12>, field::Unsigned<"geometry", 18>,
                      field::Quantised<"depth", 10>, field::Payload<"object", 24>>;

/// Painting order in 2D, where `z` may be a y coordinate. It holds no state: the planner merges what it can.
///
///     |   layer    |          z          |  unused  |
///     |==== 16 ====|========= 32 ========|    16    |
using Sprite = Layout<std::uint64_t, field::Signed<"layer", 16>, field::Float<"z">>;

}  // namespace preset

// These match the engine's packed values bit for bit.
namespace unreal {

///     |  masked  |  background  |  pixel_shader  |  vertex_shader  |
///     |--- 15 ---|------ 1 -----|------ 32 ------|------- 16 ------|
using BasePass = Layout<std::uint64_t, field::Unsigned<"masked", 15>, field::Unsigned<"background", 1>,
                        field::Unsigned<"pixel_shader", 32>, field::Unsigned<"vertex_shader", 16>>;

/// Takes whole hashes, and keeps the low 16 bits of the vertex shader's as the engine does.
[[nodiscard]] constexpr Packed<std::uint64_t> base_pass_key(bool masked, bool background,
                                                            std::uint32_t pixel_shader,
                                                            std::uint32_t vertex_shader) {
    return BasePass::pack(masked, background, pixel_shader, vertex_shader & 0xFFFFU);
}

///     |  priority  |  distance, descending  |  mesh_id  |
///     |==== 16 ====|========== 32 ==========|==== 16 ===|
using Translucent =
    Layout<std::uint64_t, field::Signed<"priority", 16>, field::FloatBits<"distance", Direction::descending>,
           field::Unsigned<"mesh_id", 16>>;

///     |  pixel_shader  |  vertex_shader  |
///     |------ 32 ------|------- 32 ------|
using Generic =
    Layout<std::uint64_t, field::Unsigned<"pixel_shader", 32>, field::Unsigned<"vertex_shader", 32>>;

enum class SortPolicy { distance, view_depth, along_axis };

/// The rule that gives `Translucent` its distance. `forward` counts for view depth, and `axis` along an axis.
[[nodiscard]] constexpr DepthRule distance_rule(SortPolicy policy, Vec3 camera, Vec3 forward,
                                                Vec3 axis = {}) {
    return {camera, policy == SortPolicy::along_axis ? axis : forward, policy == SortPolicy::distance};
}

}  // namespace unreal

// Cocos Creator's two queues, as keys and as comparators that give the same order. Depth is view depth.
namespace cocos {

///     |  hash  |  depth  |  shader  |  unused  |
///     |== 24 ==|--- 32 --|--- 32 ---|    40    |
using Opaque =
    Layout<Key128, field::Unsigned<"hash", 24>, field::Float<"depth">, field::Unsigned<"shader", 32>>;

///     |  priority  |  hash  |  depth, descending  |  shader  |  unused  |
///     |==== 32 ====|== 24 ==|========= 32 ========|=== 32 ===|     8    |
using Transparent = Layout<Key128, field::Unsigned<"priority", 32>, field::Unsigned<"hash", 24>,
                           field::Float<"depth", 32, Direction::descending>, field::Unsigned<"shader", 32>>;

/// What the engine calls a hash: three numbers side by side. One above 255 makes the key overflow.
[[nodiscard]] constexpr std::uint32_t hash(std::uint32_t pass_priority, std::uint32_t sub_model_priority,
                                           std::uint32_t pass_index) {
    const bool fits = (pass_priority | sub_model_priority | pass_index) <= 0xFF;
    return fits ? pass_priority << 16 | sub_model_priority << 8 | pass_index : 0xFFFF'FFFF;
}

struct Item {
    std::uint32_t priority = 0;
    std::uint32_t hash = 0;
    float depth = 0;
    std::uint32_t shader = 0;
};

[[nodiscard]] constexpr Packed<Key128> opaque_key(const Item& item) {
    return Opaque::pack(item.hash, item.depth, item.shader);
}

[[nodiscard]] constexpr Packed<Key128> transparent_key(const Item& item) {
    return Transparent::pack(item.priority, item.hash, item.depth, item.shader);
}

[[nodiscard]] constexpr bool opaque_less(const Item& a, const Item& b) {
    return std::tuple(a.hash, detail::float_rank(a.depth), a.shader) <
           std::tuple(b.hash, detail::float_rank(b.depth), b.shader);
}

[[nodiscard]] constexpr bool transparent_less(const Item& a, const Item& b) {
    return std::tuple(a.priority, a.hash, detail::float_rank(b.depth), a.shader) <
           std::tuple(b.priority, b.hash, detail::float_rank(a.depth), b.shader);
}

}  // namespace cocos
}  // namespace drawq
