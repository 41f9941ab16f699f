#include "c/input.hpp"

#include <algorithm>

namespace drawq::capi {

// The one enumeration whose numbers differ, so that 0 is the default.
Batching Input::batching(drawq_batching given) {
    switch (given) {
        case DRAWQ_BATCHING_ADJACENT: return Batching::adjacent;
        case DRAWQ_BATCHING_NONE: return Batching::none;
        default:
            require(given == DRAWQ_BATCHING_REORDER, "there is no such batching");
            return Batching::reorder;
    }
}

SortMethod Input::sort_method(drawq_sort_method given) {
    return named<SortMethod>(given, "there is no such sort method");
}

Format Input::format(drawq_format given) {
    return named<Format>(given, "there is no such format");
}

drawq_allocator Input::allocator(const drawq_allocator* given) {
    const drawq_allocator copy = or_zeros(given);
    require((copy.allocate == nullptr) == (copy.deallocate == nullptr),
            "an allocator needs both of its functions");
    return copy;
}

PlanInput Input::plan_input(const drawq_plan_input& given) {
    return {.states = array<std::uint32_t>(given.states, given.count),
            .bounds = optional_array<Bounds>(given.bounds, given.count),
            .textures = optional_array<std::uint32_t>(given.textures, given.count),
            .quads = optional_array<std::uint32_t>(given.quads, given.count),
            .opaque = optional_array<Bounds>(given.opaque, given.count)};
}

PlanOptions Input::plan_options(const drawq_plan_options* given) {
    const drawq_plan_options options = or_zeros(given);
    return {.batching = batching(options.batching),
            .texture_slots = or_default(options.texture_slots, PlanOptions{}.texture_slots),
            .max_quads = options.max_quads};
}

Pipeline Input::pipeline(const drawq_pipeline& given) {
    const auto copy = as<Pipeline>(given);
    const auto all_named = [](auto... values) { return (is_named(values) && ...); };
    require(copy.texture_slots != 0, "a pipeline must start from drawq_pipeline_default()");
    require(all_named(copy.feed, copy.topology, copy.cull, copy.front),
            "there is no such feed, topology, culling or winding");
    require(is_named(copy.blend), "there is no such blend factor or operation");
    require(all_named(copy.depth.test, copy.stencil.test, copy.stencil.pass, copy.stencil.fail,
                      copy.stencil.depth_fail),
            "there is no such comparison or stencil operation");
    for (const VertexFormat* each : {&copy.vertex, &copy.instance}) {
        for (const Attribute& attribute : each->attributes)
            require(is_named(attribute.type), "there is no such attribute type");
    }
    return copy;
}

std::span<const TextureBinding> Input::textures(const drawq_texture_binding* first, std::size_t count,
                                                Bindings& room) {
    const std::span<const drawq_texture_binding> given = array<drawq_texture_binding>(first, count);
    if (count > room.size() && !failed())
        fault_ = {DRAWQ_ERROR_LIMIT_EXCEEDED, "at most 16 textures are bound at once"};
    if (failed()) return {};
    for (std::size_t i = 0; i < count; ++i) {
        room[i] = as<TextureBinding>(given[i]);
        Sampler& sampler = room[i].sampler;
        sampler.anisotropy = or_default(sampler.anisotropy, Sampler{}.anisotropy);
        require(is_named(sampler.magnify) && is_named(sampler.minify) && is_named(sampler.mip) &&
                    is_named(sampler.wrap_u) && is_named(sampler.wrap_v) && is_named(sampler.compare),
                "a sampler has no such filter, wrap or comparison");
    }
    return {room.data(), count};
}

Material Input::material(const drawq_material& given, Bindings& room) {
    return {.textures = textures(given.textures, given.texture_count, room),
            .uniforms = bytes(given.uniforms, given.uniform_size),
            .buffers = array<BufferRange>(given.buffers, given.buffer_count),
            .storage = array<Buffer>(given.storage, given.storage_count)};
}

TextureDesc Input::texture_desc(const drawq_texture_desc& given) {
    return {.size = as<Size>(given.size),
            .format = format(given.format),
            .mipmaps = given.mipmaps,
            .name = text_of(given.name),
            .paged = given.paged,
            .kind = named<TextureKind>(given.kind, "there is no such kind of texture"),
            .layers = or_default(given.layers, 1),
            .levels = or_default(given.levels, 1),
            .samples = or_default(given.samples, 1),
            .storage = given.storage};
}

}  // namespace drawq::capi
