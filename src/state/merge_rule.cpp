#include "state/merge_rule.hpp"

#include <algorithm>

namespace drawq::detail {

Clip cut_to(const Rect& viewport, const Clip& clip) {
    const auto cut = [](std::int64_t start, std::int64_t length, std::int64_t low, std::int64_t room) {
        const std::int64_t first = std::clamp(start, low, low + room);
        const std::int64_t last = std::clamp(start + length, first, low + room);
        return std::pair(static_cast<std::int32_t>(first), static_cast<std::int32_t>(last - first));
    };
    const auto [x, width] = cut(clip.scissor.x, clip.scissor.width, viewport.x, viewport.width);
    const auto [y, height] = cut(clip.scissor.y, clip.scissor.height, viewport.y, viewport.height);
    return {{x, y, width, height}, clip.stencil_reference};
}

DrawState::DrawState(const TablesState& tables, const MergeContext& context, const Header& ids,
                     const Clip& cut_clip)
    : pipeline(ids.pipeline),
      geometry(&tables.geometries[ids.geometry]),
      clip(cut_clip),
      pictures_apart(context.pictures_apart) {
    const Pipeline& fixed = tables.pipelines[pipeline];
    const Capabilities& device = context.capabilities;
    if (fixed.reads_target) refusals |= obstacle::reads_target;
    if (!fixed.merges.adjacent) refusals |= obstacle::not_allowed;
    if (fixed.feed == Feed::instances && !device.instancing) refusals |= obstacle::no_instancing;
    if (geometry->is_indirect()) refusals |= obstacle::indirect;
    multi_draws = !geometry->is_indirect() && !context.is_2d && fixed.merges.multi_draw &&
                  !fixed.reads_target && device.multi_draw && device.instancing;
    const StoredMaterial& stored = tables.materials[ids.material];
    takes_slot = context.has_slots && fixed.texture_slots > 1 && stored.has_plain_texture();
    set_material(stored);
}

Obstacles compare_materials(const StoredMaterial& a, const StoredMaterial& b, bool compares_textures,
                            bool pictures_apart) {
    const auto same_texture = [&](const TextureBinding& one, const TextureBinding& other) {
        return pictures_apart ? one == other : as_bound(one) == as_bound(other);
    };
    Obstacles found = 0;
    if (a.is_mutable() || b.is_mutable() || !same_uniforms(a.view(), b.view())) found |= obstacle::uniforms;
    if (compares_textures && !std::ranges::equal(a.view().textures, b.view().textures, same_texture)) {
        found |= obstacle::texture;
    }
    return found;
}

std::optional<std::uint32_t> MergeGroups::number(const DrawState& state) {
    DRAWQ_ASSERT(!state.multi_draws);
    if (why_apart(state, state) != 0) return std::nullopt;
    return groups_.number({state});
}

std::uint64_t MergeGroups::Hash::operator()(const Member& member) const {
    const DrawState& state = member.state;
    const Rect& scissor = state.clip.scissor;
    return mix(0, state.pipeline.bits, state.uniforms_hash, state.textures_hash,
               reinterpret_cast<std::uintptr_t>(state.geometry), scissor.x, scissor.y, scissor.width,
               scissor.height, state.clip.stencil_reference);
}

}  // namespace drawq::detail
