#include "explain/describe.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "explain/words.hpp"

namespace drawq::explaining {
namespace {

// Each in the order of its enumerators.
constexpr std::array blend_op_names{"add", "subtract", "reverse_subtract", "min", "max"};
constexpr std::array compare_names{"never",   "less",      "equal",         "less_equal",
                                   "greater", "not_equal", "greater_equal", "always"};
constexpr std::array stencil_op_names{"keep", "zero", "replace", "increment", "decrement", "invert"};
constexpr std::array topology_names{"triangles", "triangle_strip", "lines", "line_strip", "points"};
constexpr std::array cull_names{"none", "back", "front"};
constexpr std::array winding_names{"counter_clockwise", "clockwise"};
constexpr std::array feed_names{"instances", "quads", "records"};
constexpr std::array filter_names{"nearest", "linear"};
constexpr std::array mip_names{"none", "nearest", "linear"};
constexpr std::array wrap_names{"clamp", "repeat", "mirror"};
constexpr std::array attribute_names{"none",      "float1",    "float2",  "float3",   "float4",   "unorm8x4",
                                     "unorm16x2", "unorm16x4", "uint8x4", "uint16x2", "uint16x4", "uint32"};

template <class Enum, std::size_t Count>
std::string word(const std::array<const char*, Count>& names, Enum value) {
    const auto index = static_cast<std::size_t>(value);
    return index < Count ? names[index] : std::to_string(index);
}

template <class Handle>
std::string number_of(Handle handle, const detail::TablesState& tables) {
    return handle_words(static_cast<std::uint64_t>(handle), tables.handle_mark);
}

template <class Handle, class Names>
std::string name_or_number(Handle handle, const Names& names, const detail::TablesState& tables) {
    const auto given = names.find(handle);
    return given == names.end() ? number_of(handle, tables) : std::string(given->second);
}

std::string format_words(const VertexFormat& format) {
    std::string list = counted(format.stride, "byte");
    for (const Attribute& attribute : format.attributes) {
        if (attribute.type == AttributeType::none) continue;
        add_item(list, std::to_string(attribute.location) + ": " + word(attribute_names, attribute.type) +
                           " at " + std::to_string(attribute.offset));
    }
    return "(" + list + ")";
}

std::string depth_words(const Depth& depth) {
    std::string words = word(compare_names, depth.test) + (depth.write ? " written" : " not written");
    if (depth.bias == 0 && depth.slope_bias == 0) return words;
    return words + " with bias " + shortest(depth.bias) + " and slope bias " + shortest(depth.slope_bias);
}

std::string merges_words(const Merges& merges) {
    std::string list;
    if (merges.adjacent) add_item(list, "adjacent");
    if (merges.multi_draw) add_item(list, "multi_draw");
    if (merges.reorder) add_item(list, "reorder");
    return "(" + list + ")";
}

std::string sampler_words(const Sampler& sampler) {
    return " (magnify " + word(filter_names, sampler.magnify) + ", minify " +
           word(filter_names, sampler.minify) + ", mip " + word(mip_names, sampler.mip) + ", wrap " +
           word(wrap_names, sampler.wrap_u) + " and " + word(wrap_names, sampler.wrap_v) +
           (sampler.compare == Compare::never ? "" : ", compare " + word(compare_names, sampler.compare)) +
           (sampler.anisotropy == 1 ? "" : ", anisotropy " + std::to_string(sampler.anisotropy)) + ")";
}

/// The types of uniforms are not known. Four bytes are shown as a float unless that is an unlikely one.
std::string vector_words(std::span<const std::byte> bytes) {
    std::string list;
    for (std::size_t at = 0; at < bytes.size(); at += 4) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &bytes[at], std::min<std::size_t>(4, bytes.size() - at));
        const auto value = std::bit_cast<float>(bits);
        add_item(list, bits == 0 || std::isnormal(value) ? shortest(value) : hex(bits));
    }
    return "(" + list + ")";
}

std::string buffer_words(Buffer buffer, const detail::TablesState& tables) {
    return "buffer " + number_of(buffer, tables);
}

}  // namespace

std::string describe(const Blend& blend) {
    constexpr std::pair<Blend, const char*> presets[] = {
        {blend::none, "none"},
        {blend::alpha, "alpha"},
        {blend::additive, "additive"},
        {blend::premultiplied, "premultiplied"},
        {blend::multiply, "multiply"},
        {blend::screen, "screen"},
        {{Factor::one, Factor::one, Factor::zero, Factor::one}, "premultiplied additive"}};
    for (const auto& [preset, preset_name] : presets) {
        if (blend == preset) return preset_name;
    }
    const auto equation = [](BlendOp op, Factor source, Factor target) {
        return word(blend_op_names, op) + "(" + std::string(drawq::name(source)) + ", " +
               std::string(drawq::name(target)) + ")";
    };
    std::string color = equation(blend.color_op, blend.src_color, blend.dst_color);
    if (blend == blend::factors(blend.src_color, blend.dst_color)) return color;
    return color + " with alpha " + equation(blend.alpha_op, blend.src_alpha, blend.dst_alpha);
}

std::string describe(Texture texture, const detail::TablesState& tables) {
    return name_or_number(texture, tables.texture_names, tables);
}

std::string describe(const Geometry& geometry, const detail::TablesState& tables) {
    const GeometryBuffers& buffers = geometry.buffers;
    if (const Indirect& indirect = geometry.indirect; geometry.is_indirect()) {
        return counted(indirect.count, "call") + " at " + grouped(indirect.offset) + " of " +
               buffer_words(indirect.calls, tables) + ", indices of " + buffer_words(buffers.indices, tables);
    }
    const std::string range = grouped(geometry.count) + " from " + grouped(geometry.first);
    if (buffers.indices == Buffer::none)
        return "vertices " + range + " of " + buffer_words(buffers.vertices, tables);
    return (buffers.index_type == IndexType::uint16 ? "16-bit indices " : "32-bit indices ") + range +
           " of " + buffer_words(buffers.indices, tables) + ", vertices from " +
           std::to_string(geometry.base_vertex) + " of " + buffer_words(buffers.vertices, tables);
}

std::string contrast(const Pipeline& one, const Pipeline& other, const detail::TablesState& tables) {
    std::string list;
    if (one.shader != other.shader)
        add_item(list, "shader " + name_or_number(one.shader, tables.shader_names, tables));
    if (one.feed != other.feed) add_item(list, "feed " + word(feed_names, one.feed));
    if (one.topology != other.topology) add_item(list, word(topology_names, one.topology));
    // Another shader mostly brings its own formats, which would only bury its name.
    if (one.shader == other.shader) {
        if (one.vertex != other.vertex) add_item(list, "vertex " + format_words(one.vertex));
        if (one.instance != other.instance) add_item(list, "instance " + format_words(one.instance));
        if (one.texture_slots != other.texture_slots) add_item(list, counted(one.texture_slots, "slot"));
        if (one.slot_offset != other.slot_offset) add_item(list, "slot at " + grouped(one.slot_offset));
    }
    if (one.depth != other.depth) add_item(list, "depth " + depth_words(one.depth));
    if (one.cull != other.cull) add_item(list, "cull " + word(cull_names, one.cull));
    if (one.front != other.front) add_item(list, "front " + word(winding_names, one.front));
    if (one.color_mask != other.color_mask) add_item(list, "colour mask " + hex(one.color_mask));
    if (one.merges != other.merges) add_item(list, "merges " + merges_words(one.merges));
    if (one.reads_target != other.reads_target) {
        add_item(list, one.reads_target ? "reads the target" : "does not read the target");
    }
    return list;
}

std::string contrast(std::span<const TextureBinding> one, std::span<const TextureBinding> other,
                     const detail::TablesState& tables) {
    const std::size_t units = std::max(one.size(), other.size());
    std::string list;
    for (std::size_t unit = 0; unit < units; ++unit) {
        const bool in_both = unit < one.size() && unit < other.size();
        if (in_both && one[unit] == other[unit]) continue;
        std::string item = units > 1 ? "unit " + std::to_string(unit) + ": " : "";
        item += unit < one.size() ? describe(one[unit].texture, tables) : "no texture";
        if (in_both && one[unit].texture == other[unit].texture && one[unit].page != other[unit].page)
            item += one[unit].page == Texture::none ? " in no page"
                                                    : " in page " + describe(one[unit].page, tables);
        if (in_both && one[unit].sampler != other[unit].sampler) item += sampler_words(one[unit].sampler);
        add_item(list, item);
    }
    return list;
}

std::string contrast_uniforms(const Material& one, const Material& other, const detail::TablesState& tables) {
    std::string list;
    if (one.uniforms.size() != other.uniforms.size()) {
        list = counted(one.uniforms.size(), "byte");
    } else if (const auto differing = std::ranges::mismatch(one.uniforms, other.uniforms).in1;
               differing != one.uniforms.end()) {
        constexpr std::size_t vec4 = 16;
        const std::size_t at = static_cast<std::size_t>(differing - one.uniforms.begin()) / vec4 * vec4;
        list = vector_words(one.uniforms.subspan(at, std::min(vec4, one.uniforms.size() - at))) +
               " at byte " + std::to_string(at);
    }
    if (!std::ranges::equal(one.storage, other.storage)) {
        if (one.storage.empty()) add_item(list, "no storage");
        for (const Buffer buffer : one.storage) add_item(list, "storage in " + buffer_words(buffer, tables));
    }
    if (std::ranges::equal(one.buffers, other.buffers)) return list;
    if (one.buffers.empty()) add_item(list, "no buffer");
    for (const BufferRange& range : one.buffers) {
        add_item(list, counted(range.size, "byte") + " at " + grouped(range.offset) + " of " +
                           buffer_words(range.buffer, tables));
    }
    return list;
}

std::string contrast(const ClipState& one, const ClipState& other) {
    std::string list;
    if (one.scissor != other.scissor) {
        const auto [x, y, width, height] = one.scissor;
        list = one.scissor == one.viewport
                   ? "no scissor"
                   : "scissor " + std::to_string(width) + "x" + std::to_string(height) + " at (" +
                         std::to_string(x) + ", " + std::to_string(y) + ")";
    }
    if (one.stencil == other.stencil && one.reference == other.reference) return list;
    const Stencil& stencil = one.stencil;
    if (stencil == Stencil{} && one.reference == 0) {
        add_item(list, "no stencil");
        return list;
    }
    std::string words = "stencil " + word(compare_names, stencil.test) + " " + std::to_string(one.reference);
    if (stencil.pass != StencilOp::keep) words += " then " + word(stencil_op_names, stencil.pass);
    if (stencil.fail != StencilOp::keep) words += " else " + word(stencil_op_names, stencil.fail);
    if (stencil.depth_fail != StencilOp::keep)
        words += " hidden " + word(stencil_op_names, stencil.depth_fail);
    if (stencil.read_mask != 0xFF || stencil.write_mask != 0xFF) {
        words += " with masks " + hex(stencil.read_mask) + " and " + hex(stencil.write_mask);
    }
    add_item(list, words);
    return list;
}

}  // namespace drawq::explaining
