#include "plan/open_batches.hpp"

#include <algorithm>

namespace drawq::detail {

OpenBatches::OpenBatches(std::pmr::memory_resource* memory)
    : list(memory),
      links(memory),
      takes(memory),
      last_of_group(memory),
      holders_of_pair(memory),
      holders(memory),
      batch_of_draw(memory) {}

void OpenBatches::reset(const Classes& classes, std::size_t draw_count) {
    list.clear();
    links.clear();
    holders.clear();
    std::fill_n(takes.room(scan_width), scan_width, PlanInput::barrier);
    std::fill_n(last_of_group.room(classes.groups.count), classes.groups.count, none);
    if (classes.slots_can_fill)
        std::fill_n(holders_of_pair.room(classes.pairs.count), classes.pairs.count, none);
    batch_of_draw.room(draw_count);
}

void OpenBatches::trim() {
    list.trim();
    links.trim();
    takes.trim();
    last_of_group.trim();
    holders_of_pair.trim();
    holders.trim();
    batch_of_draw.trim();
}

}  // namespace drawq::detail
