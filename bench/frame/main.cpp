#include "frame/sections.hpp"
#include "support/race.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a benchmark may end by one
    using namespace drawq::bench;
    return run_sections(argc, argv,
                        {{"baseline", race_baseline},
                         {"kept", race_kept},
                         {"threads", race_two_threads},
                         {"cull", race_culling},
                         {"objects", race_objects},
                         {"cubes", race_cubes}});
}
