// Batches, which a canvas draws from its copy on the GPU, against the same quads drawn as sprites.
#include "core/allocations.hpp"
#include "sprite/chunks/chunk_list.hpp"
#include "sprite/pictures.hpp"

namespace drawq::sprite {
namespace {

struct BatchedQuad {
    AtlasFrame frame;
    Transform transform;
    Color color;
    Flip flip;
};

/// A grid of 8 by 8 tiles from a picture of 32 by 32, some flipped, turned, stretched or tinted.
std::vector<BatchedQuad> tile_field(int columns, int rows, Dice& dice) {
    std::vector<BatchedQuad> quads;
    for (int i = 0; i < columns * rows; ++i) {
        const int row = i / columns;
        Transform transform = translate(static_cast<float>(i % columns * 8), static_cast<float>(row * 8));
        if (dice.one_in(20)) transform = transform * rotate(dice.between(0, 360));
        if (dice.one_in(20)) transform = transform * scale(dice.between(0.5F, 3), dice.between(0.5F, 3));
        quads.push_back({{.area = {dice.below(4) * 8, dice.below(4) * 8, 8, 8}, .rotated = dice.one_in(5)},
                         transform,
                         dice.one_in(4) ? dice.color() : Color{},
                         {dice.one_in(4), dice.one_in(4), dice.one_in(4)}});
    }
    return quads;
}

QuadBatch batch_of(Texture texture, const std::vector<BatchedQuad>& quads) {
    QuadBatch batch(texture);
    for (const BatchedQuad& quad : quads) batch.add(quad.frame, quad.transform, quad.color, quad.flip);
    return batch;
}

TEST(ChunkList, FollowsAVectorThroughEditsAndLeavesItsCopiesAlone) {
    using detail::ChunkList;
    Dice dice(1);
    ChunkList list;
    std::vector<int> places;
    std::vector<std::pair<ChunkList, std::vector<int>>> copies;
    for (int step = 0; step < 12000; ++step) {
        const int place = dice.below(100000);
        const detail::ChunkQuad quad = detail::chunk_quad_of({Texture{1}, {{0, 0, 4, 4}}},
                                                             translate(static_cast<float>(place), 0), {}, {});
        const int at = dice.below(static_cast<int>(places.size()) + 1);
        const auto index = static_cast<std::size_t>(at);
        if (index == places.size() || (step < 5000 && !dice.one_in(4))) {
            list.insert(index, quad);
            places.insert(places.begin() + at, place);
        } else if (dice.one_in(4)) {
            list.set(index, quad);
            places[index] = place;
        } else {
            list.erase(index);
            places.erase(places.begin() + at);
        }
        if (step % 500 == 0) copies.emplace_back(list, places);
    }
    for (const auto& [copy, wanted] : copies) {
        ASSERT_EQ(copy.size(), wanted.size());
        std::vector<int> in_view;
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            ASSERT_EQ(copy[i].corners.x[0], static_cast<float>(wanted[i]));
            if (i >= 7 && wanted[i] < 900) in_view.push_back(wanted[i]);
        }
        std::pmr::vector<detail::ChunkPart> parts;
        copy.find({0, 0, 900, 9}, 7, copy.size(), parts);
        std::vector<int> found;
        for (const auto [chunk, first, end] : parts) {
            for (std::size_t i = first; i < end; ++i) {
                const auto place = static_cast<int>(chunk->node->quads[i].corners.x[0]);
                if (place < 900) found.push_back(place);
            }
        }
        EXPECT_EQ(found, in_view);
    }
}

class ChunkPictures : public PixelTest {
protected:
    Image paint(const std::function<void()>& draw, const FrameOptions& options = {}) {
        const test::Screen target(device(), size, screen_kind);
        EXPECT_OK(run_frame(frame, gpu, {.target = target.target(), .size = size, .clear = Color{9, 40, 70}},
                            options, draw));
        return target.read();
    }
    Texture tiles() {
        return upload({32, 32}, picture_with(Outline::noise, {32, 32}, true, dice).pixels).texture;
    }
    void draw_each(Texture texture, const std::vector<BatchedQuad>& quads, Style style = {}) {
        for (const BatchedQuad& quad : quads) {
            style.color = quad.color;
            style.flip = quad.flip;
            gpu.draw({texture, quad.frame}, quad.transform, style);
        }
    }

    Size size{200, 150};
    Dice dice{5};
    Canvas gpu = must(Canvas::create(device(), {.slow_pixels = false}));
};

TEST_P(ChunkPictures, AreThoseOfTheSameSprites) {
    const Texture texture = tiles();
    const std::vector<BatchedQuad> quads = tile_field(70, 60, dice);
    const QuadBatch batch = batch_of(texture, quads);
    const std::array cameras{Transform{},
                             translate(-100.5F, -33.25F),
                             translate(-77.3F, -60.9F) * scale(1.37F, 1.37F),
                             scale(0.4F, 0.4F),
                             translate(230, -40) * rotate(90),
                             translate(300, 200) * scale(-1, -1),
                             translate(20, -190) * rotate(31)};
    for (std::size_t i = 0; i < 4 * cameras.size(); ++i) {
        const Style style{.blend = std::array{blend::alpha, blend::additive, blend::none}[i % 3],
                          .filter = i % 2 == 0 ? Filter::nearest : Filter::linear};
        const auto scene = [&](const std::function<void()>& middle) {
            return [&, middle] {
                gpu.fill({0, 0, 50, 50}, {}, {.color = red});
                if (i % 4 == 1 && screen_kind != test::ScreenKind::msaa) gpu.push_clip({11, 7, 180, 130});
                if (i % 4 == 2) gpu.push_clip({30, -30, 180, 150}, rotate(20));
                gpu.set_camera(cameras[i % cameras.size()]);
                middle();
                gpu.set_camera({});
                gpu.fill({40, 40, 30, 30}, {}, {.color = green});
            };
        };
        const Image wanted = paint(scene([&] { draw_each(texture, quads, style); }));
        for (const FrameOptions& options : {FrameOptions{}, unbatched, reorder_one_slot}) {
            EXPECT_TRUE(is_same_picture(paint(scene([&] { gpu.draw(batch, {}, style); }), options), wanted))
                << i;
            EXPECT_LT(frame.stats().data_bytes, 1500U) << i;
        }
    }
}

TEST_P(ChunkPictures, TakeTheTransformAndColourAsFewQuadsDo) {
    const Texture texture = tiles();
    const std::vector<BatchedQuad> quads = tile_field(30, 20, dice);
    const auto draw = [&](std::ptrdiff_t at_once) {
        gpu.set_camera(translate(3.3F, 1.7F) * scale(0.9F, 0.9F));
        for (auto first = quads.begin(); first != quads.end(); first += at_once) {
            gpu.draw(batch_of(texture, {first, first + at_once}), translate(-9, 4) * scale(1.2F, 0.8F),
                     {.color = {200, 130, 255, 180}});
        }
    };
    const Image wanted = paint([&] { draw(100); });
    EXPECT_GT(frame.stats().data_bytes, 10000U);
    EXPECT_TRUE(is_same_picture(paint([&] { draw(600); }), wanted));
    EXPECT_LT(frame.stats().data_bytes, 200U);
}

TEST_P(ChunkPictures, FollowEditsNewPagesAndALargerStoreWithinAFrame) {
    const Texture texture = tiles();
    std::vector<BatchedQuad> quads = tile_field(25, 19, dice);
    QuadBatch batch = batch_of(texture, quads);
    const std::vector<BatchedQuad> many = tile_field(160, 130, dice);
    const QuadBatch large = batch_of(texture, many);
    for (int round = 0; round < 4; ++round) {
        const std::vector<BatchedQuad> before = quads;
        const auto draw = [&](bool as_batch) {
            as_batch ? gpu.draw(batch) : draw_each(texture, before);
            if (as_batch) {
                const auto index = static_cast<std::size_t>(dice.below(200));
                quads[index].color = dice.color();
                EXPECT_OK(batch.set(index, quads[index].frame, quads[index].transform, quads[index].color,
                                    quads[index].flip));
            }
            gpu.set_camera(translate(0, 75));
            as_batch ? gpu.draw(batch) : draw_each(texture, quads);
            gpu.set_camera(translate(150, 0) * scale(0.03F, 0.05F));
            if (round >= 2) as_batch ? gpu.draw(large) : draw_each(texture, many);
            if (round == 3) gpu.trim();
        };
        const Image got = paint([&] { draw(true); });
        EXPECT_LT(frame.stats().data_bytes, 4000U);
        EXPECT_TRUE(is_same_picture(got, paint([&] { draw(false); }))) << round;
        upload({300, 300 + round}, picture_with(Outline::opaque, {300, 300 + round}, false, dice).pixels);
    }
    EXPECT_EQ(batch.set(batch.size(), {}, {}).error(), Error::invalid_argument);
}

TEST_P(ChunkPictures, ComeBackAfterOthersHaveTakenTheirSlots) {
    size = {32, 32};
    const Texture texture = tiles();
    const std::vector<BatchedQuad> quads = tile_field(32, 1100, dice);
    const QuadBatch batch = batch_of(texture, quads);
    const auto seen_from = [&](int row, const std::function<void()>& draw) {
        return paint([&] {
            gpu.set_camera(scale(0.25F, 0.5F) * translate(0, static_cast<float>(row * -8)));
            draw();
        });
    };
    const auto draw_batch = [&] { gpu.draw(batch); };
    for (int row = 0; row < 1090; row += 5) seen_from(row, draw_batch);
    for (const int row : {1085, 600, 1}) {
        const Image wanted = seen_from(row, [&] { draw_each(texture, quads); });
        EXPECT_TRUE(is_same_picture(seen_from(row, draw_batch), wanted)) << row;
        EXPECT_LT(frame.stats().data_bytes, 100U);
    }
}

DRAWQ_ON_EVERY_DEVICE(ChunkPictures);

class ChunkCosts : public testing::Test {
protected:
    Status attempt(const std::function<void()>& draw) {
        return run_frame(frame, canvas, {.size = {400, 320}}, {}, draw);
    }

    NullDevice device;
    Canvas canvas = must(Canvas::create(device));
    Frame frame{device};
    Dice dice{7};
    Texture texture =
        must(create_sprite(device, picture_with(Outline::opaque, {32, 32}, false, dice))).texture;
    QuadBatch batch = batch_of(texture, tile_field(64, 2000, dice));
};

TEST_F(ChunkCosts, ScrollingTakesOneCallAndNoMoreMemory) {
    int step = 0;
    const std::function<void()> scroll = [&] {
        canvas.set_camera(translate(0, static_cast<float>(step++ * -8)));
        canvas.draw(batch);
    };
    while (step < 600) ASSERT_OK(attempt(scroll));
    const std::uint64_t bytes = device.texture_bytes();
    EXPECT_EQ(test::allocations_in([&] {
                  while (step < 1900) ASSERT_OK(attempt(scroll));
              }),
              0U);
    EXPECT_EQ(device.texture_bytes(), bytes);
    EXPECT_EQ(frame.stats().submitted, 1U);
    EXPECT_EQ(frame.stats().draw_calls, 1U);
    EXPECT_LE(frame.stats().data_bytes, 4U * 100);
}

TEST_F(ChunkCosts, AFlushedPassStillTakesNewChunks) {
    frame.begin();
    Pass& pass = canvas.begin(frame, {.size = {400, 320}});
    canvas.draw(batch);
    EXPECT_OK(pass.flush());
    canvas.draw(batch, translate(0, -4000));
    EXPECT_OK(frame.end());
    EXPECT_LE(frame.stats().data_bytes, 4U * 200);
}

TEST_F(ChunkCosts, ATextureThatHasGoneIsReported) {
    EXPECT_OK(attempt([&] { canvas.draw(batch); }));
    EXPECT_OK(device.destroy(texture));
    EXPECT_EQ(attempt([&] { canvas.draw(batch); }).error(), Error::stale_handle);
}

TEST_F(ChunkCosts, ADeviceWithNoRoomGetsSprites) {
    Capabilities small = NullDevice::default_capabilities;
    small.max_texture_size = 1024;
    NullDevice other(small);
    Canvas its_canvas = must(Canvas::create(other));
    Frame its_frame(other);
    const QuadBatch solid =
        batch_of(Texture::none, std::vector<BatchedQuad>(300, {{{0, 0, 2, 2}}, {}, {}, {}}));
    EXPECT_OK(run_frame(its_frame, its_canvas, {.size = {400, 320}}, {}, [&] { its_canvas.draw(solid); }));
    EXPECT_EQ(its_frame.stats().vertices, 6U * 300);
}

}  // namespace
}  // namespace drawq::sprite
