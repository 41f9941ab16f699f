// The keys that the sorts are timed on.
#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string_view>
#include <vector>

namespace drawq::bench {

using KeyList = std::vector<std::uint64_t>;
using Random = std::mt19937_64;

struct Workload {
    std::string_view name;
    KeyList (*make)(std::size_t count, Random& random);
};

/// What render queues hold.
std::span<const Workload> queue_workloads();
/// Keys that suit none of drawq's strategies, or are meant to mislead them.
std::span<const Workload> awkward_workloads();
/// Keys that come against their order. A stable sort cannot just reverse those that tie.
std::span<const Workload> descending_workloads();

/// Different lists of `count` keys, 200,000 or more in all, so that no branch predictor can learn them.
std::vector<KeyList> make_inputs(const Workload& workload, std::size_t count);

enum class Camera { stands, stands_with_arrivals, walks, turns };

/// Back-to-front keys of one scene, frame after frame. In each, 1% of the draws have moved.
std::vector<KeyList> camera_frames(Camera camera, std::size_t count, std::size_t frames, Random& random);

}  // namespace drawq::bench
