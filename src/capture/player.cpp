#include <algorithm>
#include <utility>

#include "capture/check.hpp"
#include "capture/painter.hpp"
#include "capture/stage.hpp"

namespace drawq::capture {
namespace {

Status at_another_size() {
    return {Error::invalid_argument, "the passes of a capture can be drawn only at its own size"};
}

}  // namespace

struct Player::Impl {
    Impl(Device& device, Capture given) : capture(std::move(given)), holdings(device) {}

    /// Fills the picture with a texture of the passes, as it is stored.
    Status show(Frame& frame, Texture number, const sprite::Surface& surface);

    Capture capture;
    Holdings holdings;
    Stage stage{capture, holdings};
    std::optional<Painter> painter;
    std::optional<sprite::Canvas> canvas;  // For `show`.
    Texture as_stored = Texture::none;
};

Status Player::Impl::show(Frame& frame, Texture number, const sprite::Surface& surface) {
    Device& device = holdings.device;
    const TextureData& data = entry(capture.textures, number);
    if (surface.size != capture.size || data.size != capture.size) return at_another_size();
    if (!canvas) {
        Result<sprite::Canvas> made = sprite::Canvas::create(device);
        if (!made.ok()) return made.status();
        canvas = *std::move(made);
    }
    const Rect all{0, 0, data.size.width, data.size.height};
    Texture shown = stage.texture(number);
    // Sampling would turn it into linear light.
    if (data.format == Format::rgba8_srgb && dynamic_cast<NullDevice*>(&device) == nullptr) {
        if (as_stored == Texture::none) as_stored = holdings.hold(device.create_texture({.size = data.size}));
        const Result<Image> image = device.read(shown);
        if (!holdings.failure.ok() || !image.ok()) return image.ok() ? holdings.failure : image.status();
        shown = as_stored;
        if (Status status = device.update(shown, all, std::as_bytes(std::span(image->pixels))); !status.ok())
            return status;
    }
    Pass& pass = canvas->begin(frame, surface);
    canvas->draw(sprite::Sprite{shown, {.area = all}}, {}, {.blend = blend::none});
    return pass.finish();
}

Player::Player(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Player::Player(Player&&) noexcept = default;
Player& Player::operator=(Player&&) noexcept = default;
Player::~Player() = default;

Result<Player> Player::create(Device& device, Capture capture) {
    if (Status status = check(capture); !status.ok()) return status;
    if (!capture.has_resources && dynamic_cast<NullDevice*>(&device) == nullptr) {
        return Status(Error::missing_feature,
                      "the capture was saved without its resources, so only the null back end can replay it");
    }
    auto impl = std::make_unique<Impl>(device, std::move(capture));
    const auto is_painting = [](const Step& step) { return std::holds_alternative<Painting>(step); };
    if (std::ranges::any_of(impl->capture.steps, is_painting)) {
        Result<sprite::Canvas> canvas = sprite::Canvas::create(device);
        if (!canvas.ok()) return canvas.status();
        impl->painter.emplace(impl->capture, impl->holdings, *std::move(canvas));
    }
    if (!impl->holdings.failure.ok()) return impl->holdings.failure;
    return Player(std::move(impl));
}

Status Player::play(Frame& frame, Target picture, Size size, const sprite::Transform& camera) {
    Status status = impl_->stage.rewind();
    if (status.ok() && impl_->painter) status = impl_->painter->rewind();
    // The picture starts clear, whatever an earlier frame left on it.
    sprite::Surface surface{"picture", picture, size, Color{0, 0, 0, 0}};
    for (const Step& step : impl_->capture.steps) {
        if (!status.ok()) break;
        if (const auto* const painting = std::get_if<Painting>(&step)) {
            status = impl_->painter->paint(frame, *painting, surface, camera);
            if (painting->target == Texture::none) surface.clear.reset();
        } else if (const auto* const pass = std::get_if<PassData>(&step)) {
            if (pass->target == Target::none && size != impl_->capture.size) return at_another_size();
            if (pass->target == Target::none && std::exchange(surface.clear, {})) {
                status = frame.add_pass({.view = {picture, size}, .clear = {std::array<float, 4>{}, 1.0F, 0}})
                             .finish();
            }
            if (status.ok()) status = impl_->stage.run(frame, *pass, picture);
        } else if (const auto* const copy = std::get_if<CopyData>(&step)) {
            status =
                copy->to == Texture::none ? impl_->show(frame, copy->from, surface) : impl_->stage.run(*copy);
        } else {
            status = impl_->stage.run(std::get<DispatchData>(step));
        }
    }
    return status;
}

const Capture& Player::capture() const {
    return impl_->capture;
}

}  // namespace drawq::capture
