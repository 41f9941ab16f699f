#include "sprites/sections.hpp"
#include "support/race.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a benchmark may end by one
    using namespace drawq::bench;
    return run_sections(argc, argv,
                        {{"plan", race_planner},
                         {"growth", measure_growth},
                         {"sdl", race_sdl},
                         {"tree", race_tree},
                         {"modes", race_batching_modes}});
}
