// Two thousand sprites of two textures in a window, in one call. With an argument, it stops after that many
// frames.
#include <SDL.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <drawq/gl.hpp>
#include <drawq/sprite/canvas.hpp>

namespace sprite = drawq::sprite;

namespace {

int fail(const char* message) {
    std::fprintf(stderr, "%s\n", message);
    return EXIT_FAILURE;
}

/// A game would call drawq::assets::read_image.
drawq::Image ball(drawq::Color color) {
    drawq::Image image{{16, 16}, {}};
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 16; ++x) {
            color.a = std::hypot(x - 7.5, y - 7.5) < 8 ? 255 : 0;
            image.pixels.push_back(color);
        }
    }
    return image;
}

bool wants_to_quit() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return true;
    }
    return false;
}

int run(SDL_Window* window, long frames) {
    auto device = drawq::gl::Device::adopt();
    if (!device.ok()) return fail(device.status().message().c_str());
    auto canvas = sprite::Canvas::create(**device);
    auto gold = sprite::create_sprite(**device, ball({250, 190, 60}));
    auto teal = sprite::create_sprite(**device, ball({40, 200, 190}));
    if (!canvas.ok() || !gold.ok() || !teal.ok()) return fail("the device refused a shader or a texture");

    drawq::Frame frame(**device);
    for (long count = 0; count != frames && !wants_to_quit(); ++count) {
        drawq::Size size;
        SDL_GL_GetDrawableSize(window, &size.width, &size.height);
        const float time = static_cast<float>(SDL_GetTicks()) / 1000;

        frame.begin();
        canvas->begin(frame, {.size = size, .clear = drawq::Color{20, 20, 35}});
        canvas->set_camera(sprite::look_at({0, 0}, size));
        for (int i = 0; i < 2000; ++i) {
            const auto n = static_cast<float>(i);
            const sprite::Transform place = sprite::rotate(n * 137.5F + time * (40 - n / 40));
            canvas->draw(i % 2 == 0 ? *gold : *teal, place * sprite::translate(8 * std::sqrt(n), 0));
        }
        if (const drawq::Status status = frame.end(); !status.ok()) return fail(status.message().c_str());

        SDL_GL_SwapWindow(window);
    }
    return frame.stats().draw_calls <= 1 ? EXIT_SUCCESS : fail("the sprites did not share a call");
}

}  // namespace

int main(int argc, char** argv) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail(SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window* window = SDL_CreateWindow("drawq", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 800, 800,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
    if (context == nullptr) return fail(SDL_GetError());
    SDL_GL_SetSwapInterval(1);

    const int result = run(window, argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return result;
}
