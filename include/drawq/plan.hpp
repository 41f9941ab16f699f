// The 2D batch planner. It needs only bounds and numbers, so any renderer can use it alone.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

#include "drawq/config.h"
#include "drawq/pixels.hpp"
#include "drawq/status.hpp"

namespace drawq {

enum class Batching {
    none,      ///< One call a draw. This defines the picture.
    adjacent,  ///< Neighbours share a call.
    reorder,   ///< A 2D draw also joins an earlier batch if it passes nothing that it overlaps.
};

/// Why the planner began a batch; `explain` tells more, as a `Cause`. Later releases may add names at the
/// end.
enum class Reason : std::uint8_t {
    first,       ///< Nothing came before it.
    unbatched,   ///< Batching is off, or the draw merges with nothing.
    state,       ///< The batch before has another state, and no earlier one in reach has this one.
    slots_full,  ///< The batch before has this state, but no room for the texture.
    overlap,     ///< An earlier batch would take the draw, but a draw that it overlaps is in the way.
    cap,         ///< `max_quads` were queued.
    barrier,     ///< It is a barrier, or follows one.
};

[[nodiscard]] DRAWQ_API std::string_view name(Reason reason);

/// The spans hold one value for each draw, in painting order. Only `states` is required.
struct PlanInput {
    /// A state that shares a call with nothing, but may be passed and pass others.
    static constexpr std::uint32_t alone = 0xFFFF'FFFE;
    /// A state that shares a call with nothing and that nothing crosses, such as a callback's.
    static constexpr std::uint32_t barrier = 0xFFFF'FFFF;
    /// For `opaque`, where a draw hides nothing.
    static constexpr Bounds no_area{0, 0, 0, 0};

    /// Any numbers that are equal where draws can share a call, given a slot for each texture.
    std::span<const std::uint32_t> states{};
    std::span<const Bounds> bounds{};           ///< After clipping. Without them nothing is reordered.
    std::span<const std::uint32_t> textures{};  ///< Any numbers. Without them all draws have the same.
    std::span<const std::uint32_t> quads{};     ///< For `max_quads`. Without them each draw is one.
    /// A rectangle that the draw paints over completely, whatever was there, or an empty one such as
    /// `no_area`. It is cut to the draw's bounds, so the default `Bounds` says that all of the draw is
    /// opaque. With these and `bounds`, draws that later ones hide are left out.
    std::span<const Bounds> opaque{};
};

struct PlanOptions {
    Batching batching = Batching::reorder;
    std::uint32_t texture_slots = 1;  ///< 1 to 16.
    /// Flush after this many quads, before any reordering; 0 for no cap. A draw is never split.
    std::uint32_t max_quads = 0;
};

struct PlannedBatch {
    std::uint32_t first = 0;  ///< In `Plan::order`.
    std::uint32_t count = 0;
    Reason reason = Reason::first;
    bool operator==(const PlannedBatch&) const = default;
};

/// Valid until the planner's next call.
struct Plan {
    std::span<const PlannedBatch> batches;
    std::span<const std::uint32_t> order;  ///< Indices of the draws to make. Within a batch they ascend.
    /// For each index of a draw, its slot. A batch's slots are numbered by first use.
    std::span<const std::uint8_t> slots;
    /// Indices of the draws that are in no batch because opaque ones hide them, ascending. Nothing is hidden
    /// across a barrier or in `Batching::none`.
    std::span<const std::uint32_t> hidden{};
};

/// What to bind for one batch: the numbers of `PlanInput::textures`, by slot.
struct BatchTextures {
    std::array<std::uint32_t, 16> slots{};
    std::uint32_t count = 0;
};

[[nodiscard]] constexpr BatchTextures textures_of(const PlannedBatch& batch, const Plan& plan,
                                                  const PlanInput& input) {
    BatchTextures textures;
    for (const std::uint32_t draw : plan.order.subspan(batch.first, batch.count)) {
        if (plan.slots[draw] == textures.count)
            textures.slots[textures.count++] = input.textures.empty() ? 0 : input.textures[draw];
    }
    return textures;
}

/// Owns its scratch memory. Use it from one thread at a time.
class DRAWQ_API Planner {
public:
    /// `memory` must outlive the planner.
    explicit Planner(std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Planner(Planner&&) noexcept;
    Planner& operator=(Planner&&) noexcept;
    ~Planner();

    /// No two draws whose bounds overlap change order, and `reorder` never takes more batches than
    /// `adjacent`.
    Result<Plan> plan(const PlanInput& input, const PlanOptions& options = {});

    /// Frees all scratch memory.
    void trim();

private:
    struct DRAWQ_HIDDEN Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace drawq
