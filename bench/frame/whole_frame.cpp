// Record, sort, batch and encode into a device with no GPU, beside what a careful programmer writes by hand.
#include <array>
#include <random>

#include "drawq/device.hpp"
#include "drawq/frame.hpp"
#include "drawq/presets.hpp"
#include "frame/sections.hpp"
#include "support/counting_memory.hpp"
#include "support/race.hpp"

namespace drawq::bench {
namespace {

using Transform = std::array<float, 12>;

struct Object {
    PipelineId pipeline;
    MaterialId material;
    GeometryId geometry;
    Transform transform;
};

Packed<std::uint64_t> key_of(const Object& object, float depth) {
    return preset::Opaque::pack(0, object.pipeline, object.material, object.geometry, depth);
}

/// Keeps what the last list held, so that it can be checked.
class ListCopier final : public Backend {
public:
    [[nodiscard]] Capabilities capabilities() const override {
        Capabilities abilities = NullDevice::default_capabilities;
        abilities.kept_data = false;
        return abilities;
    }
    Result<CallCounts> execute(const CommandList& list) override {
        data.assign(list.data().begin(), list.data().end());
        return CallCounts{};
    }

    std::vector<std::byte> data;
};

/// Objects over 12 pipelines, 200 materials and 64 meshes.
struct World {
    /// With `any_pipeline` each object picks its pipeline freely; otherwise its material decides.
    World(std::size_t count, bool any_pipeline) : objects(count), all_depths(2 * count) {
        const std::vector<std::byte> bytes(65536);
        const GeometryBuffers buffers{value_of(device.create_buffer(bytes)),
                                      value_of(device.create_buffer(bytes))};
        std::array<PipelineId, 12> pipelines;
        std::array<MaterialId, 200> materials;
        std::array<GeometryId, 64> geometries;
        // Both get the same ids.
        const auto add = [&](const auto& state) {
            require(copier.tables().add(state).status());
            return value_of(device.tables().add(state));
        };
        for (PipelineId& id : pipelines) {
            const Shader shader = value_of(device.create_shader({.vertex = {"-"}, .fragment = {"-"}}));
            id = add(Pipeline{
                .shader = shader, .vertex = {12}, .instance = {sizeof(Transform)}, .merges = Merges::all});
        }
        for (MaterialId& id : materials) {
            const TextureBinding texture{value_of(device.create_texture(TextureDesc{.size = {4, 4}}))};
            id = add(Material{.textures = {&texture, 1}});
        }
        for (std::uint32_t i = 0; i < geometries.size(); ++i)
            geometries[i] = add(Geometry{buffers, 36 * i, 36});

        std::mt19937 random(1);
        std::uniform_real_distribution depth(1.0F, 1000.0F);
        for (Object& object : objects) {
            const std::size_t material = random() % materials.size();
            object = {pipelines[(any_pipeline ? random() : material) % pipelines.size()],
                      materials[material],
                      geometries[random() % geometries.size()],
                      {depth(random), depth(random)}};
        }
        std::ranges::generate(all_depths, [&] { return depth(random); });
    }

    [[nodiscard]] const float* depths(std::size_t frame) const {
        return all_depths.data() + frame * 7919 % objects.size();
    }

    NullDevice device;
    ListCopier copier;
    std::vector<Object> objects;
    std::vector<float> all_depths;
};

class Baseline {
public:
    void run(const World& world, std::size_t frame) {
        const float* const depths = world.depths(frame);
        keys_.clear();
        draws_.clear();
        for (std::size_t i = 0; i < world.objects.size(); ++i) {
            keys_.emplace_back(key_of(world.objects[i], depths[i]).key, static_cast<std::uint32_t>(i));
            draws_.push_back(world.objects[i]);
        }
        std::sort(keys_.begin(), keys_.end());
        calls_.clear();
        transforms.resize(draws_.size());
        for (std::uint32_t i = 0; i < keys_.size(); ++i) {
            const Object& draw = draws_[keys_[i].second];
            if (calls_.empty() || calls_.back().pipeline != draw.pipeline ||
                calls_.back().material != draw.material || calls_.back().geometry != draw.geometry) {
                calls_.push_back({draw.pipeline, draw.material, draw.geometry, i, 0});
            }
            ++calls_.back().count;
            transforms[i] = draw.transform;
        }
    }

    std::vector<Transform> transforms;

private:
    struct Instanced {
        PipelineId pipeline;
        MaterialId material;
        GeometryId geometry;
        std::uint32_t first;
        std::uint32_t count;
    };

    std::vector<std::pair<std::uint64_t, std::uint32_t>> keys_;
    std::vector<Object> draws_;
    std::vector<Instanced> calls_;
};

const PassDesc screen{.view = {.size = {1920, 1080}}};

Pass& record_pass(Frame& frame, const World& world, std::size_t number) {
    const ParallelFor& parallel_for = frame.options().parallel_for;
    const std::uint32_t jobs = parallel_for ? 8 : 1;
    Pass& pass = frame.add_pass(screen);
    Bucket& bucket = pass.add_bucket({.layout = preset::Opaque::view(), .recorders = jobs});
    const auto record = [&](std::size_t job) {
        Recorder& recorder = bucket.recorder(job);
        const Object* const objects = world.objects.data();
        const float* const depths = world.depths(number);
        const std::size_t last = world.objects.size() * (job + 1) / jobs;
        for (std::size_t i = world.objects.size() * job / jobs; i < last; ++i) {
            const Object& object = objects[i];
            recorder.submit(key_of(object, depths[i]), {object.pipeline, object.material, object.geometry},
                            bytes_of(object.transform));
        }
    };
    parallel_for ? parallel_for(jobs, std::cref(record)) : record(0);
    return pass;
}

void run_frame(Frame& frame, const World& world, std::size_t number) {
    frame.begin();
    record_pass(frame, world, number);
    require(frame.end());
}

KeptDraws keep_pass(Frame& frame, const World& world) {
    frame.begin();
    KeptDraws kept = value_of(record_pass(frame, world, 1).keep());
    require(frame.end());
    return kept;
}

void run_kept(Frame& frame, const KeptDraws& kept) {
    frame.begin();
    frame.add_pass(screen).add_kept(kept);
    require(frame.end());
}

void check_against_baseline(World& world, const FrameOptions& options) {
    Baseline baseline;
    baseline.run(world, 1);
    Frame frame(world.copier, options);
    run_frame(frame, world, 1);
    require(std::ranges::equal(world.copier.data, std::as_bytes(std::span(baseline.transforms))),
            "the instances differ");
}

std::string_view pipelines_name(bool any_pipeline) {
    return any_pipeline ? "any, for each draw" : "set by the material";
}

}  // namespace

void race_baseline() {
    fmt::print(
        "\n## A 3D frame on one thread, in nanoseconds a draw\n\n"
        "| Pipeline | Draws | Baseline | drawq | Ratio | Of which sort | batch | encode | execute | "
        "Allocations | Bytes a draw |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    for (const bool any_pipeline : {false, true}) {
        for (const std::size_t count : {10'000U, 64'000U, 1'000'000U}) {
            World world(count, any_pipeline);
            check_against_baseline(world, {});
            CountingMemory memory;
            Frame counted(world.device, {}, &memory);
            Frame frame(world.device);
            Baseline baseline;
            const std::size_t frames = (200'000 + count - 1) / count;
            const auto with_drawq = [&] {
                for (std::size_t i = 0; i < frames; ++i) run_frame(frame, world, i);
            };
            const auto by_hand = [&] {
                for (std::size_t i = 0; i < frames; ++i) baseline.run(world, i);
            };
            for (std::size_t i = 0; i < frames; ++i) run_frame(counted, world, i);
            const std::size_t allocations = memory.allocations();
            for (std::size_t i = 0; i < frames; ++i) run_frame(counted, world, frames + i);
            const std::vector<double> times = race({with_drawq, by_hand}, frames * count, 11);
            const FrameStats& stats = frame.stats();
            const double to_nanoseconds = 1e6 / static_cast<double>(count);
            fmt::print(
                "| {} | {} | {:.1f} | {:.1f} | {:.2f}x | {:.1f} | {:.1f} | {:.1f} | {:.1f} | {} | {:.0f} |\n",
                pipelines_name(any_pipeline), count, times[1], times[0], times[1] / times[0],
                stats.sort_ms * to_nanoseconds, stats.batch_ms * to_nanoseconds,
                stats.encode_ms * to_nanoseconds, stats.execute_ms * to_nanoseconds,
                memory.allocations() - allocations, memory.bytes_for_each(count) - sizeof(Transform));
        }
    }
}

void race_kept() {
    fmt::print(
        "\n## A kept pass of 64,000 draws, in microseconds a frame\n\n"
        "| Pipeline | Calls | Built anew | Kept | Ratio | Bytes sent |\n|---|--:|--:|--:|--:|--:|\n");
    for (const bool any_pipeline : {false, true}) {
        World world(64'000, any_pipeline);
        Frame copied(world.copier);
        run_frame(copied, world, 1);
        const std::vector<std::byte> wanted = std::exchange(world.copier.data, {});
        run_kept(copied, keep_pass(copied, world));
        require(world.copier.data == wanted, "the kept instances differ");

        Frame built(world.device);
        Frame reused(world.device);
        const KeptDraws kept = keep_pass(reused, world);
        std::size_t number = 0;
        const std::vector<double> times =
            race({[&] { run_frame(built, world, ++number); }, [&] { run_kept(reused, kept); }}, 1000, 51);
        require(reused.stats().draw_calls == built.stats().draw_calls, "the calls differ");
        fmt::print("| {} | {} | {:.0f} | {:.1f} | {:.0f}x | {} |\n", pipelines_name(any_pipeline),
                   reused.stats().draw_calls, times[0], times[1], times[0] / times[1],
                   reused.stats().data_bytes);
    }
}

void race_two_threads() {
    fmt::print(
        "\n## A 3D frame of 1,000,000 draws, in nanoseconds a draw\n\n"
        "| Pipeline | One thread | Two | Ratio | Two separate frames at once |\n|---|--:|--:|--:|--:|\n");
    const FrameOptions threaded{.parallel_for = on_threads(2)};
    for (const bool any_pipeline : {false, true}) {
        World world(1'000'000, any_pipeline);
        World other_world(1'000'000, any_pipeline);
        check_against_baseline(world, threaded);
        Frame one(world.device);
        Frame two(world.device, threaded);
        Frame other(other_world.device);
        std::size_t number = 0;
        // What the machine's memory gives two threads that share nothing.
        const auto both_apart = [&] {
            ++number;
            threaded.parallel_for(2, [&](std::size_t i) {
                i == 0 ? run_frame(one, world, number) : run_frame(other, other_world, number);
            });
        };
        const std::vector<double> times = race(
            {[&] { run_frame(one, world, ++number); }, [&] { run_frame(two, world, ++number); }, both_apart},
            world.objects.size(), 21);
        fmt::print("| {} | {:.1f} | {:.1f} | {:.2f}x | {:.2f}x |\n", pipelines_name(any_pipeline), times[0],
                   times[1], times[0] / times[1], 2 * times[0] / times[2]);
    }
}

}  // namespace drawq::bench
