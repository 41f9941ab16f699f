// A pond of koi. Nothing here knows whether it runs in a browser.
#pragma once

#include <array>
#include <cstdint>
#include <drawq/sprite/canvas.hpp>
#include <memory>

/// Each fish is two sprites: a shadow, which multiplies, and a body, which blends. Neighbours in painting
/// order can therefore never share a call, and only reordering saves any.
class Pond {
public:
    static constexpr drawq::Size size{960, 600};

    /// The pictures belong to `device`, which must outlive the pond.
    static drawq::Result<std::unique_ptr<Pond>> create(drawq::Device& device);
    Pond(drawq::Device& device, drawq::sprite::Canvas canvas) : canvas_(std::move(canvas)), frame_(device) {}

    drawq::Status draw(drawq::Target target, std::uint32_t fish, drawq::Batching batching, float seconds);
    [[nodiscard]] const drawq::FrameStats& stats() const { return frame_.stats(); }

private:
    static constexpr std::size_t breeds = 5;
    static constexpr std::size_t poses = 12;

    void draw_fish(std::uint32_t number, float scale, float seconds);

    drawq::sprite::Canvas canvas_;
    drawq::Frame frame_;
    drawq::sprite::Sprite water_;
    drawq::sprite::Sprite shadow_;
    std::array<drawq::sprite::Sprite, 2> lilies_;
    std::array<std::array<drawq::sprite::Sprite, poses>, breeds> koi_;
};
