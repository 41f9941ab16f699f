#include "games/scenes.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <random>
#include <sstream>

#include "drawq/assets/file.hpp"
#include "plan/scenes.hpp"

namespace drawq::bench {
namespace {

// After a header, a row is: picture, blend, linear, x, y, w, h, sx, sy, sw, sh, r, g, b, a. Picture N is
// N.png, and 0 is a solid fill. The first row is the clear, and gives the size.
PictureScene read_frame(const std::filesystem::path& folder) {
    PictureScene scene{folder.filename().string(), {}};
    std::ifstream file(folder / "draws.csv");
    std::string line;
    for (std::getline(file, line); std::getline(file, line);) {
        std::ranges::replace(line, ',', ' ');
        std::istringstream row(line);
        PictureDraw draw;
        std::array<int, 4> color{};
        row >> draw.picture >> draw.blends >> draw.is_linear >> draw.place.x >> draw.place.y >>
            draw.place.width >> draw.place.height >> draw.area.x >> draw.area.y >> draw.area.width >>
            draw.area.height >> color[0] >> color[1] >> color[2] >> color[3];
        require(!row.fail(), "a row of draws.csv has not 15 numbers");
        const auto level = [&](std::size_t i) { return static_cast<std::uint8_t>(color[i]); };
        draw.color = {level(0), level(1), level(2), level(3)};
        if (scene.size == Size{}) {
            scene.size = {static_cast<int>(draw.place.width), static_cast<int>(draw.place.height)};
            scene.clear = draw.color;
            continue;
        }
        while (scene.pictures.size() < draw.picture) {
            const std::filesystem::path path = folder / (std::to_string(scene.pictures.size() + 1) + ".png");
            scene.pictures.push_back(
                value_of(assets::decode_image(value_of(assets::read_file(path)), path.string())));
        }
        if (draw.picture-- == 0) draw.area = {};
        scene.draws.push_back(draw);
    }
    return scene;
}

class Painter {
public:
    Painter(std::string name, Size size) : scene{std::move(name), size} {}

    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

    /// Adds a picture of random colours whose alpha is `alpha_at(x, y)`.
    template <class AlphaAt>
    std::size_t add_picture(Size size, AlphaAt alpha_at) {
        Image& image = scene.pictures.emplace_back(Image{size, {}});
        const int tone = below(200);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const auto level = [&](int more) { return static_cast<std::uint8_t>(tone + more % 56); };
                image.pixels.push_back(
                    {level(x / 3), level(y / 3), 90, static_cast<std::uint8_t>(alpha_at(x, y))});
            }
        }
        return scene.pictures.size() - 1;
    }
    std::size_t add_opaque(Size size) {
        return add_picture(size, [](int, int) { return 255; });
    }
    std::size_t add_disc(int side, double most_alpha = 255) {
        scene.pictures.push_back(disc(scene.pictures.size(), side, most_alpha));
        return scene.pictures.size() - 1;
    }

    PictureDraw& draw(std::size_t picture, int x, int y, float zoom, Rect area = {}) {
        const Size size = scene.pictures[picture].size;
        if (area == Rect{}) area = {0, 0, size.width, size.height};
        return scene.draws.emplace_back(
            PictureDraw{picture,
                        area,
                        {static_cast<float>(x), static_cast<float>(y), zoom * static_cast<float>(area.width),
                         zoom * static_cast<float>(area.height)}});
    }
    PictureDraw& scatter(std::size_t picture, float zoom) {
        const int x = below(scene.size.width);
        return draw(picture, x, below(scene.size.height), zoom);
    }

    PictureScene scene;

private:
    std::minstd_rand random_{7};
};

/// Pixel art at three times its size: a sky, two layers of hills, ground tiles and characters.
PictureScene platformer() {
    Painter art("platformer, nearest", {1280, 720});
    art.draw(art.add_opaque({440, 250}), -20, -15, 3);
    for (const int horizon : {110, 150}) {
        const auto hills = [&](int x, int y) {
            return y > horizon + 25 * std::sin(x * 5.0 / horizon) ? 255 : 0;
        };
        art.draw(art.add_picture({440, 250}, hills), -20, -15, 3);
    }
    const std::size_t tiles = art.add_opaque({128, 128});
    for (int column = -1; column < 28; ++column) {
        for (int row = 10 + art.below(4); row < 16; ++row) {
            art.draw(tiles, 48 * column, 48 * row, 3, {16 * art.below(8), 16 * art.below(8), 16, 16});
        }
    }
    for (int i = 0; i < 40; ++i) art.scatter(art.add_disc(24), 3);
    return art.scene;
}

/// Opaque tiles at their own size, with props, characters and a translucent panel.
PictureScene top_down() {
    Painter art("top-down tiles, nearest", {1280, 720});
    const std::size_t tiles = art.add_opaque({512, 512});
    for (int y = -32; y < 752; y += 32) {
        for (int x = -32; x < 1312; x += 32)
            art.draw(tiles, x, y, 1, {32 * art.below(16), 32 * art.below(16), 32, 32});
    }
    const std::size_t first_prop = art.scene.pictures.size();
    for (int i = 0; i < 30; ++i) art.add_disc(32 + 16 * (i % 4));
    for (int i = 0; i < 250; ++i) art.scatter(first_prop + static_cast<std::size_t>(art.below(30)), 1);
    art.scene.draws.push_back({.place = {240, 560, 800, 140}, .color = {0, 0, 40, 200}});
    return art.scene;
}

/// Nothing stands on the pixel grid, and little is opaque: a stretched backdrop under turned, fading shots.
PictureScene shooter() {
    Painter art("shooter, linear", {1280, 720});
    art.draw(art.add_opaque({900, 520}), -30, -20, 1.5F);
    const std::array shots{art.add_disc(16, 200), art.add_disc(24, 160), art.add_disc(64)};
    for (int i = 0; i < 1500; ++i) {
        art.scatter(shots[i % 40 == 0 ? 2 : static_cast<std::size_t>(i % 2)], 1.25F).degrees =
            static_cast<float>(art.below(360));
    }
    for (PictureDraw& draw : art.scene.draws) draw.is_linear = true;
    return art.scene;
}

PictureScene turned_crowd(std::size_t pictures) {
    Painter art("100,000 turned, " + std::to_string(pictures) + " pictures", {1280, 720});
    for (std::size_t i = 0; i < pictures; ++i) art.add_disc(16);
    for (int i = 0; i < 100'000; ++i) {
        const auto picture = static_cast<std::size_t>(art.below(static_cast<int>(pictures)));
        art.scatter(picture, 1).degrees = static_cast<float>(art.below(3600)) / 10;
    }
    return art.scene;
}

}  // namespace

std::vector<PictureScene> recorded_frames(const std::filesystem::path& folder) {
    std::vector<PictureScene> scenes;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
        if (exists(entry.path() / "draws.csv")) scenes.push_back(read_frame(entry.path()));
    }
    std::ranges::sort(scenes, {}, &PictureScene::name);
    return scenes;
}

std::vector<PictureScene> made_up_frames() {
    return {platformer(), top_down(), shooter()};
}

std::vector<PictureScene> crowded_frames() {
    PictureScene classic{"classic: 28,200, 2 pictures", {480, 300}, {0, 0, 0, 255}, {disc(0), disc(1)}};
    const test::FlatScene flat = test::classic(0);
    for (std::size_t i = 0; i < flat.states.size(); ++i) {
        classic.draws.push_back(
            {flat.states[i], {0, 0, 16, 16}, {flat.bounds[i].left, flat.bounds[i].top, 16, 16}});
    }
    return {classic, turned_crowd(16), turned_crowd(200)};
}

}  // namespace drawq::bench
