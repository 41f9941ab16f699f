// The private form of a command list: one record for each batch. Binds are worked out as it is visited.
#pragma once

#include <optional>

#include "base/scratch.hpp"
#include "queue/entry.hpp"
#include "state/tables_state.hpp"

namespace drawq {
namespace detail {

struct Batch {
    PipelineId pipeline{};  // Names nothing for a callback.
    MaterialId material{};
    GeometryId geometry{};  // Of its first call; the others have the same buffers.
    std::uint32_t first_call = 0;
    std::uint32_t data_offset = 0;  // What its calls' `first_instance` counts from.
    std::uint32_t clip = 0;         // In `clips`.
    std::uint32_t first_slot = 0;   // In `slot_textures`.
    std::uint8_t slot_count = 0;    // 0 means the material's own textures.
    std::uint8_t shader_slots = 1;

    [[nodiscard]] bool is_callback() const { return pipeline == PipelineId{}; }
};

struct ListedCallback {
    std::size_t batch;
    const Callback* callback;
};

}  // namespace detail

struct CommandList::Impl {
    Impl(const detail::TablesState& state, const ParallelFor& hook, std::pmr::memory_resource* memory);

    /// Starts an empty list for `view`, which must be set.
    void start(std::span<std::byte> mapped);
    void trim();

    /// The clip as a back end gets it.
    [[nodiscard]] detail::Clip cut_to_viewport(const detail::Clip& clip) const;
    /// The index of a clip that is already cut. Index 0 is the whole viewport.
    std::uint32_t add_clip(const detail::Clip& clip);
    void add_callback(const Callback& callback);
    /// Makes the data from `data_used` on count in units of `size` bytes.
    void count_data_in(std::uint32_t size) {
        if (size == 0 || size == unit_size) return;
        unit_size = size;
        data_offset = data_used;
        next_unit = 0;
    }
    /// Records start at a multiple of 16. This may skip up to 12 bytes of data.
    void align_for_records() {
        if (data_used % 16 == 0 && data_offset % 16 == 0) return;
        data_used = (data_used + 15) / 16 * 16;
        unit_size = 0;
    }
    void advance(std::uint32_t units, std::uint32_t size) {
        next_unit += size == 0 ? 0 : units;
        data_used += units * size;
    }

    /// Of the batches from `first` up to `last`.
    [[nodiscard]] std::span<const Call> calls_of(std::size_t first, std::size_t last) const {
        const std::size_t end = last < batches.size() ? batches[last].first_call : calls.size();
        return {calls.data() + batches[first].first_call, calls.data() + end};
    }
    [[nodiscard]] std::span<const TextureBinding> textures_of(const detail::Batch& batch) const;

    const detail::TablesState& tables;
    const ParallelFor& parallel_for;
    Capabilities capabilities;
    View view;
    Clear clear;
    bool keeps_depth = true;
    std::optional<std::uint64_t> first_colored_batch;  // Its number in the frame, with `color_by_batch`.

    std::span<std::byte> data;
    detail::List<detail::Batch> batches;
    detail::List<Call> calls;  // For quads, `count` is 6 and the instances are the quads.
    detail::List<detail::Clip> clips;
    detail::List<TextureBinding> slot_textures;
    detail::List<detail::ListedCallback> callbacks;

    // Where encoding stands. Data is bound anew only when the size of an instance or quad changes.
    std::uint32_t data_used = 0;
    std::uint32_t data_offset = 0;
    std::uint32_t unit_size = 0;
    std::uint32_t next_unit = 0;
};

}  // namespace drawq
