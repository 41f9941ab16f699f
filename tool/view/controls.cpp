#include "view/controls.hpp"

#include <SDL_keycode.h>
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace drawq::command {
namespace {

// In the order of their enumerators.
constexpr std::array batching_names{"none", "adjacent", "reorder"};
constexpr std::array sort_names{"automatic", "comparison", "radix"};

constexpr float radians_a_pixel = 0.006F;
constexpr float steepest_pitch = 1.5F;
constexpr float zoom_a_notch = 1.15F;
constexpr float greatest_zoom = 256;

template <class Enum>
void cycle(Enum& value, std::size_t count) {
    value = static_cast<Enum>((static_cast<std::size_t>(value) + 1) % count);
}

template <class Enum>
void choose(const char* label, Enum& value, std::span<const char* const> names) {
    int index = static_cast<int>(value);
    ImGui::Combo(label, &index, names.data(), static_cast<int>(names.size()));
    value = static_cast<Enum>(index);
}

template <class Value>
void show_row(const char* label, const Value& value) {
    ImGui::TextUnformatted(fmt::format("{:<18}{:>12}", label, value).c_str());
}

void show_measurement(const Measurement& measurement) {
    for (const auto& [name, count] : named_counts(measurement.counts)) show_row(name, count);
    ImGui::Separator();
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
        show_row(stage_names[stage], fmt::format("{:.2f} ms", measurement.ms[stage]));
    }
}

void show_switches(const Capabilities& capabilities, Controls& controls, FrameOptions& options) {
    ImGui::PushItemWidth(110);
    choose("batching (B)", options.batching, batching_names);
    choose("sort (S)", options.sort_method, sort_names);
    auto slots = static_cast<int>(options.texture_slots);
    ImGui::SliderInt("texture slots", &slots, 0, static_cast<int>(capabilities.texture_slots),
                     slots == 0 ? "default" : "%d", ImGuiSliderFlags_AlwaysClamp);
    options.texture_slots = static_cast<std::uint32_t>(slots);
    ImGui::PopItemWidth();
    ImGui::Checkbox("reuse last frame's order", &options.reuse_order);
    ImGui::Checkbox("colour by batch (C)", &options.color_by_batch);
    ImGui::Checkbox("animate (Space)", &controls.playing);
    if (ImGui::Button("reset the view (R)")) controls.navigation = controls.home;
}

}  // namespace

void press_key(std::int32_t key, Controls& controls, FrameOptions& options) {
    switch (key) {
        case SDLK_b: cycle(options.batching, batching_names.size()); break;
        case SDLK_s: cycle(options.sort_method, sort_names.size()); break;
        case SDLK_c: options.color_by_batch = !options.color_by_batch; break;
        case SDLK_SPACE: controls.playing = !controls.playing; break;
        case SDLK_r: controls.navigation = controls.home; break;
        case SDLK_h: controls.shows_overlay = !controls.shows_overlay; break;
        case SDLK_q:
        case SDLK_ESCAPE: controls.close = true; break;
        default: break;
    }
}

void follow_mouse(Controls& controls) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantCaptureMouse || !ImGui::IsMousePosValid()) return;
    tool::Navigation& navigation = controls.navigation;

    if (controls.is_3d && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        navigation.yaw -= io.MouseDelta.x * radians_a_pixel;
        navigation.pitch =
            std::clamp(navigation.pitch + io.MouseDelta.y * radians_a_pixel, -steepest_pitch, steepest_pitch);
    } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1) ||
               ImGui::IsMouseDragging(ImGuiMouseButton_Right, 1) ||
               ImGui::IsMouseDragging(ImGuiMouseButton_Middle, 1)) {
        navigation.pan_x += io.MouseDelta.x;
        navigation.pan_y += io.MouseDelta.y;
    }

    if (io.MouseWheel == 0) return;
    const float zoom =
        std::clamp(navigation.zoom * std::pow(zoom_a_notch, io.MouseWheel), 1 / greatest_zoom, greatest_zoom);
    if (!controls.is_3d) {
        // What is under the pointer stays there.
        navigation.pan_x = io.MousePos.x + (navigation.pan_x - io.MousePos.x) * zoom / navigation.zoom;
        navigation.pan_y = io.MousePos.y + (navigation.pan_y - io.MousePos.y) * zoom / navigation.zoom;
    }
    navigation.zoom = zoom;
}

void show_overlay(const Measurement& measurement, const Device& device, Controls& controls,
                  FrameOptions& options) {
    constexpr float margin = 8;
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - margin, margin}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({240, 0});
    if (ImGui::Begin("drawq (H hides this)", nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        ImGui::TextWrapped("%s", device.name().c_str());
        ImGui::Separator();
        show_measurement(measurement);
        ImGui::Separator();
        show_switches(device.capabilities(), controls, options);
        ImGui::TextDisabled(
            "%s", controls.is_3d ? "drag: orbit   right drag: pan\nwheel: zoom" : "drag: pan   wheel: zoom");
    }
    ImGui::End();
}

}  // namespace drawq::command
