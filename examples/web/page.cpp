// The pond on a page's canvas. page.js calls the two functions at the end.
#include <emscripten/emscripten.h>
#include <emscripten/html5_webgl.h>

#include <drawq/gl.hpp>
#include <string>

#include "pond.hpp"

namespace {

drawq::Result<std::unique_ptr<drawq::gl::Device>> open_device() {
    if (emscripten_webgl_get_current_context() == 0) {
        EmscriptenWebGLContextAttributes attributes;
        emscripten_webgl_init_context_attributes(&attributes);
        attributes.majorVersion = 2;
        attributes.antialias = false;  // Sprites gain nothing from it.
        attributes.stencil = true;     // For clips that are turned.
        emscripten_webgl_make_context_current(emscripten_webgl_create_context("#pond", &attributes));
    }
    return drawq::gl::Device::adopt({.check_errors = false, .restore_state = false});
}

struct Page {
    drawq::Status open() {
        auto opened = open_device();
        if (!opened.ok()) return opened.status();
        device = *std::move(opened);
        auto made = Pond::create(*device);
        if (!made.ok()) return made.status();
        pond = *std::move(made);
        return {};
    }

    drawq::Status draw(std::uint32_t fish, drawq::Batching batching, float seconds) {
        if (pond) {
            drawq::Status status = pond->draw(drawq::Target::none, fish, batching, seconds);
            if (status.error() != drawq::Error::device_lost) return status;
            // The browser took the context away. If it is back, all that was made in it must be made again.
            pond.reset();
        }
        const drawq::Status status = open();
        return status.ok() ? pond->draw(drawq::Target::none, fish, batching, seconds) : status;
    }

    std::unique_ptr<drawq::gl::Device> device;
    std::unique_ptr<Pond> pond;
    std::string answer;  ///< Keeps the text that the script was given last.
};

Page page;

}  // namespace

/// Gives the message of an error, or an empty one. `batching` is a value of `drawq::Batching`.
extern "C" EMSCRIPTEN_KEEPALIVE const char* draw_pond(std::uint32_t fish, int batching, float seconds) {
    page.answer = page.draw(fish, static_cast<drawq::Batching>(batching), seconds).message();
    return page.answer.c_str();
}

/// As JSON, after a `draw_pond` that succeeded.
extern "C" EMSCRIPTEN_KEEPALIVE const char* pond_stats() {
    using std::to_string;
    const drawq::FrameStats& stats = page.pond->stats();
    page.answer = "{\"sprites\":" + to_string(stats.submitted) + ",\"calls\":" + to_string(stats.draw_calls) +
                  ",\"batch\":" + to_string(stats.sort_ms + stats.batch_ms + stats.encode_ms) +
                  ",\"execute\":" + to_string(stats.execute_ms) + "}";
    return page.answer.c_str();
}
