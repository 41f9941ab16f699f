// The use of the caller's renderer, and its errors.
#pragma once

#include <SDL.h>

#include <string_view>

#include "drawq/pixels.hpp"
#include "drawq/status.hpp"

namespace drawq::sdl {

/// For SDL's return codes. `what` completes "SDL could not ...".
Status checked(int code, std::string_view what, Error error = Error::device_lost);
/// `what` completes "SDL's renderer has no ...".
Status lacks(std::string_view what);

inline SDL_Rect sdl_rect_of(const Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

/// While it lives the renderer's state is drawq's to change. It then puts back what it found.
class Loan {
public:
    explicit Loan(SDL_Renderer* renderer);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

    [[nodiscard]] SDL_Texture* callers_target() const { return target_; }
    /// Makes the renderer draw to all of `target`, or of the window if that is null, one unit a pixel.
    Status enter(SDL_Texture* target);

private:
    /// SDL keeps a viewport or clip in pixels with fractions, but gives and takes whole units of the current
    /// scale. It was set in whole units or, by a logical size, in whole pixels, so one of the two is exact.
    struct Area {
        SDL_Rect units;
        SDL_Rect pixels;
    };
    using Getter = decltype(&SDL_RenderGetViewport);
    using Setter = decltype(&SDL_RenderSetViewport);

    Area save(Getter get);
    void restore(const Area& area, Getter get, Setter set);

    SDL_Renderer* renderer_;
    SDL_Texture* target_;
    Size logical_size_;
    SDL_FPoint scale_{1, 1};
    Area viewport_{};
    Area clip_{};
    bool has_clip_;
    SDL_Color color_{};
    SDL_BlendMode blend_ = SDL_BLENDMODE_NONE;
};

}  // namespace drawq::sdl
