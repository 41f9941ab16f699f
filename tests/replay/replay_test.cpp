// A frame with layers, MSAA, HDR copies, compute and indirect draws replays from its capture.
#include <fstream>

#include "attachments_shader.hpp"
#include "choose_shader.hpp"
#include "device/probing.hpp"
#include "drawq/capture.hpp"
#include "drawq/sprite/canvas.hpp"
#include "layers_shader.hpp"
#include "shadow_shader.hpp"
#include "swizzle_shader.hpp"

namespace drawq::test {
namespace {

class Replaying : public ProbeTest {
protected:
    capture::Capture taken(const std::function<void()>& passes) {
        return must(capture::decode(must(capture::encode(must(capture::take(frame, picture.target(), [&] {
            frame.begin();
            passes();
            return frame.end();
        }))))));
    }

    void expect_replay(const capture::Capture& saved, std::string_view expected) {
        EXPECT_EQ(sketch(picture.read()), expected);
        expect_picture(saved, expected);
    }
    /// Plays it twice, since the second time starts from what the first one left.
    void expect_picture(const capture::Capture& saved, std::string_view expected) {
        EXPECT_EQ(saved.notes, std::vector<std::string>());
        capture::Player player = must(capture::Player::create(device(), saved));
        for (int i = 0; i < 2; ++i) {
            const Offscreen again(device(), picture.size());
            frame.begin();
            ASSERT_OK(player.play(frame, again.target(), again.size()));
            ASSERT_OK(frame.end());
            EXPECT_EQ(sketch(again.read()), expected);
        }
    }

    void show(std::span<const Draw> draws, std::span<const TextureBinding> textures = {}) {
        record(frame, {.view = {picture.target(), picture.size(), {}, {}, textures}, .clear = clear_all},
               [&](Brush& brush) {
                   for (int x = 0; const Draw& draw : draws) brush.draw(draw, quad({x++, 0, 1, 1}));
               });
    }

    capture::Sources sources{device()};
    Offscreen picture{device(), {4, 1}};
    Frame frame{device()};
};
DRAWQ_ON_EVERY_DEVICE(Replaying);

TEST_P(Replaying, LayersResolvesAndCopiesComeBack) {
    const TextureDesc small{.size = {1, 1}, .format = Format::rgb10a2};
    TextureDesc smooth = small;
    smooth.samples = 4;
    const Texture resolved = texture(small);
    const Texture copy = texture(small);
    const Target surfaces = target(
        {.color = texture(smooth), .more_colors = {texture(smooth)}, .resolves = {Texture::none, resolved}});
    const Texture array = texture({.size = {4, 2}, .kind = TextureKind::array, .layers = 2, .levels = 2});
    ASSERT_OK(device().update(array, {1, 0, 1, 1}, bytes_of(blue), {1, 1}));
    const Texture cascades =
        texture({.size = {1, 1}, .format = Format::depth, .kind = TextureKind::array, .layers = 2});
    const std::array cascade_targets{target({.depth = cascades}), target({.depth = cascades, .slice = {1}})};
    const TextureBinding tint{texture("w")};
    const std::array draws{
        probe_with(probe_shader, std::array{TextureBinding{copy}}, {0, 0, 0, 1}),
        probe_with(layers_shader, std::array{tint, TextureBinding{array, {.mip = MipFilter::nearest}}, tint},
                   {0.75F, 0, 1, 1}),
        probe_with(shadow_shader, {}, {0.5F, 0.5F, 0, 0.5F}),
        probe_with(shadow_shader, {}, {0.5F, 0.5F, 1, 0.5F})};
    const Draw surface{quads(attachments_shader)};

    std::size_t cascades_drawn = 2;
    const auto passes = [&] {
        for (std::size_t i = 0; i < cascades_drawn; ++i)
            record(frame, {.view = {cascade_targets[i], {1, 1}}, .clear = {.depth = i == 0 ? 0.75F : 0.25F}},
                   [](Brush&) {});
        record(frame,
               {.view = {surfaces, {1, 1}},
                .clear = {.discard_colors = {true, true}},
                .end = [&] { return device().copy(resolved, copy); }},
               [&](Brush& brush) { brush.draw(surface, quad({0, 0, 1, 1}, red)); });
        show(draws, std::array{tint, TextureBinding{cascades, {.compare = Compare::less}}});
    };
    expect_replay(taken(passes), "gbr?");
    expect_replay(taken(passes), "gbr?");
    cascades_drawn = 1;
    EXPECT_EQ(taken(passes).notes,
              std::vector<std::string>{"what the depth texture \"\" held before the frame is left out"});
}

TEST_P(Replaying, AResolveIntoThePictureLiesBetweenItsOwnPasses) {
    const Texture samples = texture({.size = picture.size(), .samples = 4});
    const Target smooth = target({.color = samples, .resolves = {picture.color()}});
    const Draw draw{solid()};
    expect_replay(taken([&] {
                      record(frame, {.view = picture.view(), .clear = {Four{0, 0, 1, 1}}}, [](Brush&) {});
                      record(frame, {.view = {smooth, picture.size(), {0, 0, 3, 1}}},
                             [&](Brush& brush) { brush.draw(draw, quad({0, 0, 2, 1}, red)); });
                      record(frame, {.view = picture.view()},
                             [&](Brush& brush) { brush.draw(draw, quad({1, 0, 1, 1}, green)); });
                  }),
                  "rg.b");
}

TEST_P(Replaying, AnSrgbPictureWithFreshDepthReplaysAsStoredEachTime) {
    const Texture color = texture({.size = {1, 1}, .format = Format::rgba8_srgb});
    const Target own = target({color, texture({.size = {1, 1}, .format = Format::depth})});
    const Draw draw{solid({.depth = {Compare::less, true}})};
    capture::Player player =
        must(capture::Player::create(device(), must(capture::take(frame, own, [&] {
                                         frame.begin();
                                         record(frame, {.view = {own, {1, 1}}}, [&](Brush& brush) {
                                             brush.draw(draw, quad({0, 0, 1, 1}, {128, 0, 0}));
                                         });
                                         return frame.end();
                                     }))));
    for (int i = 0; i < 2; ++i) {
        const Offscreen again(device(), {1, 1});
        frame.begin();
        ASSERT_OK(player.play(frame, again.target(), again.size()));
        ASSERT_OK(frame.end());
        EXPECT_TRUE(is_near(again.read().pixels[0], {188, 0, 0, 255}));
    }
}

TEST_P(Replaying, TheTilesOfAnAtlasThatAnEarlierFrameDrewAreNoted) {
    const Texture atlas = texture({.size = {2, 1}, .format = Format::depth, .name = "atlas"});
    const Target tiles = target({.depth = atlas});
    clear(tiles, {2, 1}, {.depth = 0.5F});
    const auto passes = [&] {
        record(frame, {.view = {tiles, {2, 1}, {0, 0, 1, 1}}, .clear = {.depth = 1.0F}}, [](Brush&) {});
        show(std::array{textured(atlas)});
    };
    EXPECT_EQ(taken(passes).notes,
              std::vector<std::string>{"what the depth texture \"atlas\" held before the frame is left out"});
}

// The frames of the tests around this one, as version 2 first stored them. Never write them anew.
TEST_P(Replaying, WhatACanvasWouldCopyIsCapturedAsADraw) {
    sprite::Canvas canvas = must(sprite::Canvas::create(device()));
    const Offscreen large(device(), {256, 256});
    const capture::Capture saved = taken([&] {
        canvas.begin(frame, {.target = large.target(), .size = large.size()});
        canvas.fill({0, 0, 256, 256}, {}, {.color = green});
        canvas.begin(frame, {.target = picture.target(), .size = picture.size(), .clear = red});
        canvas.draw({large.color(), {{0, 0, 3, 1}}}, {});
    });
    expect_replay(saved, "gggr");
}

TEST_P(Replaying, APaintedTargetCountsAsOpaqueOnlyWhileItIs) {
    const auto bytes = [](Color color) {
        return capture::Bytes(bytes_of(color).begin(), bytes_of(color).end());
    };
    const auto at = [](float x) { return sprite::translate(x, 0); };
    const Texture unseen_blue{1};
    const Texture whole{2};
    const Texture holed{3};
    const capture::Shape hole{.texture = unseen_blue, .blend = blend::none, .area = {0, 0, 1, 1}};
    capture::Capture painted{.size = picture.size(), .has_resources = true};
    painted.textures = {
        {.size = {1, 1}, .pixels = bytes({0, 0, 255, 0})}, {.size = {1, 1}}, {.size = {1, 1}}};
    painted.steps = {
        capture::Painting{whole, false, green, {{.texture = unseen_blue, .area = hole.area}}},
        capture::Painting{holed, false, green, {hole}},
        capture::Painting{
            Texture::none,
            true,
            red,
            {{.texture = whole, .area = hole.area},
             {.texture = holed, .area = hole.area, .place = at(1)},
             {.texture = holed, .blend = blend::none, .area = hole.area, .place = at(2)},
             {.texture = unseen_blue, .blend = blend::none, .area = hole.area, .place = at(3)}}}};
    expect_picture(painted, "grbb");
}

TEST_P(Replaying, StoredFilesOfVersion2StillPlay) {
    const auto stored = [](const char* name) {
        std::ifstream file(std::string(DRAWQ_TEST_CAPTURES "/") + name, std::ios::binary);
        return must(capture::decode(std::string(std::istreambuf_iterator<char>(file), {})));
    };
    expect_picture(stored("layers.dqc"), "gbr?");
    expect_picture(stored("resolve.dqc"), "rg.b");
    if (device().capabilities().compute) expect_picture(stored("compute.dqc"), "bg.g");
}

TEST_P(Replaying, ImagesAndIndirectDrawsComeBack) {
    if (!device().capabilities().compute) GTEST_SKIP() << "no compute shaders";
    const Texture image = texture({.size = {1, 1}, .storage = true});
    const std::array storage{buffer(std::vector<std::uint32_t>(6)), buffer(std::vector<MeshInstance>(4))};
    const Draw chosen{.pipeline = meshes(),
                      .geometry = add(Geometry{.buffers = device().tables().find(unit_square())->buffers,
                                               .indirect = {storage[0], 4, 1, storage[1]}})};
    const capture::Capture saved = taken([&] {
        EXPECT_OK(device().dispatch({shader(choose_shader), {1, 1, 1}, storage, bytes_of(0b1010U)}));
        EXPECT_OK(device().dispatch({.shader = shader(swizzle_shader),
                                     .textures = std::array{TextureBinding{texture("g")}},
                                     .images = std::array{ImageBinding{image}}}));
        show(std::array{textured(image)});
        record(frame, {.view = picture.view()}, [&](Brush& brush) { brush.bytes(chosen, {}); });
    });
    expect_replay(saved, "bg.g");
}

}  // namespace
}  // namespace drawq::test
