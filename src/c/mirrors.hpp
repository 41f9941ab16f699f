// The C structs that have the very layout of a C++ one, so that arrays of them cross the border with no copy.
// A change to either side that breaks this does not compile.
#pragma once

#include <bit>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "drawq/cull.hpp"
#include "drawq/device.hpp"
#include "drawq/drawq.h"
#include "drawq/plan.hpp"
#include "drawq/runtime_layout.hpp"

/// Gives the place and size of the member `name` in any struct.
#define DRAWQ_AT(name) []<class T>(T*) { return std::pair(offsetof(T, name), sizeof(T::name)); }

/// Takes the two types and a `DRAWQ_AT` for every member.
#define DRAWQ_MIRROR(c, cpp, ...)                 \
    template <>                                   \
    inline constexpr bool mirrors<c, cpp> = true; \
    static_assert(has_same_members<c, cpp>(__VA_ARGS__))

namespace drawq::capi {

template <std::size_t>
struct AnyValue {
    template <class T>
    operator T() const;
};

template <class T, std::size_t... Indices>
consteval bool takes_values(std::index_sequence<Indices...> /*indices*/) {
    return requires { T{AnyValue<Indices>{}...}; };
}

template <class C, class Cpp, class... Members>
consteval bool has_same_members(Members... members) {
    // A new member might hide in what was padding, so they are counted too.
    return sizeof(C) == sizeof(Cpp) && alignof(C) == alignof(Cpp) && std::is_trivially_copyable_v<Cpp> &&
           !takes_values<Cpp>(std::make_index_sequence<sizeof...(Members) + 1>{}) &&
           ((members(static_cast<C*>(nullptr)) == members(static_cast<Cpp*>(nullptr))) && ...);
}

template <class C, class Cpp>
inline constexpr bool mirrors = std::is_same_v<C, Cpp>;
template <class C, class Cpp>
    requires std::is_enum_v<Cpp>
inline constexpr bool mirrors<C, Cpp> = std::is_same_v<C, std::underlying_type_t<Cpp>>;
template <class Entry>
inline constexpr bool mirrors<std::uint32_t, Id<Entry>> = true;
template <>
inline constexpr bool mirrors<void, std::byte> = true;

DRAWQ_MIRROR(drawq_key128, Key128, DRAWQ_AT(high), DRAWQ_AT(low));
DRAWQ_MIRROR(drawq_size, Size, DRAWQ_AT(width), DRAWQ_AT(height));
DRAWQ_MIRROR(drawq_rect, Rect, DRAWQ_AT(x), DRAWQ_AT(y), DRAWQ_AT(width), DRAWQ_AT(height));
DRAWQ_MIRROR(drawq_bounds, Bounds, DRAWQ_AT(left), DRAWQ_AT(top), DRAWQ_AT(right), DRAWQ_AT(bottom));
DRAWQ_MIRROR(drawq_color, Color, DRAWQ_AT(r), DRAWQ_AT(g), DRAWQ_AT(b), DRAWQ_AT(a));
DRAWQ_MIRROR(drawq_planned_batch, PlannedBatch, DRAWQ_AT(first), DRAWQ_AT(count), DRAWQ_AT(reason));
DRAWQ_MIRROR(drawq_plane, Plane, DRAWQ_AT(normal), DRAWQ_AT(offset));
DRAWQ_MIRROR(drawq_frustum, Frustum, DRAWQ_AT(planes));
DRAWQ_MIRROR(drawq_blend, Blend, DRAWQ_AT(src_color), DRAWQ_AT(dst_color), DRAWQ_AT(src_alpha),
             DRAWQ_AT(dst_alpha), DRAWQ_AT(color_op), DRAWQ_AT(alpha_op));
DRAWQ_MIRROR(drawq_depth, Depth, DRAWQ_AT(test), DRAWQ_AT(write), DRAWQ_AT(bias), DRAWQ_AT(slope_bias));
DRAWQ_MIRROR(drawq_stencil, Stencil, DRAWQ_AT(test), DRAWQ_AT(pass), DRAWQ_AT(fail), DRAWQ_AT(depth_fail),
             DRAWQ_AT(read_mask), DRAWQ_AT(write_mask));
DRAWQ_MIRROR(drawq_attribute, Attribute, DRAWQ_AT(location), DRAWQ_AT(type), DRAWQ_AT(offset));
DRAWQ_MIRROR(drawq_vertex_format, VertexFormat, DRAWQ_AT(stride), DRAWQ_AT(attributes));
DRAWQ_MIRROR(drawq_merges, Merges, DRAWQ_AT(adjacent), DRAWQ_AT(multi_draw), DRAWQ_AT(reorder));
DRAWQ_MIRROR(drawq_pipeline, Pipeline, DRAWQ_AT(shader), DRAWQ_AT(feed), DRAWQ_AT(topology), DRAWQ_AT(vertex),
             DRAWQ_AT(instance), DRAWQ_AT(blend), DRAWQ_AT(depth), DRAWQ_AT(stencil), DRAWQ_AT(cull),
             DRAWQ_AT(front), DRAWQ_AT(color_mask), DRAWQ_AT(merges), DRAWQ_AT(texture_slots),
             DRAWQ_AT(slot_offset), DRAWQ_AT(reads_target));
DRAWQ_MIRROR(drawq_sampler, Sampler, DRAWQ_AT(magnify), DRAWQ_AT(minify), DRAWQ_AT(mip), DRAWQ_AT(wrap_u),
             DRAWQ_AT(wrap_v), DRAWQ_AT(compare), DRAWQ_AT(anisotropy));
DRAWQ_MIRROR(drawq_texture_binding, TextureBinding, DRAWQ_AT(texture), DRAWQ_AT(sampler), DRAWQ_AT(page));
DRAWQ_MIRROR(drawq_buffer_range, BufferRange, DRAWQ_AT(buffer), DRAWQ_AT(offset), DRAWQ_AT(size));
DRAWQ_MIRROR(drawq_indirect, Indirect, DRAWQ_AT(calls), DRAWQ_AT(offset), DRAWQ_AT(count),
             DRAWQ_AT(instances));
DRAWQ_MIRROR(drawq_slice, TextureSlice, DRAWQ_AT(layer), DRAWQ_AT(level));
DRAWQ_MIRROR(drawq_target_desc, TargetDesc, DRAWQ_AT(color), DRAWQ_AT(depth), DRAWQ_AT(more_colors),
             DRAWQ_AT(resolves), DRAWQ_AT(slice));
DRAWQ_MIRROR(drawq_call, Call, DRAWQ_AT(count), DRAWQ_AT(instance_count), DRAWQ_AT(first),
             DRAWQ_AT(base_vertex), DRAWQ_AT(first_instance));
DRAWQ_MIRROR(drawq_call_counts, CallCounts, DRAWQ_AT(draw_calls), DRAWQ_AT(pipeline_changes),
             DRAWQ_AT(texture_binds), DRAWQ_AT(timer));
DRAWQ_MIRROR(drawq_format_support, FormatSupport, DRAWQ_AT(sampled), DRAWQ_AT(filtered), DRAWQ_AT(target),
             DRAWQ_AT(blended), DRAWQ_AT(storage), DRAWQ_AT(sample_counts));
DRAWQ_MIRROR(drawq_image_binding, ImageBinding, DRAWQ_AT(texture), DRAWQ_AT(slice));
DRAWQ_MIRROR(drawq_value, FieldNumber, DRAWQ_AT(u), DRAWQ_AT(i), DRAWQ_AT(f));

static_assert(DRAWQ_ID_INDEX(0xFFFF'FFFFU) == PipelineId{0xFFFF'FFFF}.index());
static_assert(DRAWQ_STATE_ALONE == PlanInput::alone && DRAWQ_STATE_BARRIER == PlanInput::barrier);
static_assert(DRAWQ_MAX_COLORS == max_colors);

/// The same value as its mirror, in either direction.
template <class To, class From>
    requires(mirrors<From, To> || mirrors<To, From>)
To as(const From& value) {
    if constexpr (std::is_same_v<To, From>) {
        return value;
    } else {
        return std::bit_cast<To>(value);
    }
}

/// The same for memory that only the other side of the border writes, or only it reads.
template <class To, class From>
    requires(mirrors<From, To> || mirrors<To, From>)
const To* pointer_as(const From* pointer) {
    return reinterpret_cast<const To*>(pointer);
}

}  // namespace drawq::capi
