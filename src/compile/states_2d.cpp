#include "compile/states_2d.hpp"

namespace drawq::detail {

States2d::States2d(std::pmr::memory_resource* memory)
    : states_(memory),
      keys_(memory),
      clips_(memory),
      scissors_(memory),
      groups_(memory),
      textures_(memory),
      bound_textures_(memory) {}

void States2d::clear() {
    states_.clear();
    keys_.clear();
    clips_.clear();
    scissors_.clear();
    groups_.clear();
    textures_.clear();
    bound_textures_.clear();
    slot_limit_ = max_textures;
}

std::uint32_t States2d::find(Entry entry, const CompileSettings& settings) {
    const Clip clip = settings.cut(entry.clip());
    const std::uint32_t clip_number = clips_.number(clip);
    if (clip_number == scissors_.size()) {
        scissors_.push_back({edges_of(clip.scissor), clip.scissor == settings.viewport, false});
    }
    const Header ids = entry.header();
    const std::uint32_t number = keys_.number({ids.pipeline, ids.material, ids.geometry, clip_number});
    if (number == states_.size()) {
        const Pipeline& pipeline = settings.tables.pipelines[ids.pipeline];
        const bool stays_in_bounds = pipeline.merges.reorder && !pipeline.reads_target && settings.viewport;
        states_.push_back({ids, clip, clip_number, unit_size(pipeline), stays_in_bounds, false, 0, 0});
    }
    return number;
}

// A scissor goes for all its draws or for none. Dropping it from only some, such as the inner rows of a
// scrolling list, would split draws that could have shared a call.
void States2d::group(const CompileSettings& settings) {
    const MergeContext context = settings.merge_context(true);
    for (State2d& state : states_) {
        if (!scissors_[state.clip_number].cuts) state.clip.scissor = settings.cut({}).scissor;
        const DrawState merging(settings.tables, context, state.ids, state.clip);
        state.group = groups_.number(merging).value_or(PlanInput::alone);
        state.takes_slot = merging.takes_slot;
        if (!state.takes_slot) continue;
        const TextureBinding& binding = merging.material->view().textures[0];
        bound_textures_.number(as_bound(binding));
        state.texture = textures_.number(context.pictures_apart ? binding : as_bound(binding));
        slot_limit_ =
            std::min<std::uint32_t>(slot_limit_, settings.tables.pipelines[state.ids.pipeline].texture_slots);
    }
}

}  // namespace drawq::detail
