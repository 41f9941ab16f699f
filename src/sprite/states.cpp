#include "sprite/states.hpp"

#include <algorithm>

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

Blend for_premultiplied_source(Blend blend) {
    if (blend.src_color == Factor::src_alpha) blend.src_color = Factor::one;
    return blend;
}

template <class Entry>
Id<Entry> id_or_report(const Result<Id<Entry>>& result, Recorder& recorder) {
    if (result.ok()) return *result;
    recorder.fail(result.status());
    return {};
}

}  // namespace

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

States::~States() {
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

PipelineId States::hold_pipeline(const Effect& effect, const Blend& blend, StencilUse stencil,
                                 Recorder& recorder) {
    const bool is_mask = stencil != StencilUse::none && stencil != StencilUse::test;
    const Pipeline pipeline{
        .shader = effect.shader == Shader::none ? handles_.plain : effect.shader,
        .feed = Feed::quads,
        .vertex = quad_vertex_format,
        .blend = for_premultiplied_source(blend),
        .stencil = stencil_for(stencil),
        .color_mask = static_cast<std::uint8_t>(is_mask ? 0 : 0xF),
        .merges = {.adjacent = true, .reorder = !effect.moves_vertices},
        .texture_slots = static_cast<std::uint8_t>(effect.textures.empty() ? max_textures : 1),
        .slot_offset = offsetof(QuadVertex, slot),
        .reads_target = effect.reads_target};
    return id_or_report(pipelines_.hold(tables_, pipeline), recorder);
}

MaterialId States::hold_material(const Effect& effect, const TextureBinding& binding, Recorder& recorder) {
    if (effect.textures.size() >= max_textures) {
        recorder.fail({Error::limit_exceeded, "an effect has at most 15 textures beside the sprite's own"});
        return {};
    }
    std::array<TextureBinding, max_textures> textures{binding};
    std::ranges::copy(effect.textures, textures.begin() + 1);
    const Material material{.textures = std::span(textures).first(effect.textures.size() + 1),
                            .uniforms = effect.uniforms};
    return id_or_report(materials_.hold(tables_, material), recorder);
}

}  // namespace drawq::sprite::detail
