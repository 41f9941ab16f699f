// The code of docs/adapters.md.
#include <SDL.h>

#include "drawq/imgui.hpp"
#include "drawq/sdl.hpp"
#include "drawq/sprite/canvas.hpp"
#include "support/devices.hpp"

namespace {

using drawq::test::must;

TEST(Manual, DearImGui) {
    drawq::NullDevice device;
    drawq::Frame frame(device);
    const drawq::Texture portrait = must(device.create_texture({.size = {4, 4}}));
    {
        ImGui::CreateContext();
        const auto renderer = must(drawq::imgui::Renderer::create(device));
        const ImTextureID picture = must(renderer->add_image({.texture = portrait}));

        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = {640, 480};
        for (int i = 0; i < 2; ++i) {
            ImGui::NewFrame();
            ImGui::Text("Hello");
            ImGui::Image(picture, {64, 64});
            ImGui::Render();

            frame.begin();
            renderer->draw(frame, *ImGui::GetDrawData());
            const drawq::Status status = frame.end();
            EXPECT_OK(status);
        }
        EXPECT_GT(frame.stats().vertices, 0U);
    }
    ImGui::DestroyContext();
}

TEST(Manual, Sdl) {
    SDL_Surface* const surface = SDL_CreateRGBSurfaceWithFormat(0, 64, 48, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer* const renderer = SDL_CreateSoftwareRenderer(surface);
    {
        const auto device = must(drawq::sdl::Device::adopt(renderer));
        drawq::sprite::Canvas canvas = must(drawq::sprite::Canvas::create(*device));
        drawq::Frame frame(*device);

        drawq::Size size;
        SDL_GetRendererOutputSize(renderer, &size.width, &size.height);
        frame.begin();
        canvas.begin(frame, {.size = size, .clear = drawq::Color{20, 30, 40}});
        canvas.fill_figure(drawq::sprite::Circle{{32, 24}, 20}, {}, {.color = {250, 200, 0}});
        const drawq::Status status = frame.end();
        SDL_RenderPresent(renderer);
        EXPECT_OK(status);
    }
    const auto* const pixels = static_cast<const drawq::Color*>(surface->pixels);
    EXPECT_EQ(pixels[0], (drawq::Color{20, 30, 40}));
    EXPECT_EQ(pixels[24 * 64 + 32], (drawq::Color{250, 200, 0}));
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
}

}  // namespace
