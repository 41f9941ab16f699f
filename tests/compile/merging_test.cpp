// The encoder's quick paths, which only a warm or a very large frame takes, against plain models.
#include <random>

#include "drawq/frame.hpp"
#include "support/expect.hpp"
#include "support/workers.hpp"

namespace drawq::test {
namespace {

using CallRanges = std::vector<std::vector<Call>>;

/// Keeps the ranges of each call, and the data.
class RangeLister final : public Backend, CommandVisitor {
public:
    [[nodiscard]] Capabilities capabilities() const override {
        return {.instancing = true, .multi_draw = has_multi_draw};
    }
    Result<CallCounts> execute(const CommandList& list) override {
        calls.clear();
        data.assign(list.data().begin(), list.data().end());
        list.visit(*this);
        return CallCounts{};
    }

    bool has_multi_draw = true;
    CallRanges calls;
    std::vector<std::byte> data;

private:
    void bind_pipeline(PipelineId /*id*/, const Pipeline& /*pipeline*/, std::uint32_t /*slots*/) override {}
    void bind_texture(std::uint32_t /*unit*/, const TextureBinding& /*texture*/) override {}
    void bind_data(std::size_t /*offset*/) override {}
    void set_scissor(const Rect& /*scissor*/) override {}
    void draw(const Call& call) override { calls.push_back({call}); }
    void multi_draw(std::span<const Call> ranges) override {
        calls.emplace_back(ranges.begin(), ranges.end());
    }
    void draw_quads(std::uint32_t /*first*/, std::uint32_t /*count*/) override { ADD_FAILURE(); }
};

class RunMerging : public testing::Test {
protected:
    RunMerging() {
        // Pictures in one page merge, though their materials differ. The first material names nothing.
        for (std::uint32_t i = 1; i < materials.size(); ++i) {
            const TextureBinding picture{Texture{10 + i}, {}, Texture{1 + i % 2}};
            materials[i] = must(tables.add(Material{.textures = {&picture, 1}}));
        }
        // So many other buffers come between that the tables do not know the first ones again.
        for (std::uint32_t i = 0; i < geometries.size(); ++i) {
            const GeometryBuffers buffers{Buffer{i < 5 ? 1U : 2U}, i < 6 ? Buffer{3} : Buffer::none};
            geometries[i] = must(tables.add(Geometry{buffers, i, 3 + i}));
            for (std::uint32_t other = 0; i == 2 && other < 300; ++other)
                must(tables.add(Geometry{{Buffer{100 + other}, Buffer{3}}, 0, 3}));
        }
    }

    /// Each draw keeps some of the state of the one before it.
    std::vector<Draw> wandering_draws(std::size_t geometry_count) {
        std::vector<Draw> draws(1500);
        Draw draw{pipeline, materials[1], geometries[0]};
        for (Draw& next : draws) {
            if (random() % 3 == 0) draw.material = materials[random() % materials.size()];
            if (random() % 2 == 0) draw.geometry = geometries[random() % geometry_count];
            next = draw;
        }
        return draws;
    }

    Status play(const std::vector<Draw>& draws) {
        frame.begin();
        Recorder& recorder = frame.add_pass(screen).add_bucket({}).recorder();
        for (std::uint32_t i = 0; i < draws.size(); ++i) recorder.submit(i, draws[i], bytes_of(i));
        return frame.end();
    }

    [[nodiscard]] CallRanges expected_calls(const std::vector<Draw>& draws) const {
        const auto page_of = [&](const Draw& draw) {
            return draw.material == MaterialId{} ? Texture::none
                                                 : tables.find(draw.material)->textures[0].page;
        };
        CallRanges calls;
        for (std::uint32_t i = 0; i < draws.size(); ++i) {
            const Geometry& geometry = *tables.find(draws[i].geometry);
            const bool is_alike = i != 0 && page_of(draws[i]) == page_of(draws[i - 1]);
            if (is_alike && draws[i].geometry == draws[i - 1].geometry) {
                ++calls.back().back().instance_count;
                continue;
            }
            if (!is_alike || !backend.has_multi_draw || geometry.buffers.indices == Buffer::none ||
                geometry.buffers != tables.find(draws[i - 1].geometry)->buffers) {
                calls.emplace_back();
            }
            calls.back().push_back({geometry.count, 1, geometry.first, 0, i});
        }
        return calls;
    }

    const PassDesc screen{.view = {.size = {100, 100}}};
    RangeLister backend;
    Tables& tables = backend.tables();
    Frame frame{backend};
    PipelineId pipeline = must(tables.add(Pipeline{.instance = {4}, .merges = Merges::all}));
    std::array<MaterialId, 6> materials{};
    std::array<GeometryId, 8> geometries{};
    std::mt19937 random{1};
};

TEST_F(RunMerging, MergesAllNeighboursThatCanAndNoOthers) {
    for (const bool has_multi_draw : {true, false}) {
        backend.has_multi_draw = has_multi_draw;
        for (std::size_t geometry_count = geometries.size(); geometry_count != 0; --geometry_count) {
            const std::vector<Draw> draws = wandering_draws(geometry_count);
            EXPECT_OK(play(draws));
            EXPECT_TRUE(backend.calls == expected_calls(draws)) << geometry_count;
            std::uint64_t vertices = 0;
            for (const Draw& draw : draws) vertices += tables.find(draw.geometry)->count;
            EXPECT_EQ(frame.stats().vertices, vertices);
        }
    }
}

TEST_F(RunMerging, FindsAStaleIdInTheMiddleOfAMultiDraw) {
    const std::vector<Draw> draws = wandering_draws(3);
    EXPECT_OK(play(draws));
    for (const std::size_t place : {1U, 100U, 511U, 512U, 1499U}) {
        std::vector<Draw> spoilt = draws;
        spoilt[place].material = {materials[1].bits + (1U << MaterialId::index_bits)};
        EXPECT_EQ(play(spoilt).error(), Error::stale_handle) << place;
        spoilt = draws;
        spoilt[place].geometry.bits += 1U << GeometryId::index_bits;
        EXPECT_EQ(play(spoilt).error(), Error::stale_handle) << place;
    }
}

TEST_F(RunMerging, CopiesMoreDataThanACacheHolds) {
    using Instance = std::array<std::uint32_t, 20>;
    constexpr std::uint32_t count = (16 << 20) / sizeof(Instance) + 1;
    const Draw draw{
        must(tables.add(Pipeline{.instance = {sizeof(Instance)}, .merges = Merges::all})), {}, geometries[0]};
    std::vector<Instance> instances(count);
    frame.options().parallel_for = workers(2);
    frame.begin();
    Recorder& recorder = frame.add_pass(screen).add_bucket({}).recorder();
    for (std::uint32_t i = count; i-- != 0;) {
        for (std::uint32_t part = 0; part < 5; ++part) instances[i][std::size_t{4} * part] = 5 * i + part;
        recorder.submit(i, draw, bytes_of(instances[i]));
    }
    EXPECT_OK(frame.end());
    ASSERT_EQ(backend.data.size(), count * sizeof(Instance));
    EXPECT_EQ(std::memcmp(backend.data.data(), instances.data(), backend.data.size()), 0);
}

}  // namespace
}  // namespace drawq::test
