#include "encode/kinds.hpp"

#include "encode/draw_rules.hpp"

namespace drawq::detail {

bool Kinds::State::operator==(const State& other) const {
    if (identity != other.identity) return false;
    if (uniforms == nullptr || other.uniforms == nullptr) return uniforms == other.uniforms;
    return same_uniforms(*uniforms, *other.uniforms);
}

std::uint64_t Kinds::Hash::operator()(const State& state) const {
    return mix((*this)(state.identity), state.uniforms == nullptr ? 0 : hash_of_uniforms(*state.uniforms));
}

void Kinds::clear() {
    kinds_.clear();
    identities_.clear();
    states_.clear();
    textures_.clear();
    slot_limit_ = max_textures;
}

void Kinds::trim() {
    kinds_.trim();
    identities_.trim();
    states_.trim();
    textures_.trim();
}

Status Kinds::add(const Entry& entry, const ListState& list) {
    Kind kind{};
    kind.header = entry.header();
    if (Status status = check_draw(kind.header, list); !status.ok()) return status;
    const Pipeline& pipeline = list.tables.pipelines[kind.header.pipeline];
    const StoredMaterial& material = list.tables.materials[kind.header.material];
    kind.clip = list.cut_to_viewport(entry.clip());
    const auto [x, y, width, height] = kind.clip.scissor;
    kind.scissor = {static_cast<float>(x), static_cast<float>(y), static_cast<float>(x + width),
                    static_cast<float>(y + height)};
    kind.unit_size = unit_size(pipeline);
    kind.is_quads = pipeline.feed != Feed::instances;
    kind.is_records = pipeline.feed == Feed::records;
    kind.stays_in_bounds = pipeline.merges.reorder && !pipeline.reads_target;

    State state{{kind.header.pipeline, kind.header.material, kind.header.geometry, kind.clip}, nullptr};
    if (pipeline.texture_slots > 1) {
        kind.slot_stride = pipeline.feed == Feed::quads ? pipeline.vertex.stride : pipeline.instance.stride;
        kind.slot_offset = pipeline.slot_offset;
        kind.uses_slots = material.view().textures.size() == 1 && !material.is_mutable();
    }
    if (kind.uses_slots) {
        state.identity.material = {};
        state.uniforms = &material.view();
        kind.texture = textures_.number(material.view().textures[0]);
        slot_limit_ = std::min<std::uint32_t>(slot_limit_, pipeline.texture_slots);
    }
    kind.state = can_extend(pipeline, list.capabilities) ? states_.number(state) : PlanInput::alone;
    kinds_.push_back(kind);
    return {};
}

}  // namespace drawq::detail
