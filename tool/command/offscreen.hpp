// The target that a scene is drawn into.
#pragma once

#include <string>

#include "drawq/device.hpp"

namespace drawq::command {

/// Of a frame that is only counted, and so takes no memory. Past this a canvas cuts quads, which changes
/// counts.
inline constexpr std::int32_t max_counted_side = 65536;

[[nodiscard]] bool is_picture_size(Size size);
/// The sizes that `is_picture_size` accepts, in words.
[[nodiscard]] std::string picture_limits();

/// Colour, depth and stencil. The last size's resources go with the device, which must outlive it.
class Offscreen {
public:
    explicit Offscreen(Device& device, bool only_counts = false)
        : device_(&device), only_counts_(only_counts) {}

    /// Does nothing if it has that size already.
    Status resize(Size size);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Target target() const { return target_; }
    [[nodiscard]] Texture color() const { return textures_.color; }

private:
    Device* device_;
    bool only_counts_;
    Size size_;
    TargetDesc textures_;
    Target target_ = Target::none;
};

}  // namespace drawq::command
