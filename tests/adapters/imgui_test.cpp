// The oracle is Dear ImGui's own OpenGL back end.
#include <epoxy/gl.h>

#include <backends/imgui_impl_opengl3.h>

#include <functional>

#include "adapters/pictures.hpp"
#include "core/allocations.hpp"
#include "drawq/imgui.hpp"

namespace drawq::test {
namespace {

/// Lays out a frame, given the id of a picture.
using Interface = std::function<void(ImTextureID picture)>;

struct Monitor {
    ImVec2 size{400, 300};
    float scale = 1;
    ImVec2 position{0, 0};

    [[nodiscard]] Size pixels() const {
        return {static_cast<int>(size.x * scale), static_cast<int>(size.y * scale)};
    }
};

constexpr Color backdrop{40, 80, 60, 255};

class Context {
public:
    explicit Context(const Monitor& monitor = {}) : monitor_(monitor) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = monitor.size;
        ImGui::GetIO().DisplayFramebufferScale = {monitor.scale, monitor.scale};
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { ImGui::DestroyContext(); }

    /// Windows take a few frames to settle.
    [[nodiscard]] ImDrawData& lay_out(const Interface& interface, ImTextureID picture = {},
                                      int frames = 3) const {
        for (int i = 0; i < frames; ++i) {
            ImGui::NewFrame();
            interface(picture);
            ImGui::Render();
        }
        ImGui::GetDrawData()->DisplayPos = monitor_.position;
        return *ImGui::GetDrawData();
    }

private:
    Monitor monitor_;
};

Image photo() {
    return speckles({12, 9}, 1);
}

Image by_imgui(const Interface& interface, const Monitor& monitor) {
    auto& device = static_cast<gl::Device&>(shared_device(DeviceKind::gl));
    const Offscreen screen(device, monitor.pixels());
    const Texture picture = must(device.create_texture(photo()));
    const gl::Name name = must(device.native(picture));
    glBindFramebuffer(GL_FRAMEBUFFER, must(device.native(screen.target())));
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(backdrop.r / 255.0F, backdrop.g / 255.0F, backdrop.b / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    const Context context(monitor);
    EXPECT_TRUE(ImGui_ImplOpenGL3_Init("#version 330 core"));
    ImGui_ImplOpenGL3_NewFrame();
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    auto* const id = reinterpret_cast<ImTextureID>(std::uintptr_t{name});
    ImGui_ImplOpenGL3_RenderDrawData(&context.lay_out(interface, id));
    ImGui_ImplOpenGL3_Shutdown();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    EXPECT_OK(device.destroy(picture));

    const Image upside_down = screen.read();
    Image image{upside_down.size, {}};
    for (auto end = upside_down.pixels.end(); end != upside_down.pixels.begin(); end -= image.size.width)
        image.pixels.insert(image.pixels.end(), end - image.size.width, end);
    return image;
}

/// A context with drawq as its renderer, and a frame to draw it in.
struct Desk {
    explicit Desk(Device& owner, const Monitor& monitor = {}, const imgui::Options& options = {})
        : device(owner),
          context(monitor),
          renderer(must(imgui::Renderer::create(owner, options))),
          screen(owner, monitor.pixels()),
          texture(must(owner.create_texture(photo()))),
          picture(must(renderer->add_image({.texture = texture, .premultiplied = false}))),
          frame(owner) {}
    Desk(const Desk&) = delete;
    Desk& operator=(const Desk&) = delete;
    ~Desk() { EXPECT_OK(device.destroy(texture)); }

    Status draw(const ImDrawData& data) {
        frame.begin();
        renderer->draw(frame, data, {.target = screen.target(), .clear = backdrop});
        return frame.end();
    }
    Status draw(const Interface& interface) { return draw(context.lay_out(interface, picture)); }

    Device& device;
    Context context;
    std::unique_ptr<imgui::Renderer> renderer;
    Offscreen screen;
    Texture texture;
    ImTextureID picture;
    Frame frame;
};

void widgets(ImTextureID picture) {
    ImGui::GetStyle().WindowRounding = 6;
    ImGui::GetStyle().FrameRounding = 3;
    for (int i = 0; i < 3; ++i) {
        const auto step = static_cast<float>(i);
        ImGui::SetNextWindowPos({-8 + 125 * step, 10 + 35 * step});
        ImGui::SetNextWindowSize({170, 240});
        bool is_on = true;
        ImGui::Begin(std::to_string(i).c_str(), &is_on);
        ImGui::SetScrollY(23 * step);
        ImGui::TextUnformatted("A line that is too long for its window");
        ImGui::Checkbox("Enabled", &is_on);
        ImGui::SameLine();
        ImGui::RadioButton("On", true);
        std::array<float, 4> values{0.3F, 0.9F, 0.1F, 0.6F};
        ImGui::SliderFloat("Volume", values.data(), 0, 1);
        ImGui::PlotLines("Plot", values.data(), 4, 0, nullptr, 0, 1, {220, 30});
        ImGui::Image(picture, {200, 40});
        ImGui::ColorPicker4("Colour", values.data(), i == 1 ? ImGuiColorEditFlags_PickerHueWheel : 0);
        ImGui::End();
    }
}

void scribbles(ImTextureID picture) {
    Dice dice(7);
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    for (int i = 0; i < 120; ++i) {
        const ImVec2 a{dice.place(380), dice.place(280)};
        const ImVec2 b{a.x + 2 + dice.place(50), a.y + 2 + dice.place(50)};
        const auto color = [&] { return std::bit_cast<ImU32>(dice.color()); };
        const ImU32 first = color();
        list.PushClipRect({a.x - 10 + dice.place(20), a.y - 10 + dice.place(20)},
                          {b.x + 10 - dice.place(20), b.y + 10 - dice.place(20)});
        switch (i % 6) {
            case 0: list.AddRectFilled(a, b, first); break;
            case 1: list.AddRectFilledMultiColor(a, b, first, first, ~first, ~first); break;
            case 2: list.AddLine(a, b, first, static_cast<float>(1 + i % 4)); break;
            case 3: list.AddCircleFilled(a, b.x - a.x, first); break;
            case 4: list.AddText(a, first, "Clipped\ntext"); break;
            default: list.AddImage(picture, a, b, {0, 0}, {1, 1}, first);
        }
        list.PopClipRect();
    }
    // So much of this lies outside its clip that it gets a scissor.
    list.PushClipRect({10, 270}, {60, 290});
    list.AddImage(picture, {-200, 0}, {600, 600});
    list.PopClipRect();
}

void thirty_windows(ImTextureID /*picture*/) {
    for (int i = 0; i < 30; ++i) {
        const int row = i / 6;
        ImGui::SetNextWindowPos({static_cast<float>(60 * (i % 6)), static_cast<float>(55 * row)});
        ImGui::SetNextWindowSize({90, 80});
        ImGui::Begin(std::to_string(i).c_str());
        bool is_on = i % 2 == 0;
        ImGui::Checkbox("A label that is cut", &is_on);
        ImGui::BeginChild("list", {0, 0}, true);
        ImGui::TextUnformatted("One\nTwo\nThree");
        ImGui::EndChild();
        ImGui::End();
    }
}

class ImGuiAdapter : public DeviceTest {
protected:
    static void expect_picture_of_imgui(const Interface& interface, const Monitor& monitor = {},
                                        const imgui::Options& options = {}) {
        const Image expected = by_imgui(interface, monitor);
        Desk desk(device(), monitor, options);
        ASSERT_OK(desk.draw(interface));
        const Image drawn = desk.screen.read();
        EXPECT_EQ(pixels_apart(drawn, expected, 1), 0);
        EXPECT_LT(std::ranges::count(drawn.pixels, backdrop), std::ssize(drawn.pixels) * 9 / 10);
        desk.frame.options().batching = Batching::none;
        ASSERT_OK(desk.draw(*ImGui::GetDrawData()));
        EXPECT_TRUE(desk.screen.read() == drawn);
    }
};
DRAWQ_ON_EVERY_DEVICE(ImGuiAdapter);

TEST_P(ImGuiAdapter, DrawsWidgetsAsImGuiDoes) {
    expect_picture_of_imgui(widgets);
}

TEST_P(ImGuiAdapter, ClipsShapesAtAnyPlaceAsImGuiDoes) {
    expect_picture_of_imgui(scribbles);
}

TEST_P(ImGuiAdapter, OnAGpuTexturesShareACall) {
    expect_picture_of_imgui(widgets, {}, {.slow_pixels = false});
    expect_picture_of_imgui(scribbles, {}, {.slow_pixels = false});
    Desk desk(device(), {}, {.slow_pixels = false});
    ASSERT_OK(desk.draw(widgets));
    EXPECT_EQ(desk.frame.stats().draw_calls, 1U);
}

TEST_P(ImGuiAdapter, FollowsTheDisplaysScaleAndPosition) {
    expect_picture_of_imgui(widgets, {.size = {200, 150}, .scale = 2, .position = {90, 40}});
    expect_picture_of_imgui(widgets, {.size = {301, 201}, .scale = 1.5F, .position = {-7, 12}});
}

TEST_P(ImGuiAdapter, DrawsThirtyWindowsInOneCallAndAllocatesNothing) {
    expect_picture_of_imgui(thirty_windows);
    Desk desk(device());
    ASSERT_OK(desk.draw(thirty_windows));
    EXPECT_EQ(desk.frame.stats().draw_calls, 1U);
    const Image plain = desk.screen.read();
    desk.frame.options().color_by_batch = true;
    ASSERT_OK(desk.draw(*ImGui::GetDrawData()));
    EXPECT_GT(pixels_apart(desk.screen.read(), plain, 8), 100'000);

    NullDevice null;
    desk.renderer.reset();
    const auto renderer = must(imgui::Renderer::create(null));
    Frame frame(null);
    const ImDrawData& data = desk.context.lay_out(thirty_windows);
    const auto draw = [&] {
        frame.begin();
        renderer->draw(frame, data);
        EXPECT_TRUE(frame.end().ok());
    };
    draw();
    draw();
    EXPECT_EQ(allocations_in(draw), 0U);
}

TEST_P(ImGuiAdapter, FollowsVertexOffsets) {
    const auto dots = [](ImTextureID) {
        ImDrawList& list = *ImGui::GetForegroundDrawList();
        for (int i = 0; i < 18000; ++i) {
            const int row = i / 200;
            const ImVec2 corner{static_cast<float>(i % 200 * 2), static_cast<float>(row * 3)};
            list.AddRectFilled(corner, {corner.x + 1, corner.y + 2},
                               0xFF000000U | static_cast<ImU32>(i * 911));
        }
        EXPECT_GT(list.CmdBuffer.back().VtxOffset, 0U);
    };
    expect_picture_of_imgui(dots);
}

TEST_P(ImGuiAdapter, TakesIndicesOf32Bits) {
    using namespace imgui::detail;
    Painter painter = must(Painter::create(device()));
    const std::uint32_t white = must(painter.add_atlas({1, 1}, bytes_of(Color{})));
    std::vector<Vertex> vertices(70000);
    for (const Pair& place : {Pair{0, 0}, Pair{9, 0}, Pair{0, 9}})
        vertices.push_back({place, {0, 0}, {255, 0, 0}});
    const std::array<std::uint32_t, 3> indices{70000, 70001, 70002};
    const Offscreen screen(device(), {8, 8});
    Frame frame(device());
    frame.begin();
    painter.begin(frame, {{0, 0}, {8, 8}, {1, 1}}, {.target = screen.target(), .clear = backdrop});
    painter.draw({vertices, {0, 0, 8, 8}, white}, indices);
    ASSERT_OK(frame.end());
    EXPECT_EQ(pixel(screen.read(), 1, 1), (Color{255, 0, 0}));
    EXPECT_EQ(pixel(screen.read(), 7, 7), backdrop);
}

TEST_P(ImGuiAdapter, ShowsPremultipliedTexturesAndNewFonts) {
    Desk desk(device());
    const Texture texture = must(device().create_texture({.size = {1, 1}}, bytes_of(Color{100, 0, 0, 128})));
    const ImTextureID id = must(desk.renderer->add_image({.texture = texture}));
    const auto interface = [&](ImTextureID) {
        ImGui::GetForegroundDrawList()->AddImage(id, {0, 0}, {4, 4}, {0, 0}, {1, 1},
                                                 IM_COL32(255, 255, 255, 128));
        ImGui::GetForegroundDrawList()->AddRectFilled({4, 0}, {8, 4}, IM_COL32_WHITE);
    };
    ImGui::GetIO().Fonts->AddFontDefault();
    ASSERT_OK(desk.renderer->update_fonts());
    ASSERT_OK(desk.draw(interface));
    const Image drawn = desk.screen.read();
    EXPECT_NEAR(pixel(drawn, 1, 1).r, 50 + backdrop.r * 0.75, 1);
    EXPECT_NEAR(pixel(drawn, 1, 1).g, backdrop.g * 0.75, 1);
    EXPECT_EQ(pixel(drawn, 5, 1), Color{});

    ASSERT_OK(desk.renderer->remove_image(id));
    EXPECT_TRUE(fails_with(desk.draw(interface), Error::stale_handle, "add_image"));
    EXPECT_OK(device().destroy(texture));
}

TEST(ImGuiCallbacks, RunInOrderBetweenTheDraws) {
    Desk desk(shared_device(DeviceKind::gl));
    int calls = 0;
    const auto interface = [&](ImTextureID) {
        ImDrawList& list = *ImGui::GetForegroundDrawList();
        list.AddRectFilled({0, 0}, {8, 8}, IM_COL32_WHITE);
        list.AddCallback(
            [](const ImDrawList*, const ImDrawCmd* command) {
                ++*static_cast<int*>(command->UserCallbackData);
                glDisable(GL_SCISSOR_TEST);
                glClearColor(0, 0, 1, 1);
                glClear(GL_COLOR_BUFFER_BIT);
                glUseProgram(0);
            },
            &calls);
        list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(performance-no-int-to-ptr)
        list.AddRectFilled({0, 0}, {4, 8}, IM_COL32(255, 0, 0, 255));
    };
    ASSERT_OK(desk.draw(interface));
    EXPECT_EQ(calls, 1);
    EXPECT_EQ(pixel(desk.screen.read(), 1, 1), (Color{255, 0, 0}));
    EXPECT_EQ(pixel(desk.screen.read(), 6, 1), (Color{0, 0, 255}));
}

TEST(ImGuiMisuse, IsANamedError) {
    NullDevice device;
    EXPECT_TRUE(fails_with(imgui::Renderer::create(device).status(), Error::invalid_argument, "context"));
    Desk desk(device);
    EXPECT_TRUE(fails_with(imgui::Renderer::create(device).status(), Error::invalid_argument, "already"));
    EXPECT_EQ(desk.renderer->add_image({}).status().error(), Error::stale_handle);

    ImGuiContext* const first = ImGui::GetCurrentContext();
    ImGuiContext* const second = ImGui::CreateContext(ImGui::GetIO().Fonts);
    ImGui::SetCurrentContext(second);
    EXPECT_TRUE(fails_with(imgui::Renderer::create(device).status(), Error::invalid_argument, "atlas"));
    ImGui::DestroyContext(second);
    ImGui::SetCurrentContext(first);

    ImDrawData& data = desk.context.lay_out(widgets, desk.picture);
    NullDevice other;
    Frame foreign(other);
    foreign.begin();
    desk.renderer->draw(foreign, data);
    EXPECT_TRUE(fails_with(foreign.end(), Error::invalid_argument, "different devices"));

    data.CmdLists[0]->IdxBuffer[0] = 0xFFFF;
    EXPECT_TRUE(fails_with(desk.draw(data), Error::invalid_argument, "triangles"));
    data.DisplaySize = {0, 0};  // As for a minimised window.
    EXPECT_OK(desk.draw(data));
    EXPECT_EQ(desk.frame.stats().draw_calls, 0U);
}

}  // namespace
}  // namespace drawq::test
