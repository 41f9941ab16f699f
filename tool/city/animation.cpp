#include "city/animation.hpp"

#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

namespace drawq::tool::city {
namespace {

// From 0 up to `period`, for negative values too.
double wrapped(double value, double period) {
    const double rest = std::fmod(value, period);
    return rest < 0 ? rest + period : rest;
}

float phase(double time, double period) {
    return static_cast<float>(2 * std::numbers::pi * wrapped(time, period) / period);
}

std::uint32_t scrambled(std::uint32_t x) {
    for (int round = 0; round < 2; ++round) x = (x ^ x >> 16) * 0x45D'9F3B;
    return x ^ x >> 16;
}

}  // namespace

Poses pose_wheel(double time) {
    Poses poses;
    poses.fill(glm::mat4(1));
    poses[1] = glm::rotate(glm::translate(poses[0], {0, wheel_hub_height, 0}), phase(time, 70), {0, 0, 1});
    for (std::size_t cabin = 0; cabin < wheel_cabins; ++cabin) {
        const float angle = phase(static_cast<double>(cabin), wheel_cabins);
        // A cabin takes its place from the rim, but hangs level.
        poses[2 + cabin][3] =
            poses[1] * glm::vec4(wheel_radius * std::cos(angle), wheel_radius * std::sin(angle), 0, 1);
    }
    return poses;
}

std::uint32_t room_tick(double time) {
    return static_cast<std::uint32_t>(4 * wrapped(time, 1e6));
}

Rooms light_rooms(std::uint32_t tick) {
    Rooms rooms{};
    for (std::uint32_t room = 0; room < rooms.size(); ++room) {
        const std::uint32_t mood = scrambled(room + 256 * ((tick + room) / 256) + 1);
        rooms[room] = {mood % 11 == 0 ? 64 + (mood >> 8) % 192 : 0, mood >> 24, 0, 0};
    }
    return rooms;
}

Instance travelled(Instance instance, const Route& route, double time) {
    const double lap = route.length / route.speed;
    const auto distance =
        static_cast<float>(wrapped(route.start + route.speed * wrapped(time, lap), route.length));
    instance.origin += distance * glm::vec3(instance.heading.y, 0, instance.heading.x);
    return instance;
}

std::array<Instance, 4> drift_balloons(double time) {
    std::array<Instance, 4> balloons{{{.origin = {-230, 205, -20}, .tint = {226, 62, 48}},
                                      {.origin = {-260, 250, -520}, .tint = {40, 140, 170}},
                                      {.origin = {330, 225, 40}, .tint = {246, 160, 40}},
                                      {.origin = {1150, 290, -120}, .tint = {200, 70, 120}}}};
    double period = 150;
    for (Instance& balloon : balloons) {
        const float angle = phase(time, period += 23);
        balloon.origin += glm::vec3(60 * std::sin(angle), 8 * std::sin(3 * angle), 30 * std::sin(2 * angle));
        balloon.scale = {22, 26, 22};
    }
    return balloons;
}

}  // namespace drawq::tool::city
