// Thirty Dear ImGui windows, through a canvas and through ImGui's own OpenGL back end, in one context.
#include <backends/imgui_impl_opengl3.h>
#include <epoxy/gl.h>
#include <imgui.h>

#include <bit>

#include "drawq/gl.hpp"
#include "games/scenes.hpp"

namespace drawq::bench {
namespace {

constexpr Size screen_size{1280, 720};

void lay_out_windows() {
    ImGui_ImplOpenGL3_NewFrame();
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

/// Gives the number of ImGui's own calls.
int draw_on(sprite::Canvas& canvas, const sprite::Sprite& font, std::vector<sprite::Vertex>& vertices,
            std::vector<std::uint32_t>& indices) {
    const auto width = static_cast<float>(font.frame.area.width);
    const auto height = static_cast<float>(font.frame.area.height);
    int calls = 0;
    const ImDrawData& data = *ImGui::GetDrawData();
    for (const ImDrawList* list : std::span(data.CmdLists, static_cast<std::size_t>(data.CmdListsCount))) {
        vertices.clear();
        for (const ImDrawVert& v : list->VtxBuffer) {
            vertices.push_back(
                {{v.pos.x, v.pos.y}, {v.uv.x * width, v.uv.y * height}, std::bit_cast<Color>(v.col)});
        }
        indices.assign(list->IdxBuffer.begin(), list->IdxBuffer.end());
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            canvas.push_clip({clip.x, clip.y, clip.z - clip.x, clip.w - clip.y});
            canvas.draw_triangles(font, std::span(vertices).subspan(command.VtxOffset),
                                  std::span(indices).subspan(command.IdxOffset, command.ElemCount), {},
                                  {.filter = Filter::linear});
            canvas.pop_clip();
            ++calls;
        }
    }
    return calls;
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
    sprite::Canvas canvas = value_of(sprite::Canvas::create(*device));
    const Screen screen(*device, screen_size);
    Frame frame(*device);

    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {screen_size.width, screen_size.height};
    require(ImGui_ImplOpenGL3_Init("#version 330 core"), "ImGui's back end did not start");
    for (int i = 0; i < 3; ++i) lay_out_windows();
    unsigned char* texels = nullptr;
    Image atlas;
    io.Fonts->GetTexDataAsRGBA32(&texels, &atlas.size.width, &atlas.size.height);
    atlas.pixels.resize(static_cast<std::size_t>(atlas.size.width) *
                        static_cast<std::size_t>(atlas.size.height));
    std::memcpy(static_cast<void*>(atlas.pixels.data()), texels, 4 * atlas.pixels.size());
    const sprite::Sprite font = value_of(sprite::create_sprite(*device, atlas));

    std::vector<sprite::Vertex> vertices;
    std::vector<std::uint32_t> indices;
    int own_calls = 0;
    const auto through_canvas = [&] {
        frame.begin();
        canvas.begin(frame, {.target = screen.target(), .size = screen_size, .clear = Color{0, 0, 0}});
        own_calls = draw_on(canvas, font, vertices, indices);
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
    through_canvas();
    const Image ours = screen.read();
    through_imgui();
    const double differing = part_that_differs(ours, upside_down(screen.read()), 1);
    require(differing < 0.01, "ImGui drew another picture");
    const std::vector<Clocks> times = race_with_cpu({through_canvas, through_imgui}, 1'000'000, 21);
    fmt::print(
        "\n## Dear ImGui, 30 windows, on {}\n\n| Its calls | drawq's | Pixels off by over 1/255 | Its ms | "
        "drawq's | "
        "Times as fast | By CPU time |\n|--:|--:|--:|--:|--:|--:|--:|\n| {} | {} | {:.2f}% | {:.1f} | {:.1f} "
        "| {:.2f}x | {:.2f}x |\n",
        device->name(), own_calls, frame.stats().draw_calls, 100 * differing, times[1].wall, times[0].wall,
        times[1].wall / times[0].wall, times[1].cpu / times[0].cpu);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

}  // namespace drawq::bench
