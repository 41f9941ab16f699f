// Ties each constant of the C interface to its enumerator in C++, so that a number converts by a cast.
//
// A constant with another value does not compile, and an enumerator with no constant is a warning of a
// missing case. `is_named` then says whether a number from C is one of them.
#pragma once

#include "drawq/cull.hpp"
#include "drawq/drawq.h"
#include "drawq/frame.hpp"
#include "drawq/texture.hpp"

namespace drawq::capi {

template <int Constant, auto Enumerator>
consteval auto tie() {
    static_assert(Constant == static_cast<int>(Enumerator), "the constant in C has another value");
    return Enumerator;
}

constexpr bool is_named(Error value) {
    switch (value) {
        case tie<DRAWQ_OK, Error::none>():
        case tie<DRAWQ_ERROR_INVALID_ARGUMENT, Error::invalid_argument>():
        case tie<DRAWQ_ERROR_LIMIT_EXCEEDED, Error::limit_exceeded>():
        case tie<DRAWQ_ERROR_TOO_MANY_KEYS, Error::too_many_keys>():
        case tie<DRAWQ_ERROR_KEY_OVERFLOW, Error::key_overflow>():
        case tie<DRAWQ_ERROR_STALE_HANDLE, Error::stale_handle>():
        case tie<DRAWQ_ERROR_MISUSED_RECORDER, Error::misused_recorder>():
        case tie<DRAWQ_ERROR_MISUSED_FRAME, Error::misused_frame>():
        case tie<DRAWQ_ERROR_RESOURCE_QUEUED, Error::resource_queued>():
        case tie<DRAWQ_ERROR_NO_DEVICE, Error::no_device>():
        case tie<DRAWQ_ERROR_MISSING_FEATURE, Error::missing_feature>():
        case tie<DRAWQ_ERROR_DEVICE_LOST, Error::device_lost>():
        case tie<DRAWQ_ERROR_OUT_OF_DEVICE_MEMORY, Error::out_of_device_memory>():
        case tie<DRAWQ_ERROR_SHADER_FAILED, Error::shader_failed>():
        case tie<DRAWQ_ERROR_UNREADABLE_FILE, Error::unreadable_file>():
        case tie<DRAWQ_ERROR_MALFORMED_FILE, Error::malformed_file>():
        case tie<DRAWQ_ERROR_UNSUPPORTED_FILE, Error::unsupported_file>(): return true;
    }
    return false;
}

constexpr bool is_named(SortMethod value) {
    switch (value) {
        case tie<DRAWQ_SORT_AUTOMATIC, SortMethod::automatic>():
        case tie<DRAWQ_SORT_COMPARISON, SortMethod::comparison>():
        case tie<DRAWQ_SORT_RADIX, SortMethod::radix>(): return true;
    }
    return false;
}

constexpr bool is_named(Encoding value) {
    switch (value) {
        case tie<DRAWQ_ENCODING_UNSIGNED, Encoding::unsigned_integer>():
        case tie<DRAWQ_ENCODING_SIGNED, Encoding::signed_integer>():
        case tie<DRAWQ_ENCODING_FLOAT, Encoding::floating>():
        case tie<DRAWQ_ENCODING_FLOAT_BITS, Encoding::float_bits>():
        case tie<DRAWQ_ENCODING_QUANTISED, Encoding::quantised>():
        case tie<DRAWQ_ENCODING_SELECTOR, Encoding::selector>():
        case tie<DRAWQ_ENCODING_PAYLOAD, Encoding::payload>(): return true;
    }
    return false;
}

constexpr bool is_named(Reason value) {
    switch (value) {
        case tie<DRAWQ_REASON_FIRST, Reason::first>():
        case tie<DRAWQ_REASON_UNBATCHED, Reason::unbatched>():
        case tie<DRAWQ_REASON_STATE, Reason::state>():
        case tie<DRAWQ_REASON_SLOTS_FULL, Reason::slots_full>():
        case tie<DRAWQ_REASON_OVERLAP, Reason::overlap>():
        case tie<DRAWQ_REASON_CAP, Reason::cap>():
        case tie<DRAWQ_REASON_BARRIER, Reason::barrier>(): return true;
    }
    return false;
}

constexpr bool is_named(ClipDepth value) {
    switch (value) {
        case tie<DRAWQ_CLIP_DEPTH_ZERO_TO_ONE, ClipDepth::zero_to_one>():
        case tie<DRAWQ_CLIP_DEPTH_MINUS_ONE_TO_ONE, ClipDepth::minus_one_to_one>(): return true;
    }
    return false;
}

constexpr bool is_named(Factor value) {
    switch (value) {
        case tie<DRAWQ_FACTOR_ZERO, Factor::zero>():
        case tie<DRAWQ_FACTOR_ONE, Factor::one>():
        case tie<DRAWQ_FACTOR_SRC_COLOR, Factor::src_color>():
        case tie<DRAWQ_FACTOR_ONE_MINUS_SRC_COLOR, Factor::one_minus_src_color>():
        case tie<DRAWQ_FACTOR_DST_COLOR, Factor::dst_color>():
        case tie<DRAWQ_FACTOR_ONE_MINUS_DST_COLOR, Factor::one_minus_dst_color>():
        case tie<DRAWQ_FACTOR_SRC_ALPHA, Factor::src_alpha>():
        case tie<DRAWQ_FACTOR_ONE_MINUS_SRC_ALPHA, Factor::one_minus_src_alpha>():
        case tie<DRAWQ_FACTOR_DST_ALPHA, Factor::dst_alpha>():
        case tie<DRAWQ_FACTOR_ONE_MINUS_DST_ALPHA, Factor::one_minus_dst_alpha>():
        case tie<DRAWQ_FACTOR_SRC_ALPHA_SATURATE, Factor::src_alpha_saturate>(): return true;
    }
    return false;
}

constexpr bool is_named(BlendOp value) {
    switch (value) {
        case tie<DRAWQ_BLEND_OP_ADD, BlendOp::add>():
        case tie<DRAWQ_BLEND_OP_SUBTRACT, BlendOp::subtract>():
        case tie<DRAWQ_BLEND_OP_REVERSE_SUBTRACT, BlendOp::reverse_subtract>():
        case tie<DRAWQ_BLEND_OP_MIN, BlendOp::min>():
        case tie<DRAWQ_BLEND_OP_MAX, BlendOp::max>(): return true;
    }
    return false;
}

constexpr bool is_named(Compare value) {
    switch (value) {
        case tie<DRAWQ_COMPARE_NEVER, Compare::never>():
        case tie<DRAWQ_COMPARE_LESS, Compare::less>():
        case tie<DRAWQ_COMPARE_EQUAL, Compare::equal>():
        case tie<DRAWQ_COMPARE_LESS_EQUAL, Compare::less_equal>():
        case tie<DRAWQ_COMPARE_GREATER, Compare::greater>():
        case tie<DRAWQ_COMPARE_NOT_EQUAL, Compare::not_equal>():
        case tie<DRAWQ_COMPARE_GREATER_EQUAL, Compare::greater_equal>():
        case tie<DRAWQ_COMPARE_ALWAYS, Compare::always>(): return true;
    }
    return false;
}

constexpr bool is_named(StencilOp value) {
    switch (value) {
        case tie<DRAWQ_STENCIL_KEEP, StencilOp::keep>():
        case tie<DRAWQ_STENCIL_ZERO, StencilOp::zero>():
        case tie<DRAWQ_STENCIL_REPLACE, StencilOp::replace>():
        case tie<DRAWQ_STENCIL_INCREMENT, StencilOp::increment>():
        case tie<DRAWQ_STENCIL_DECREMENT, StencilOp::decrement>():
        case tie<DRAWQ_STENCIL_INVERT, StencilOp::invert>(): return true;
    }
    return false;
}

constexpr bool is_named(Topology value) {
    switch (value) {
        case tie<DRAWQ_TOPOLOGY_TRIANGLES, Topology::triangles>():
        case tie<DRAWQ_TOPOLOGY_TRIANGLE_STRIP, Topology::triangle_strip>():
        case tie<DRAWQ_TOPOLOGY_LINES, Topology::lines>():
        case tie<DRAWQ_TOPOLOGY_LINE_STRIP, Topology::line_strip>():
        case tie<DRAWQ_TOPOLOGY_POINTS, Topology::points>(): return true;
    }
    return false;
}

constexpr bool is_named(Cull value) {
    switch (value) {
        case tie<DRAWQ_CULL_NONE, Cull::none>():
        case tie<DRAWQ_CULL_BACK, Cull::back>():
        case tie<DRAWQ_CULL_FRONT, Cull::front>(): return true;
    }
    return false;
}

constexpr bool is_named(Winding value) {
    switch (value) {
        case tie<DRAWQ_WINDING_COUNTER_CLOCKWISE, Winding::counter_clockwise>():
        case tie<DRAWQ_WINDING_CLOCKWISE, Winding::clockwise>(): return true;
    }
    return false;
}

constexpr bool is_named(AttributeType value) {
    switch (value) {
        case tie<DRAWQ_ATTRIBUTE_NONE, AttributeType::none>():
        case tie<DRAWQ_ATTRIBUTE_FLOAT1, AttributeType::float1>():
        case tie<DRAWQ_ATTRIBUTE_FLOAT2, AttributeType::float2>():
        case tie<DRAWQ_ATTRIBUTE_FLOAT3, AttributeType::float3>():
        case tie<DRAWQ_ATTRIBUTE_FLOAT4, AttributeType::float4>():
        case tie<DRAWQ_ATTRIBUTE_UNORM8X4, AttributeType::unorm8x4>():
        case tie<DRAWQ_ATTRIBUTE_UNORM16X2, AttributeType::unorm16x2>():
        case tie<DRAWQ_ATTRIBUTE_UNORM16X4, AttributeType::unorm16x4>():
        case tie<DRAWQ_ATTRIBUTE_UINT8X4, AttributeType::uint8x4>():
        case tie<DRAWQ_ATTRIBUTE_UINT16X2, AttributeType::uint16x2>():
        case tie<DRAWQ_ATTRIBUTE_UINT16X4, AttributeType::uint16x4>():
        case tie<DRAWQ_ATTRIBUTE_UINT32, AttributeType::uint32>(): return true;
    }
    return false;
}

constexpr bool is_named(Feed value) {
    switch (value) {
        case tie<DRAWQ_FEED_INSTANCES, Feed::instances>():
        case tie<DRAWQ_FEED_QUADS, Feed::quads>():
        case tie<DRAWQ_FEED_RECORDS, Feed::records>(): return true;
    }
    return false;
}

constexpr bool is_named(Filter value) {
    switch (value) {
        case tie<DRAWQ_FILTER_NEAREST, Filter::nearest>():
        case tie<DRAWQ_FILTER_LINEAR, Filter::linear>():
        case tie<DRAWQ_FILTER_MIPMAP, Filter::mipmap>(): return true;
    }
    return false;
}

constexpr bool is_named(MipFilter value) {
    switch (value) {
        case tie<DRAWQ_MIP_NONE, MipFilter::none>():
        case tie<DRAWQ_MIP_NEAREST, MipFilter::nearest>():
        case tie<DRAWQ_MIP_LINEAR, MipFilter::linear>(): return true;
    }
    return false;
}

constexpr bool is_named(Wrap value) {
    switch (value) {
        case tie<DRAWQ_WRAP_CLAMP, Wrap::clamp>():
        case tie<DRAWQ_WRAP_REPEAT, Wrap::repeat>():
        case tie<DRAWQ_WRAP_MIRROR, Wrap::mirror>(): return true;
    }
    return false;
}

constexpr bool is_named(Order value) {
    switch (value) {
        case tie<DRAWQ_ORDER_BY_KEY, Order::by_key>():
        case tie<DRAWQ_ORDER_BY_COMPARATOR, Order::by_comparator>():
        case tie<DRAWQ_ORDER_AS_SUBMITTED, Order::as_submitted>(): return true;
    }
    return false;
}

constexpr bool is_named(Format value) {
    switch (value) {
        case tie<DRAWQ_FORMAT_RGBA8, Format::rgba8>():
        case tie<DRAWQ_FORMAT_RGBA32F, Format::rgba32f>():
        case tie<DRAWQ_FORMAT_DEPTH, Format::depth>():
        case tie<DRAWQ_FORMAT_DEPTH_STENCIL, Format::depth_stencil>():
        case tie<DRAWQ_FORMAT_R8, Format::r8>():
        case tie<DRAWQ_FORMAT_RG8, Format::rg8>():
        case tie<DRAWQ_FORMAT_RGBA8_SRGB, Format::rgba8_srgb>():
        case tie<DRAWQ_FORMAT_R16F, Format::r16f>():
        case tie<DRAWQ_FORMAT_RG16F, Format::rg16f>():
        case tie<DRAWQ_FORMAT_RGBA16F, Format::rgba16f>():
        case tie<DRAWQ_FORMAT_R32F, Format::r32f>():
        case tie<DRAWQ_FORMAT_RG11B10F, Format::rg11b10f>():
        case tie<DRAWQ_FORMAT_RGB10A2, Format::rgb10a2>():
        case tie<DRAWQ_FORMAT_BC1, Format::bc1>():
        case tie<DRAWQ_FORMAT_BC1_SRGB, Format::bc1_srgb>():
        case tie<DRAWQ_FORMAT_BC3, Format::bc3>():
        case tie<DRAWQ_FORMAT_BC3_SRGB, Format::bc3_srgb>():
        case tie<DRAWQ_FORMAT_BC4, Format::bc4>():
        case tie<DRAWQ_FORMAT_BC5, Format::bc5>():
        case tie<DRAWQ_FORMAT_BC6H, Format::bc6h>():
        case tie<DRAWQ_FORMAT_BC7, Format::bc7>():
        case tie<DRAWQ_FORMAT_BC7_SRGB, Format::bc7_srgb>():
        case tie<DRAWQ_FORMAT_ETC2_RGB, Format::etc2_rgb>():
        case tie<DRAWQ_FORMAT_ETC2_RGB_SRGB, Format::etc2_rgb_srgb>():
        case tie<DRAWQ_FORMAT_ETC2_RGBA, Format::etc2_rgba>():
        case tie<DRAWQ_FORMAT_ETC2_RGBA_SRGB, Format::etc2_rgba_srgb>():
        case tie<DRAWQ_FORMAT_EAC_R, Format::eac_r>():
        case tie<DRAWQ_FORMAT_EAC_RG, Format::eac_rg>():
        case tie<DRAWQ_FORMAT_ASTC_4X4, Format::astc_4x4>():
        case tie<DRAWQ_FORMAT_ASTC_4X4_SRGB, Format::astc_4x4_srgb>():
        case tie<DRAWQ_FORMAT_ASTC_6X6, Format::astc_6x6>():
        case tie<DRAWQ_FORMAT_ASTC_6X6_SRGB, Format::astc_6x6_srgb>():
        case tie<DRAWQ_FORMAT_ASTC_8X8, Format::astc_8x8>():
        case tie<DRAWQ_FORMAT_ASTC_8X8_SRGB, Format::astc_8x8_srgb>(): return true;
    }
    return false;
}

constexpr bool is_named(TextureKind value) {
    switch (value) {
        case tie<DRAWQ_TEXTURE_PLAIN, TextureKind::plain>():
        case tie<DRAWQ_TEXTURE_ARRAY, TextureKind::array>():
        case tie<DRAWQ_TEXTURE_CUBE, TextureKind::cube>(): return true;
    }
    return false;
}

constexpr bool is_named(const Blend& blend) {
    return is_named(blend.src_color) && is_named(blend.dst_color) && is_named(blend.src_alpha) &&
           is_named(blend.dst_alpha) && is_named(blend.color_op) && is_named(blend.alpha_op);
}

}  // namespace drawq::capi
