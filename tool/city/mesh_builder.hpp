// Makes flat-shaded meshes from boxes, beams and turned shapes.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <initializer_list>
#include <span>
#include <vector>

#include "drawq/pixels.hpp"

namespace drawq::tool::city {

struct Vertex {
    glm::vec3 position;
    float joint;
    float glow;
    glm::vec3 normal;
    Color color;
};

/// The alpha of `color` says how much of the instance's tint applies.
struct Paint {
    Color color{};
    float glow = 0;
};

class MeshBuilder {
public:
    /// A convex polygon, counter-clockwise from outside.
    void face(std::span<const glm::vec3> corners);
    /// It has no underside, which nothing sees.
    void box(glm::vec3 low, glm::vec3 high);
    /// Square in section, with open ends.
    void beam(glm::vec3 from, glm::vec3 to, float width);
    /// Turns a profile of (distance to the middle of a side, height) about the y axis, from the bottom up,
    /// and closes the top. With four sides, they face along the axes.
    void turn(int sides, std::initializer_list<glm::vec2> profile, glm::vec3 offset = {});

    // These apply to what is added next.
    Paint paint;
    int joint = 0;

    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;

private:
    void band(std::span<const glm::vec3> lower, std::span<const glm::vec3> upper);
};

}  // namespace drawq::tool::city
