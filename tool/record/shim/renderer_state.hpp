// What a renderer and its textures hold, asked of SDL itself, so that no call that sets state needs a hook.
#pragma once

#include <optional>

#include "drawq/capture.hpp"
#include "record/shim/sdl.hpp"

namespace drawq::record {

/// Where draws land. The rectangles are in pixels, and the clip counts from the viewport's corner.
struct Placement {
    explicit Placement(SDL_Renderer* renderer);
    void restore(SDL_Renderer* renderer) const;

    [[nodiscard]] sprite::Vec2 to_pixels(float x, float y) const;
    /// What a null rectangle stands for.
    [[nodiscard]] SDL_FRect everything() const;
    /// The pixels that the viewport and the clip leave of a target.
    [[nodiscard]] Rect visible(Size target) const;

    sprite::Vec2 scale{1, 1};
    SDL_Rect viewport{};
    std::optional<SDL_Rect> clip;
};

[[nodiscard]] Size size_of(SDL_Texture* texture);
[[nodiscard]] bool has_alpha(SDL_Texture* texture);
/// Nothing for a mode that this code does not know.
[[nodiscard]] std::optional<Blend> blend_of(SDL_BlendMode mode);

/// The RGBA pixels of a texture as a draw would sample them, or of the window for null. Empty on failure.
[[nodiscard]] capture::Bytes pixels_of(SDL_Renderer* renderer, SDL_Texture* texture, Size size);

}  // namespace drawq::record
