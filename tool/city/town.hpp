// What stands where. Units are metres, y is up, and the river runs along x at y = 0.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "city/meshes.hpp"

namespace drawq::tool::city {

inline constexpr float block_size = 80;
inline constexpr float street_level = 7;
inline constexpr float river_middle = 40;  ///< Its z.

/// Those up to `last_facade` have windows.
enum class Surface : std::uint8_t {
    brick,
    stucco,
    ribbon,
    piers,
    blue_glass,
    green_glass,
    bronze_glass,
    last_facade = bronze_glass,
    painted,
    rigged,
    street,
    deck,
    truss,
    mast,
    glass,
};
inline constexpr std::size_t surface_count = static_cast<std::size_t>(Surface::glass) + 1;

struct Instance {
    glm::vec3 origin{};
    glm::vec3 scale{1};
    glm::vec2 heading{1, 0};  ///< The cosine and sine of its turn from +z towards +x.
    Color tint{};             ///< Alpha is a random number.
};

struct Part {
    Mesh mesh = Mesh::box;
    Surface surface = Surface::painted;
    Instance instance;
};

/// A part that goes straight ahead from its origin, and starts again after `length`.
struct Route {
    std::uint32_t part = 0;
    float length = 0;
    float start = 0;
    float speed = 0;
};

struct Town {
    std::vector<Part> parts;
    std::vector<Route> routes;
};

/// The same on every machine.
Town build_town();

}  // namespace drawq::tool::city
