// demo:sprites, Cocos2d-x's classic test: sprites of two textures, made in turn, at random places.
#include <array>
#include <cmath>
#include <random>

#include "scene/canvas_scene.hpp"
#include "scene/demo_art.hpp"

namespace drawq::tool {
namespace {

class SpritesDemo final : public CanvasScene {
public:
    using CanvasScene::CanvasScene;

    Status load() {
        // The engine's bits are the same everywhere, which is not so of the standard distributions.
        std::mt19937 random(sprite_count);
        const auto fraction = [&] { return static_cast<float>(random() >> 8) / (1 << 24); };
        movers_.resize(sprite_count);
        for (Mover& mover : movers_) {
            mover = {{fraction(), fraction()}, {(fraction() - 0.5F) / 8, (fraction() - 0.5F) / 8}};
        }
        const Status status = make_sprite(paint(Art::gem, side), "gem", sprites_[0]);
        return status.ok() ? make_sprite(paint(Art::star, side), "star", sprites_[1]) : status;
    }

    [[nodiscard]] Size natural_size() const override { return {480, 300}; }

    /// The sprites spread over a picture of any size, so none is ever culled unless the viewer moves.
    Status record(Frame& frame, const Shot& shot) override {
        begin(frame, shot, "sprites", {24, 22, 38});
        const auto place = [&](float start, float speed, std::int32_t room) {
            const double there_and_back = (start + speed * shot.time) / 2;
            const double fraction = 2 * std::abs(there_and_back - std::floor(there_and_back + 0.5));
            return static_cast<float>(fraction * (room - side));
        };
        const std::array<sprite::Style, 2> styles{{{.label = "gem"}, {.label = "star"}}};
        for (std::size_t i = 0; i < movers_.size(); ++i) {
            const auto& [start, speed] = movers_[i];
            canvas().draw(sprites_[i % 2],
                          sprite::translate(place(start.x, speed.x, shot.size.width),
                                            place(start.y, speed.y, shot.size.height)),
                          styles[i % 2]);
        }
        return {};
    }

private:
    static constexpr std::uint32_t sprite_count = 28'200;
    static constexpr int side = 16;

    /// In fractions of the picture, and those a second.
    struct Mover {
        sprite::Vec2 start;
        sprite::Vec2 speed;
    };

    std::array<sprite::Sprite, 2> sprites_;
    std::vector<Mover> movers_;
};

}  // namespace

OpenedScene open_sprites_demo(Device& device) {
    return CanvasScene::open<SpritesDemo>(device);
}

}  // namespace drawq::tool
