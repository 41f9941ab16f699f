// Whole frames on the GL driver, from the first sprite submitted until the picture is finished.
#include <SDL.h>

#include <cmath>

#include "drawq/gl.hpp"
#include "drawq/sprite/canvas.hpp"
#include "plan/scenes.hpp"
#include "sprites/sections.hpp"
#include "support/race.hpp"

namespace drawq::bench {
namespace {

constexpr int texture_side = 16;

/// A soft disc, in a colour of its own.
Image disc(std::uint32_t state) {
    Image image{{texture_side, texture_side}, {}};
    for (int y = 0; y < texture_side; ++y) {
        for (int x = 0; x < texture_side; ++x) {
            const double alpha = std::clamp(8 - std::hypot(x - 7.5, y - 7.5), 0.0, 2.0) * 127;
            image.pixels.push_back({static_cast<std::uint8_t>(250 - 90 * state),
                                    static_cast<std::uint8_t>(60 + 130 * state), 90,
                                    static_cast<std::uint8_t>(alpha)});
        }
    }
    return image;
}

/// Draws a scene with one texture for each of its states.
class CanvasRenderer {
public:
    CanvasRenderer(Device& device, const test::FlatScene& scene, Size size)
        : device_(device),
          scene_(scene),
          size_(size),
          canvas_(value_of(sprite::Canvas::create(device))),
          frame_(device),
          color_(value_of(device.create_texture(TextureDesc{.size = size}))),
          target_(value_of(device.create_target({color_}))) {
        for (std::uint32_t state = 0; state <= std::ranges::max(scene.states); ++state) {
            sprites_.push_back(value_of(sprite::create_sprite(device, disc(state))));
        }
    }

    void render(Batching batching) {
        frame_.options().batching = batching;
        frame_.begin();
        canvas_.begin(frame_, {.target = target_, .size = size_, .clear = Color{0, 0, 0, 255}});
        for (std::size_t i = 0; i < scene_.states.size(); ++i) {
            const Bounds& box = scene_.bounds[i];
            canvas_.draw(
                sprites_[scene_.states[i]],
                sprite::translate(box.left, box.top) * sprite::scale((box.right - box.left) / texture_side,
                                                                     (box.bottom - box.top) / texture_side));
        }
        require(frame_.end());
        require(device_.wait());
    }

    Image picture(Batching batching) {
        render(batching);
        return value_of(device_.read(color_));
    }

    [[nodiscard]] std::uint64_t calls() const { return frame_.stats().draw_calls; }

private:
    Device& device_;
    const test::FlatScene& scene_;
    Size size_;
    sprite::Canvas canvas_;
    Frame frame_;
    Texture color_;
    Target target_;
    std::vector<sprite::Sprite> sprites_;
};

/// SDL's OpenGL renderer, with its own batching on.
class SdlRenderer {
public:
    SdlRenderer(const test::FlatScene& scene, Size size) : scene_(scene), size_(size) {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        require(SDL_Init(SDL_INIT_VIDEO) == 0, "SDL has no offscreen video");
        window_ = SDL_CreateWindow("", 0, 0, size.width, size.height, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
        renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE);
        require(renderer_ != nullptr, "SDL has no OpenGL renderer");
        SDL_SetRenderTarget(renderer_, SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32,
                                                         SDL_TEXTUREACCESS_TARGET, size.width, size.height));
        for (std::uint32_t state = 0; state < textures_.size(); ++state) {
            textures_[state] = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                                 texture_side, texture_side);
            SDL_UpdateTexture(textures_[state], nullptr, disc(state).pixels.data(), 4 * texture_side);
            SDL_SetTextureBlendMode(textures_[state], SDL_BLENDMODE_BLEND);
        }
        context_ = SDL_GL_GetCurrentContext();
    }
    SdlRenderer(const SdlRenderer&) = delete;
    SdlRenderer& operator=(const SdlRenderer&) = delete;
    ~SdlRenderer() {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
    }

    /// Reading back the top left corner waits for the picture.
    Image render(Size corner) {
        // SDL does not notice that another context was made current.
        SDL_GL_MakeCurrent(window_, nullptr);
        SDL_GL_MakeCurrent(window_, context_);
        SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
        SDL_RenderClear(renderer_);
        for (std::size_t i = 0; i < scene_.states.size(); ++i) {
            const SDL_FRect place{scene_.bounds[i].left, scene_.bounds[i].top, texture_side, texture_side};
            SDL_RenderCopyF(renderer_, textures_[scene_.states[i]], nullptr, &place);
        }
        Image image{corner, std::vector<Color>(static_cast<std::size_t>(corner.width * corner.height))};
        const SDL_Rect area{0, 0, corner.width, corner.height};
        require(SDL_RenderReadPixels(renderer_, &area, SDL_PIXELFORMAT_RGBA32, image.pixels.data(),
                                     4 * corner.width) == 0,
                "SDL gave no picture");
        return image;
    }

private:
    const test::FlatScene& scene_;
    Size size_;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_GLContext context_ = nullptr;
    std::array<SDL_Texture*, 2> textures_{};
};

double mean_difference(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        sum += std::abs(a.pixels[i].r - b.pixels[i].r) + std::abs(a.pixels[i].g - b.pixels[i].g);
    return sum / static_cast<double>(2 * a.pixels.size());
}

void race_modes_on(Device& device, std::string_view name, const test::FlatScene& scene, Size size) {
    CanvasRenderer renderer(device, scene, size);
    const Image unbatched = renderer.picture(Batching::none);
    require(renderer.picture(Batching::adjacent) == unbatched, "adjacent changed the picture");
    const std::uint64_t adjacent_calls = renderer.calls();
    require(renderer.picture(Batching::reorder) == unbatched, "reorder changed the picture");
    const std::uint64_t calls = renderer.calls();
    const std::vector<double> times =
        race({[&] { renderer.render(Batching::reorder); }, [&] { renderer.render(Batching::adjacent); }},
             1'000'000, 15);
    fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.2f} |\n", name, adjacent_calls, calls, times[1],
               times[0], times[0] / times[1]);
}

}  // namespace

void race_sdl() {
    const test::FlatScene scene = test::classic(0);
    constexpr Size size{480, 300};
    SdlRenderer sdl(scene, size);
    const std::unique_ptr<gl::Device> device = value_of(gl::Device::create());
    CanvasRenderer renderer(*device, scene, size);
    const Image picture = renderer.picture(Batching::reorder);
    require(picture == renderer.picture(Batching::none), "batching changed the picture");
    require(mean_difference(picture, sdl.render(size)) < 2, "SDL drew another picture");
    const std::vector<double> times =
        race({[&] { renderer.render(Batching::reorder); }, [&] { renderer.render(Batching::none); },
              [&] { sdl.render({1, 1}); }},
             1'000'000, 9);
    fmt::print(
        "\n## The classic scene, whole frame, on {}\n\n| drawq | One call a sprite | SDL2's renderer | "
        "Against SDL2 |\n|--:|--:|--:|--:|\n"
        "| {:.1f} ms | {:.1f} ms | {:.1f} ms | {:.2f}x |\n",
        device->name(), times[0], times[1], times[2], times[2] / times[0]);
}

void race_batching_modes() {
    const std::unique_ptr<gl::Device> device = value_of(gl::Device::create());
    fmt::print(
        "\n## The default against adjacent, whole frame, on {}\n\n"
        "| Scene | Adjacent calls | Default calls | Adjacent ms | Default ms | Time "
        "|\n|---|--:|--:|--:|--:|--:|\n",
        device->name());
    constexpr Size screen{1920, 1080};
    race_modes_on(*device, "classic", test::classic(0), {480, 300});
    race_modes_on(*device, "inventory", test::inventory(0), screen);
    race_modes_on(*device, "10,000 scattered, 16 textures", test::scattered(10'000, 16, 16, 0), screen);
    race_modes_on(*device, "10,000 in one pile, 16 textures", test::scattered(10'000, 16, 16, 0, {24, 24}),
                  screen);
}

}  // namespace drawq::bench
