// Draws a command list with SDL's renderer.
#pragma once

#include <optional>

#include "adapters/sdl/mesh.hpp"
#include "adapters/sdl/raster.hpp"
#include "adapters/sdl/textures.hpp"
#include "sprite/stock_shaders.hpp"

namespace drawq::sdl {

/// What a driver keeps from one list to the next.
struct Workshop {
    explicit Workshop(SDL_Renderer* given) : renderer(given), textures(given) {}

    SDL_Renderer* renderer;
    Textures textures;
    std::vector<sprite::detail::StockShader> shaders;  ///< By slot.
    bool draws_itself = false;                         ///< It uses `raster` in place of `mesh`.
    Mesh mesh;
    Raster raster;
    Image drawing;         ///< The target's pixels, while `raster` draws on them.
    OwnedTexture carrier;  ///< Takes `drawing` to the target.
};

/// Gives nothing for factors that SDL has no name for. A renderer may still lack the mode.
std::optional<SDL_BlendMode> blend_mode_of(const Blend& blend);
/// Fails unless the pipeline is one of a canvas's that SDL can draw.
Status check_pipeline(const Workshop& workshop, const Pipeline& pipeline);

/// `color` is the texture of the list's target, or `none` for the renderer's own target.
Result<CallCounts> execute_list(Workshop& workshop, const CommandList& list, Texture color);

}  // namespace drawq::sdl
