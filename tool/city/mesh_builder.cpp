#include "city/mesh_builder.hpp"

#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace drawq::tool::city {

void MeshBuilder::face(std::span<const glm::vec3> corners) {
    const glm::vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    const std::size_t first = vertices.size();
    for (const glm::vec3& corner : corners) {
        vertices.push_back({corner, static_cast<float>(joint), paint.glow, normal, paint.color});
    }
    for (std::size_t i = 2; i < corners.size(); ++i) {
        for (const std::size_t index : {first, first + i - 1, first + i}) {
            indices.push_back(static_cast<std::uint16_t>(index));
        }
    }
}

// Both rings run counter-clockwise as seen from the upper one. Either may have shrunk to a point.
void MeshBuilder::band(std::span<const glm::vec3> lower, std::span<const glm::vec3> upper) {
    for (std::size_t i = 0; i < lower.size(); ++i) {
        const std::size_t next = (i + 1) % lower.size();
        std::vector<glm::vec3> corners{lower[i]};
        if (lower[next] != lower[i]) corners.push_back(lower[next]);
        if (upper[next] != upper[i]) corners.push_back(upper[next]);
        corners.push_back(upper[i]);
        face(corners);
    }
}

void MeshBuilder::box(glm::vec3 low, glm::vec3 high) {
    const auto ring = [&](float y) {
        return std::array<glm::vec3, 4>{
            {{low.x, y, low.z}, {low.x, y, high.z}, {high.x, y, high.z}, {high.x, y, low.z}}};
    };
    band(ring(low.y), ring(high.y));
    face(ring(high.y));
}

void MeshBuilder::beam(glm::vec3 from, glm::vec3 to, float width) {
    const glm::vec3 along = glm::normalize(to - from);
    const glm::vec3 askew = std::abs(along.z) < 0.9F ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0);
    const glm::vec3 u = glm::normalize(glm::cross(along, askew)) * (width / 2);
    const glm::vec3 v = glm::cross(along, u);
    const auto ring = [&](glm::vec3 at) {
        return std::array{at + u + v, at - u + v, at - u - v, at + u - v};
    };
    band(ring(from), ring(to));
}

void MeshBuilder::turn(int sides, std::initializer_list<glm::vec2> profile, glm::vec3 offset) {
    const float half_step = std::numbers::pi_v<float> / static_cast<float>(sides);
    std::vector<glm::vec3> lower;
    for (const glm::vec2 point : profile) {
        const float radius = point.x / std::cos(half_step);
        std::vector<glm::vec3> upper;
        for (int side = 0; side < sides; ++side) {
            const float angle = static_cast<float>(2 * side + 1) * half_step;
            upper.push_back(offset + glm::vec3(radius * std::sin(angle), point.y, radius * std::cos(angle)));
        }
        band(lower, upper);
        lower = std::move(upper);
    }
    if (lower[0] != lower[1]) face(lower);
}

}  // namespace drawq::tool::city
