#include "oracle.h"

#include <cstring>
#include <drawq/gl.hpp>
#include <drawq/sprite/render_texture.hpp>

namespace {

using namespace drawq;
using namespace drawq::sprite;

void draw_scene(Canvas& canvas, const Sprite& art, const RenderTexture& inset) {
    const Sprite part{art.texture, {{0, 0, 4, 6}, true, {8, 8}, {1, 2}, {0.5F, 0.25F}}};
    canvas.push_surface(inset.surface(Color{0, 90, 0}));
    canvas.draw(art, {});
    canvas.pop_surface();
    canvas.draw(inset.sprite(), translate(40, 50), {.effect = &canvas.grayscale()});
    canvas.draw(part, translate(20, 8) * rotate(30) * scale(2, 3),
                {.color = {255, 200, 100, 220},
                 .filter = Filter::linear,
                 .flip = {.x = true},
                 .added = {0, 0, 80, 255}});
    canvas.draw({art.texture, {.area = {0, 0, 20, 10}}}, translate(30, 0),
                {.blend = blend::additive, .wrap = Wrap::mirror});

    const std::array<Vec2, 3> points{{{5, 25}, {25, 22}, {15, 38}}};
    const std::array<float, 3> turns{0, 45, 90};
    const std::array<float, 3> sizes{1, 0.5F, 2};
    const std::array<Color, 3> colors{{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}}};
    const std::array<std::uint32_t, 3> frames{1, 0, 1};
    canvas.draw(std::array{art, part}, {points, turns, sizes, colors, frames});

    canvas.set_camera(look_at({32, 30}, {64, 64}, 1.5F));
    canvas.push_clip({12, 12, 38, 38});
    canvas.fill({45, 10, 20, 8}, {}, {.color = {9, 99, 199}});
    canvas.pop_clip();
    canvas.set_camera({});
    canvas.fill_figure(Circle{{50, 30}, 6});
    canvas.fill_figure(Polygon{points}, translate(20, 0), {.color = {200, 0, 200, 100}});
    canvas.stroke(Polyline{points}, 1.5F, translate(0, 15));
    canvas.stroke(RoundedBox{{30, 40, 20, 8}, 3}, 1);
    const std::array<Vertex, 3> corners{
        {{{0, 50}, {0, 0}, colors[0]}, {{12, 52}, {8, 0}, {}}, {{2, 63}, {0, 8}, {}}}};
    canvas.draw_triangles(art, corners, std::array<std::uint32_t, 3>{2, 0, 1});
    canvas.draw_panel(art, {1, 2, 3, 2}, {14, 54, 20, 10});
    canvas.draw_repeated(art, {52, 40, 12, 20});
    const Font font{7,
                    5,
                    {{'a', {0, 0, 3, 5}, {0, 1}, 4}, {'b', {3, 0, 3, 5}, {1, 0}, 5}},
                    {{'a', 'b', -1}},
                    {art.texture}};
    canvas.draw_text(font, "ab\nba", {});
}

}  // namespace

uint64_t draw_scene_from_cpp(drawq_gl_api api, const drawq_color* art, drawq_color* picture) {
    const auto opened = gl::Device::create(api == DRAWQ_GL_ES ? gl::Api::gles : gl::Api::gl);
    if (!opened.ok()) return 0;
    Device& device = **opened;
    Image image{{8, 8}, {}};
    for (const drawq_color& each : std::span(art, 64))
        image.pixels.push_back({each.r, each.g, each.b, each.a});
    const Result<Sprite> made = create_sprite(device, image);
    const auto screen = RenderTexture::create(device, {SCENE_SIDE, SCENE_SIDE});
    const auto inset = RenderTexture::create(device, {10, 10});
    auto canvas = Canvas::create(device);
    if (!made.ok() || !screen.ok() || !inset.ok() || !canvas.ok()) return 0;

    Frame frame(device);
    frame.begin();
    Surface surface = screen->surface(Color{20, 30, 40});
    surface.pixel_ratio = 2;
    canvas->begin(frame, surface);
    draw_scene(*canvas, *made, *inset);
    if (!frame.end().ok()) return 0;
    const Result<Image> drawn = device.read(screen->sprite().texture);
    if (!drawn.ok()) return 0;
    std::memcpy(picture, drawn->pixels.data(), drawn->pixels.size() * sizeof *picture);
    return frame.stats().draw_calls;
}
