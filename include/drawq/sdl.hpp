// The back end for SDL2's renderer, and so for Direct3D and Metal too. Link drawq::sdl.
#pragma once

#include <memory>

#include "drawq/config.h"
#include "drawq/device.hpp"

struct SDL_Renderer;
struct SDL_Texture;

namespace drawq::sdl {

/// Draws what a canvas draws, with an `SDL_Renderer` of yours. SDL runs no shaders and has no buffers, depth
/// or stencil, so all that needs one is `Error::missing_feature`; docs/adapters.md has the list.
///
/// `Target::none` is the renderer's target at the time that a pass runs. Passes count in its pixels, whatever
/// the renderer's viewport, scale, logical size and clip are, and leave all of those as they were.
class DRAWQ_API Device final : public drawq::Device {
public:
    /// The renderer must outlive the device. Use both from the renderer's thread.
    static Result<std::unique_ptr<Device>> adopt(SDL_Renderer* renderer);

    /// The texture stays the caller's and must outlive the handle. A canvas takes its colour as
    /// premultiplied. With `SDL_TEXTUREACCESS_TARGET` it can be a target's colour.
    Result<Texture> import_texture(SDL_Texture* texture);

private:
    explicit Device(std::unique_ptr<drawq::Driver> driver);
};

}  // namespace drawq::sdl
