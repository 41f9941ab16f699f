// Text and shapes beside SDL2_ttf and plain sprites, from the first draw until the picture is finished.
#include <SDL_ttf.h>

#include <cmath>

#include "drawq/assets/file.hpp"
#include "drawq/gl.hpp"
#include "drawq/text.hpp"
#include "games/scenes.hpp"

namespace drawq::bench {
namespace {

constexpr Size text_screen{1280, 720};
constexpr int label_count = 1000;
constexpr int label_size = 14;
constexpr int shape_count = 2000;

sprite::Vec2 place_of_label(int i) {
    return {static_cast<float>(i * 197 % 1090), static_cast<float>(i * 53 % 700)};
}

std::string label_of(int i, int frame) {
    return fmt::format("Goblin {} hits for {}", i, (i + frame) * 7919 % 1000);
}

class TextStage {
public:
    /// `draw` gets the number of each of `count` things, and its place.
    template <class Draw>
    Contender frame_of(int count, Draw draw) {
        return [this, count, draw] {
            frame.begin();
            canvas.begin(frame, {.target = screen_.target(), .size = text_screen, .clear = Color{0, 0, 0}});
            for (int i = 0; i < count; ++i) draw(i, sprite::Transform{.origin = place_of_label(i)});
            require(frame.end());
            require(device->wait());
            require(frame.stats().culled == 0, "something was out of view");
        };
    }

    std::unique_ptr<gl::Device> device = value_of(gl::Device::create());
    sprite::Canvas canvas = value_of(sprite::Canvas::create(*device));
    Frame frame{*device};

private:
    Screen screen_{*device, text_screen};
};

/// SDL2_ttf makes a texture of each string.
class SdlLabels {
public:
    SdlLabels() {
        require(TTF_Init() == 0, "SDL2_ttf did not start");
        font_ = TTF_OpenFont(DRAWQ_LATIN_FONT, label_size);
        require(font_ != nullptr, "SDL2_ttf cannot open the font");
    }

    void draw(bool changes) {
        SDL_Renderer* const renderer = screen_.enter();
        SDL_RenderClear(renderer);
        ++frame_;
        for (int i = 0; i < label_count; ++i) {
            SDL_Texture*& texture = textures_[static_cast<std::size_t>(i)];
            if (changes || texture == nullptr) {
                if (texture != nullptr) SDL_DestroyTexture(texture);
                SDL_Surface* const picture =
                    TTF_RenderUTF8_Blended(font_, label_of(i, frame_).c_str(), {255, 255, 255, 255});
                texture = SDL_CreateTextureFromSurface(renderer, picture);
                SDL_FreeSurface(picture);
            }
            SDL_Rect place{static_cast<int>(place_of_label(i).x), static_cast<int>(place_of_label(i).y), 0,
                           0};
            require(SDL_QueryTexture(texture, nullptr, nullptr, &place.w, &place.h) == 0,
                    "SDL2_ttf gave no text");
            SDL_RenderCopy(renderer, texture, nullptr, &place);
        }
        screen_.read({1, 1});
    }

private:
    SdlScreen screen_{text_screen};
    TTF_Font* font_ = nullptr;
    std::array<SDL_Texture*, label_count> textures_{};
    int frame_ = 0;
};

sprite::Sprite soft_box(Device& device, Size size) {
    const std::vector<Color> pixels(static_cast<std::size_t>(size.width * size.height), {255, 255, 255, 200});
    return value_of(sprite::create_sprite(device, {size, pixels}));
}

}  // namespace

void race_text() {
    SdlLabels sdl;
    TextStage stage;
    sprite::Canvas& canvas = stage.canvas;
    const text::Typeface font = value_of(text::Typeface::open(value_of(assets::read_file(DRAWQ_LATIN_FONT))));
    const text::Format format{.size = label_size};
    std::vector<sprite::Paragraph> kept;
    kept.reserve(label_count);
    for (int i = 0; i < label_count; ++i) kept.push_back(value_of(font.lay_out(label_of(i, 0), format)));
    const sprite::Sprite glyph = soft_box(*stage.device, {8, 9});
    const sprite::Sprite box = soft_box(*stage.device, {16, 16});

    using sprite::Transform;
    int frame = 0;
    const auto as_sprites = [&](int i, Transform place) {
        for (const char letter : label_of(i, 0)) {
            if (letter != ' ') canvas.draw(glyph, place);
            place.origin.x += 7;
        }
    };
    const std::vector<std::pair<std::string_view, Contender>> rows{
        {"1,000 labels that are kept", stage.frame_of(label_count,
                                                      [&](int i, const Transform& place) {
                                                          canvas.draw_text(kept[static_cast<std::size_t>(i)],
                                                                           place);
                                                      })},
        {"The same as a plain sprite for each glyph", stage.frame_of(label_count, as_sprites)},
        {"The same as textures from SDL2_ttf", [&] { sdl.draw(false); }},
        {"1,000 labels that change",
         stage.frame_of(label_count,
                        [&](int i, const Transform& place) {
                            font.draw(canvas, label_of(i, frame += i == 0 ? 1 : 0), place, format);
                        })},
        {"The same through SDL2_ttf", [&] { sdl.draw(true); }},
        {"2,000 sprites of 16 pixels",
         stage.frame_of(shape_count, [&](int, const Transform& place) { canvas.draw(box, place); })},
        {"2,000 circles of that size", stage.frame_of(shape_count,
                                                      [&](int, const Transform& place) {
                                                          canvas.fill_figure(sprite::Circle{{8, 8}, 8},
                                                                             place);
                                                      })},
        {"2,000 rounded boxes of that size",
         stage.frame_of(shape_count,
                        [&](int, const Transform& place) {
                            canvas.fill_figure(sprite::RoundedBox{{0, 0, 16, 16}, 3}, place);
                        })},
        {"2,000 lines, 2 by 50 pixels", stage.frame_of(shape_count, [&](int, const Transform& place) {
             canvas.stroke(sprite::Line{{1, 1}, {49, 15}}, 2, place);
         })}};

    fmt::print("\n## Text and shapes, on {}\n\n| Frame | Calls | ms | CPU, ms |\n|---|--:|--:|--:|\n",
               stage.device->name());
    std::vector<Contender> contenders(rows.size());
    std::ranges::transform(rows, contenders.begin(), [](const auto& row) { return row.second; });
    const std::vector<Clocks> times = race_with_cpu(contenders, 1'000'000, 5);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i].second();
        const bool is_sdl = rows[i].first.ends_with("SDL2_ttf");
        fmt::print("| {} | {} | {:.1f} | {:.1f} |\n", rows[i].first,
                   is_sdl ? "" : std::to_string(stage.frame.stats().draw_calls), times[i].wall, times[i].cpu);
    }
}

}  // namespace drawq::bench
