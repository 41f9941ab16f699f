#include <cstdlib>

#include "sprites/sections.hpp"
#include "support/race.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a benchmark may end by one
    using namespace drawq::bench;
    // Mesa then takes every call on this thread and rasterises nothing, which leaves what the CPU pays.
    setenv("GALLIUM_NOOP", "1", 1);
    setenv("GALLIUM_THREAD", "0", 1);
    return run_sections(argc, argv,
                        {{"plan", race_planner},
                         {"growth", measure_growth},
                         {"cost", measure_sprite_cost},
                         {"threads", measure_sprite_threads},
                         {"map", measure_maps},
                         {"tree", race_tree}});
}
