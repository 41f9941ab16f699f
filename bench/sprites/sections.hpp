#pragma once

#include <memory>

#include "drawq/gl.hpp"

namespace drawq::bench {

/// A real GL context that takes every call and rasterises nothing.
std::unique_ptr<gl::Device> open_device_that_draws_nothing();

void race_planner();
void measure_growth();
void measure_sprite_cost();
void measure_sprite_threads();
void measure_maps();
void race_tree();

}  // namespace drawq::bench
