#include "sort/workloads.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "drawq/presets.hpp"

namespace drawq::bench {
namespace {

float between(float low, float high, Random& random) {
    return std::uniform_real_distribution(low, high)(random);
}

template <class Make>
KeyList generate_keys(std::size_t count, const Make& make) {
    KeyList keys(count);
    std::ranges::generate(keys, make);
    return keys;
}

KeyList uniform(std::size_t count, Random& random) {
    return generate_keys(count, [&] { return random(); });
}

KeyList state_then_depth(std::size_t count, Random& random) {
    using Key = Layout<std::uint64_t, field::Unsigned<"pipeline", 12>, field::Unsigned<"material", 16>,
                       field::Unsigned<"mesh", 12>, field::Quantised<"depth", 24>>;
    return generate_keys(count, [&] {
        return Key::pack(random() % 12, random() % 200, random() % 64, between(0, 1, random)).key;
    });
}

KeyList unreal_translucent(std::size_t count, Random& random) {
    return generate_keys(count, [&] {
        const int priority = random() % 8 == 0 ? static_cast<int>(random() % 5) - 2 : 0;
        return unreal::Translucent::pack(priority, between(1, 10'000, random), random() % 4).key;
    });
}

KeyList among(const KeyList& values, std::size_t count, Random& random) {
    return generate_keys(count, [&] { return values[random() % values.size()]; });
}

KeyList unreal_base_pass(std::size_t count, Random& random) {
    const auto hash = [&] { return static_cast<std::uint32_t>(random()); };
    return among(
        generate_keys(
            300,
            [&] { return unreal::base_pass_key(random() % 4 == 0, random() % 16 == 0, hash(), hash()).key; }),
        count, random);
}

KeyList sorted(std::size_t count, Random& random) {
    KeyList keys = state_then_depth(count, random);
    std::ranges::sort(keys);
    return keys;
}

template <std::size_t OneIn, auto Make = sorted>
KeyList displaced(std::size_t count, Random& random) {
    KeyList keys = Make(count, random);
    for (std::size_t i = 0; i < count / OneIn; ++i) keys[random() % count] = keys[random() % count];
    return keys;
}

template <auto Make>
KeyList reversed(std::size_t count, Random& random) {
    KeyList keys = Make(count, random);
    std::ranges::reverse(keys);
    return keys;
}

template <std::size_t Runs>
KeyList joined_runs(std::size_t count, Random& random) {
    KeyList keys = state_then_depth(count, random);
    for (std::size_t run = 0; run < Runs; ++run)
        std::sort(keys.data() + count * run / Runs, keys.data() + count * (run + 1) / Runs);
    return keys;
}

/// Sorted, where this many keys in a hundred equal the one before.
template <std::size_t Percent>
KeyList tied(std::size_t count, Random& random) {
    KeyList keys = sorted(count, random);
    for (std::size_t i = 1; i < count; ++i) {
        if (random() % 100 < Percent) keys[i] = keys[i - 1];
    }
    return keys;
}

KeyList jittered(std::size_t count, Random& random) {
    KeyList keys = sorted(count, random);
    for (std::size_t i = 0; i + 16 < count; ++i) std::swap(keys[i], keys[i + random() % 16]);
    return keys;
}

KeyList hash_then_depth(std::size_t count, Random& random) {
    KeyList keys = among(uniform(50, random), count, random);
    for (std::uint64_t& key : keys) key = key << 32 | std::bit_cast<std::uint32_t>(between(1, 1000, random));
    return keys;
}

KeyList common_starts(std::size_t count, Random& random) {
    KeyList keys = among(uniform(5, random), count, random);
    for (std::uint64_t& key : keys) key ^= random() >> 44;
    return keys;
}

KeyList zipf(std::size_t count, Random& random) {
    const KeyList values = uniform(count, random);
    const float top = std::log(static_cast<float>(count));
    return generate_keys(
        count, [&] { return values[static_cast<std::size_t>(std::exp(between(0, top, random))) % count]; });
}

KeyList organ_pipe(std::size_t count, Random& random) {
    KeyList keys = joined_runs<2>(count, random);
    std::reverse(keys.data() + count / 2, keys.data() + count);
    return keys;
}

}  // namespace

std::span<const Workload> queue_workloads() {
    static constexpr auto workloads = std::to_array<Workload>({
        {"state, then depth", state_then_depth},
        {"Unreal translucent", unreal_translucent},
        {"uniform random", uniform},
        {"Unreal base pass, 300 distinct", unreal_base_pass},
        {"depth from a camera",
         [](std::size_t count, Random& random) { return camera_frames(Camera::turns, count, 1, random)[0]; }},
        {"sorted, 1% displaced", displaced<100>},
        {"4 sorted runs", joined_runs<4>},
        {"sorted", sorted},
        {"reversed", reversed<sorted>},
        {"all equal", [](std::size_t count, Random& random) { return KeyList(count, random()); }},
    });
    return workloads;
}

std::span<const Workload> awkward_workloads() {
    static constexpr auto workloads = std::to_array<Workload>({
        {"50 hashes, then depth", hash_then_depth},
        {"5 long common starts", common_starts},
        {"every magnitude",
         [](std::size_t count, Random& random) {
             return generate_keys(count, [&] { return random() >> random() % 64; });
         }},
        {"small, with rare outliers",
         [](std::size_t count, Random& random) {
             return generate_keys(count, [&] { return random() % 500 == 0 ? ~0ULL : random() >> 40; });
         }},
        {"Zipf", zipf},
        {"4 distinct",
         [](std::size_t count, Random& random) { return among(uniform(4, random), count, random); }},
        {"each key 8 times",
         [](std::size_t count, Random& random) { return among(uniform(count / 8, random), count, random); }},
        {"sorted, 10% displaced", displaced<10>},
        {"sorted, all jittered", jittered},
        {"16 sorted runs", joined_runs<16>},
        {"organ pipe", organ_pipe},
    });
    return workloads;
}

std::span<const Workload> descending_workloads() {
    static constexpr auto workloads = std::to_array<Workload>({
        {"descending, 2% tied", reversed<tied<2>>},
        {"descending, 50% tied", reversed<tied<50>>},
        {"descending, 90% tied", reversed<tied<90>>},
        {"descending, 1% displaced", reversed<displaced<100>>},
        {"descending, 90% tied, 1% displaced", reversed<displaced<100, tied<90>>>},
        {"4 descending runs", reversed<joined_runs<4>>},
    });
    return workloads;
}

std::vector<KeyList> make_inputs(const Workload& workload, std::size_t count) {
    Random random(count);
    std::vector<KeyList> inputs((200'000 + count - 1) / count);
    for (KeyList& keys : inputs) keys = workload.make(count, random);
    return inputs;
}

std::vector<KeyList> camera_frames(Camera camera, std::size_t count, std::size_t frames, Random& random) {
    const auto somewhere = [&] {
        return Vec3{between(-500, 500, random), between(0, 50, random), between(-500, 500, random)};
    };
    std::vector<Vec3> places(count);
    std::ranges::generate(places, somewhere);
    std::vector<KeyList> lists(frames);
    for (std::size_t frame = 0; frame < frames; ++frame) {
        for (std::size_t i = 0; i < count / 100; ++i) places[random() % count] = somewhere();
        for (std::size_t i = 0; camera == Camera::stands_with_arrivals && i < count / 1000; ++i) {
            places.erase(places.begin() + static_cast<std::ptrdiff_t>(random() % count));
            places.insert(places.begin() + static_cast<std::ptrdiff_t>(random() % count), somewhere());
        }
        const float step = camera == Camera::walks ? 0.1F * static_cast<float>(frame) : 0;
        const float angle = 0.4F + (camera == Camera::turns ? 0.01F * static_cast<float>(frame) : 0);
        const DepthRule rule{{0, 2, step - 300}, {std::sin(angle), 0, std::cos(angle)}};
        for (const Vec3& place : places)
            lists[frame].push_back(preset::Transparent::pack(0, rule.depth(place)).key);
    }
    return lists;
}

}  // namespace drawq::bench
