// Thirty Dear ImGui windows, through drawq::imgui and through ImGui's own OpenGL back end, in one context.
#include <backends/imgui_impl_opengl3.h>
#include <epoxy/gl.h>
#include <imgui.h>

#include "drawq/gl.hpp"
#include "drawq/imgui.hpp"
#include "games/scenes.hpp"

namespace drawq::bench {
namespace {

constexpr Size screen_size{1280, 720};

ImGuiContext* open_context() {
    ImGuiContext* const context = ImGui::CreateContext();
    ImGui::SetCurrentContext(context);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = {screen_size.width, screen_size.height};
    return context;
}

void lay_out_windows() {
    ImGui::NewFrame();
    for (int i = 0; i < 30; ++i) {
        const int row = i / 6;
        ImGui::SetNextWindowPos({static_cast<float>(10 + 200 * (i % 6)), static_cast<float>(10 + 130 * row)});
        ImGui::SetNextWindowSize({250, 170});
        ImGui::Begin(fmt::format("Window {}", i).c_str());
        ImGui::Text("Frame rate, health and other numbers: %d", 37 * i);
        ImGui::Button("Apply");
        bool is_on = i % 2 == 0;
        ImGui::Checkbox("Enabled", &is_on);
        float value = static_cast<float>(i) / 30;
        ImGui::SliderFloat("Volume", &value, 0, 1);
        ImGui::BeginChild("list", {0, 0}, true);
        for (int line = 0; line < 10; ++line) ImGui::Text("Item %d of the list", line);
        ImGui::EndChild();
        ImGui::End();
    }
    ImGui::Render();
}

Image upside_down(Image image) {
    const std::ptrdiff_t width = image.size.width;
    for (auto top = image.pixels.begin(), end = image.pixels.end(); end - top > width;
         top += width, end -= width) {
        std::swap_ranges(top, top + width, end - width);
    }
    return image;
}

}  // namespace

void race_imgui() {
    const std::unique_ptr<gl::Device> device = value_of(gl::Device::create());
    const Screen screen(*device, screen_size);
    Frame frame(*device);

    // A context has one renderer, so ImGui's own back end gets a second context with the same windows.
    ImGuiContext* const own_context = open_context();
    require(ImGui_ImplOpenGL3_Init("#version 330 core"), "ImGui's back end did not start");
    ImGui_ImplOpenGL3_NewFrame();
    for (int i = 0; i < 3; ++i) lay_out_windows();
    ImGuiContext* const context = open_context();
    std::unique_ptr<imgui::Renderer> renderer = value_of(imgui::Renderer::create(*device));
    for (int i = 0; i < 3; ++i) lay_out_windows();
    const ImDrawData& data = *ImGui::GetDrawData();
    ImGui::SetCurrentContext(own_context);

    int own_calls = 0;
    for (int i = 0; i < data.CmdListsCount; ++i) own_calls += data.CmdLists[i]->CmdBuffer.Size;
    const auto through_drawq = [&] {
        frame.begin();
        renderer->draw(frame, data, {.target = screen.target(), .clear = Color{0, 0, 0}});
        require(frame.end());
        require(device->wait());
    };
    const auto through_imgui = [&] {
        glBindFramebuffer(GL_FRAMEBUFFER, value_of(device->native(screen.target())));
        glDisable(GL_SCISSOR_TEST);
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glFinish();
    };
    through_drawq();
    const Image ours = screen.read();
    through_imgui();
    const double differing = part_that_differs(ours, upside_down(screen.read()), 1);
    require(differing == 0, "ImGui drew another picture");
    const std::vector<Clocks> times = race_with_cpu({through_drawq, through_imgui}, 1'000'000, 21);
    fmt::print(
        "\n## Dear ImGui, 30 windows, on {}\n\n| Its calls | drawq's | Pixels off by over 1/255 | Its ms | "
        "drawq's | "
        "Times as fast | By CPU time |\n|--:|--:|--:|--:|--:|--:|--:|\n| {} | {} | {:.2f}% | {:.1f} | {:.1f} "
        "| {:.2f}x | {:.2f}x |\n",
        device->name(), own_calls, frame.stats().draw_calls, 100 * differing, times[1].wall, times[0].wall,
        times[1].wall / times[0].wall, times[1].cpu / times[0].cpu);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(own_context);
    renderer.reset();
    ImGui::DestroyContext(context);
}

}  // namespace drawq::bench
