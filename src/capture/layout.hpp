// The order of the fields in a file, which docs/capture.md promises. Writing and reading both follow it.
//
// Each function takes its structure apart with a structured binding, so a field that is added to one of them
// stops the build here until the file holds it or refuses it.
#pragma once

#include <concepts>
#include <cstdint>

#include "drawq/capture.hpp"

namespace drawq::capture::layout {

template <class Given, class Plain>
concept Is = std::same_as<std::remove_const_t<Given>, Plain>;

// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): only a macro can use one list of names twice.
#define DRAWQ_FIELDS(Type, ...)                 \
    void fields(auto& file, Is<Type> auto& x) { \
        auto& [__VA_ARGS__] = x;                \
        file(__VA_ARGS__);                      \
    }

// For a structure of which version 1 holds only the first `old_count` fields. The others keep their defaults.
// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): as above.
#define DRAWQ_GROWN_FIELDS(Type, old_count, ...)                                     \
    void fields(auto& file, Is<Type> auto& x) {                                      \
        auto& [__VA_ARGS__] = x;                                                     \
        first_fields(file, file.version == 1 ? (old_count) : SIZE_MAX, __VA_ARGS__); \
    }

void first_fields(auto& file, std::size_t count, auto&... values) {
    std::size_t index = 0;
    ((index++ < count ? file(values) : void()), ...);
}

DRAWQ_FIELDS(Size, width, height)
DRAWQ_FIELDS(Rect, left, top, width, height)
DRAWQ_FIELDS(Bounds, left, top, right, bottom)
DRAWQ_FIELDS(Color, red, green, blue, alpha)
DRAWQ_FIELDS(sprite::Vec2, across, down)
DRAWQ_FIELDS(sprite::Transform, x_axis, y_axis, origin)
DRAWQ_FIELDS(sprite::Vertex, position, texel, color)
DRAWQ_FIELDS(Blend, src_color, dst_color, src_alpha, dst_alpha, color_op, alpha_op)
DRAWQ_FIELDS(Depth, test, write, bias, slope_bias)
DRAWQ_FIELDS(Stencil, test, pass, fail, depth_fail, read_mask, write_mask)
DRAWQ_FIELDS(Attribute, location, type, offset)
DRAWQ_FIELDS(VertexFormat, stride, attributes)
DRAWQ_FIELDS(Merges, adjacent, multi_draw, reorder)
DRAWQ_FIELDS(Pipeline, shader, feed, topology, vertex, instance, blend, depth, stencil, cull, front,
             color_mask, merges, texture_slots, slot_offset, reads_target)
DRAWQ_GROWN_FIELDS(Sampler, 5, magnify, minify, mip, wrap_u, wrap_v, compare, anisotropy)
DRAWQ_FIELDS(TextureBinding, texture, sampler, page)
DRAWQ_FIELDS(BufferRange, buffer, offset, size)
DRAWQ_FIELDS(GeometryBuffers, vertices, indices, index_type)
DRAWQ_FIELDS(Indirect, calls, offset, count, instances)
DRAWQ_GROWN_FIELDS(Geometry, 4, buffers, first, count, base_vertex, indirect)
DRAWQ_FIELDS(TextureSlice, layer, level)
DRAWQ_FIELDS(ImageBinding, texture, slice)
DRAWQ_GROWN_FIELDS(TargetDesc, 2, color, depth, more_colors, resolves, slice)
DRAWQ_GROWN_FIELDS(Clear, 3, color, depth, stencil, more_colors, discard_colors, discard_depth)
DRAWQ_FIELDS(PipelineId, number)
DRAWQ_FIELDS(MaterialId, number)
DRAWQ_FIELDS(GeometryId, number)
DRAWQ_FIELDS(Draw, pipeline, material, geometry, scissor, stencil_reference)

DRAWQ_GROWN_FIELDS(TextureData, 5, name, size, format, mipmaps, pixels, kind, layers, levels, samples,
                   storage)
DRAWQ_FIELDS(Shape, texture, filter, blend, clip, area, place, color, triangles)
DRAWQ_FIELDS(Painting, target, is_opaque, clear, shapes)
DRAWQ_FIELDS(StageData, glsl, spirv)
DRAWQ_FIELDS(ShaderData, name, vertex, fragment, compute, reads_records)
DRAWQ_GROWN_FIELDS(MaterialData, 4, textures, uniforms, buffers, name, storage)
DRAWQ_FIELDS(DrawData, draw, bounds, label, label_bounds, data)
DRAWQ_FIELDS(BucketData, name, is_2d, draws)
DRAWQ_GROWN_FIELDS(PassData, 6, name, target, viewport, uniforms, clear, buckets, textures, buffers, storage)
DRAWQ_GROWN_FIELDS(DispatchData, 4, shader, groups, storage, uniforms, textures, images)
DRAWQ_FIELDS(CopyData, from, to)
DRAWQ_FIELDS(Capture, size, notes, has_resources, textures, buffers, shaders, targets, pipelines, materials,
             geometries, steps)

#undef DRAWQ_FIELDS
#undef DRAWQ_GROWN_FIELDS

/// The last value of an enumeration that a file can hold, and what messages call it.
struct Known {
    template <class Enum>
    constexpr Known(Enum value, const char* called) : last(static_cast<std::uint8_t>(value)), what(called) {}
    std::uint8_t last;
    const char* what;
};

// clang-format off
constexpr Known known(bool)          { return {true, "flag"}; }
constexpr Known known(Format)        { return {Format::astc_8x8_srgb, "texture format"}; }
constexpr Known known(TextureKind)   { return {TextureKind::cube, "kind of texture"}; }
constexpr Known known(Filter)        { return {Filter::linear, "filter"}; }
constexpr Known known(MipFilter)     { return {MipFilter::linear, "mipmap filter"}; }
constexpr Known known(Wrap)          { return {Wrap::mirror, "wrap"}; }
constexpr Known known(Factor)        { return {Factor::src_alpha_saturate, "blend factor"}; }
constexpr Known known(BlendOp)       { return {BlendOp::max, "blend operation"}; }
constexpr Known known(Compare)       { return {Compare::always, "comparison"}; }
constexpr Known known(StencilOp)     { return {StencilOp::invert, "stencil operation"}; }
constexpr Known known(Topology)      { return {Topology::points, "topology"}; }
constexpr Known known(Cull)          { return {Cull::front, "face culling"}; }
constexpr Known known(Winding)       { return {Winding::clockwise, "winding"}; }
constexpr Known known(AttributeType) { return {AttributeType::uint32, "attribute type"}; }
constexpr Known known(Feed)          { return {Feed::records, "feed"}; }
constexpr Known known(IndexType)     { return {IndexType::uint32, "index type"}; }
// clang-format on

/// One byte, with a last known value.
template <class T>
concept Choice = std::same_as<T, bool> || (std::is_enum_v<T> && sizeof(T) == 1);
/// Four bytes: a place in a list.
template <class T>
concept Handle = std::is_enum_v<T> && sizeof(T) == 8;
template <class T>
concept Number = std::is_arithmetic_v<T> && !Choice<T>;
/// A list whose elements lie in memory as they do in a file.
template <class T>
concept Flat =
    std::same_as<T, std::string> || std::same_as<T, Bytes> || std::same_as<T, std::vector<std::uint32_t>>;

}  // namespace drawq::capture::layout
