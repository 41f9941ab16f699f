#include <algorithm>
#include <array>
#include <cstdint>
#include <drawq/sort.hpp>

int main() {
    const std::array<std::uint64_t, 4> keys{30, 10, 20, 10};
    drawq::Sorter sorter;
    return std::ranges::equal(sorter.sort(keys), std::array{1U, 3U, 2U, 0U}) ? 0 : 1;
}
