// What a batch or a map asks a canvas to draw.
#pragma once

#include <functional>
#include <optional>

#include "drawq/config.h"
#include "drawq/sprite/style.hpp"
#include "sprite/chunks/chunk_list.hpp"

namespace drawq::sprite::detail {

/// What animated quads show now. Time changes only `frames`, and a quad is looked up only when it is in view.
/// The other lists may grow, but what they hold never changes.
struct Flipbook {
    /// One frame of an animation.
    struct Pose {
        Corners shift;  ///< Of the quad's corners.
        Rect area;
        Texture texture;
    };
    struct Animation {
        std::uint32_t clock;  ///< In `frames`.
        std::uint32_t first_pose;
    };

    std::vector<std::uint32_t> frames;
    std::vector<Animation> animations;
    std::vector<Pose> poses;
    float most_shift = 0;

    [[nodiscard]] std::uint32_t pose_of(std::uint32_t animation) const {
        return animations[animation].first_pose + frames[animations[animation].clock];
    }
    [[nodiscard]] ChunkQuad posed(const ChunkQuad& quad) const {
        const Pose& pose = poses[pose_of(quad.animation)];
        return {{quad.corners.x + pose.shift.x, quad.corners.y + pose.shift.y},
                pose.area,
                pose.texture,
                quad.color,
                quad.animation,
                quad.tag};
    }
};

struct ChunkDraw {
    const ChunkList& list;
    std::size_t first;
    std::size_t end;
    const Flipbook* flipbook = nullptr;  ///< Needed if a quad is animated.
    /// Otherwise each quad is a draw, unless the GPU draws them from its own copy.
    bool is_one_draw = true;
    /// If set, it sees each quad that may be in view. It may change its style, or give false to leave it out.
    std::function<bool(const ChunkQuad&, Style&)> choose{};
    bool as_sprites = false;    ///< They are to share calls with the sprites around them.
    bool counts_culled = true;  ///< False if some of the quads are not meant to be drawn.
};

/// Holds every point that `transform` and then `camera` may bring into `pixels`, rounding included. There is
/// none if they flatten the plane or are not finite.
DRAWQ_API std::optional<Bounds> view_through(const Transform& transform, const Transform& camera,
                                             const Bounds& pixels);

}  // namespace drawq::sprite::detail
