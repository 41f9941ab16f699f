// Frames from `drawq record`, through a canvas and through SDL2's renderer.
#include <cmath>
#include <optional>

#include "drawq/assets/file.hpp"
#include "drawq/capture.hpp"
#include "drawq/gl.hpp"
#include "games/scenes.hpp"

namespace drawq::bench {
namespace {

SDL_BlendMode sdl_mode_of(const Blend& blend) {
    constexpr std::array factors{SDL_BLENDFACTOR_ZERO,      SDL_BLENDFACTOR_ONE,
                                 SDL_BLENDFACTOR_SRC_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
                                 SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR,
                                 SDL_BLENDFACTOR_SRC_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                 SDL_BLENDFACTOR_DST_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA};
    const auto factor = [&](Factor value) { return factors.at(static_cast<std::size_t>(value)); };
    const auto operation = [](BlendOp value) {
        return static_cast<SDL_BlendOperation>(static_cast<int>(value) + 1);
    };
    return SDL_ComposeCustomBlendMode(factor(blend.src_color), factor(blend.dst_color),
                                      operation(blend.color_op), factor(blend.src_alpha),
                                      factor(blend.dst_alpha), operation(blend.alpha_op));
}

/// SDL's OpenGL renderer turns every copy into geometry, so giving it geometry that is ready costs it less.
class SdlPlayer {
public:
    explicit SdlPlayer(const capture::Capture& capture) : capture_(capture), screen_(capture.size) {
        textures_.push_back(nullptr);
        for (const capture::TextureData& data : capture.textures) {
            textures_.push_back(SDL_CreateTexture(screen_.enter(), SDL_PIXELFORMAT_RGBA32,
                                                  SDL_TEXTUREACCESS_TARGET, data.size.width,
                                                  data.size.height));
            if (!data.pixels.empty())
                SDL_UpdateTexture(textures_.back(), nullptr, data.pixels.data(), 4 * data.size.width);
        }
        for (const capture::Step& step : capture.steps) {
            for (const capture::Shape& shape : std::get<capture::Painting>(step).shapes) prepare(shape);
        }
    }

    /// Returns when the picture is finished, with as much of it as `corner` asks for.
    Image render(Size corner = {1, 1}) {
        SDL_Renderer* const renderer = screen_.enter();
        SDL_Texture* const picture = SDL_GetRenderTarget(renderer);
        auto corners = corners_.begin();
        for (const capture::Step& step : capture_.steps) {
            const auto& painting = std::get<capture::Painting>(step);
            SDL_SetRenderTarget(renderer,
                                painting.target == Texture::none ? picture : texture(painting.target));
            if (const std::optional<Color> clear = painting.clear) {
                SDL_SetRenderDrawColor(renderer, clear->r, clear->g, clear->b, clear->a);
                SDL_RenderClear(renderer);
            }
            std::optional<Rect> clip;
            for (const capture::Shape& shape : painting.shapes) {
                const SDL_Rect rect{shape.clip.x, shape.clip.y, shape.clip.width, shape.clip.height};
                if (std::exchange(clip, shape.clip) != shape.clip)
                    SDL_RenderSetClipRect(renderer, shape.clip == no_scissor ? nullptr : &rect);
                shape.texture == Texture::none
                    ? SDL_SetRenderDrawBlendMode(renderer, sdl_mode_of(shape.blend))
                    : SDL_SetTextureBlendMode(texture(shape.texture), sdl_mode_of(shape.blend));
                SDL_RenderGeometry(renderer, texture(shape.texture), corners->data(),
                                   static_cast<int>(corners->size()), nullptr, 0);
                ++corners;
            }
        }
        SDL_SetRenderTarget(renderer, picture);
        return screen_.read(corner);
    }

private:
    [[nodiscard]] SDL_Texture* texture(Texture number) const {
        return textures_[static_cast<std::size_t>(number)];
    }

    void prepare(const capture::Shape& shape) {
        Size size{1, 1};
        if (shape.texture != Texture::none) {
            SDL_QueryTexture(texture(shape.texture), nullptr, nullptr, &size.width, &size.height);
            SDL_SetTextureScaleMode(texture(shape.texture), shape.filter == Filter::linear
                                                                ? SDL_ScaleModeLinear
                                                                : SDL_ScaleModeNearest);
        }
        std::vector<SDL_Vertex>& corners = corners_.emplace_back();
        const auto add = [&](sprite::Vec2 position, sprite::Vec2 texel, Color color) {
            corners.push_back(
                {{position.x, position.y},
                 {color.r, color.g, color.b, color.a},
                 {texel.x / static_cast<float>(size.width), texel.y / static_cast<float>(size.height)}});
        };
        for (const sprite::Vertex& vertex : shape.triangles) add(vertex.position, vertex.texel, vertex.color);
        if (!corners.empty()) return;
        for (const auto& [u, v] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
            add(shape.place * sprite::Vec2{static_cast<float>(u), static_cast<float>(v)},
                {static_cast<float>(shape.area.x + u * shape.area.width),
                 static_cast<float>(shape.area.y + v * shape.area.height)},
                shape.color);
        }
    }

    const capture::Capture& capture_;
    SdlScreen screen_;
    std::vector<SDL_Texture*> textures_;
    std::vector<std::vector<SDL_Vertex>> corners_;
};

/// A recording starts with what the window held, unless the game clears it. The game did not draw that, and
/// only SDL would pay for it.
capture::Capture as_the_game_drew(capture::Capture capture) {
    for (capture::Step& step : capture.steps) {
        require(std::holds_alternative<capture::Painting>(step), "SDL can draw only a capture of paintings");
        std::erase_if(std::get<capture::Painting>(step).shapes, [&](const capture::Shape& shape) {
            return shape.texture != Texture::none &&
                   capture.textures[static_cast<std::size_t>(shape.texture) - 1].name ==
                       "what the window held";
        });
    }
    return capture;
}

/// Prints a row, and gives how many times as fast drawq was.
double race_capture(const std::filesystem::path& path) {
    const capture::Capture capture =
        as_the_game_drew(value_of(capture::decode(value_of(assets::read_file(path)))));
    SdlPlayer sdl(capture);
    const std::unique_ptr<gl::Device> device = value_of(gl::Device::create());
    capture::Player player = value_of(capture::Player::create(*device, capture));
    const Screen screen(*device, capture.size);
    Frame frame(*device);
    const auto play = [&](Batching batching) {
        frame.options().batching = batching;
        frame.begin();
        require(player.play(frame, screen.target(), capture.size));
        require(frame.end());
        require(device->wait());
    };
    play(Batching::none);
    const FrameStats unbatched = frame.stats();
    const Image unbatched_picture = screen.read();
    play(Batching::reorder);
    require(screen.read() == unbatched_picture, "batching changed the picture");
    const double differing = part_that_differs(screen.read(), sdl.render(capture.size), 3);
    require(differing < 0.02, "SDL drew another picture");

    constexpr int frames = 4;
    const auto repeated = [](auto draw) {
        return [draw] {
            for (int i = 0; i < frames; ++i) draw();
        };
    };
    const std::vector<Clocks> times = race_with_cpu(
        {repeated([&] { play(Batching::reorder); }), repeated([&] { sdl.render(); })}, 1'000'000 * frames, 7);
    fmt::print("| {} | {} | {} | {} | {:.1f}, {:.1f} | {:.2f}% | {:.1f} | {:.1f} | {:.2f}x | {:.2f}x |\n",
               path.stem().string(), unbatched.submitted, frame.stats().draw_calls, frame.stats().copies,
               unbatched.overdraw(), frame.stats().overdraw(), 100 * differing, times[1].wall, times[0].wall,
               times[1].wall / times[0].wall, times[1].cpu / times[0].cpu);
    return times[1].wall / times[0].wall;
}

}  // namespace

void race_captures(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
        if (entry.path().extension() == ".dqc") files.push_back(entry.path());
    }
    std::ranges::sort(files);
    fmt::print("\n## Captures, on {}\n\n", value_of(gl::Device::create())->name());
    if (files.empty()) return fmt::print("Skipped: DRAWQ_FRAMES names no folder with .dqc files.\n");
    fmt::print(
        "| Frame | Draws | Calls | Copies | Overdraw given, shaded | Pixels unlike SDL2's | SDL2, ms | "
        "drawq, ms | "
        "Times as fast | By CPU time |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    double logs = 0;
    for (const std::filesystem::path& file : files) logs += std::log(race_capture(file));
    fmt::print("\nGeometric mean: {:.2f}x\n", std::exp(logs / static_cast<double>(files.size())));
}

}  // namespace drawq::bench
