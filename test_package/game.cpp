// Calls into each library of the default package.
#include <drawq/drawq.h>

#include <algorithm>
#include <array>
#include <drawq/sort.hpp>

#ifdef WITH_SPRITE
#include <drawq/sprite/canvas.hpp>
#endif

int main() {
    const std::array<std::uint64_t, 3> keys{30, 10, 20};
    std::array<std::uint32_t, 3> order{};
    drawq_sorter* const sorter = drawq_sorter_create();
    bool works = drawq_sort(sorter, keys.data(), keys.size(), order.data()) == DRAWQ_OK &&
                 std::ranges::equal(drawq::Sorter().sort(keys), order) && order == std::array{1U, 2U, 0U};
    drawq_sorter_destroy(sorter);

#ifdef WITH_SPRITE
    drawq::NullDevice device;
    works = works && drawq::sprite::Canvas::create(device).ok();
#endif
    return works ? 0 : 1;
}
