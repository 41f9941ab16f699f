// A 2D frame as plain data, and the two renderers that race on it: drawq's canvas and SDL2's.
#pragma once

#include <SDL.h>

#include <cmath>
#include <string>
#include <vector>

#include "drawq/sprite/canvas.hpp"
#include "support/race.hpp"

namespace drawq::bench {

struct PictureDraw {
    std::size_t picture = 0;
    Rect area{};  ///< Empty for a solid fill.
    sprite::Box place{};
    Color color{};
    float degrees = 0;  ///< About the middle of `place`.
    bool blends = true;
    bool is_linear = false;
};

struct PictureScene {
    std::string name;
    Size size;
    Color clear{0, 0, 0, 255};
    std::vector<Image> pictures{};  ///< With straight alpha.
    std::vector<PictureDraw> draws{};
};

/// A soft disc, in a colour of its own.
inline Image disc(std::size_t number, int side = 16, double most_alpha = 255) {
    Image image{{side, side}, {}};
    const double radius = side / 2.0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double inside =
                std::clamp(radius - std::hypot(x + 0.5 - radius, y + 0.5 - radius), 0.0, 2.0) / 2;
            image.pixels.push_back({static_cast<std::uint8_t>(250 - 90 * number),
                                    static_cast<std::uint8_t>(60 + 130 * number), 90,
                                    static_cast<std::uint8_t>(inside * most_alpha)});
        }
    }
    return image;
}

/// A colour texture that is drawn to and read back.
class Screen {
public:
    Screen(Device& device, Size size)
        : device_(device),
          color_(value_of(device.create_texture(TextureDesc{.size = size}))),
          target_(value_of(device.create_target({color_}))) {}
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen() {
        (void)device_.destroy(target_);
        (void)device_.destroy(color_);
    }

    [[nodiscard]] Target target() const { return target_; }
    [[nodiscard]] Image read() const { return value_of(device_.read(color_)); }

private:
    Device& device_;
    Texture color_;
    Target target_;
};

/// With default settings, and a call of `Canvas::draw` for each draw.
class CanvasRenderer {
public:
    CanvasRenderer(Device& device, const PictureScene& scene)
        : device_(device),
          scene_(scene),
          canvas_(value_of(sprite::Canvas::create(device))),
          frame_(device),
          screen_(device, scene.size) {
        for (const Image& picture : scene.pictures) {
            textures_.push_back(value_of(sprite::create_sprite(device, picture)).texture);
        }
    }
    CanvasRenderer(const CanvasRenderer&) = delete;
    CanvasRenderer& operator=(const CanvasRenderer&) = delete;
    ~CanvasRenderer() {
        for (const Texture texture : textures_) (void)device_.destroy(texture);
    }

    /// Returns when the picture is finished.
    void render(sprite::Vec2 scroll = {}, Batching batching = Batching::reorder) {
        frame_.options().batching = batching;
        frame_.begin();
        canvas_.begin(frame_, {.target = screen_.target(), .size = scene_.size, .clear = scene_.clear});
        canvas_.set_camera(sprite::translate(scroll.x, scroll.y));
        for (const PictureDraw& draw : scene_.draws) {
            const sprite::Style style{.color = draw.color,
                                      .blend = draw.blends ? blend::alpha : blend::none,
                                      .filter = draw.is_linear ? Filter::linear : Filter::nearest};
            if (draw.area == Rect{}) {
                canvas_.fill(draw.place, {}, style);
                continue;
            }
            const auto [x, y, width, height] = draw.place;
            canvas_.draw({textures_[draw.picture], {.area = draw.area, .pivot = {0.5F, 0.5F}}},
                         sprite::translate(x + width / 2, y + height / 2) * sprite::rotate(draw.degrees) *
                             sprite::scale(width / static_cast<float>(draw.area.width),
                                           height / static_cast<float>(draw.area.height)),
                         style);
        }
        require(frame_.end());
        require(device_.wait());
    }

    Image picture(sprite::Vec2 scroll = {}, Batching batching = Batching::reorder) {
        render(scroll, batching);
        return screen_.read();
    }

    [[nodiscard]] const FrameStats& stats() const { return frame_.stats(); }

private:
    Device& device_;
    const PictureScene& scene_;
    sprite::Canvas canvas_;
    Frame frame_;
    Screen screen_;
    std::vector<Texture> textures_;
};

/// One of SDL's renderers with its own batching on, drawing to a texture as the canvas does.
class SdlScreen {
public:
    explicit SdlScreen(Size size, const char* renderer = "opengl") {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, renderer);
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        require(SDL_Init(SDL_INIT_VIDEO) == 0, "SDL has no offscreen video");
        SDL_GL_MakeCurrent(nullptr, nullptr);
        window_ = SDL_CreateWindow("", 0, 0, size.width, size.height, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
        renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_TARGETTEXTURE);
        require(renderer_ != nullptr, "SDL lacks a renderer");
        SDL_SetRenderTarget(renderer_, SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32,
                                                         SDL_TEXTUREACCESS_TARGET, size.width, size.height));
        context_ = SDL_GL_GetCurrentContext();
    }
    SdlScreen(const SdlScreen&) = delete;
    SdlScreen& operator=(const SdlScreen&) = delete;
    ~SdlScreen() {
        SDL_DestroyRenderer(enter());
        SDL_DestroyWindow(window_);
    }

    /// SDL does not notice that another context was made current.
    SDL_Renderer* enter() {
        SDL_GL_MakeCurrent(window_, nullptr);
        SDL_GL_MakeCurrent(window_, context_);
        return renderer_;
    }

    SDL_Texture* upload(const Image& picture) {
        SDL_Texture* const texture =
            SDL_CreateTexture(enter(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, picture.size.width,
                              picture.size.height);
        SDL_UpdateTexture(texture, nullptr, picture.pixels.data(), 4 * picture.size.width);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        return texture;
    }

    /// Reading back the top left corner waits for the picture.
    Image read(Size corner) {
        Image image{corner, std::vector<Color>(static_cast<std::size_t>(corner.width * corner.height))};
        const SDL_Rect area{0, 0, corner.width, corner.height};
        require(SDL_RenderReadPixels(renderer_, &area, SDL_PIXELFORMAT_RGBA32, image.pixels.data(),
                                     4 * corner.width) == 0,
                "SDL gave no picture");
        return image;
    }

private:
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_GLContext context_ = nullptr;
};

class SdlRenderer {
public:
    explicit SdlRenderer(const PictureScene& scene, const char* renderer = "opengl")
        : scene_(scene), screen_(scene.size, renderer) {
        for (const Image& picture : scene.pictures) textures_.push_back(screen_.upload(picture));
        // A game sets these once, and SDL would flush for a change of filter.
        for (const PictureDraw& draw : scene.draws) {
            if (draw.area == Rect{}) continue;
            SDL_SetTextureScaleMode(textures_[draw.picture],
                                    draw.is_linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        }
    }

    /// Returns when the picture is finished, with as much of it as `corner` asks for.
    Image render(sprite::Vec2 scroll = {}, Size corner = {1, 1}) {
        SDL_Renderer* const renderer = screen_.enter();
        SDL_SetRenderDrawColor(renderer, scene_.clear.r, scene_.clear.g, scene_.clear.b, scene_.clear.a);
        SDL_RenderClear(renderer);
        for (const PictureDraw& draw : scene_.draws) {
            const SDL_FRect place{draw.place.x + scroll.x, draw.place.y + scroll.y, draw.place.width,
                                  draw.place.height};
            const SDL_BlendMode mode = draw.blends ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE;
            if (draw.area == Rect{}) {
                SDL_SetRenderDrawBlendMode(renderer, mode);
                SDL_SetRenderDrawColor(renderer, draw.color.r, draw.color.g, draw.color.b, draw.color.a);
                SDL_RenderFillRectF(renderer, &place);
                continue;
            }
            SDL_Texture* const texture = textures_[draw.picture];
            SDL_SetTextureBlendMode(texture, mode);
            SDL_SetTextureColorMod(texture, draw.color.r, draw.color.g, draw.color.b);
            SDL_SetTextureAlphaMod(texture, draw.color.a);
            const SDL_Rect area{draw.area.x, draw.area.y, draw.area.width, draw.area.height};
            SDL_RenderCopyExF(renderer, texture, &area, &place, draw.degrees, nullptr, SDL_FLIP_NONE);
        }
        return screen_.read(corner);
    }

private:
    const PictureScene& scene_;
    SdlScreen screen_;
    std::vector<SDL_Texture*> textures_;
};

/// Of the pixels, the part in which a colour channel differs by more than `levels`.
inline double part_that_differs(const Image& a, const Image& b, int levels) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const auto [p, q] = std::pair(a.pixels[i], b.pixels[i]);
        if (std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > levels) ++count;
    }
    return static_cast<double>(count) / static_cast<double>(a.pixels.size());
}

}  // namespace drawq::bench
