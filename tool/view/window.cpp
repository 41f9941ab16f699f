#include "view/window.hpp"

#include <epoxy/gl.h>

#include <SDL.h>
#include <backends/imgui_impl_sdl.h>
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

namespace drawq::command {
namespace {

Status no_window(std::string_view problem, std::string_view cause) {
    return {
        Error::no_device,
        fmt::format("{} ({}); to draw without a window, use drawq render INPUT -o OUT.png", problem, cause)};
}

// Without one of these, libwayland prints a complaint of its own.
bool wayland_has_an_address() {
    const auto is_path = [](const char* variable) {
        const char* const value = SDL_getenv(variable);
        return value != nullptr && *value == '/';
    };
    return is_path("XDG_RUNTIME_DIR") || is_path("WAYLAND_DISPLAY") ||
           SDL_getenv("WAYLAND_SOCKET") != nullptr;
}

// With no display SDL would fall back on a driver whose windows nobody can see or close.
std::string drivers_worth_trying() {
    std::string list;
    for (int index = 0; index < SDL_GetNumVideoDrivers(); ++index) {
        const std::string_view driver = SDL_GetVideoDriver(index);
        if (driver == "offscreen" || driver == "dummy" || driver == "evdev") continue;
        if (driver == "wayland" && !wayland_has_an_address()) continue;
        list.append(list.empty() ? "" : ",").append(driver);
    }
    return list;
}

Status open_display() {
    constexpr std::string_view problem = "view needs a display, and there is none";
    const char* const asked_for = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    if (asked_for == nullptr || *asked_for == '\0') {
        const std::string drivers = drivers_worth_trying();
        if (drivers.empty()) return no_window(problem, "SDL has no driver for one");
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, drivers.c_str(), SDL_HINT_OVERRIDE);
    }
    if (SDL_Init(SDL_INIT_VIDEO) == 0) return {};
    return no_window(problem, SDL_GetError());
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const std::string& title, gl::Api api) {
    auto window = std::make_unique<Window>();
    if (Status status = window->create(title, api); !status.ok()) return status;
    return window;
}

Status Window::create(const std::string& title, gl::Api api) {
    if (Status status = open_display(); !status.ok()) return status;
    const bool is_es = api == gl::Api::gles;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3);
    window_ = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1, 1,
                               SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN);
    if (window_ == nullptr) return no_window("cannot open a window", SDL_GetError());
    context_ = SDL_GL_CreateContext(window_);
    if (context_ == nullptr) return no_window("the display has no usable OpenGL", SDL_GetError());
    SDL_GL_SetSwapInterval(1);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(window_, context_);
    return {};
}

Window::~Window() {
    if (context_ != nullptr) {
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
        SDL_GL_DeleteContext(context_);
    }
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    SDL_Quit();
}

void Window::show(Size size) {
    SDL_Rect screen{0, 0, size.width, size.height};
    SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window_), &screen);
    SDL_SetWindowSize(window_, std::min(size.width, screen.w), std::min(size.height, screen.h));
    SDL_SetWindowPosition(window_, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_ShowWindow(window_);
    SDL_GL_GetDrawableSize(window_, &size_.width, &size_.height);
    // Drivers resize their buffers at a swap, so the first frame would be cut to the hidden window's size.
    swap();
}

Size Window::size() const {
    return {std::max(size_.width, 1), std::max(size_.height, 1)};
}

Input Window::poll() {
    Input input;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        if (event.type == SDL_QUIT) input.close = true;
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0) input.keys.push_back(event.key.keysym.sym);
    }
    SDL_GL_GetDrawableSize(window_, &size_.width, &size_.height);
    ImGui_ImplSDL2_NewFrame();
    // The position that goes with the events. Dear ImGui asks for a global one, which SDL leaves stale when a
    // program moves the pointer.
    if (SDL_Point at; SDL_GetMouseFocus() == window_) {
        SDL_GetMouseState(&at.x, &at.y);
        ImGui::GetIO().MousePos = {static_cast<float>(at.x), static_cast<float>(at.y)};
    }
    ImGui::NewFrame();
    return input;
}

void Window::paint(gl::Name picture) const {
    const auto [width, height] = size();
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture);
    glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Image Window::screenshot() const {
    const auto [width, height] = size();
    const auto row = static_cast<std::size_t>(width);
    Image image{size(), std::vector<Color>(row * static_cast<std::size_t>(height))};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    for (int y = 0; y < height; ++y) {
        glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &image.pixels[row * static_cast<std::size_t>(y)]);
    }
    for (Color& pixel : image.pixels) pixel.a = 255;
    return image;
}

void Window::swap() {
    SDL_GL_SwapWindow(window_);
}

}  // namespace drawq::command
