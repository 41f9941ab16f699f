#include "encode/list_state.hpp"

#include <algorithm>

namespace drawq {

CommandList::Impl::Impl(const detail::TablesState& state, const ParallelFor& hook,
                        std::pmr::memory_resource* memory)
    : tables(state),
      parallel_for(hook),
      batches(memory),
      calls(memory),
      clips(memory),
      slot_textures(memory),
      callbacks(memory) {}

void CommandList::Impl::start(std::span<std::byte> mapped) {
    data = mapped;
    batches.clear();
    calls.clear();
    clips.clear();
    clips.push_back({view.viewport, 0});
    slot_textures.clear();
    callbacks.clear();
    data_used = data_offset = unit_size = next_unit = 0;
}

void CommandList::Impl::trim() {
    batches.trim();
    calls.trim();
    clips.trim();
    slot_textures.trim();
    callbacks.trim();
}

detail::Clip CommandList::Impl::cut_to_viewport(const detail::Clip& clip) const {
    const auto cut = [](std::int64_t start, std::int64_t length, std::int64_t low, std::int64_t room) {
        const std::int64_t first = std::clamp(start, low, low + room);
        const std::int64_t last = std::clamp(start + length, first, low + room);
        return std::pair(static_cast<std::int32_t>(first), static_cast<std::int32_t>(last - first));
    };
    const auto [x, width] = cut(clip.scissor.x, clip.scissor.width, view.viewport.x, view.viewport.width);
    const auto [y, height] = cut(clip.scissor.y, clip.scissor.height, view.viewport.y, view.viewport.height);
    return {{x, y, width, height}, clip.stencil_reference};
}

std::uint32_t CommandList::Impl::add_clip(const detail::Clip& clip) {
    if (clip == clips[0]) return 0;
    if (clip != clips.back()) clips.push_back(clip);
    return static_cast<std::uint32_t>(clips.size() - 1);
}

void CommandList::Impl::add_callback(const Callback& callback) {
    callbacks.push_back({batches.size(), &callback});
    batches.push_back({.first_call = static_cast<std::uint32_t>(calls.size())});
}

std::span<const TextureBinding> CommandList::Impl::textures_of(const detail::Batch& batch) const {
    if (batch.slot_count != 0) return {slot_textures.data() + batch.first_slot, batch.slot_count};
    return tables.materials[batch.material].view().textures;
}

}  // namespace drawq
