// What the user of the viewer can change, by mouse, key or overlay.
#pragma once

#include <cstdint>
#include <string>

#include "command/statistics.hpp"
#include "scene/scene.hpp"

namespace drawq::command {

struct Controls {
    bool is_3d = false;
    tool::Navigation home;
    tool::Navigation navigation;
    double time = 0;
    bool playing = true;
    bool shows_overlay = true;
    bool close = false;
};

void press_key(std::int32_t key, Controls& controls, FrameOptions& options);

// These two belong within a frame of Dear ImGui.

void follow_mouse(Controls& controls);
void show_overlay(const Measurement& measurement, const Device& device, Controls& controls,
                  FrameOptions& options);

}  // namespace drawq::command
