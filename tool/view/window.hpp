// An SDL2 window with a GL context and Dear ImGui.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "drawq/gl.hpp"

struct SDL_Window;

namespace drawq::command {

struct Input {
    bool close = false;
    // SDL key codes. Dear ImGui would miss a key that is pressed and released within one frame.
    std::vector<std::int32_t> keys;
};

/// There is one at most. Its context is current for as long as it lives.
class Window {
public:
    /// It stays hidden until `show`.
    static Result<std::unique_ptr<Window>> open(const std::string& title, gl::Api api);
    Window() = default;
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// At `size`, or as much of it as fits on the screen.
    void show(Size size);
    /// In pixels.
    [[nodiscard]] Size size() const;

    /// Starts Dear ImGui's frame, which takes the mouse.
    [[nodiscard]] Input poll();
    /// Copies in a framebuffer of the window's size, top row first.
    void paint(gl::Name picture) const;
    /// What was painted, opaque.
    [[nodiscard]] Image screenshot() const;
    void swap();

private:
    Status create(const std::string& title, gl::Api api);

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
    Size size_;  // As of the last `show` or `poll`, so that one frame has one size.
};

}  // namespace drawq::command
