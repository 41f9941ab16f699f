// Turns the state of 2D draws into the plain numbers that the planner compares.
#pragma once

#include "compile/pass_writer.hpp"
#include "drawq/config.h"

namespace drawq::detail {

/// What holds for all the draws of a list that have the same ids and clip.
struct State2d {
    Header ids;
    Clip clip;  // Cut to the viewport.
    std::uint32_t clip_number;
    std::uint32_t unit_size;
    bool stays_in_bounds;
    // The rest is set by `States2d::group`.
    bool takes_slot;
    std::uint32_t group;    // Equal where states merge; or `PlanInput::alone`.
    std::uint32_t texture;  // 0 unless it takes a slot.
};

/// The distinct states of one list. Call `find` and `place` for every draw, and then `group` once.
class States2d {
public:
    explicit States2d(std::pmr::memory_resource* memory);
    void clear();

    /// The number of a draw's state. The draw must have passed its check.
    std::uint32_t find(Entry entry, const CompileSettings& settings);
    /// The whole pixels that a draw may touch. It also notes whether the draw's scissor may cut any of them.
    Bounds place(std::uint32_t state, const Bounds& bounds, const Bounds& viewport);
    /// Drops each scissor that cuts none of its draws, and then numbers the states that merge.
    void group(const CompileSettings& settings);

    const State2d& operator[](std::uint32_t number) const { return states_[number]; }
    [[nodiscard]] const TextureBinding& texture(std::uint32_t number) const { return textures_[number]; }
    /// The textures that take slots, with a page counted once.
    [[nodiscard]] std::size_t bound_texture_count() const { return bound_textures_.size(); }
    /// The most slots that every state that takes one can have.
    [[nodiscard]] std::uint32_t slot_limit() const { return slot_limit_; }

private:
    struct Key {
        PipelineId pipeline;
        MaterialId material;
        GeometryId geometry;
        std::uint32_t clip_number;
        bool operator==(const Key&) const = default;
    };
    struct Hash {
        std::uint64_t operator()(const Key& key) const {
            return mix(0, key.pipeline.bits, key.material.bits, key.geometry.bits, key.clip_number);
        }
        std::uint64_t operator()(const Clip& clip) const {
            const auto [x, y, width, height] = clip.scissor;
            return mix(0, x, y, width, height, clip.stencil_reference);
        }
    };
    struct Scissor {
        Bounds edges;
        bool is_viewport;
        bool cuts;
    };

    List<State2d> states_;
    Numbering<Key, Hash> keys_;
    Numbering<Clip, Hash> clips_;
    List<Scissor> scissors_;  // By the number of their clip.
    MergeGroups groups_;
    Numbering<TextureBinding, HashBinding> textures_;
    Numbering<TextureBinding, HashBinding> bound_textures_;
    std::uint32_t slot_limit_ = max_textures;
};

inline Bounds edges_of(const Rect& rect) {
    return {static_cast<float>(rect.x), static_cast<float>(rect.y), static_cast<float>(rect.x + rect.width),
            static_cast<float>(rect.y + rect.height)};
}

/// Edges out of order say no more of where a draw is than a NaN does, so both give all of `limit`.
DRAWQ_ALWAYS_INLINE inline Bounds clamp_to(const Bounds& limit, const Bounds& bounds) {
    if (!(bounds.left <= bounds.right && bounds.top <= bounds.bottom)) return limit;
    const auto cut = [](float edge, float low, float high) { return std::min(std::max(edge, low), high); };
    return {cut(bounds.left, limit.left, limit.right), cut(bounds.top, limit.top, limit.bottom),
            cut(bounds.right, limit.left, limit.right), cut(bounds.bottom, limit.top, limit.bottom)};
}

// Two draws that meet inside a pixel can both reach it: a rasteriser rounds their edges to its own grid, each
// in its own way once it has clipped them, and with MSAA they share its samples. So bounds grow to whole
// pixels. The slack forgives the rounding of floats, and is finer than any such grid.
DRAWQ_ALWAYS_INLINE inline Bounds States2d::place(std::uint32_t state, const Bounds& bounds,
                                                  const Bounds& viewport) {
    Scissor& scissor = scissors_[states_[state].clip_number];
    if (!states_[state].stays_in_bounds) {
        scissor.cuts = true;
        return {};
    }
    constexpr float slack = 1.0F / 1024;
    const auto whole = [](float edge) { return static_cast<float>(static_cast<std::int64_t>(edge)); };
    const Bounds seen = clamp_to(viewport, bounds);
    const Bounds pixels{whole(seen.left + slack), whole(seen.top + slack), whole(seen.right + (1 - slack)),
                        whole(seen.bottom + (1 - slack))};
    if (scissor.is_viewport) return pixels;
    if (!scissor.cuts) {
        // Bounds that reach the scissor's edge may have been cut to it by the user already.
        const Bounds& edges = scissor.edges;
        scissor.cuts = (seen.left <= edges.left && edges.left > viewport.left) ||
                       (seen.top <= edges.top && edges.top > viewport.top) ||
                       (seen.right >= edges.right && edges.right < viewport.right) ||
                       (seen.bottom >= edges.bottom && edges.bottom < viewport.bottom);
    }
    return clamp_to(scissor.edges, pixels);
}

}  // namespace drawq::detail
