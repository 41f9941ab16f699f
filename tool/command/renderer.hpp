// A scene on a device, drawn offscreen and timed.
#pragma once

#include <memory>

#include "command/offscreen.hpp"
#include "command/options.hpp"
#include "command/statistics.hpp"
#include "scene/scene.hpp"

namespace drawq::command {

/// With no window.
Result<std::unique_ptr<Device>> open_device(BackendKind kind);

/// The device must outlive it. The message of a failure begins with the input's name.
class Renderer {
public:
    static Result<std::unique_ptr<Renderer>> open(const Options& options, Device& device);
    Renderer(const Options& options, Device& device, std::unique_ptr<tool::Scene> scene);

    /// Draws one frame and waits for the device.
    Result<Measurement> draw(Size size, double time, const tool::Navigation& navigation = {});
    /// The last frame, premultiplied.
    Result<Image> read();

    [[nodiscard]] const tool::Scene& scene() const { return *scene_; }
    [[nodiscard]] const Offscreen& offscreen() const { return offscreen_; }
    [[nodiscard]] Frame& frame() { return frame_; }

private:
    [[nodiscard]] Status about_input(const Status& failure) const;

    std::string input_;
    Device& device_;
    std::unique_ptr<tool::Scene> scene_;
    Offscreen offscreen_;
    Frame frame_;
};

}  // namespace drawq::command
