// drawq inside a program that already has a window, a GL context and objects of its own.
#include <SDL.h>
#include <epoxy/gl.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <drawq/frame.hpp>
#include <drawq/gl.hpp>

#include "badge_shader.hpp"

namespace {

using Vec2 = std::array<float, 2>;

constexpr drawq::Size window_size{320, 200};
constexpr drawq::Color gold{255, 200, 0, 255};
constexpr drawq::Color brown{120, 60, 0, 255};
constexpr drawq::Color sky{0, 0, 255, 255};
constexpr std::array<drawq::Color, 2> badge_pixels{gold, brown};
constexpr std::array<Vec2, 4> badge_corners{{{0, 0}, {0, 1}, {1, 0}, {1, 1}}};

void require(bool ok, const char* message) {
    if (ok) return;
    std::fprintf(stderr, "inside_gl: %s\n", message);
    std::exit(1);
}

template <class T>
T must(drawq::Result<T> result) {
    require(result.ok(), result.status().message().c_str());
    return *std::move(result);
}

/// The program as it was before drawq.
struct Engine {
    Engine() {
        if (SDL_Init(SDL_INIT_VIDEO) == 0) {
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
            for (const auto channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
                SDL_GL_SetAttribute(channel, 8);
            window =
                SDL_CreateWindow("inside_gl", 0, 0, window_size.width, window_size.height, SDL_WINDOW_OPENGL);
        }
        if (window != nullptr) context = SDL_GL_CreateContext(window);
        require(context != nullptr, SDL_GetError());

        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, badge_pixels.data());
        glGenBuffers(1, &buffer);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, sizeof badge_corners, badge_corners.data(), GL_STATIC_DRAW);
    }
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine() {
        SDL_GL_DeleteContext(context);
        SDL_DestroyWindow(window);
        SDL_Quit();
    }

    static void draw_world() {
        glClearColor(0, 0, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }

    /// `y` counts from the top, as in drawq.
    static drawq::Color pixel(int x, int y) {
        drawq::Color color;
        glReadPixels(x, window_size.height - 1 - y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &color);
        return color;
    }

    SDL_Window* window = nullptr;
    SDL_GLContext context = nullptr;
    GLuint texture = 0;
    GLuint buffer = 0;
};

drawq::Draw describe_badge(drawq::Device& device, drawq::Texture texture, drawq::Buffer corners) {
    const drawq::Pipeline pipeline{
        .shader = must(device.create_shader(badge_shader)),
        .topology = drawq::Topology::triangle_strip,
        .vertex = {sizeof(Vec2), {{{0, drawq::AttributeType::float2, 0}}}},
        .instance = {sizeof(Vec2), {{{1, drawq::AttributeType::float2, 0}}}},
        .merges = drawq::Merges::all,
    };
    const drawq::TextureBinding binding{texture};
    drawq::Tables& tables = device.tables();
    return {.pipeline = must(tables.add(pipeline)),
            .material = must(tables.add(drawq::Material{.textures = {&binding, 1}})),
            .geometry = must(tables.add(drawq::Geometry{.buffers = {corners}, .count = 4}))};
}

}  // namespace

int main() {
    const Engine engine;

    const auto device = must(drawq::gl::Device::adopt());
    const drawq::Texture texture = must(device->import_texture(engine.texture, {.size = {1, 2}}));
    const drawq::Buffer corners = must(device->import_buffer(engine.buffer, sizeof badge_corners));
    const drawq::Draw badge = describe_badge(*device, texture, corners);

    drawq::Frame frame(*device);
    const std::array<float, 4> size{window_size.width, window_size.height};
    for (int tick = 0; tick < 3; ++tick) {
        Engine::draw_world();

        // With no target and no clear, the pass draws over what the bound framebuffer holds.
        frame.begin();
        drawq::Pass& pass =
            frame.add_pass({.view = {.size = window_size, .uniforms = drawq::bytes_of(size)}});
        drawq::Recorder& recorder = pass.add_bucket().recorder();
        for (int index = 0; index < 10; ++index) {
            const Vec2 position{static_cast<float>(30 * index + tick), 0};
            recorder.submit(std::uint64_t{0}, badge, drawq::bytes_of(position));
        }
        const drawq::Status status = frame.end();
        require(status.ok(), status.message().c_str());

        require(frame.stats().draw_calls == 1, "ten badges took more than one call");
        require(Engine::pixel(278, 2) == gold && Engine::pixel(278, 12) == brown, "the last badge is wrong");
        require(Engine::pixel(278, 20) == sky, "the engine's own picture is gone");
        SDL_GL_SwapWindow(engine.window);
    }
    std::printf("10 badges in 1 call on %s\n", device->name().c_str());
}
