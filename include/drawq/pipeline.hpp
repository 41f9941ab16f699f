// A pipeline: a shader and all the fixed state around it.
//
// On every back end, clip space has y up and depth from 0 to 1, and winding is as seen in the picture.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "drawq/config.h"
#include "drawq/handles.hpp"

namespace drawq {

enum class Factor : std::uint8_t {
    zero,
    one,
    src_color,
    one_minus_src_color,
    dst_color,
    one_minus_dst_color,
    src_alpha,
    one_minus_src_alpha,
    dst_alpha,
    one_minus_dst_alpha,
    src_alpha_saturate,  ///< As a source factor only.
};

/// The enumerator's own spelling, such as "src_alpha".
[[nodiscard]] DRAWQ_API std::string_view name(Factor factor);

enum class BlendOp : std::uint8_t { add, subtract, reverse_subtract, min, max };

/// The default replaces the target.
struct Blend {
    Factor src_color = Factor::one;
    Factor dst_color = Factor::zero;
    Factor src_alpha = Factor::one;
    Factor dst_alpha = Factor::zero;
    BlendOp color_op = BlendOp::add;
    BlendOp alpha_op = BlendOp::add;
    bool operator==(const Blend&) const = default;
};

namespace blend {

/// Any two colour factors. Alpha is blended so that an opaque target stays opaque.
constexpr Blend factors(Factor source, Factor target) {
    return {source, target, Factor::one, Factor::one_minus_src_alpha};
}

inline constexpr Blend none{};
// For shaders that write straight alpha.
inline constexpr Blend alpha = factors(Factor::src_alpha, Factor::one_minus_src_alpha);
/// Light hides nothing, so it leaves the target's alpha as it is.
inline constexpr Blend additive{Factor::src_alpha, Factor::one, Factor::zero, Factor::one};
// For shaders that write premultiplied colour.
inline constexpr Blend premultiplied = factors(Factor::one, Factor::one_minus_src_alpha);
/// It darkens what is there and leaves its alpha. A canvas also lets the source show where nothing is there.
inline constexpr Blend multiply{Factor::dst_color, Factor::one_minus_src_alpha, Factor::zero, Factor::one};
inline constexpr Blend screen = factors(Factor::one, Factor::one_minus_src_color);

}  // namespace blend

enum class Compare : std::uint8_t {
    never,
    less,
    equal,
    less_equal,
    greater,
    not_equal,
    greater_equal,
    always
};

/// The default neither tests nor writes.
struct Depth {
    Compare test = Compare::always;
    bool write = false;
    float bias = 0;  ///< In the smallest steps of the depth buffer.
    float slope_bias = 0;
    bool operator==(const Depth&) const = default;
};

enum class StencilOp : std::uint8_t { keep, zero, replace, increment, decrement, invert };

/// For both faces. The reference is the draw's; `increment` and `decrement` clamp.
struct Stencil {
    Compare test = Compare::always;
    StencilOp pass = StencilOp::keep;
    StencilOp fail = StencilOp::keep;
    StencilOp depth_fail = StencilOp::keep;
    std::uint8_t read_mask = 0xFF;
    std::uint8_t write_mask = 0xFF;
    bool operator==(const Stencil&) const = default;
};

enum class Topology : std::uint8_t { triangles, triangle_strip, lines, line_strip, points };
enum class Cull : std::uint8_t { none, back, front };
enum class Winding : std::uint8_t { counter_clockwise, clockwise };

/// `unorm` types reach the shader as floats from 0 to 1, `uint` types as unsigned integers.
enum class AttributeType : std::uint8_t {
    none,
    float1,
    float2,
    float3,
    float4,
    unorm8x4,
    unorm16x2,
    unorm16x4,
    uint8x4,
    uint16x2,
    uint16x4,
    uint32,
};

struct Attribute {
    std::uint8_t location = 0;  ///< Below 16.
    AttributeType type = AttributeType::none;
    std::uint16_t offset = 0;  ///< Bytes; a multiple of 4.
    bool operator==(const Attribute&) const = default;
};

struct VertexFormat {
    std::uint32_t stride = 0;  ///< Bytes; a multiple of 4, at most 2,048.
    std::array<Attribute, 12> attributes{};
    bool operator==(const VertexFormat&) const = default;
};

/// What the bytes submitted with a draw are. Where a stride is not 0, a draw with no bytes draws nothing.
enum class Feed : std::uint8_t {
    /// Instances of the draw's geometry, in the `instance` format. With a stride of 0 there is one.
    instances,
    /// Quads of four vertices in the `vertex` format, drawn as triangles 0 1 2 and 2 1 3, with no geometry.
    quads,
    /// Quads with no attributes and no geometry. Each is one record of `instance.stride` bytes, a multiple of
    /// 16, which the vertex stage reads with `drawq_vertex` and `drawq_data`. Needs `Capabilities::records`.
    records,
};

/// Which merges leave this shader's picture as it is. One that reads `gl_InstanceID`, say, allows none.
struct Merges {
    /// Neighbours with equal state share a call: instancing, or longer runs of quads.
    bool adjacent = false;
    /// Neighbours that differ only in geometry range share an indirect call.
    bool multi_draw = false;
    /// A 2D draw stays within its bounds, so it may pass draws that it does not overlap.
    bool reorder = false;
    bool operator==(const Merges&) const = default;

    static const Merges all;
};
inline constexpr Merges Merges::all{true, true, true};

inline constexpr std::uint32_t max_textures = 16;

struct Pipeline {
    Shader shader = Shader::none;
    Feed feed = Feed::instances;
    Topology topology = Topology::triangles;
    VertexFormat vertex{};
    VertexFormat instance{};
    Blend blend{};  ///< For every colour attachment, as is `color_mask`.
    Depth depth{};
    Stencil stencil{};
    Cull cull = Cull::none;
    Winding front = Winding::counter_clockwise;
    std::uint8_t color_mask = 0xF;  ///< Red is bit 0 and alpha bit 3.
    Merges merges{};
    /// The most textures that the shader can choose among, up to `max_textures`. Above 1, in a 2D bucket,
    /// drawq writes the draw's slot as a `uint32` at `slot_offset` in each instance, or each quad vertex,
    /// and as one byte at `slot_offset` in each record.
    std::uint8_t texture_slots = 1;
    std::uint16_t slot_offset = 0;
    /// The shader reads the target, so each draw starts a call and none passes it.
    bool reads_target = false;
    bool operator==(const Pipeline&) const = default;
};

}  // namespace drawq
