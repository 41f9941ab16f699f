// The pond's pictures, painted from formulas so that the page loads no files. They have straight alpha.
#pragma once

#include <cstdint>
#include <drawq/pixels.hpp>

namespace art {

/// A number from 0 to 1 that looks random, and is the same on every platform.
float noise(std::uint32_t seed, std::uint32_t use);

drawq::Image water(drawq::Size size);
/// It swims to the right. `phase` is how far the beat of its tail has come, in degrees.
drawq::Image koi(drawq::Color skin, drawq::Color patches, float phase);
drawq::Image shadow();
drawq::Image lily(bool has_flower);

}  // namespace art
