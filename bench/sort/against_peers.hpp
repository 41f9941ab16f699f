// drawq's sorter beside every peer, on each workload and size.
#pragma once

#include <array>

#include "sort/workloads.hpp"

namespace drawq::bench {

inline constexpr std::array<std::size_t, 5> sort_sizes{100, 1'000, 10'000, 100'000, 1'000'000};

struct Timing {
    std::string_view contender;
    double nanoseconds;  // A key. NaN if its order was wrong.
};

/// One workload at one size. drawq comes first.
struct Cell {
    std::string_view workload;
    std::size_t size;
    std::vector<Timing> timings;
};

/// Prints each cell as it is measured, then the ratios.
std::vector<Cell> race_peers(std::string_view title, std::span<const Workload> workloads);

/// Time a key against size, as SVG, with one panel for each of `workloads`.
void write_chart(const char* path, std::span<const Cell> cells, std::span<const std::string_view> workloads);

}  // namespace drawq::bench
