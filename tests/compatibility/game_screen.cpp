// One screen of a 2D game, with no window: a Tiled map, characters sorted by y, a hit flash, sparks, and a
// scrolled list. The arguments are the folder of its assets and, if wanted, a PPM file for the picture.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <drawq/gl.hpp>
#include <drawq/load.hpp>
#include <drawq/sprite/tree.hpp>
#include <fstream>

#include "flash_shader.hpp"

namespace sprite = drawq::sprite;

namespace {

constexpr drawq::Size screen{128, 80};
constexpr drawq::Color panel{30, 26, 44};

void check(const drawq::Status& status) {
    if (status.ok()) return;
    std::fprintf(stderr, "%s\n", status.message().c_str());
    std::exit(EXIT_FAILURE);
}

template <class T>
T checked(drawq::Result<T> result) {
    check(result.status());
    return *std::move(result);
}

void draw_sparks(sprite::Canvas& canvas, const sprite::Sprite& spark, sprite::Vec2 center) {
    for (int i = 0; i < 24; ++i) {
        const auto n = static_cast<float>(i);
        const sprite::Transform place = sprite::translate(center.x, center.y) * sprite::rotate(n * 137.5F) *
                                        sprite::translate(9 + n / 3, 0) * sprite::scale(0.6F, 0.6F);
        canvas.draw(spark, place, {.color = {255, 120, 30, 200}, .blend = drawq::blend::additive});
    }
}

void draw_list(sprite::Canvas& canvas, const sprite::Font& font, float scroll) {
    constexpr sprite::Box box{92, 4, 32, 24};
    canvas.fill(box, {}, {.color = panel});
    canvas.push_clip(box);
    canvas.draw_text(font, "SWORD\nSHIELD\nBOW\nROPE\nKEY\nMAP\nGOLD",
                     sprite::translate(box.x + 3, box.y - scroll));
    canvas.pop_clip();
}

bool looks_right(const drawq::Image& picture) {
    struct Probe {
        const char* what;
        std::size_t x;
        std::size_t y;
        drawq::Color color;
    };
    constexpr std::array probes{Probe{"the knight, in front of the bandit above him", 22, 38, {58, 102, 208}},
                                Probe{"the bandit that is hit", 68, 42, {255, 255, 255}},
                                Probe{"leaves, over the bandit under them", 24, 68, {51, 115, 74}},
                                Probe{"the list's first row, cut in half", 96, 4, {255, 255, 255}},
                                Probe{"grass, where that row is clipped", 96, 2, {79, 145, 72}}};
    bool all_right = true;
    for (const Probe& probe : probes) {
        if (picture.pixels[probe.y * screen.width + probe.x] == probe.color) continue;
        std::fprintf(stderr, "the picture does not show %s\n", probe.what);
        all_right = false;
    }
    return all_right;
}

bool save(const drawq::Image& picture, const char* path) {
    std::ofstream file(path, std::ios::binary);
    file << "P6 " << screen.width << ' ' << screen.height << " 255\n";
    for (const drawq::Color pixel : picture.pixels) file << pixel.r << pixel.g << pixel.b;
    return file.flush().good();
}

}  // namespace

int main(int argc, char** argv) {
    const std::filesystem::path folder = argc > 1 ? argv[1] : "assets";
    const auto device = checked(drawq::gl::Device::create());
    const drawq::Texture color = checked(device->create_texture(drawq::TextureDesc{.size = screen}));
    const drawq::Target target = checked(device->create_target({.color = color}));
    sprite::Canvas canvas = checked(sprite::Canvas::create(*device));

    drawq::load::Loader loader(*device);
    const drawq::load::TileMap field = checked(loader.map(folder / "field.tmx"));
    const drawq::load::Sprites actors = checked(loader.sheet(folder / "actors.json"));
    const sprite::Sprite spark = checked(loader.image(folder / "spark.png"));
    const sprite::Font font = checked(loader.font(folder / "tiny.fnt"));

    constexpr std::array<float, 4> white{1, 1, 1, 1};
    const sprite::Effect hit{.shader = checked(device->create_shader(flash_shader)),
                             .uniforms = drawq::bytes_of(white)};

    // The sheet puts each pivot at the feet, which is what sorting by y wants.
    sprite::Tree characters;
    characters.edit({})->y_sort = true;
    checked(characters.add({.content = actors.at("knight"), .position = {20, 46}}));
    checked(characters.add({.content = actors.at("bandit"), .position = {24, 42}}));
    checked(characters.add({.content = actors.at("bandit"), .position = {24, 72}}));
    checked(
        characters.add({.content = actors.at("bandit"), .style = {.effect = &hit}, .position = {68, 48}}));

    drawq::Frame frame(*device);
    frame.begin();
    canvas.begin(frame, {.target = target, .size = screen, .clear = panel});
    field.draw_layer(canvas, 0);
    characters.draw(canvas);
    field.draw_layer(canvas, 1);
    draw_sparks(canvas, spark, {68, 40});
    draw_list(canvas, font, 2);
    check(frame.end());

    const drawq::FrameStats& stats = frame.stats();
    std::printf("%s draws in %s calls\n", std::to_string(stats.submitted).c_str(),
                std::to_string(stats.draw_calls).c_str());
    const drawq::Image picture = checked(device->read(color));
    if (argc > 2 && !save(picture, argv[2]))
        check({drawq::Error::invalid_argument, "cannot write the picture"});
    return looks_right(picture) && stats.draw_calls <= 4 ? EXIT_SUCCESS : EXIT_FAILURE;
}
