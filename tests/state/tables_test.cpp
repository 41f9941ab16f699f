#include <cmath>
#include <new>

#include "core/allocations.hpp"
#include "drawq/device.hpp"
#include "state/table.hpp"
#include "support/replay.hpp"

namespace drawq::test {
namespace {

TEST(Tables, AHashIsNeverTheIdentity) {
    detail::Table<Geometry> table(std::pmr::get_default_resource());
    const auto share = [&](std::uint32_t first) {
        return must(table.share({{}, first}, 0, [&](Geometry& stored) { stored = {{}, first}; }));
    };
    const GeometryId one = share(1);
    const GeometryId two = share(2);
    EXPECT_NE(one, two);
    EXPECT_OK(table.release(one, 0));
    table.collect(1);
    EXPECT_EQ(table.find(one), nullptr);
    EXPECT_EQ(share(2), two);
}

TEST(Tables, ReleasingAllocatesNothingAndWaitsForTheLastRelease) {
    detail::Table<Geometry> table(std::pmr::get_default_resource());
    const auto share = [&](std::uint32_t first) {
        return must(table.share({{}, first}, first, [&](Geometry& stored) { stored = {{}, first}; }));
    };
    std::array<GeometryId, 100> ids;
    for (std::uint32_t i = 0; i < ids.size(); ++i) ids[i] = share(i);
    const auto live = [&] {
        return std::ranges::count_if(ids, [&](GeometryId id) { return table.holds(id); });
    };
    EXPECT_EQ(allocations_in([&] {
                  for (const GeometryId id : ids) EXPECT_OK(table.release(id, 1));
                  for (std::uint32_t i = 0; i < 1000; ++i) EXPECT_OK(table.release(share(i % 10 * 10), 2));
                  share(5);
                  table.collect(1);
                  EXPECT_EQ(live(), 100);
                  table.collect(2);
                  EXPECT_EQ(live(), 11);
                  table.collect(3);
                  EXPECT_EQ(live(), 1);
              }),
              0U);
    EXPECT_TRUE(table.holds(ids[5]));
}

TEST(Tables, StatesWhoseXxh32CollideTakeTwoCalls) {
    ReplayBackend backend;
    Frame frame(backend);
    frame.begin();
    Recorder& recorder = frame.add_pass(plain_pass).add_bucket({.is_2d = true}).recorder();
    for (const auto& [shader, blend, texture] : {std::tuple(173U, 3, 37U), {5U, 0, 14831U}}) {
        const Pipeline pipeline{.shader = Shader{shader},
                                .instance = {sizeof(Tag)},
                                .blend = {static_cast<Factor>(blend)},
                                .merges = Merges::all};
        submit_tag(
            recorder, 0,
            {must(backend.tables().add(pipeline)), backend.add_material(texture), backend.add_geometry(0)},
            1);
    }
    EXPECT_OK(frame.end());
    EXPECT_EQ(frame.stats().draw_calls, 2U);
}

TEST(Tables, PaddingBytesDoNotCount) {
    ReplayBackend backend;
    Frame frame(backend);
    frame.begin();
    Recorder& recorder = frame.add_pass(plain_pass).add_bucket().recorder();
    for (int fill = 0; fill < 200; ++fill) {
        struct State {
            Pipeline pipeline;
            TextureBinding binding;
            Geometry geometry;
        };
        alignas(State) std::array<std::byte, sizeof(State)> memory;
        memory.fill(static_cast<std::byte>(fill));
        State& state = *new (memory.data()) State;
        state.pipeline.instance.stride = sizeof(Tag);
        state.pipeline.merges.adjacent = true;
        Tables& tables = backend.tables();
        submit_tag(
            recorder, 0,
            {must(tables.add(state.pipeline)), must(tables.add(Material{{&state.binding, 1}, bytes_of(0)})),
             must(tables.add(state.geometry))},
            1);
    }
    EXPECT_OK(frame.end());
    EXPECT_EQ(frame.stats().draw_calls, 1U);
}

TEST(Tables, AnEntryLivesUntilItsLastUseAndItsFramesEnd) {
    ReplayBackend backend;
    Tables& tables = backend.tables();
    const MaterialId id = backend.add_material(1);
    EXPECT_EQ(backend.add_material(1), id);
    EXPECT_OK(tables.release(id));
    Frame first(backend);
    Frame second(backend);
    first.begin();
    submit_tag(first.add_pass(plain_pass).add_bucket().recorder(), 0,
               {backend.add_pipeline(1), id, backend.add_geometry(0)}, 1);
    EXPECT_OK(tables.release(id));
    EXPECT_EQ(tables.release(id).error(), Error::stale_handle);
    second.begin();
    EXPECT_NE(tables.find(id), nullptr);
    EXPECT_OK(first.end());
    EXPECT_EQ(tables.find(id), nullptr);
    EXPECT_NE(backend.add_material(1), id);
}

TEST(Tables, AMutableMaterialChangesOnlyWhileNoPassHasQueuedIt) {
    ReplayBackend backend;
    Tables& tables = backend.tables();
    const TextureBinding texture;
    const auto set = [&](MaterialId id, std::uint8_t value) {
        return tables.update(id, {{&texture, 1}, bytes_of(value)});
    };
    const MaterialId id = must(tables.add_mutable({}));
    EXPECT_NE(must(tables.add_mutable({})), id);
    EXPECT_EQ(set(backend.add_material(1), 1).error(), Error::invalid_argument);

    Frame frame(backend);
    frame.begin();
    Recorder& recorder = frame.add_pass({.view = plain_pass.view, .begin = [&] { return set(id, 3); }})
                             .add_bucket()
                             .recorder();
    EXPECT_OK(set(id, 1));
    submit_tag(recorder, 0, {backend.add_pipeline(1), id, backend.add_geometry(0)}, 1);
    EXPECT_EQ(set(id, 2).error(), Error::resource_queued);
    EXPECT_OK(frame.end());
    EXPECT_EQ(backend.drawn.at(0).uniforms, std::vector{std::byte{3}});
    EXPECT_OK(set(id, 4));
}

TEST(Tables, AStaleIdNeverMatchesAgain) {
    ReplayBackend backend;
    const MaterialId first = backend.add_material(1);
    ASSERT_OK(backend.tables().release(first));
    for (std::uint32_t i = 0; i < 10'000; ++i) {
        const MaterialId id = backend.add_material(2, i);
        ASSERT_EQ(backend.tables().find(first), nullptr) << i;
        ASSERT_LE(id.index(), 3U);
        ASSERT_OK(backend.tables().release(id));
    }
}

TEST(Tables, MaterialsThatChangeInEveryFrameAllocateNothingOnceWarm) {
    NullDevice device;
    Frame frame(device);
    std::uint32_t next = 0;
    bool is_ok = true;
    const auto run = [&] {
        frame.begin();
        for (int i = 0; i < 500; ++i) {
            const TextureBinding binding{Texture{1}};
            const Result<MaterialId> id = device.tables().add(Material{{&binding, 1}, bytes_of(++next)});
            is_ok &= id.ok() && device.tables().release(*id).ok();
        }
        is_ok &= frame.end().ok();
    };
    run();
    for (int i = 0; i < 5; ++i) EXPECT_EQ(allocations_in(run), 0U);
    EXPECT_TRUE(is_ok);
}

TEST(Tables, RefuseStateThatNoBackEndCouldDraw) {
    ReplayBackend backend;
    Tables& tables = backend.tables();
    using enum AttributeType;
    for (const Pipeline& pipeline : {Pipeline{.vertex = {6}},
                                     {.vertex = {8, {{{0, float3, 0}}}}},
                                     {.vertex = {8, {{{16, float1, 0}}}}},
                                     {.vertex = {8, {{{0, float1, 2}}}}},
                                     {.vertex = {4, {{{1, float1, 0}}}}, .instance = {4, {{{1, float1, 0}}}}},
                                     {.feed = Feed::quads},
                                     {.blend = {Factor::one, Factor::src_alpha_saturate}},
                                     {.depth = {.bias = NAN}},
                                     {.texture_slots = 17},
                                     {.instance = {4}, .texture_slots = 2, .slot_offset = 4}}) {
        EXPECT_EQ(tables.add(pipeline).status().error(), Error::invalid_argument);
    }
    const std::vector<TextureBinding> textures(17);
    EXPECT_EQ(tables.add(Material{textures}).status().error(), Error::limit_exceeded);
    const BufferRange unaligned{Buffer{1}, 16, 16};
    EXPECT_EQ(tables.add(Material{.buffers = {&unaligned, 1}}).status().error(), Error::invalid_argument);
    EXPECT_EQ(tables.add(Geometry{.base_vertex = -1}).status().error(), Error::invalid_argument);
}

}  // namespace
}  // namespace drawq::test
