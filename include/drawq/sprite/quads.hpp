// The vertices of the sprite layer, and quads that are prepared once.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "drawq/pixels.hpp"
#include "drawq/sprite/atlas.hpp"
#include "drawq/sprite/transform.hpp"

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

/// Many quads of one texture, which a canvas draws as one draw and culls as a whole. It is a plain value.
class QuadBatch {
public:
    explicit QuadBatch(Texture texture = Texture::none) : texture_(texture) {}

    void add(const AtlasFrame& frame, const Transform& transform, Color color = {}, Flip flip = {});
    void clear() { vertices_.clear(); }

    [[nodiscard]] Texture texture() const { return texture_; }
    /// Their positions are in the batch's own space.
    [[nodiscard]] std::span<const QuadVertex> vertices() const { return vertices_; }

private:
    Texture texture_;
    std::vector<QuadVertex> vertices_;
};

}  // namespace drawq::sprite
