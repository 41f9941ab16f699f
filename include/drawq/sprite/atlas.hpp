// Parts of a texture. These are plain values.
#pragma once

#include <cstdint>

#include "drawq/handles.hpp"
#include "drawq/pixels.hpp"
#include "drawq/sprite/transform.hpp"

namespace drawq::sprite {

/// One picture in an atlas. `{area}` alone is a picture that is neither trimmed nor rotated.
struct AtlasFrame {
    /// The texels as they lie in the atlas, so if `rotated` its width is the picture's height.
    Rect area{};
    bool rotated = false;  ///< The atlas holds the picture turned a quarter clockwise.
    Size untrimmed{};      ///< The picture's size before trimming. Zero if it is not trimmed.
    Vec2 offset{};         ///< From the untrimmed picture's top left corner to that of what was kept.
    Vec2 pivot{};          ///< The point that is drawn at the origin, as a fraction of `size()`.
    bool operator==(const AtlasFrame&) const = default;

    /// The size of what was kept, upright.
    [[nodiscard]] constexpr Size trimmed() const {
        return rotated ? Size{area.height, area.width} : Size{area.width, area.height};
    }
    /// The size of the whole picture, upright.
    [[nodiscard]] constexpr Size size() const { return untrimmed == Size{} ? trimmed() : untrimmed; }
};

/// A frame and the texture that holds it, in premultiplied colour. `Texture::none` is plain white.
struct Sprite {
    Texture texture = Texture::none;
    AtlasFrame frame{};
    bool operator==(const Sprite&) const = default;
};

/// The edges of a nine-slice picture that do not stretch, in texels of the untrimmed picture.
struct Borders {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    bool operator==(const Borders&) const = default;
};

/// Mirrors a picture within its untrimmed box, in Tiled's order: `diagonal`, then `x`, then `y`.
struct Flip {
    bool x = false;
    bool y = false;
    bool diagonal = false;  ///< Swaps the axes, and so the box's width and height.
    bool operator==(const Flip&) const = default;
};

}  // namespace drawq::sprite
