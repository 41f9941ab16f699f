// What lies behind the handles of the sprite layer.
#pragma once

#include <optional>

#include "c/handles.hpp"
#include "c/sprite/mirrors.hpp"

struct drawq_font {
    drawq::sprite::Font font;
};

struct drawq_canvas {
    drawq::sprite::Canvas* canvas = nullptr;
    // The canvas of a job belongs to the one that started it, and has neither of these.
    std::shared_ptr<drawq::capi::Memory> memory{};
    std::optional<drawq::sprite::Canvas> owned{};

    /// For `guard_draw`.
    void fail(drawq::Status status) const { canvas->fail(std::move(status)); }
};
