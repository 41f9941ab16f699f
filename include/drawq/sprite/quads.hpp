// The vertices of the sprite layer, and quads that are prepared once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "drawq/config.h"
#include "drawq/pixels.hpp"
#include "drawq/sprite/atlas.hpp"
#include "drawq/sprite/transform.hpp"
#include "drawq/status.hpp"

namespace drawq::sprite {

/// A corner of a triangle.
struct Vertex {
    Vec2 position{};
    Vec2 texel{};  ///< In texels from the texture's top left corner.
    Color color{};
};

/// What a back end receives, four to a quad.
struct QuadVertex {
    Vec2 position;  ///< In pixels of the target.
    Vec2 texel;     ///< It may lie a thousandth of a texel outside the edges.
    /// The left, top, right and bottom edges of the texels that may be sampled. All zeros for no limit.
    std::array<std::uint16_t, 4> edges;
    Color color;
    std::uint32_t slot;
};

class Canvas;

namespace detail {
class ChunkList;
}  // namespace detail

/// Many quads of one texture that seldom change, which count as one draw. A canvas looks only at those near
/// the view, and keeps them on the GPU. That works best if quads that are added in turn lie near each other.
///
/// It is a plain value, and a copy shares the quads until either changes. Threads may share one while none of
/// them changes it.
class DRAWQ_API QuadBatch {
public:
    explicit QuadBatch(Texture texture = Texture::none) : texture_(texture) {}

    /// The quad lies on top of those before it.
    void add(const AtlasFrame& frame, const Transform& transform, Color color = {}, Flip flip = {});
    /// Replaces the quad that was added as number `index`. An empty frame hides it.
    Status set(std::size_t index, const AtlasFrame& frame, const Transform& transform, Color color = {},
               Flip flip = {});
    void clear() { quads_.reset(); }

    [[nodiscard]] Texture texture() const { return texture_; }
    [[nodiscard]] std::size_t size() const;

private:
    friend Canvas;
    Texture texture_;
    std::shared_ptr<detail::ChunkList> quads_;
};

}  // namespace drawq::sprite
