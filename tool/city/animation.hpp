// Everything that changes with time. Each is a pure function of it, so any frame can be drawn first.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x4.hpp>

#include "city/town.hpp"

namespace drawq::tool::city {

using Poses = std::array<glm::mat4, 32>;
/// The brightness and the warmth of each room's lamp, from 0 to 255, and two unused numbers.
using Rooms = std::array<std::array<std::uint32_t, 4>, 256>;

[[nodiscard]] Poses pose_wheel(double time);

[[nodiscard]] std::uint32_t room_tick(double time);
/// What rooms.comp computes, for devices with no compute.
[[nodiscard]] Rooms light_rooms(std::uint32_t tick);

[[nodiscard]] Instance travelled(Instance instance, const Route& route, double time);

/// The envelope of each hot-air balloon.
[[nodiscard]] std::array<Instance, 4> drift_balloons(double time);

}  // namespace drawq::tool::city
