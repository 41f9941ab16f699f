#include "sort/against_peers.hpp"

#include <cmath>

#include "drawq/sort.hpp"
#include "sort/key_sets.hpp"
#include "sort/peers.hpp"
#include "support/race.hpp"

namespace drawq::bench {
namespace {

bool sorts_rightly(const Peer& peer, const KeyList& keys) {
    peer.sort(keys);
    std::vector<bool> seen(keys.size());
    for (std::size_t position = 0; position < keys.size(); ++position) {
        const std::uint64_t index = peer.index_at(position);
        if (index >= keys.size() || seen[index]) return false;
        if (position != 0 && keys[index] < keys[peer.index_at(position - 1)]) return false;
        seen[index] = true;
    }
    return true;
}

Cell measure_cell(const Workload& workload, std::size_t size, const std::vector<Peer>& peers) {
    const std::vector<KeyList> inputs = make_inputs(workload, size);
    Sorter sorter;
    for (const KeyList& keys : inputs)
        require(std::ranges::equal(sorter.sort(keys), test::stable_order(keys)), workload.name);
    std::vector<Contender> contenders{[&] {
        for (const KeyList& keys : inputs) sorter.sort(keys);
    }};
    for (const Peer& peer : peers)
        contenders.emplace_back([&] {
            for (const KeyList& keys : inputs) peer.sort(keys);
        });
    const std::vector<double> times = race(contenders, size * inputs.size(), size < 1'000'000 ? 5 : 3);

    Cell cell{workload.name, size, {{"drawq", times[0]}}};
    for (std::size_t i = 0; i < peers.size(); ++i) {
        const bool is_right =
            std::ranges::all_of(inputs, [&](const KeyList& keys) { return sorts_rightly(peers[i], keys); });
        cell.timings.push_back({peers[i].name, is_right ? times[i + 1] : NAN});
    }
    return cell;
}

double lead_over_fastest_peer(const Cell& cell) {
    double fastest = INFINITY;
    for (const Timing& timing : std::span(cell.timings).subspan(1))
        fastest = std::fmin(fastest, timing.nanoseconds);
    return fastest / cell.timings[0].nanoseconds;
}

void print_ratios(std::span<const Cell> cells) {
    fmt::print("\nTimes as fast as the fastest peer of each cell:\n\n| Keys |");
    for (const std::size_t size : sort_sizes) fmt::print(" {} |", size);
    fmt::print("\n|---|--:|--:|--:|--:|--:|");
    double sum_of_logs = 0;
    double least = INFINITY;
    double least_when_short = INFINITY;
    for (const Cell& cell : cells) {
        const double lead = lead_over_fastest_peer(cell);
        if (cell.size == sort_sizes[0]) {
            fmt::print("\n| {} |", cell.workload);
            least_when_short =
                std::min(least_when_short, cell.timings[1].nanoseconds / cell.timings[0].nanoseconds);
        } else {
            least = std::min(least, lead);
        }
        fmt::print(" {:.1f} |", lead);
        sum_of_logs += std::log(lead);
    }
    fmt::print(
        "\n\nGeometric mean {:.2f}x. Least from 1,000 keys up {:.2f}x. Least against std::sort at 100 keys "
        "{:.2f}x.\n",
        std::exp(sum_of_logs / static_cast<double>(cells.size())), least, least_when_short);
}

}  // namespace

std::vector<Cell> race_peers(std::string_view title, std::span<const Workload> workloads) {
    const std::vector<Peer> peers = make_peers();
    fmt::print(
        "\n## {}\n\ndrawq in nanoseconds a key, and each peer's time as a multiple of that (nan: its order "
        "was wrong).\n\n",
        title);
    fmt::print("| Keys | Count | drawq |");
    for (const Peer& peer : peers) fmt::print(" {} |", peer.name);
    fmt::print("\n|---|--:|--:|");
    for (std::size_t i = 0; i < peers.size(); ++i) fmt::print("--:|");
    std::vector<Cell> cells;
    for (const Workload& workload : workloads) {
        for (const std::size_t size : sort_sizes) {
            const Cell& cell = cells.emplace_back(measure_cell(workload, size, peers));
            const double own = cell.timings[0].nanoseconds;
            fmt::print("\n| {} | {} | {:.2f} |", cell.workload, size, own);
            for (const Timing& timing : std::span(cell.timings).subspan(1))
                fmt::print(" {:.1f} |", timing.nanoseconds / own);
            std::fflush(stdout);
        }
    }
    fmt::print("\n");
    print_ratios(cells);
    return cells;
}

}  // namespace drawq::bench
