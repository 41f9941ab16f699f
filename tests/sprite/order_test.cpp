// Surfaces, frames and lifetimes: the picture is what the order of the calls means, or there is a named
// error.
#include <stdexcept>

#include "sprite/benches.hpp"

namespace drawq::sprite {
namespace {

class CallOrder : public PixelTest {
protected:
    static Surface surface_of(const test::Offscreen& target, std::optional<Color> clear = {}) {
        return {.target = target.target(), .size = target.size(), .clear = clear};
    }
    static Sprite sprite_of(const test::Offscreen& target) {
        return {target.color(), {.area = {0, 0, target.size().width, target.size().height}}};
    }

    const test::Offscreen layer{device(), {1, 1}};
};
DRAWQ_ON_EVERY_DEVICE(CallOrder);

TEST_P(CallOrder, ATargetThatIsUsedTwiceShowsEachPicture) {
    const Image image = render({2, 1}, black, [&] {
        for (const auto& [x, color] : {std::pair(0.0F, red), {1.0F, blue}}) {
            canvas().push_surface(surface_of(layer, color));
            canvas().pop_surface();
            canvas().draw(sprite_of(layer), translate(x, 0));
        }
    });
    EXPECT_EQ(image.pixels, (std::vector{red, blue}));
}

TEST_P(CallOrder, TwoNodesCanShareOneSurface) {
    Tree tree;
    must(tree.add({.content = sprite_of(layer), .surface = surface_of(layer, red)}));
    must(tree.add({.content = sprite_of(layer), .position = {1, 0}, .surface = surface_of(layer, blue)}));
    EXPECT_EQ(render({2, 1}, black, [&] { tree.draw(canvas()); }).pixels, (std::vector{red, blue}));
}

TEST_P(CallOrder, APushedSurfaceSeesThisFramesScene) {
    const test::Offscreen scene(device(), {1, 1});
    const test::Offscreen window(device(), {1, 1});
    for (const Color color : {red, green}) {
        frame.begin();
        canvas().begin(frame, surface_of(scene, black));
        canvas().fill({0, 0, 1, 1}, {}, {.color = color});
        canvas().begin(frame, surface_of(window, black));
        canvas().push_surface(surface_of(layer, black));
        canvas().draw(sprite_of(scene), {});
        canvas().pop_surface();
        canvas().draw(sprite_of(layer), {});
        ASSERT_OK(frame.end());
        EXPECT_EQ(window.read().pixels[0], color);
    }
}

TEST_P(CallOrder, TwoCanvasesThatTakeTurnsSeeEachOthersDraws) {
    Canvas other = must(Canvas::create(device()));
    const Image image = render({2, 1}, black, [&] {
        other.begin(frame, surface_of(layer));
        for (const auto& [x, color] : {std::pair(0.0F, red), {1.0F, blue}}) {
            other.fill({0, 0, 1, 1}, {}, {.color = color});
            canvas().draw(sprite_of(layer), translate(x, 0));
        }
    });
    EXPECT_EQ(image.pixels, (std::vector{red, blue}));
}

TEST_P(CallOrder, CanvasesThatTakeTurnsKeepTheirOwnTurnedClips) {
    Canvas other = must(Canvas::create(device()));
    const test::Offscreen target(device(), {16, 16});
    const auto picture_of = [&](bool takes_turns) {
        const auto draw_other = [&] {
            other.begin(frame, surface_of(target));
            other.push_clip({-9, -1, 18, 2}, translate(8, 8) * rotate(-30));
            other.fill({0, 0, 16, 16}, {}, {.color = {0, 50, 0}, .blend = blend::additive});
            other.pop_clip();
        };
        EXPECT_OK(run_frame(frame, canvas(), surface_of(target, black), {}, [&] {
            canvas().push_clip({-6, -6, 12, 12}, translate(8, 8) * rotate(20));
            canvas().push_clip({0, 0, 16, 11});
            canvas().push_clip({-9, -3, 18, 6}, translate(8, 8) * rotate(50));
            canvas().fill({0, 0, 16, 16}, {}, {.color = {50, 0, 0}, .blend = blend::additive});
            if (takes_turns) draw_other();
            for (int i = 0; i < 3; ++i) {
                canvas().fill({0, 0, 16, 16}, {}, {.color = {0, 0, 50}, .blend = blend::additive});
                canvas().pop_clip();
            }
            if (!takes_turns) draw_other();
        }));
        return target.read();
    };
    const Image image = picture_of(true);
    EXPECT_EQ(pixel(image, 8, 8), (Color{50, 50, 150}));
    EXPECT_EQ(image, picture_of(false));
}

TEST_P(CallOrder, MultiplyShowsItsSourceWhereAnotherCanvasClearedTheGround) {
    Canvas other = must(Canvas::create(device()));
    ASSERT_OK(run_frame(frame, canvas(), surface_of(layer, black), {}, [&] {
        other.begin(frame, surface_of(layer));
        other.fill({0, 0, 1, 1}, {}, {.color = {0, 0, 0, 0}, .blend = blend::none});
        canvas().fill({0, 0, 1, 1}, {}, {.color = red, .blend = blend::multiply});
    }));
    EXPECT_EQ(layer.read().pixels[0], red);
}

TEST_P(CallOrder, LightThroughALayerIsAsBrightAsWhenDrawnDirectly) {
    const auto glow = [&] {
        canvas().fill({0, 0, 1, 1}, {}, {.color = {60, 20, 0}, .blend = blend::additive});
    };
    const Image image = render({1, 1}, {150, 150, 150}, [&] {
        canvas().push_surface(surface_of(layer, Color{0, 0, 0, 0}));
        glow();
        canvas().pop_surface();
        canvas().draw(sprite_of(layer), {});
    });
    EXPECT_EQ(image.pixels[0], (Color{210, 170, 150}));
    EXPECT_EQ(render({1, 1}, {150, 150, 150}, glow), image);
}

TEST_P(CallOrder, MultiplyShowsItsSourceOnAClearGround) {
    const Image image = render({2, 1}, {0, 0, 0, 0}, [&] {
        canvas().fill({0, 0, 2, 1}, {}, {.color = {200, 100, 50}, .blend = blend::multiply});
        canvas().fill({1, 0, 1, 1}, {}, {.color = {255, 0, 255}, .blend = blend::multiply});
    });
    EXPECT_EQ(image.pixels, (std::vector<Color>{{200, 100, 50}, {200, 0, 50}}));
}

TEST_P(CallOrder, ASurfaceWithNoAreaDrawsNothing) {
    for (const Size size : {Size{0, 0}, Size{0, 5}}) {
        EXPECT_OK(run_frame(frame, canvas(), {.size = size, .clear = red}, {},
                            [&] { canvas().fill({0, 0, 9, 9}, rotate(5)); }));
        EXPECT_EQ(frame.stats().draw_calls, 0U);
    }
}

#ifdef __cpp_exceptions
TEST_P(CallOrder, TheFrameAfterACallbackThatThrowsIsRight) {
    const auto throw_in_callback = [&] {
        canvas().fill({0, 0, 1, 1}, {}, {.color = red});
        canvas().call_back([] { throw std::runtime_error("the user's own"); });
    };
    const auto throw_in_pop = [&] {
        canvas().push_surface(surface_of(layer));
        throw_in_callback();
        canvas().pop_surface();
    };
    const test::Offscreen other(device(), {1, 1});
    for (const std::function<void()>& draw : {std::function<void()>(throw_in_callback), {throw_in_pop}}) {
        EXPECT_THROW((void)run_frame(frame, canvas(), surface_of(other), {}, draw), std::runtime_error);
        const auto add_light = [&] {
            canvas().fill({0, 0, 1, 1}, {}, {.color = {0, 50, 0}, .blend = blend::additive});
        };
        EXPECT_EQ(render({1, 1}, black, add_light).pixels[0], (Color{0, 50, 0}));
    }
}
#endif

TEST(CanvasLifetime, ADrawWithNoBeginInALaterFrameIsAnError) {
    NullDevice device;
    Canvas canvas = must(Canvas::create(device));
    Canvas other = must(Canvas::create(device));
    Frame frame(device);
    for (const bool trims : {false, true}) {
        ASSERT_OK(run_frame(frame, canvas, {.size = {8, 8}}, {}, [] {}));
        if (trims) frame.trim();
        EXPECT_EQ(run_frame(frame, other, {.size = {8, 8}}, {}, [&] { canvas.fill({0, 0, 1, 1}); }).error(),
                  Error::misused_frame);
        EXPECT_EQ(frame.stats().submitted, 0U);
    }
}

#ifdef __cpp_exceptions
TEST(CanvasLifetime, DrawsThatACallbackMakesOrAnExceptionLosesAreReported) {
    NullDevice device;
    Canvas canvas = must(Canvas::create(device));
    Frame frame(device);
    const auto draw_in_callback = [&] { canvas.call_back([&] { canvas.fill({0, 0, 1, 1}); }); };
    EXPECT_FALSE(run_frame(frame, canvas, {.size = {8, 8}}, {}, draw_in_callback).ok());

    const auto job = [](Canvas& own, std::size_t number) {
        own.fill({0, 0, 1, 1});
        if (number == 1) throw std::runtime_error("the user's own");
    };
    const auto throw_in_job = [&] { EXPECT_THROW(canvas.draw_in_parallel(2, job), std::runtime_error); };
    EXPECT_EQ(run_frame(frame, canvas, {.size = {8, 8}}, {}, throw_in_job).error(), Error::misused_frame);
    EXPECT_OK(run_frame(frame, canvas, {.size = {8, 8}}, {}, [&] { canvas.draw_in_parallel(1, job); }));
    EXPECT_EQ(frame.stats().submitted, 1U);
}
#endif

TEST(CanvasLifetime, TheCanvasMayGoWhileItsPassesAreOpen) {
    NullDevice device;
    Frame frame(device);
    for (const bool is_pushed : {false, true}) {
        frame.begin();
        {
            Canvas canvas = must(Canvas::create(device));
            canvas.begin(frame, {.size = {8, 8}});
            canvas.fill({0, 0, 1, 1});
            if (is_pushed) canvas.push_surface({.size = {8, 8}});
        }
        EXPECT_EQ(frame.end().error(), is_pushed ? Error::misused_frame : Error::none);
        EXPECT_EQ(frame.stats().draw_calls, 1U);
    }
}

// The sanitizers are the judge here: anything may be called at any time, and anything may go first.
TEST(CanvasLifetime, CallsInAnyOrderAreSafeAndLeaveTheNextFrameRight) {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        Dice dice(seed);
        auto device = std::make_unique<NullDevice>();
        const Sprite dot = must(create_sprite(*device, {{1, 1}, {red}}));
        const Texture color = must(device->create_texture({.size = {8, 8}}));
        const std::array surfaces{Surface{.size = {8, 8}},
                                  Surface{.target = must(device->create_target({color})), .size = {8, 8}}};
        Canvas canvas = must(Canvas::create(*device));
        auto frame = std::make_unique<Frame>(*device);
        const std::array<std::function<void()>, 14> calls{
            [&] { frame->begin(); },
            [&] { (void)frame->end(); },
            [&] { frame->trim(); },
            [&] { canvas.trim(); },
            [&] { canvas.begin(*frame, dice.pick(surfaces)); },
            [&] { (void)canvas.begin(*frame, dice.pick(surfaces)).flush(); },
            [&] { canvas.push_surface(dice.pick(surfaces)); },
            [&] { canvas.pop_surface(); },
            [&] { canvas.push_clip({0, 0, 5, 5}); },
            [&] { canvas.pop_clip(); },
            [&] { canvas.draw(dice.one_in(2) ? dot : Sprite{color, {.area = {0, 0, 8, 8}}}, {}); },
            [&] {
                canvas.draw_in_parallel(
                    2, [&](Canvas& part, std::size_t) { part.draw(dot, {}, {.effect = &part.grayscale()}); });
            },
            [&] { canvas.call_back([&] { canvas.fill({0, 0, 1, 1}); }); },
            [&] {
                if (device != nullptr && dice.one_in(4)) frame = std::make_unique<Frame>(*device);
            }};
        for (int i = 0; i < 40; ++i) dice.pick(calls)();
        frame->begin();
        (void)frame->end();  // It has the errors that had no frame.
        EXPECT_OK(run_frame(*frame, canvas, surfaces[0], {}, [&] { canvas.draw(dot, {}); })) << seed;
        EXPECT_EQ(frame->stats().submitted, 1U) << seed;

        for (int i = 0; i < 10; ++i) dice.pick(calls)();
        device.reset();
        for (int i = 0; i < 20; ++i) dice.pick(calls)();
    }
}

}  // namespace
}  // namespace drawq::sprite
