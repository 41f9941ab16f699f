// Anything that the command can draw.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "drawq/device.hpp"
#include "drawq/frame.hpp"

namespace drawq::tool {

/// How the viewer has moved the scene's own camera. The default leaves it as it is.
struct Navigation {
    float pan_x = 0;  // Pixels of the picture that the content has moved right and down.
    float pan_y = 0;
    float zoom = 1;  // About the top left corner in 2D; towards the point looked at in 3D.
    float yaw = 0;   // Radians of orbit, in 3D.
    float pitch = 0;
};

/// One picture to take.
struct Shot {
    Target target = Target::none;  // It has colour, depth and stencil.
    Size size;
    double time = 0;  // Seconds.
    Navigation navigation;
};

/// Keeps its resources on the device that it was opened with, which must outlive it.
class Scene {
public:
    virtual ~Scene() = default;

    [[nodiscard]] virtual Size natural_size() const = 0;
    [[nodiscard]] virtual bool is_3d() const = 0;
    /// Adds the scene's passes to an open frame. They clear the target and leave premultiplied colour in it.
    /// The last pass is left for `Frame::end` to finish.
    virtual Status record(Frame& frame, const Shot& shot) = 0;
    /// Whether it is another program's frame, whose report opens with what drawq would save.
    [[nodiscard]] virtual bool is_recorded() const { return false; }
    /// What a reader must know to trust its picture and counts.
    [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }
    /// Where the last shot drew its world, if that was a target of the picture's size which a later pass
    /// covered the picture with.
    [[nodiscard]] virtual Target inner_target() const { return Target::none; }
};

using OpenedScene = Result<std::unique_ptr<Scene>>;

OpenedScene open_capture(const std::filesystem::path& path, Device& device);
OpenedScene open_draw_table(const std::filesystem::path& path, Device& device);
OpenedScene open_map(const std::filesystem::path& path, Device& device);
OpenedScene open_model(const std::filesystem::path& path, Device& device);
OpenedScene open_scene_file(const std::filesystem::path& path, Device& device);
OpenedScene open_sprites_demo(Device& device);
OpenedScene open_inventory_demo(Device& device);
OpenedScene open_city_demo(Device& device);

}  // namespace drawq::tool
