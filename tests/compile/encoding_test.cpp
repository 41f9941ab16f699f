// Random frames against a plain model: every draw, in order, with its own state.
#include <random>

#include "plan/scenes.hpp"
#include "support/replay.hpp"
#include "support/workers.hpp"

namespace drawq::test {
namespace {

struct Submitted {
    std::uint64_t key = 0;
    std::size_t recorder = 0;
    std::optional<Draw> draw;  // None for a callback.
    std::vector<Tag> data;
    std::vector<Drawn> expected;
    Bounds bounds;
};

struct Script {
    std::size_t count = 300;
    bool is_2d = false;
    bool is_uniform = false;
    std::uint32_t recorders = 3;
};

std::vector<PipelineId> varied_pipelines(ReplayBackend& backend) {
    const auto add = [&](const Pipeline& pipeline) { return must(backend.tables().add(pipeline)); };
    return {backend.add_pipeline(1),
            backend.add_pipeline(2, sizeof(Tag), {}),
            backend.add_pipeline(3, sizeof(Tag), {.multi_draw = true}),
            add({.shader = Shader{4},
                 .instance = {sizeof(Tag)},
                 .merges = Merges::all,
                 .texture_slots = 4,
                 .slot_offset = 4}),
            backend.add_pipeline(5, 3 * sizeof(Tag)),
            backend.add_pipeline(6, 0),
            add({.shader = Shader{7},
                 .feed = Feed::quads,
                 .vertex = {sizeof(Tag)},
                 .merges = Merges::all,
                 .texture_slots = 16,
                 .slot_offset = 4})};
}

Drawn expected_state(const Tables& tables, const Draw& draw) {
    const Material& material = *tables.find(draw.material);
    Drawn drawn{.pipeline = draw.pipeline,
                .texture = material.textures[0],
                .uniforms = {material.uniforms.begin(), material.uniforms.end()},
                .scissor = draw.scissor == no_scissor ? Rect{0, 0, 100, 100} : draw.scissor,
                .stencil_reference = draw.stencil_reference};
    if (const Geometry* const geometry = tables.find(draw.geometry)) {
        drawn.buffers = geometry->buffers;
        drawn.first = geometry->first;
    }
    return drawn;
}

/// No scissor here cuts any bounds, so one stays only for a draw whose pipeline may leave its bounds.
void expect_idle_scissors_to_go(const Tables& tables, std::vector<Submitted>& draws) {
    for (Submitted& one : draws) {
        const bool stays = one.draw && std::ranges::any_of(draws, [&](const Submitted& other) {
                               return other.draw && !other.expected.empty() &&
                                      other.draw->scissor == one.draw->scissor &&
                                      other.draw->stencil_reference == one.draw->stencil_reference &&
                                      !tables.find(other.draw->pipeline)->merges.reorder;
                           });
        for (Drawn& drawn : one.expected) {
            if (one.draw && !stays) drawn.scissor = {0, 0, 100, 100};
        }
    }
}

std::vector<Submitted> random_draws(ReplayBackend& backend, const Script& script, std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto pick = [&](const auto& values, std::size_t among) { return values[random() % among]; };
    const std::vector<PipelineId> pipelines = varied_pipelines(backend);
    std::vector<MaterialId> materials(8);
    for (std::uint32_t i = 0; i < 8; ++i) materials[i] = backend.add_material(1 + i % 6, i / 6);
    const std::array geometries{backend.add_geometry(0),    backend.add_geometry(3),
                                backend.add_geometry(6),    backend.add_geometry(0, 9),
                                backend.add_geometry(0, 0), backend.add_geometry(3, 0)};
    const FlatScene scene = scattered(script.count, 6, 1, seed, {100, 100});
    std::vector<Submitted> draws(script.count);
    std::uint32_t id = 0;
    for (std::size_t i = 0; i < draws.size(); ++i) {
        Submitted& next = draws[i];
        Draw draw{pick(pipelines, script.is_uniform ? 4 : 7), pick(materials, 8),
                  pick(geometries, script.is_2d ? 1 : 6)};
        const Pipeline& pipeline = *backend.tables().find(draw.pipeline);
        if (pipeline.feed == Feed::quads) draw.geometry = {};
        if (!script.is_uniform && random() % 6 == 0)
            draw.scissor = {0, 0, 100, 50 + static_cast<std::int32_t>(random() % 2)};
        if (!script.is_uniform && random() % 12 == 0) draw.stencil_reference = 1;
        next.key = script.is_2d ? random() % 3
                                : (draw.pipeline.index() * 2 + draw.material.index() % 2) * 8 + random() % 4;
        if (seed % 2 == 0 && !script.is_2d)
            next.key = (draw.pipeline.index() * 16 + draw.material.index()) * 8 + draw.geometry.index();
        next.recorder = random() % script.recorders;
        next.bounds = {scene.bounds[i].left, scene.bounds[i].top / 3, scene.bounds[i].right,
                       scene.bounds[i].bottom / 3};
        if (!script.is_uniform && random() % 100 == 0) {
            next.expected.emplace_back();
            next.bounds = {};
            continue;
        }
        next.draw = draw;
        const std::size_t tags = pipeline.feed == Feed::quads ? 4 : pipeline.instance.stride / sizeof(Tag);
        for (std::size_t units = script.is_uniform || tags == 0 ? 1 : random() % 3; units != 0; --units) {
            next.expected.push_back(expected_state(backend.tables(), draw));
            next.expected.back().id = tags == 0 ? 0 : ++id;
            next.data.insert(next.data.end(), tags, Tag{id});
        }
    }
    if (script.is_2d) expect_idle_scissors_to_go(backend.tables(), draws);
    return draws;
}

std::vector<Drawn> play(ReplayBackend& backend, Frame& frame, const Script& script,
                        const std::vector<Submitted>& draws) {
    frame.begin();
    Bucket& bucket =
        frame.add_pass(plain_pass).add_bucket({.recorders = script.recorders, .is_2d = script.is_2d});
    const ParallelFor& hook = frame.options().parallel_for;
    (hook ? hook : workers(1))(script.recorders, [&](std::size_t job) {
        Recorder& recorder = bucket.recorder(job);
        for (const Submitted& next : draws) {
            if (next.recorder != job) continue;
            if (!next.draw) {
                recorder.submit(next.key, [] {});
            } else if (script.is_2d) {
                recorder.submit(next.key, *next.draw, std::as_bytes(std::span(next.data)), next.bounds);
            } else {
                recorder.submit(next.key, *next.draw, std::as_bytes(std::span(next.data)));
            }
        }
    });
    EXPECT_OK(frame.end());
    return backend.drawn;
}

std::vector<Drawn> in_sorted_order(std::vector<Submitted> draws) {
    std::ranges::stable_sort(draws, {}, [](const Submitted& draw) { return draw.key << 16 | draw.recorder; });
    std::vector<Drawn> all;
    for (const Submitted& draw : draws) all.insert(all.end(), draw.expected.begin(), draw.expected.end());
    return all;
}

std::vector<Drawn> without_shader_slots(std::vector<Drawn> all) {
    for (Drawn& drawn : all) drawn.shader_slots = 0;
    return all;
}

TEST(Encoding, DrawsEverythingInOrderWithItsOwnStateOnAnyDevice) {
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        ReplayBackend backend;
        backend.abilities = {.texture_slots = 16, .instancing = seed % 8 < 6, .multi_draw = seed % 8 < 4};
        backend.by_chunks = seed % 5 == 0;
        const Script script{
            .count = seed % 5 == 0 ? 1500U : 300U, .is_uniform = seed % 3 == 0, .recorders = 1 + seed % 4};
        const std::vector<Submitted> draws = random_draws(backend, script, seed);
        Frame frame(backend, {.batching = Batching::none});
        const std::vector<Drawn> unbatched = play(backend, frame, script, draws);
        EXPECT_TRUE(without_shader_slots(unbatched) == in_sorted_order(draws)) << seed;
        const std::uint64_t calls = frame.stats().draw_calls;
        frame.options().batching = Batching::reorder;
        EXPECT_TRUE(play(backend, frame, script, draws) == unbatched) << seed;
        if (backend.abilities.instancing) {
            EXPECT_LT(frame.stats().draw_calls, calls) << seed;
        }
    }
}

TEST(Encoding, KeepsOverlapsAndTheShaderVariantIn2d) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        ReplayBackend backend;
        backend.abilities = {.texture_slots = seed % 4 == 0 ? 1U : 16U, .instancing = seed % 3 != 0};
        const Script script{.is_2d = true};
        const std::vector<Submitted> draws = random_draws(backend, script, seed);
        std::map<std::uint32_t, Bounds> bounds_of;
        for (const Submitted& draw : draws) {
            for (const Drawn& drawn : draw.expected) bounds_of[drawn.id] = draw.bounds;
        }
        Frame frame(backend, {.batching = Batching::none});
        std::vector<Drawn> unbatched = play(backend, frame, script, draws);
        EXPECT_TRUE(without_shader_slots(unbatched) == in_sorted_order(draws)) << seed;
        const std::uint64_t calls = frame.stats().draw_calls;

        frame.options() = {.texture_slots = seed % 3};
        std::vector<Drawn> reordered = play(backend, frame, script, draws);
        // Without instancing only quads merge, and a frame may have no two that can.
        EXPECT_LE(frame.stats().draw_calls + (backend.abilities.instancing ? 1 : 0), calls) << seed;
        ASSERT_EQ(reordered.size(), unbatched.size());
        const auto has_no_id = [](const Drawn& drawn) { return drawn.id == 0; };
        std::erase_if(reordered, has_no_id);
        std::erase_if(unbatched, has_no_id);
        for (const Drawn& drawn : reordered) {
            auto passed = unbatched.begin();
            for (; passed != unbatched.end() && passed->id != drawn.id; ++passed) {
                ASSERT_FALSE(overlap(bounds_of[passed->id], bounds_of[drawn.id])) << seed;
            }
            ASSERT_TRUE(passed != unbatched.end() && *passed == drawn) << seed;
            unbatched.erase(passed);
        }
    }
}

/// Hashes everything that a back end could see.
class Digest final : public Backend, CommandVisitor {
public:
    [[nodiscard]] Capabilities capabilities() const override {
        return {.instancing = true, .multi_draw = true};
    }
    Result<CallCounts> execute(const CommandList& list) override {
        hash = std::hash<std::string_view>{}(
            {reinterpret_cast<const char*>(list.data().data()), list.data().size()});
        for (std::size_t chunk = 0; chunk < list.chunk_count(); ++chunk) list.visit_chunk(chunk, *this);
        return CallCounts{};
    }

    std::uint64_t hash = 0;

private:
    void add(std::uint64_t value) { hash = hash * 0x100'0000'01B3 + value; }
    void bind_pipeline(PipelineId id, const Pipeline& /*pipeline*/, std::uint32_t /*slots*/) override {
        add(id.bits);
    }
    void bind_texture(std::uint32_t unit, const TextureBinding& /*texture*/) override { add(unit); }
    void bind_data(std::size_t offset) override { add(offset); }
    void set_scissor(const Rect& scissor) override { add(static_cast<std::uint64_t>(scissor.width)); }
    void draw(const Call& call) override {
        for (const std::uint32_t value : {call.first, call.first_instance, call.instance_count}) add(value);
    }
    void draw_quads(std::uint32_t /*first*/, std::uint32_t /*count*/) override { ADD_FAILURE(); }
};

TEST(Encoding, GivesTheSameListForOneToEightWorkers) {
    Digest backend;
    const PipelineId pipeline =
        must(backend.tables().add(Pipeline{.instance = {sizeof(Tag)}, .merges = Merges::all}));
    std::array<GeometryId, 50> geometries;
    for (std::uint32_t i = 0; i < 50; ++i)
        geometries[i] = must(backend.tables().add(Geometry{{Buffer{1 + i / 9}, Buffer{1}}, i, 3}));
    for (const bool is_uniform : {true, false}) {
        const auto hash_with = [&](const ParallelFor& hook) {
            Frame frame(backend, {.parallel_for = hook});
            frame.begin();
            Bucket& bucket = frame.add_pass(plain_pass).add_bucket({.recorders = 7});
            (hook ? hook : workers(1))(7, [&](std::size_t job) {
                std::minstd_rand random(static_cast<std::uint32_t>(job + 1));
                Recorder& recorder = bucket.recorder(job);
                for (std::uint32_t i = 0; i < 10'000; ++i) {
                    const std::uint64_t key = random() % 20'000;
                    const Tag tags[] = {{i}, {static_cast<std::uint32_t>(job)}};
                    recorder.submit(key, {pipeline, {}, geometries[key / 10 % 50]},
                                    std::as_bytes(std::span(tags, is_uniform ? 1 : 1 + i % 2)));
                }
            });
            EXPECT_OK(frame.end());
            return backend.hash;
        };
        const std::uint64_t alone = hash_with({});
        for (std::size_t threads = 1; threads <= 8; ++threads)
            EXPECT_EQ(hash_with(workers(threads)), alone) << threads;
    }
}

}  // namespace
}  // namespace drawq::test
