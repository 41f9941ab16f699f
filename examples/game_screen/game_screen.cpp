// A small game that plays itself for a second, with no window: a large map that scrolls, a horde that walks
// among its trees, sparks, damage numbers, a light map and a panel of text. The arguments are the folder of
// its assets, a .ttf or .otf font and, if wanted, a PPM file for the last frame.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <drawq/gl.hpp>
#include <drawq/load.hpp>
#include <drawq/sprite/render_texture.hpp>
#include <drawq/sprite/tree.hpp>
#include <drawq/text.hpp>
#include <fstream>
#include <random>

namespace sprite = drawq::sprite;
namespace text = drawq::text;
using sprite::Vec2;

namespace {

constexpr drawq::Size screen{480, 270};  // In units. The window has `pixel_ratio` pixels to each.
constexpr int pixel_ratio = 2;
constexpr float step = 1.0F / 30;
constexpr float reach = 44;  // Of the hero's aura.
constexpr drawq::Color gold{255, 214, 110};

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

struct Art {
    drawq::load::TileMap field;
    drawq::load::Sprites actors;
    drawq::load::Sprites slime;
    sprite::Sprite spark;
    sprite::Sprite glow;
    sprite::Sprite frame;
    text::Typeface font;
};

Art load_art(drawq::load::Loader& loader, const std::filesystem::path& folder, const char* font_file) {
    Art art{.field = checked(loader.map(folder / "world.tmx")),
            .actors = checked(loader.sheet(folder / "actors.json")),
            .slime = checked(loader.sheet(folder / "slime.json")),
            .spark = checked(loader.image(folder / "spark.png")),
            .glow = checked(loader.image(folder / "glow.png")),
            .frame = checked(loader.image(folder / "frame.png")),
            .font = checked(loader.typeface(font_file))};
    art.glow.frame.pivot = art.spark.frame.pivot = {0.5F, 0.5F};
    return art;
}

class Game {
public:
    explicit Game(const Art& art) : art_(art) {
        // The sheets put each pivot at the feet, which is what sorting by y wants.
        world_.edit({})->y_sort = true;
        checked(art.field.add_rows(world_, {}, 1));
        hero_node_ = checked(world_.add({.content = art.actors.at("knight")}));
        const sprite::NodeId horde = checked(world_.add({.joins_y_sort = true}));
        for (int i = 0; i < 4000; ++i)
            enemies_.push_back(checked(world_.add({.position = hero_ + around(50, 900)}, horde)));

        constexpr std::string_view story =
            "Night falls. The slimes have left the marsh, and only your lantern keeps them off. Hold the "
            "crossroads until dawn, or hide behind a tree and hope.";
        const std::array<text::ColorRun, 1> title{{{0, 12, gold}}};
        story_ = checked(art.font.lay_out(story, {.size = 9, .wrap_width = 138, .colors = title}));
    }

    void update() {
        time_ += step;
        hero_.x += 24 * step;
        world_.edit(hero_node_)->position = hero_;
        for (const sprite::NodeId id : enemies_) {
            sprite::Node& enemy = *world_.edit(id);
            const Vec2 way = hero_ - enemy.position;
            enemy.position += way * (14 * step / length(way));
            enemy.content = art_.slime.at_time("hop", time_ + static_cast<float>(id.index) / 37);
            enemy.opacity += step;
            if (length(way) > reach) continue;
            hits_.push_back({enemy.position, time_, 10 + static_cast<int>(random_() % 90)});
            enemy.position = hero_ + around(100, 900);
            enemy.opacity = 0;
        }
        std::erase_if(hits_, [&](const Hit& hit) { return time_ - hit.time > 1; });
    }

    void draw(sprite::Canvas& canvas, const sprite::RenderTexture& lights) {
        const sprite::Transform camera = sprite::look_at(hero_, screen);
        canvas.set_camera(camera);
        art_.field.draw_layer(canvas, 0);
        canvas.fill_figure(sprite::Circle{hero_, reach}, {}, {.color = {255, 214, 110, 40}});
        canvas.stroke(sprite::Circle{hero_, reach}, 1, {}, {.color = gold});
        world_.draw(canvas);
        draw_lights(canvas, lights);
        canvas.set_camera(camera);
        draw_hits(canvas);
        canvas.set_camera({});
        draw_interface(canvas);
    }

    [[nodiscard]] std::size_t hits() const { return hits_.size(); }

private:
    struct Hit {
        Vec2 place;
        float time;
        int damage;
    };

    Vec2 around(float least, float most) {
        const auto part = [&] { return static_cast<float>(random_() % 10000) / 10000; };
        const sprite::Transform turn = sprite::rotate(360 * part());
        return turn * Vec2{least + (most - least) * std::sqrt(part()), 0};
    }

    // The light map has a quarter of a pixel for each unit, and darkens all that was drawn before it.
    void draw_lights(sprite::Canvas& canvas, const sprite::RenderTexture& lights) const {
        sprite::Surface night = lights.surface(drawq::Color{70, 76, 130});
        night.pixel_ratio = 0.25F;
        canvas.push_surface(night);
        canvas.set_camera(sprite::look_at(hero_, screen));
        const auto shine = [&](Vec2 place, float size, drawq::Color color) {
            canvas.draw(art_.glow, sprite::translate(place.x, place.y) * sprite::scale(size, size),
                        {.color = color, .blend = drawq::blend::additive, .filter = drawq::Filter::linear});
        };
        shine(hero_, 11, {255, 236, 190});
        for (const Hit& hit : hits_) shine(hit.place, 2, {255, 120, 30, 120});
        canvas.pop_surface();
        canvas.set_camera({});
        canvas.draw(lights.sprite(), sprite::scale(4, 4),
                    {.blend = drawq::blend::multiply, .filter = drawq::Filter::linear});
    }

    void draw_hits(sprite::Canvas& canvas) {
        sparks_.clear();
        for (const Hit& hit : hits_) {
            for (int i = 0; i < 12; ++i) {
                const Vec2 speed{static_cast<float>(14 + i), 0};
                sparks_.push_back(hit.place + sprite::rotate(137.5F * static_cast<float>(i)) * speed *
                                                  (time_ - hit.time));
            }
        }
        canvas.draw({&art_.spark, 1}, {.positions = sparks_},
                    {.color = {255, 120, 30, 200}, .blend = drawq::blend::additive});
        for (const Hit& hit : hits_) {
            const float age = time_ - hit.time;
            art_.font.draw(canvas, std::to_string(hit.damage),
                           sprite::translate(hit.place.x - 6, hit.place.y - 20 - 16 * age),
                           {.size = 9, .outline = 1},
                           {.color = {.a = static_cast<std::uint8_t>(255 * (1 - age * age))}});
        }
    }

    void draw_interface(sprite::Canvas& canvas) const {
        canvas.fill_figure(sprite::RoundedBox{{8, 8, 124, 12}, 6}, {}, {.color = {20, 16, 28}});
        canvas.fill_figure(sprite::RoundedBox{{10, 10, 120 - 20 * time_, 8}, 4}, {},
                           {.color = {220, 60, 70}});

        canvas.draw_panel(art_.frame, {4, 4, 4, 4}, {322, 8, 150, 56});
        canvas.push_clip({326, 12, 142, 48});
        canvas.draw_text(story_, sprite::translate(328, 15 - 2 * time_));
        canvas.pop_clip();
    }

    const Art& art_;
    std::minstd_rand random_{1};
    float time_ = 0;
    Vec2 hero_{2046, 2070};
    sprite::Tree world_;
    sprite::NodeId hero_node_;
    std::vector<sprite::NodeId> enemies_;
    std::vector<Hit> hits_;
    std::vector<Vec2> sparks_;
    sprite::Paragraph story_;
};

bool looks_right(const drawq::Image& picture) {
    struct Probe {
        const char* what;
        std::size_t x;
        std::size_t y;
        drawq::Color color;
    };
    constexpr std::array probes{Probe{"the health bar", 60, 28, {220, 60, 70}},
                                Probe{"the panel's frame", 800, 18, {200, 168, 96}}};
    bool all_right = true;
    for (const Probe& probe : probes) {
        if (picture.pixels[probe.y * screen.width * pixel_ratio + probe.x] == probe.color) continue;
        std::fprintf(stderr, "the picture does not show %s\n", probe.what);
        all_right = false;
    }
    return all_right;
}

bool save(const drawq::Image& picture, const char* path) {
    std::ofstream file(path, std::ios::binary);
    file << "P6 " << picture.size.width << ' ' << picture.size.height << " 255\n";
    for (const drawq::Color pixel : picture.pixels) file << pixel.r << pixel.g << pixel.b;
    return file.flush().good();
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a missing frame may end it
    if (argc < 3) check({drawq::Error::invalid_argument, "usage: game_screen ASSETS FONT [PICTURE]"});
    const auto device = checked(drawq::gl::Device::create());
    sprite::Canvas canvas = checked(sprite::Canvas::create(*device));
    const auto window = checked(
        sprite::RenderTexture::create(*device, {screen.width * pixel_ratio, screen.height * pixel_ratio}));
    const auto lights = checked(sprite::RenderTexture::create(*device, {120, 68}));
    drawq::load::Loader loader(*device);
    const Art art = load_art(loader, argv[1], argv[2]);
    Game game(art);

    sprite::Surface surface = window.surface(drawq::Color{0, 0, 0});
    surface.pixel_ratio = pixel_ratio;
    drawq::Frame frame(*device);
    const auto draw_frame = [&] {
        frame.begin();
        canvas.begin(frame, surface);
        game.draw(canvas, lights);
        check(frame.end());
        return frame.stats();
    };
    drawq::FrameStats stats;
    for (int i = 0; i < 30; ++i) {
        game.update();
        stats = draw_frame();
    }
    const drawq::Image picture = checked(device->read(window.sprite().texture));

    // The last frame again, as a renderer draws it that merges only neighbours with one picture.
    frame.options() = {.batching = drawq::Batching::adjacent, .texture_slots = 1};
    const drawq::FrameStats plain = draw_frame();
    std::printf("%d draws in %d calls, not %d. Each pixel is shaded %.1f times, not %.1f.\n",
                static_cast<int>(stats.submitted), static_cast<int>(stats.draw_calls),
                static_cast<int>(plain.draw_calls), stats.overdraw(), plain.overdraw());
    if (argc > 3 && !save(picture, argv[3]))
        check({drawq::Error::invalid_argument, "cannot write the picture"});
    return looks_right(picture) && game.hits() > 0 && stats.draw_calls <= 6 ? EXIT_SUCCESS : EXIT_FAILURE;
}
