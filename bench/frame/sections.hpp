#pragma once

namespace drawq::bench {

void race_baseline();
void race_kept();
void race_two_threads();
void race_culling();
void race_objects();
void race_cubes();

}  // namespace drawq::bench
