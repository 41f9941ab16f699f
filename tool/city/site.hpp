// The town while it is being built.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <random>

#include "city/town.hpp"

namespace drawq::tool::city {

/// Random numbers come straight from the engine, since the standard's distributions differ between
/// libraries. Draw at most one in an expression, or within braces, where the order is defined.
class Site {
public:
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(random_() >> 8) * 0x1p-24F;
    }
    bool chance(float probability) { return between(0, 1) < probability; }
    template <class Choices>
    auto one_of(const Choices& choices) {
        return choices[random_() % choices.size()];
    }

    Part& add(Mesh mesh, Surface surface, glm::vec3 origin, glm::vec3 scale, Color tint) {
        tint.a = static_cast<std::uint8_t>(random_());
        return town.parts.emplace_back(Part{mesh, surface, {origin, scale, {1, 0}, tint}});
    }

    Town town;

private:
    std::mt19937 random_{2};
};

void plant_tree(Site& site, glm::vec3 at);
/// Fills the block whose middle is `center`.
void build_block(Site& site, glm::vec3 center);

}  // namespace drawq::tool::city
