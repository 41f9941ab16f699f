#pragma once

namespace drawq::bench {

void race_planner();
void measure_growth();
void race_sdl();
void race_tree();
void race_batching_modes();

}  // namespace drawq::bench
