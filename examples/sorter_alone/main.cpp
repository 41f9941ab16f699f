// The sorter alone: keys in, a stable order out. It needs no frame and no back end.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <drawq/layout.hpp>
#include <drawq/sort.hpp>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace {

bool is(std::span<const std::uint32_t> order, std::initializer_list<std::uint32_t> wanted) {
    return std::ranges::equal(order, wanted);
}

bool sort_plain_keys() {
    const std::vector<std::uint64_t> keys{30, 10, 20, 10};
    drawq::Sorter sorter;
    const std::span<const std::uint32_t> order = sorter.sort(keys);  // 1 3 2 0
    return is(order, {1, 3, 2, 0});
}

bool sort_with_payload(drawq::Sorter& sorter) {
    using Key = drawq::Layout<std::uint64_t, drawq::field::Float<"depth">, drawq::field::Payload<"mesh", 16>>;
    const std::vector keys{Key::pack(2.5F, 9).key, Key::pack(2.5F, 4).key, Key::pack(-1.0F, 7).key};
    const auto order = sorter.sort(keys, Key::view().sorted_bits.low);  // 2 0 1: the meshes do not count
    return is(order, {2, 0, 1});
}

bool sort_by_comparator(drawq::Sorter& sorter) {
    const std::vector<std::string_view> names{"rock", "grass", "water"};
    const auto by_name = [&](std::uint32_t a, std::uint32_t b) { return names[a] < names[b]; };
    const auto order = sorter.sort_by(names.size(), by_name);  // 1 0 2
    return is(order, {1, 0, 2});
}

/// One key changes in each frame, so the last order is worth mending.
bool sort_frames() {
    std::vector<std::uint64_t> keys(10'000);
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = i * 0x9E37'79B9'7F4A'7C15U;

    drawq::Sorter sorter({.reuse_order = true});
    for (std::size_t frame = 0; frame < 3; ++frame) {
        keys[100 * frame] = frame + 1;
        const auto order = sorter.sort(keys);
        if (order.size() != keys.size()) return false;
        if (!std::ranges::is_sorted(order, {}, [&](std::uint32_t i) { return keys[i]; })) return false;
    }
    return sorter.strategy() == drawq::SortStrategy::reused;
}

}  // namespace

int main() {
    drawq::Sorter sorter;
    const bool right =
        sort_plain_keys() && sort_with_payload(sorter) && sort_by_comparator(sorter) && sort_frames();
    std::puts(right ? "every order is right" : "an order is wrong");
    return right ? 0 : 1;
}
