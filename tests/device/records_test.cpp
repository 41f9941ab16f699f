#include "device/painter.hpp"
#include "record_texels_shader.hpp"
#include "records_shader.hpp"
#include "solid_shader.hpp"

namespace drawq::test {
namespace {

/// What records.vert reads.
struct Record {
    Record(int x, int y, Color tint, float size = 1)
        : area{static_cast<float>(x), static_cast<float>(y), size, size}, color(tint) {}

    std::array<float, 4> area;
    Color color;
    std::array<std::uint8_t, 4> around_slot{0xA5, 0, 0xA5, 0xA5};
    std::array<std::uint32_t, 6> rest{0, 0, 0, 0, 0, 7};
};
static_assert(sizeof(Record) == 48);

class Records : public PaintTest {
protected:
    PipelineId records(const ShaderSource& source = records_shader, std::uint8_t slots = 1) {
        return add(Pipeline{.shader = shader(source),
                            .feed = Feed::records,
                            .instance = {sizeof(Record)},
                            .merges = Merges::all,
                            .texture_slots = slots,
                            .slot_offset = offsetof(Record, around_slot) + 1});
    }
};
DRAWQ_ON_EVERY_DEVICE(Records);

TEST_P(Records, NeighboursShareACall) {
    EXPECT_TRUE(device().capabilities().records);
    EXPECT_TRUE(device().reads_records(shader(records_shader)));
    EXPECT_FALSE(device().reads_records(shader(solid_shader)));
    for (const bool in_2d : {false, true}) {
        is_2d = in_2d;
        const Image image = paint({3, 2}, [&](Brush& brush) {
            brush.bytes({records()}, bytes_of(Record(0, 0, red, 2)));
            brush.bytes({records()}, bytes_of(std::array{Record(1, 1, green), Record(2, 0, blue)}));
        });
        EXPECT_EQ(sketch(image), "rrb/rg.");
        EXPECT_EQ(stats.draw_calls, 1U);
    }
}

TEST_P(Records, FollowDataOfAnySizeAndCallbacks) {
    const Draw mesh{.pipeline = meshes(), .geometry = unit_square()};
    for (const Batching batching : {Batching::none, Batching::reorder}) {
        options.batching = batching;
        is_2d = true;
        const Image image = paint({2, 5}, [&](Brush& brush) {
            for (int y = 0; y < 5; ++y) {
                brush.draw(mesh, MeshInstance{{0, static_cast<float>(y)}, red});
                brush.bytes({records()}, bytes_of(Record(1, y, green)));
                if (y == 2) brush.call([] {});
            }
        });
        EXPECT_EQ(sketch(image), "rg/rg/rg/rg/rg");
    }
}

TEST_P(Records, TheSlotIsOneByteAndPixelsCountFromTheTopLeft) {
    is_2d = true;
    const Image image = paint({4, 2}, [&](Brush& brush) {
        for (const auto& [x, picture] : {std::pair(0, "rg/bw"), std::pair(2, "wb/gr")}) {
            const TextureBinding binding{texture(picture)};
            brush.bytes(
                {records(record_texels_shader, max_textures), add(Material{.textures = {&binding, 1}})},
                bytes_of(Record(x, 0, white, 2)));
        }
    });
    EXPECT_EQ(sketch(image), "rgwb/bwgr");
    EXPECT_EQ(stats.draw_calls, 1U);
}

TEST_P(Records, AndQuadsAndInstancesCanBeKeptOnTheDevice) {
    EXPECT_TRUE(device().capabilities().kept_data);
    const Offscreen target(device(), {4, 3});
    const auto row = [&](int y, Color color) {
        return [&, y, color](Brush& brush) {
            brush.draw({.pipeline = meshes(), .geometry = unit_square()},
                       MeshInstance{{0, static_cast<float>(y)}, color});
            brush.bytes({records()}, bytes_of(std::array{Record(1, y, color), Record(2, y, color)}));
            brush.draw({solid()}, quad({3, y, 1, 1}, color));
        };
    };
    Frame frame(device());
    frame.begin();
    const KeptDraws top = must(record(frame, {.view = target.view()}, row(0, red)).keep());
    const KeptDraws bottom = must(record(frame, {.view = target.view()}, row(2, blue)).keep());
    ASSERT_OK(frame.end());
    for (const auto& [color, expected] :
         {std::pair(green, "rrrr/gggg/bbbb"), std::pair(white, "rrrr/wwww/bbbb")}) {
        frame.begin();
        Pass& pass = record(frame, {.view = target.view(), .clear = clear_all}, row(1, red));
        pass.add_kept(top);
        Brush brush(pass.add_bucket().recorder());
        row(1, color)(brush);
        pass.add_kept(bottom);
        ASSERT_OK(frame.end());
        EXPECT_EQ(sketch(target.read()), expected);
    }
}

TEST_P(Records, AMillionAreOneCall) {
    constexpr int side = 1000;
    std::vector<Record> row(side, Record(0, 0, red, 0));
    const Image image = paint({side, 1}, [&](Brush& brush) {
        const Draw draw{records()};
        // Only one record of each thousand has an area, which keeps software drivers quick.
        for (int x = 0; x < side; ++x) {
            row.back() = Record(x, 0, green);
            brush.bytes(draw, std::as_bytes(std::span(row)));
        }
    });
    EXPECT_EQ(sketch(image), std::string(side, 'g'));
    EXPECT_EQ(stats.draw_calls, 1U);
}

TEST(RecordRules, APipelineHasWholeWordsAndNoAttributes) {
    NullDevice device;
    const auto error_of = [&](const VertexFormat& format) {
        return device.tables().add(Pipeline{.feed = Feed::records, .instance = format}).status().error();
    };
    EXPECT_EQ(error_of({48}), Error::none);
    EXPECT_EQ(error_of({0}), Error::invalid_argument);
    EXPECT_EQ(error_of({40}), Error::invalid_argument);
    EXPECT_EQ(error_of({48, {{{0, AttributeType::float1, 0}}}}), Error::invalid_argument);
}

TEST(RecordRules, ABackEndWithoutThemRefuses) {
    NullDevice device{Capabilities{}};
    Painter painter(device);
    const Draw draw{painter.add(Pipeline{
        .shader = painter.shader(records_shader), .feed = Feed::records, .instance = {sizeof(Record)}})};
    const Status status = painter.run({.view = {.size = {1, 1}}},
                                      [&](Brush& brush) { brush.bytes(draw, bytes_of(Record(0, 0, red))); });
    EXPECT_EQ(status.error(), Error::missing_feature);
}

}  // namespace
}  // namespace drawq::test
