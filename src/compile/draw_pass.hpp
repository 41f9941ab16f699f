// The output of the compiler.
#pragma once

#include <span>

#include "base/scratch.hpp"
#include "state/merge_rule.hpp"

namespace drawq::detail {

/// Draws that share one call of the driver, or a callback.
struct Batch {
    PipelineId pipeline{};  // Names nothing for a callback.
    MaterialId material{};
    GeometryId geometry{};          // Of its first range; the others have the same buffers.
    std::uint32_t first_call = 0;   // In `calls`, where each `Call` is one range.
    std::uint32_t data_offset = 0;  // What its ranges' `first_instance` counts from.
    std::uint32_t clip = 0;         // In `clips`.
    std::uint32_t first_slot = 0;   // In `slot_textures`.
    std::uint16_t slot_count = 0;   // 0 means the material's own textures.
    std::uint16_t shader_slots = 1;

    [[nodiscard]] bool is_callback() const { return pipeline == PipelineId{}; }
};

static_assert(sizeof(Batch) == 32,
              "two batches share a cache line, and no padding makes a store of one slow");
static_assert(sizeof(Call) == 20, "GL and Vulkan read calls as indirect commands");

struct PlacedCallback {
    std::size_t batch;
    const Callback* callback;
};

/// Compiled draws: one record for each batch, in the order that they are drawn.
///
/// It holds no binds, which are worked out as it is visited, and nothing of a target, a camera or a frame.
/// The instances and quads lie outside it, in whatever memory the compiler was given, and it knows them only
/// by their offsets. So the same type serves a pass that is drawn once, whose data went straight into the
/// back end's mapped memory, and one that is kept, whose data went into a buffer.
///
/// Only a `PassWriter` changes it. All that comes after the compiler sees it as const.
struct DrawPass {
    explicit DrawPass(std::pmr::memory_resource* memory)
        : batches(memory), calls(memory), clips(memory), slot_textures(memory), callbacks(memory) {}

    /// Of the batches from `first` up to `last`.
    [[nodiscard]] std::span<const Call> calls_of(std::size_t first, std::size_t last) const {
        const std::size_t end = last < batches.size() ? batches[last].first_call : calls.size();
        return {calls.data() + batches[first].first_call, calls.data() + end};
    }
    /// As they were given, pages and all.
    [[nodiscard]] std::span<const TextureBinding> textures_of(const Batch& batch,
                                                              const TablesState& tables) const {
        if (batch.slot_count != 0) return {slot_textures.data() + batch.first_slot, batch.slot_count};
        return tables.materials[batch.material].view().textures;
    }
    /// The first callback that is not before `batch`.
    [[nodiscard]] const PlacedCallback* callback_from(std::size_t batch) const {
        return std::ranges::lower_bound(callbacks, batch, {}, &PlacedCallback::batch);
    }

    List<Batch> batches;
    List<Call> calls;  // The ranges of all batches. For quads, `count` is 6 and the instances are the quads.
    List<Clip> clips;
    List<TextureBinding> slot_textures;
    List<PlacedCallback> callbacks;
    std::uint64_t vertices = 0;  // Of all ranges.
};

}  // namespace drawq::detail
