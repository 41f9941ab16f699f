// A texture to draw on and then draw with: a light map, a minimap, a screen of low resolution.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "drawq/config.h"
#include "drawq/sprite/canvas.hpp"

namespace drawq::sprite {

struct RenderTextureOptions {
    std::string name{};    ///< For explanations and messages.
    bool stencil = false;  ///< Clips that are not upright need it.
};

/// Owns a texture and its target. It may outlive the device.
class DRAWQ_API RenderTexture {
public:
    static Result<RenderTexture> create(Device& device, Size size, RenderTextureOptions options = {});

    /// Unless the size is the same, the texture is replaced with a clear one, and the sprites and surfaces
    /// that were given before are good only for the frames that are open. A failure changes nothing.
    Status resize(Size size);

    [[nodiscard]] Size size() const;
    [[nodiscard]] Sprite sprite() const;
    /// Its name points into this object.
    [[nodiscard]] Surface surface(std::optional<Color> clear = {}) const;

    RenderTexture(RenderTexture&&) noexcept;
    RenderTexture& operator=(RenderTexture&&) noexcept;
    ~RenderTexture();

private:
    struct DRAWQ_HIDDEN Impl;
    explicit RenderTexture(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace drawq::sprite
