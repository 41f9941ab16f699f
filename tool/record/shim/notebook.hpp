#pragma once

#include <span>
#include <unordered_map>

#include "record/shim/renderer_state.hpp"

namespace drawq::record {

/// Turns the calls of one frame into a capture. Each call is noted before SDL gets it, so that a target is
/// read as it was before the draw.
///
/// A texture is read back when the frame first uses it, and again after each change, so it does not matter
/// how or when its pixels came to be there.
class Notebook {
public:
    explicit Notebook(SDL_Renderer* renderer) : renderer_(renderer) {}

    void clear();
    /// Null rectangles and a null centre mean what they do to SDL.
    void copy(SDL_Texture* texture, const SDL_Rect* source, const SDL_FRect* place, double degrees = 0,
              const SDL_FPoint* center = nullptr, SDL_RendererFlip flip = SDL_FLIP_NONE);
    void fill(const SDL_FRect* rect);
    void outline(const SDL_FRect* rect);
    void points(std::span<const SDL_FPoint> points);
    void lines(std::span<const SDL_FPoint> points);
    /// Three corners a triangle.
    void triangles(SDL_Texture* texture, std::span<const SDL_Vertex> corners);

    /// The texture was changed or destroyed.
    void forget(SDL_Texture* texture) { numbers_.erase(texture); }
    /// Names something that the capture does not hold. Each text is kept once.
    void note(const std::string& text);

    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_; }
    [[nodiscard]] Size window_size() const;
    capture::Capture finish();

private:
    Texture add_texture(std::string name, Size size, capture::Bytes pixels);
    Texture number_of(SDL_Texture* texture, bool needs_pixels = true);
    void start_painting(SDL_Texture* target, std::optional<Color> clear);
    capture::Shape& add_shape(const Placement& placement, SDL_Texture* texture);
    void fill_all(std::span<const SDL_FRect> rects);

    SDL_Renderer* renderer_;
    capture::Capture capture_;
    std::unordered_map<SDL_Texture*, Texture> numbers_;
    bool has_painted_window_ = false;
};

}  // namespace drawq::record
