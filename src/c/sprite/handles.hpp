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

    /// An exception may leave a draw half recorded, so no more are added until the next begin.
    drawq_status interruption = DRAWQ_OK;

    /// For `guard_draw`.
    void fail(drawq::Status status) {
        const auto code = static_cast<drawq_status>(status.error());
        if (code == DRAWQ_ERROR_OUT_OF_MEMORY || code == DRAWQ_ERROR_EXCEPTION) interruption = code;
        canvas->fail(std::move(status));
    }
};

namespace drawq::capi {

template <class Body>
DRAWQ_ALWAYS_INLINE inline drawq_status guard_canvas(drawq_canvas* canvas, Fault refusal, const Body& body) {
    if (canvas != nullptr && canvas->interruption != DRAWQ_OK) [[unlikely]] {
        return canvas->interruption;
    }
    return guard_draw(canvas, refusal, body);
}

}  // namespace drawq::capi
