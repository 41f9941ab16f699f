// Times contenders in turn within one process, so that whatever slows the machine slows them all.
#pragma once

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "drawq/parallel.hpp"
#include "drawq/status.hpp"

namespace drawq::bench {

using Contender = std::function<void()>;

/// Nanoseconds by the clock, and of processor time in all threads.
struct Clocks {
    double wall;
    double cpu;
};

/// The medians of each contender for each of `items`. Every timed run follows an untimed one of the same
/// contender, so that none is timed in a cache that another has filled.
inline std::vector<Clocks> race_with_cpu(const std::vector<Contender>& contenders, std::size_t items,
                                         int rounds) {
    std::vector<std::vector<Clocks>> times(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            contenders[i]();
            const std::clock_t cpu_start = std::clock();
            const auto start = std::chrono::steady_clock::now();
            contenders[i]();
            const std::chrono::duration<double, std::nano> wall = std::chrono::steady_clock::now() - start;
            times[i].push_back(
                {wall.count(), 1e9 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC});
        }
    }
    std::vector<Clocks> medians;
    for (std::vector<Clocks>& each : times) {
        const auto median = [&](double Clocks::* clock) {
            std::ranges::sort(each, {}, clock);
            return each[each.size() / 2].*clock / static_cast<double>(items);
        };
        medians.push_back({median(&Clocks::wall), median(&Clocks::cpu)});
    }
    return medians;
}

/// The same, by the clock alone.
inline std::vector<double> race(const std::vector<Contender>& contenders, std::size_t items, int rounds) {
    std::vector<double> medians(contenders.size());
    std::ranges::transform(race_with_cpu(contenders, items, rounds), medians.begin(), &Clocks::wall);
    return medians;
}

/// A time means nothing unless the result is right.
inline void require(bool holds, std::string_view what) {
    if (holds) return;
    fmt::print(stderr, "benchmark failed: {}\n", what);
    std::exit(1);
}

inline void require(const Status& status) {
    require(status.ok(), status.message());
}

template <class T>
T value_of(Result<T> result) {
    require(result.status());
    return *std::move(result);
}

inline ParallelFor on_threads(int count) {
    ParallelFor run = [arena = std::make_shared<tbb::task_arena>(count)](std::size_t jobs, const Job& job) {
        arena->execute([&] { tbb::parallel_for(std::size_t{0}, jobs, job); });
    };
    // A new worker can share its parent's core for a second or so before the system moves it.
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    run(static_cast<std::size_t>(count), [&](std::size_t) {
        while (std::chrono::steady_clock::now() < end) {
        }
    });
    return run;
}

/// With no arguments every section runs; otherwise those that are named.
struct Section {
    std::string_view name;
    std::function<void()> run;
};

inline int run_sections(int argc, char** argv, const std::vector<Section>& sections) {
    const std::vector<std::string_view> asked(argv + 1, argv + argc);
    for (const std::string_view name : asked) {
        if (std::ranges::find(sections, name, &Section::name) != sections.end()) continue;
        fmt::print(stderr, "no section \"{}\"; there are:", name);
        for (const Section& section : sections) fmt::print(stderr, " {}", section.name);
        fmt::print(stderr, "\n");
        return 2;
    }
    for (const Section& section : sections) {
        if (asked.empty() || std::ranges::find(asked, section.name) != asked.end()) section.run();
    }
    return 0;
}

}  // namespace drawq::bench
