#include "adapters/sdl/loan.hpp"

#include <cstring>
#include <string>

namespace drawq::sdl {

Status checked(int code, std::string_view what, Error error) {
    if (code == 0) return {};
    return {error, "SDL could not " + std::string(what) + ": " + SDL_GetError()};
}

Status lacks(std::string_view what) {
    return {Error::missing_feature, "SDL's renderer has no " + std::string(what)};
}

Loan::Loan(SDL_Renderer* renderer)
    : renderer_(renderer),
      target_(SDL_GetRenderTarget(renderer)),
      has_clip_(SDL_RenderIsClipEnabled(renderer) == SDL_TRUE) {
    SDL_RenderGetLogicalSize(renderer, &logical_size_.width, &logical_size_.height);
    SDL_RenderGetScale(renderer, &scale_.x, &scale_.y);
    viewport_ = save(SDL_RenderGetViewport);
    clip_ = save(SDL_RenderGetClipRect);
    SDL_GetRenderDrawColor(renderer, &color_.r, &color_.g, &color_.b, &color_.a);
    SDL_GetRenderDrawBlendMode(renderer, &blend_);
}

Loan::~Loan() {
    SDL_SetRenderTarget(renderer_, target_);
    // A change of target loses all this for a texture, though not for the window.
    Size logical_size;
    SDL_RenderGetLogicalSize(renderer_, &logical_size.width, &logical_size.height);
    if (logical_size != logical_size_)
        SDL_RenderSetLogicalSize(renderer_, logical_size_.width, logical_size_.height);
    restore(viewport_, SDL_RenderGetViewport, SDL_RenderSetViewport);
    if (has_clip_) {
        restore(clip_, SDL_RenderGetClipRect, SDL_RenderSetClipRect);
    } else {
        SDL_RenderSetClipRect(renderer_, nullptr);
    }
    SDL_SetRenderDrawColor(renderer_, color_.r, color_.g, color_.b, color_.a);
    SDL_SetRenderDrawBlendMode(renderer_, blend_);
}

Loan::Area Loan::save(Getter get) {
    Area area{};
    get(renderer_, &area.units);
    SDL_RenderSetScale(renderer_, 1, 1);
    get(renderer_, &area.pixels);
    SDL_RenderSetScale(renderer_, scale_.x, scale_.y);
    return area;
}

void Loan::restore(const Area& area, Getter get, Setter set) {
    SDL_RenderSetScale(renderer_, 1, 1);
    set(renderer_, &area.pixels);
    SDL_RenderSetScale(renderer_, scale_.x, scale_.y);
    SDL_Rect units{};
    get(renderer_, &units);
    if (std::memcmp(&units, &area.units, sizeof units) != 0) set(renderer_, &area.units);
}

Status Loan::enter(SDL_Texture* target) {
    if (Status status = checked(SDL_SetRenderTarget(renderer_, target), "draw to a texture"); !status.ok())
        return status;
    SDL_RenderSetScale(renderer_, 1, 1);
    SDL_RenderSetClipRect(renderer_, nullptr);
    return checked(SDL_RenderSetViewport(renderer_, nullptr), "set the viewport");
}

}  // namespace drawq::sdl
