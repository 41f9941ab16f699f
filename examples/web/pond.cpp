#include "pond.hpp"

#include <algorithm>
#include <cmath>

#include "art.hpp"

namespace sprite = drawq::sprite;

drawq::Result<std::unique_ptr<Pond>> Pond::create(drawq::Device& device) {
    drawq::Result<sprite::Canvas> canvas = sprite::Canvas::create(device);
    if (!canvas.ok()) return canvas.status();
    auto pond = std::make_unique<Pond>(device, *std::move(canvas));

    drawq::Status status;
    const auto centred = [&](drawq::Image image) {
        drawq::Result<sprite::Sprite> made = sprite::create_sprite(device, std::move(image));
        if (!made.ok()) {
            status = made.status();
            return sprite::Sprite{};
        }
        made->frame.pivot = {0.5F, 0.5F};
        return *made;
    };
    pond->water_ = centred(art::water(size));
    pond->shadow_ = centred(art::shadow());
    pond->lilies_ = {centred(art::lily(false)), centred(art::lily(true))};

    constexpr drawq::Color white{250, 246, 238};
    constexpr drawq::Color red{226, 58, 36};
    constexpr drawq::Color orange{255, 140, 40};
    constexpr drawq::Color gold{255, 204, 84};
    constexpr drawq::Color black{40, 42, 54};
    constexpr std::array<std::array<drawq::Color, 2>, breeds> colors{
        {{white, red}, {orange, white}, {gold, orange}, {white, black}, {red, orange}}};
    for (std::size_t breed = 0; breed < breeds; ++breed) {
        for (std::size_t pose = 0; pose < poses; ++pose) {
            const float phase = static_cast<float>(pose) * 360 / poses;
            pond->koi_[breed][pose] = centred(art::koi(colors[breed][0], colors[breed][1], phase));
        }
    }
    if (!status.ok()) return status;
    return pond;
}

drawq::Status Pond::draw(drawq::Target target, std::uint32_t fish, drawq::Batching batching, float seconds) {
    frame_.options().batching = batching;
    frame_.begin();
    // An opaque clear colour tells the canvas that the ground is opaque, where multiplying takes only one
    // draw.
    canvas_.begin(frame_, {.target = target, .size = size, .clear = drawq::Color{0, 0, 0, 255}});
    canvas_.set_camera(sprite::look_at({0, 0}, size));
    canvas_.draw(water_, {});

    // The more there are, the smaller they get.
    const float scale = std::clamp(std::sqrt(110 / static_cast<float>(fish + 1)), 0.12F, 1.0F);
    for (std::uint32_t number = 0; number < fish; ++number) draw_fish(number, scale, seconds);

    for (std::uint32_t number = 0; number < 9; ++number) {
        const sprite::Vec2 rim = sprite::rotate(static_cast<float>(number) * 137.5F + 20).x_axis;
        const float width = 0.6F + 0.4F * art::noise(number, 5);
        const sprite::Transform place = sprite::translate(rim.x * 460, rim.y * 290) *
                                        sprite::rotate(360 * art::noise(number, 6) + 2 * seconds) *
                                        sprite::scale(width, width);
        canvas_.draw(lilies_[number % 3 == 0 ? 1 : 0], place, {.filter = drawq::Filter::linear});
    }
    return frame_.end();
}

/// Each swims round a circle of its own.
void Pond::draw_fish(std::uint32_t number, float scale, float seconds) {
    const auto between = [&](float least, float most, std::uint32_t use) {
        return least + (most - least) * art::noise(number, use);
    };
    const float radius = between(70, 190, 0);
    const float way = number % 2 == 0 ? 1 : -1;
    const float angle = between(0, 360, 1) + way * seconds * between(1500, 3200, 2) / radius;
    scale *= between(0.65F, 1, 3);
    const sprite::Transform place = sprite::translate(between(-400, 400, 4), between(-220, 220, 5)) *
                                    sprite::rotate(angle) * sprite::translate(0, -radius * way) *
                                    sprite::scale(scale, scale);
    const auto pose = static_cast<std::size_t>(between(0, poses, 6) + seconds * between(12, 20, 2)) % poses;

    canvas_.draw(shadow_, sprite::translate(8 * scale, 12 * scale) * place,
                 {.blend = drawq::blend::multiply, .filter = drawq::Filter::linear});
    canvas_.draw(koi_[number % breeds][pose], place, {.filter = drawq::Filter::linear});
}
