// The one rule for which draws may share a call.
#pragma once

#include "drawq/backend.hpp"
#include "drawq/config.h"
#include "drawq/recorder.hpp"
#include "state/tables_state.hpp"

namespace drawq::detail {

struct Clip {
    Rect scissor = no_scissor;
    std::uint32_t stencil_reference = 0;
    bool operator==(const Clip&) const = default;
};

/// With a scissor that lies within `viewport` and has no negative side.
Clip cut_to(const Rect& viewport, const Clip& clip);

/// What the back end and the bucket allow.
struct MergeContext {
    Capabilities capabilities;
    bool is_2d = false;           ///< There is no multi-draw in a 2D bucket.
    bool has_slots = false;       ///< A call can choose among textures, if its pipeline can.
    bool pictures_apart = false;  ///< Pictures in one page count as different textures.
};

/// A set of the things that keep two draws apart.
using Obstacles = std::uint32_t;

namespace obstacle {
// The draws differ in this.
inline constexpr Obstacles pipeline = 1;
inline constexpr Obstacles texture = 2;
inline constexpr Obstacles uniforms = 4;  ///< Also buffers, and the identity of a mutable material.
inline constexpr Obstacles clip = 8;
inline constexpr Obstacles geometry = 16;
// Even equal draws could not merge.
inline constexpr Obstacles reads_target = 32;
inline constexpr Obstacles not_allowed = 64;
inline constexpr Obstacles no_instancing = 128;
inline constexpr Obstacles indirect = 256;
}  // namespace obstacle

/// A draw's state, looked up in the tables. It points into them, and so lasts until they next change.
struct DrawState {
    DrawState() = default;
    /// The ids must be live, or name nothing, and the clip must be cut to the viewport.
    DrawState(const TablesState& tables, const MergeContext& context, const Header& ids,
              const Clip& cut_clip);

    /// Sets the material alone. `takes_slot` stays as it is.
    void set_material(const StoredMaterial& stored) {
        const Fingerprint& fingerprint = stored.fingerprint();
        material = &stored;
        uniforms_hash = fingerprint.uniforms;
        textures_hash = takes_slot ? 1 : pictures_apart ? fingerprint.pictures : fingerprint.bound;
    }

    PipelineId pipeline{};
    const StoredMaterial* material = nullptr;
    const Geometry* geometry = nullptr;
    Clip clip;
    std::uint32_t uniforms_hash = 0;
    std::uint32_t textures_hash = 0;
    Obstacles refusals = 0;    ///< Why it cannot be one range of instances or quads with an equal draw.
    bool multi_draws = false;  ///< It can be one of the ranges of an indirect call, if it has indices.
    bool takes_slot = false;   ///< Its one texture goes in a slot, and so keeps it from no other draw.
    bool pictures_apart = false;
};

/// The slow part of `why_apart`, for two different materials with equal hashes.
Obstacles compare_materials(const StoredMaterial& a, const StoredMaterial& b, bool compares_textures,
                            bool pictures_apart);

constexpr Obstacles obstacle_if(bool holds, Obstacles obstacles) {
    return static_cast<Obstacles>(holds) * obstacles;
}

/// The part of `why_apart` that concerns materials. Its outcome cannot be predicted, so it has no branch on
/// any difference that is common.
DRAWQ_ALWAYS_INLINE inline Obstacles why_materials_apart(const DrawState& before, const DrawState& after) {
    const Obstacles found = obstacle_if(before.uniforms_hash != after.uniforms_hash, obstacle::uniforms) |
                            obstacle_if(before.textures_hash != after.textures_hash, obstacle::texture);
    if ((found | obstacle_if(before.material == after.material, 1)) != 0) [[likely]]
        return found;
    return compare_materials(*before.material, *after.material, !(before.takes_slot && after.takes_slot),
                             after.pictures_apart);
}

/// The part that says whether two draws that both `multi_draws` can be ranges of one call.
inline bool share_buffers(const Geometry& before, const Geometry& after) {
    return after.buffers.indices != Buffer::none && after.buffers == before.buffers;
}

/// Why `after` cannot share a call with `before`, or 0 if it can.
///
/// Both encoders and the explanations ask this, or its two parts above, and nothing else. They add only what
/// concerns more than two draws: the batching mode, the number of slots, overlaps and the cap on quads.
DRAWQ_ALWAYS_INLINE inline Obstacles why_apart(const DrawState& before, const DrawState& after) {
    const Obstacles found = why_materials_apart(before, after) |
                            obstacle_if(before.pipeline != after.pipeline, obstacle::pipeline) |
                            obstacle_if(before.clip != after.clip, obstacle::clip);
    if (after.multi_draws && before.multi_draws && share_buffers(*before.geometry, *after.geometry))
        return found;
    return found | obstacle_if(before.geometry != after.geometry, obstacle::geometry) | after.refusals;
}

/// Whether two draws that merge become one range of instances or quads, and not two ranges of a multi-draw.
inline bool share_a_range(const DrawState& before, const DrawState& after) {
    return before.geometry == after.geometry && after.refusals == 0;
}

/// Numbers 2D states so that those that merge, and only those, have one number.
class MergeGroups {
public:
    explicit MergeGroups(std::pmr::memory_resource* memory) : groups_(memory) {}

    /// Call this before first use.
    void clear() { groups_.clear(); }
    /// Nothing for a state that merges with no draw.
    std::optional<std::uint32_t> number(const DrawState& state);

private:
    struct Member {
        DrawState state;
        bool operator==(const Member& other) const { return why_apart(state, other.state) == 0; }
    };
    struct Hash {
        std::uint64_t operator()(const Member& member) const;
    };

    Numbering<Member, Hash> groups_;
};

}  // namespace drawq::detail
