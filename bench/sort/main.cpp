#include <hwy/targets.h>

#include "drawq/presets.hpp"
#include "drawq/sort.hpp"
#include "sort/against_peers.hpp"
#include "sort/key_sets.hpp"
#include "support/counting_memory.hpp"
#include "support/race.hpp"

namespace drawq::bench {
namespace {

void race_on_queues() {
    const std::vector<Cell> cells = race_peers("Render queues", queue_workloads());
    write_chart("sort.svg", cells,
                std::to_array<std::string_view>(
                    {"state, then depth", "Unreal base pass, 300 distinct", "sorted, 1% displaced"}));
    fmt::print("Wrote the chart to sort.svg.\n");
}

void race_on_avx2() {
    if ((hwy::SupportedTargets() & HWY_AVX2) == 0) return fmt::print("\nThis machine has no AVX2.\n");
    if ((hwy::SupportedTargets() & HWY_AVX3) == 0)
        return fmt::print("\nThis machine has no wider vectors than AVX2's.\n");
    hwy::DisableTargets(HWY_AVX3 | HWY_AVX3_DL);
    race_peers("Render queues, with vectors limited to AVX2 for all", queue_workloads());
    hwy::DisableTargets(0);
}

template <auto Pack, auto Less>
double lead_on_cocos_queue(std::size_t size) {
    Random random(size);
    const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    std::vector<std::vector<cocos::Item>> queues((200'000 + size - 1) / size, std::vector<cocos::Item>(size));
    for (std::vector<cocos::Item>& queue : queues) {
        for (cocos::Item& item : queue) {
            item = {below(4), cocos::hash(127 + below(3), 128, below(2)),
                    std::uniform_real_distribution(-10.0F, 1000.0F)(random), below(200)};
        }
    }
    Sorter sorter;
    std::vector<Key128> keys(size);
    std::vector<cocos::Item> copy(size);
    std::span<const std::uint32_t> order;
    const auto with_keys = [&] {
        for (const std::vector<cocos::Item>& queue : queues) {
            std::ranges::transform(queue, keys.begin(),
                                   [](const cocos::Item& item) { return Pack(item).key; });
            order = sorter.sort(keys);
        }
    };
    const auto with_comparator = [&] {
        for (const std::vector<cocos::Item>& queue : queues) {
            copy = queue;
            std::sort(copy.begin(), copy.end(),
                      [](const cocos::Item& a, const cocos::Item& b) { return Less(a, b); });
        }
    };
    const std::vector<double> times = race({with_keys, with_comparator}, 1, 5);
    for (std::size_t i = 0; i < size; ++i)
        require(Pack(copy[i]).key == keys[order[i]], "the two orders differ");
    return times[1] / times[0];
}

// As a programmer would write them, with plain comparisons of floats.
bool plain_opaque_less(const cocos::Item& a, const cocos::Item& b) {
    return std::tie(a.hash, a.depth, a.shader) < std::tie(b.hash, b.depth, b.shader);
}

bool plain_transparent_less(const cocos::Item& a, const cocos::Item& b) {
    return std::tie(a.priority, a.hash, b.depth, a.shader) < std::tie(b.priority, b.hash, a.depth, b.shader);
}

void race_on_wide_keys() {
    fmt::print(
        "\n## Cocos Creator's 128-bit keys, packing included, against std::sort with a comparator\n\n"
        "| Count | Opaque | Transparent |\n|--:|--:|--:|\n");
    for (const std::size_t size : sort_sizes) {
        fmt::print("| {} | {:.1f}x | {:.1f}x |\n", size,
                   lead_on_cocos_queue<cocos::opaque_key, plain_opaque_less>(size),
                   lead_on_cocos_queue<cocos::transparent_key, plain_transparent_less>(size));
    }
}

double lead_of_reuse(Camera camera, std::size_t size) {
    Random random(size);
    const std::vector<KeyList> frames =
        camera_frames(camera, size, std::max<std::size_t>(4, 400'000 / size), random);
    Sorter cold;
    Sorter reusing({.reuse_order = true});
    for (const KeyList& keys : frames)
        require(std::ranges::equal(reusing.sort(keys), test::stable_order(keys)), "a reused order");
    // There and back, so that every frame follows a neighbour.
    const auto play = [&](Sorter& sorter) {
        for (std::size_t i = frames.size() - 1; i-- != 0;) sorter.sort(frames[i]);
        for (std::size_t i = 1; i < frames.size(); ++i) sorter.sort(frames[i]);
    };
    const std::vector<double> times = race({[&] { play(reusing); }, [&] { play(cold); }}, 1, 7);
    return times[1] / times[0];
}

void race_with_last_order() {
    fmt::print(
        "\n## Last frame's order against a cold sort, with 1% of draws moving\n\n"
        "| Count | Camera stands | and 0.1% come and go | Walks | Turns |\n|--:|--:|--:|--:|--:|\n");
    for (const std::size_t size : std::span(sort_sizes).subspan(1)) {
        fmt::print("| {} |", size);
        for (const Camera camera :
             {Camera::stands, Camera::stands_with_arrivals, Camera::walks, Camera::turns}) {
            fmt::print(" {:.2f}x |", lead_of_reuse(camera, size));
        }
        fmt::print("\n");
    }
}

void race_on_two_threads() {
    fmt::print(
        "\n## Two threads against one, and scratch memory, at 1,000,000 keys\n\n"
        "| Keys | Two threads | Two separate sorts at once | Bytes a key |\n|---|--:|--:|--:|\n");
    const ParallelFor two_threads = on_threads(2);
    for (const Workload& workload : queue_workloads().first(7)) {
        const KeyList keys = make_inputs(workload, 1'000'000)[0];
        std::array<Sorter, 2> apart;
        Sorter shared({.parallel_for = two_threads});
        CountingMemory memory;
        Sorter counted({.parallel_for = two_threads}, &memory);
        require(std::ranges::equal(counted.sort(keys), test::stable_order(keys)), workload.name);
        // What the machine gives two threads that share nothing.
        const auto both_apart = [&] { two_threads(2, [&](std::size_t i) { apart[i].sort(keys); }); };
        const std::vector<double> times =
            race({[&] { apart[0].sort(keys); }, [&] { shared.sort(keys); }, both_apart}, 1, 31);
        fmt::print("| {} | {:.2f}x | {:.2f}x | {:.1f} |\n", workload.name, times[0] / times[1],
                   2 * times[0] / times[2], memory.bytes_for_each(keys.size()));
    }
}

}  // namespace
}  // namespace drawq::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a benchmark may end by one
    using namespace drawq::bench;
    return run_sections(argc, argv,
                        {{"queues", race_on_queues},
                         {"avx2", race_on_avx2},
                         {"awkward", [] { race_peers("Awkward keys", awkward_workloads()); }},
                         {"descending", [] { race_peers("Descending keys", descending_workloads()); }},
                         {"wide", race_on_wide_keys},
                         {"reuse", race_with_last_order},
                         {"threads", race_on_two_threads}});
}
