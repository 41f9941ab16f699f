// What the city draws to, which depends on the size of the picture and on what the device can do.
#pragma once

#include <array>

#include "city/camera.hpp"
#include "city/owner.hpp"

namespace drawq::tool::city {

/// The kind of target that the scene and its reflection are drawn to. Every device has the default.
struct Quality {
    bool is_hdr = false;
    std::uint32_t samples = 1;
};

/// MSAA shows more than HDR does, so it wins on a device that has either but not both at once.
[[nodiscard]] Quality best_quality(const Device& device);

/// `open_city_demo` with a quality of the caller's choice.
OpenedScene open_city(Device& device, Quality quality);

struct Targets {
    Targets(Device& device, Quality quality, Size picture);

    Owner owner;
    Size picture_size;  ///< The scene's too.
    Size mirror_size;
    std::int32_t shadow_side;
    TextureBinding shadow_map{};
    std::array<Target, cascade_count> cascades{};
    Target scene{};
    Target mirror{};
    MaterialId tone_material, water_material;
};

}  // namespace drawq::tool::city
