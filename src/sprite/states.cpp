#include "sprite/states.hpp"

#include <algorithm>

#include "sprite/chunks/chunk_store.hpp"

namespace drawq::sprite::detail {
namespace {

constexpr std::uint32_t begins_between_sweeps = 128;
// Uniforms that change every frame make new materials much faster than that.
constexpr std::size_t materials_between_sweeps = 4096;

constexpr VertexFormat quad_vertex_format{
    .stride = sizeof(QuadVertex),
    .attributes = {{{0, AttributeType::float2, offsetof(QuadVertex, position)},
                    {1, AttributeType::float2, offsetof(QuadVertex, texel)},
                    {2, AttributeType::uint16x4, offsetof(QuadVertex, edges)},
                    {3, AttributeType::unorm8x4, offsetof(QuadVertex, color)},
                    {4, AttributeType::uint32, offsetof(QuadVertex, slot)}}}};

Stencil stencil_for(StencilUse use) {
    switch (use) {
        case StencilUse::none: break;
        case StencilUse::test: return {.test = Compare::equal};
        case StencilUse::reset: return {.pass = StencilOp::zero};
        case StencilUse::enter: return {.test = Compare::equal, .pass = StencilOp::increment};
        case StencilUse::leave: return {.test = Compare::equal, .pass = StencilOp::decrement};
    }
    return {};
}

/// A byte for each value.
template <class... Values>
std::uint64_t packed(Values... values) {
    static_assert((sizeof(Values) + ...) <= 8);
    std::uint64_t bits = 0;
    int shift = -8;
    ((bits |= static_cast<std::uint64_t>(values) << (shift += 8)), ...);
    return bits;
}

template <class Entry>
Id<Entry> id_or_report(const Result<Id<Entry>>& result, Recorder& recorder) {
    if (result.ok()) return *result;
    recorder.fail(result.status());
    return {};
}

}  // namespace

Pipeline pipeline_of(const DrawState& state, Shader shader, const Blend& blend, bool has_slots) {
    Pipeline pipeline{.shader = shader,
                      .feed = Feed::records,
                      .blend = blend,
                      .stencil = stencil_for(state.stencil),
                      .color_mask = static_cast<std::uint8_t>(is_mask(state.stencil) ? 0 : 0xF),
                      .merges = {.adjacent = true, .reorder = !state.moves_vertices},
                      .texture_slots = static_cast<std::uint8_t>(has_slots ? max_textures : 1),
                      .slot_offset = offsetof(Record, flags),
                      .reads_target = state.reads_target};
    if (state.is_records) {
        pipeline.instance.stride = sizeof(Record);
    } else if (state.is_chunks()) {
        feed_with_chunks(pipeline);
    } else {
        pipeline.feed = Feed::quads;
        pipeline.vertex = quad_vertex_format;
        pipeline.slot_offset = offsetof(QuadVertex, slot);
    }
    return pipeline;
}

// Releasing an id that is held cannot fail, so those results are dropped.

template <class Entry>
Result<Id<Entry>> HeldEntries<Entry>::hold(Tables& tables, const Entry& entry) {
    Result<Id<Entry>> id = tables.add(entry);
    if (!id.ok()) return id;
    if (id->index() >= held_.size()) held_.resize(id->index() + 1);
    Held& held = held_[id->index()];
    if (held.id == *id) {
        (void)tables.release(*id);
    } else {
        ++added_;
    }
    held = {*id, true};
    return id;
}

template <class Entry>
void HeldEntries<Entry>::sweep(Tables& tables) {
    for (Held& held : held_) {
        if (!held.used && held.id != Id<Entry>{}) {
            (void)tables.release(held.id);
            held.id = {};
        }
        held.used = false;
    }
    recent_ = {};  // So that the next use of each comes through `hold` and marks it.
    added_ = 0;
}

void States::release_all() {
    sweep();  // Now nothing is marked as used.
    sweep();
}

void States::age() {
    if (++begins_since_sweep_ == begins_between_sweeps ||
        materials_.added_since_sweep() >= materials_between_sweeps) {
        sweep();
    }
}

void States::sweep() {
    pipelines_.sweep(tables_);
    materials_.sweep(tables_);
    begins_since_sweep_ = 0;
}

PipelineId States::pipeline(const DrawState& state, Shader shader, const Blend& blend, Recorder& recorder) {
    const bool has_slots = state.textures.count == 0 && !(state.is_paged && pages_alone_);
    const auto flags = static_cast<std::uint8_t>(int{state.moves_vertices} | int{state.reads_target} << 1 |
                                                 int{has_slots} << 2 | int{state.is_records} << 3);
    const std::uint64_t settings = packed(blend.src_color, blend.dst_color, blend.src_alpha, blend.dst_alpha,
                                          blend.color_op, blend.alpha_op, state.stencil, flags);
    auto& recent = pipelines_.recent(static_cast<std::uint64_t>(shader), settings);
    if (recent.is(static_cast<std::uint64_t>(shader), settings)) [[likely]] {
        return recent.id;
    }
    recent = {static_cast<std::uint64_t>(shader), settings,
              id_or_report(pipelines_.hold(tables_, pipeline_of(state, shader, blend, has_slots)), recorder)};
    return recent.id;
}

MaterialId States::material(const DrawState& state, const SpriteList& list, Texture picture,
                            Recorder& recorder) {
    const auto hold = [&]() -> MaterialId {
        if (state.textures.count >= max_textures) {
            recorder.fail(
                {Error::limit_exceeded, "an effect has at most 15 textures beside the sprite's own"});
            return {};
        }
        const Sampler sampler{state.filter, state.filter, MipFilter::none, state.wrap, state.wrap};
        std::array<TextureBinding, max_textures> textures{
            picture == Texture::none ? TextureBinding{state.texture, sampler}
                                     : TextureBinding{picture, sampler, state.texture}};
        std::copy_n(list.textures.data() + state.textures.first, state.textures.count, textures.begin() + 1);
        const Material material{
            .textures = std::span(textures).first(state.textures.count + 1),
            .uniforms = std::span(list.uniforms).subspan(state.uniforms.first, state.uniforms.count)};
        return id_or_report(materials_.hold(tables_, material), recorder);
    };
    if (state.uniforms.count + state.textures.count != 0 || picture != Texture::none) return hold();
    const auto texture = static_cast<std::uint64_t>(state.texture);
    const std::uint64_t settings = packed(state.filter, state.wrap);
    auto& recent = materials_.recent(texture, settings);
    if (!recent.is(texture, settings)) recent = {texture, settings, hold()};
    return recent.id;
}

}  // namespace drawq::sprite::detail
