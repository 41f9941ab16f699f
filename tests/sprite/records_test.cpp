// The records that a canvas hands to a device: how many calls and bytes they take, and that the bulk call and
// several threads give the very same ones.
#include <limits>

#include "core/allocations.hpp"
#include "drawq/explain.hpp"
#include "sprite/benches.hpp"
#include "sprite/lanes.hpp"
#include "support/workers.hpp"

namespace drawq::sprite {
namespace {

class Records : public testing::Test {
protected:
    Records() {
        for (int i = 0; i < 200; ++i) {
            const Size size{8 + i % 9, 8 + i % 5};
            sprites.push_back(must(
                create_sprite(device, {size, std::vector(static_cast<std::size_t>(size.width * size.height),
                                                         Color{9, 9, 9, 99})})));
        }
    }

    FrameStats run(const std::function<void()>& draw, const FrameOptions& options = {}) {
        EXPECT_OK(attempt(draw, options));
        return frame.stats();
    }
    Status attempt(const std::function<void()>& draw, const FrameOptions& options = {}) {
        return run_frame(frame, canvas, {.size = {800, 600}, .clear = black}, options, draw);
    }

    NullDevice device;
    Canvas canvas = must(Canvas::create(device));
    Frame frame{device};
    std::vector<Sprite> sprites;
};

TEST_F(Records, PicturesClipsLightAndFlashesShareOneCall) {
    const auto draw = [&] {
        for (std::size_t i = 0; i < 5000; ++i) {
            const auto n = static_cast<float>(i % 500);
            canvas.push_clip({n, n, 6, 6});
            canvas.draw(sprites[i % 200], translate(n, n) * rotate(i % 3 == 0 ? 10 : 0),
                        {.blend = i % 2 == 0 ? blend::alpha : blend::additive,
                         .added = {255, 255, 255, static_cast<std::uint8_t>(i)}});
            canvas.fill({n, n, 3, 3}, {}, {.color = {1, 2, 3, 4}});
            canvas.pop_clip();
        }
    };
    EXPECT_EQ(run(draw).draw_calls, 1U);
    EXPECT_EQ(run(draw, unbatched).draw_calls, 10'000U);
}

TEST_F(Records, ASpriteTakes48BytesAndATriangle96) {
    for (const Transform& place : {translate(5, 5), translate(5, 5) * rotate(33)}) {
        EXPECT_EQ(run([&] { canvas.draw(sprites[0], place); }).data_bytes, 48U);
    }
    const std::array<Vertex, 4> square{
        {{{0, 0}, {0, 0}}, {{8, 0}, {8, 0}}, {{8, 8}, {8, 8}}, {{0, 8}, {0, 8}}}};
    EXPECT_EQ(run([&] { canvas.draw_triangles(sprites[0], square, std::array{0U, 1U, 2U}); }).data_bytes,
              96U);
    EXPECT_EQ(frame.stats().vertices, 6U);
    EXPECT_EQ(run([&] {
                  canvas.draw_triangles(sprites[0], square, std::array{0U, 1U, 2U, 0U, 2U, 3U});
              }).data_bytes,
              48U);
}

TEST_F(Records, OneTextureSlotMeansOnePictureACall) {
    const auto draw = [&] {
        for (std::size_t i = 0; i < 3000; ++i) canvas.draw(sprites[i % 2], {});
    };
    EXPECT_EQ(run(draw, adjacent_one_slot).draw_calls, 3000U);
    EXPECT_EQ(run(draw).draw_calls, 1U);
}

TEST_F(Records, AnExplanationHasTheCallsOfTheFrameAsItIsDrawn) {
    for (const int length : {10, 2000}) {
        const auto draw = [&] {
            for (const Blend& blend : {blend::alpha, blend::screen, blend::alpha}) {
                const float x = blend == blend::alpha ? 0 : 100;
                for (int i = 0; i < length; ++i) canvas.draw(sprites[0], translate(x, 0), {.blend = blend});
            }
        };
        const std::uint64_t calls = run(draw).draw_calls;
        EXPECT_EQ(calls, length == 10 ? 2U : 3U);
        run(draw, {.explain = true});
        const Explanation explanation = must(explain(frame));
        EXPECT_EQ(explanation.batches.size(), calls);
        ASSERT_EQ(explanation.draws.size(), 3U * static_cast<unsigned>(length));
        EXPECT_EQ(explanation.draws[0].bounds, (Bounds{0, 0, 8, 8}));
    }
}

TEST_F(Records, ValuesAndUniformsThatChangeInEveryFrameAllocateNothing) {
    float strength = 0;
    const std::function<void()> draw = [&] {
        for (int i = 0; i < 300; ++i) {
            const float now = strength += 1;
            canvas.draw(sprites[0], {}, {.effect = &canvas.grayscale(), .values = {now}});
            const Effect own{.shader = canvas.grayscale().shader, .uniforms = bytes_of(now)};
            canvas.draw(sprites[1], translate(50, 0), {.effect = &own});
        }
    };
    for (int i = 0; i < 100; ++i) run(draw);
    bool all_ran = true;
    EXPECT_EQ(test::allocations_in([&] {
                  for (int i = 0; i < 50; ++i) all_ran = attempt(draw).ok() && all_ran;
              }),
              0U);
    EXPECT_TRUE(all_ran);
    EXPECT_EQ(frame.stats().draw_calls, 301U);
}

TEST_F(Records, ACrowdWhoseSpansDoNotFitIsRefused) {
    const std::array<Vec2, 2> positions{};
    const std::array<float, 1> one{};
    const std::array<std::uint32_t, 2> frames{0, 200};
    for (const Crowd& crowd :
         {Crowd{.positions = positions, .scales = one}, Crowd{.positions = positions, .frames = frames}}) {
        EXPECT_EQ(attempt([&] { canvas.draw(sprites, crowd); }).error(), Error::invalid_argument);
    }
    EXPECT_EQ(attempt([&] { canvas.draw({}, Crowd{positions}); }).error(), Error::invalid_argument);
    EXPECT_OK(attempt([&] { canvas.draw({}, Crowd{}); }));
}

TEST_F(Records, CrowdsInJobsShareOneCall) {
    const std::vector<Vec2> positions(100, {50, 50});
    const std::vector<float> rotations(100, 30);
    const std::vector<float> scales(100, 2);
    const std::vector<Color> colors(100, red);
    const std::vector<std::uint32_t> frames(100, 7);
    const Crowd crowd{positions, rotations, scales, colors, frames};
    const std::array parts{crowd, Crowd{positions}, crowd};
    const auto draw = [&] {
        canvas.draw(sprites, crowd);
        // clang-format off
        canvas.draw_in_parallel(parts.size(), [&](Canvas& own, std::size_t job) {
            own.draw(sprites, parts[job]);
        });
        // clang-format on
    };
    const FrameStats stats = run(draw, {.parallel_for = test::workers(2)});
    EXPECT_EQ(stats.submitted, 400U);
    EXPECT_EQ(stats.draw_calls, 1U);
}

TEST_F(Records, AJobCannotChangeTheSurfaceOrLeaveAClip) {
    using Work = std::function<void(Canvas&, std::size_t)>;
    for (const Work& work : {Work([&](Canvas& part, std::size_t) { part.push_surface({}); }),
                             Work([&](Canvas& part, std::size_t) { part.pop_surface(); }),
                             Work([&](Canvas& part, std::size_t) { part.begin(frame, {}); }),
                             Work([&](Canvas& part, std::size_t) { part.push_clip({0, 0, 5, 5}); }),
                             Work([&](Canvas& part, std::size_t) { part.pop_clip(); })}) {
        EXPECT_EQ(attempt([&] { canvas.draw_in_parallel(2, work); }).error(), Error::misused_frame);
    }
    EXPECT_OK(attempt([] {}));
}

TEST(Lanes, PlainLoopsGiveTheSameBitsAsVectors) {
    Dice dice(4);
    const auto results = []<class L>(L a, L b) {
        std::array<float, 4> values{};
        const L mixed = ceil(min(a, b.template pick<2, 3, 0, 1>()) * b + abs(a / b)) - max(a, b);
        a.template pick<0, 3, 1, 2>(mixed).store(values.data());
        return std::tuple(values, less(a, b), at_most(a, b), equal(ceil(a), a), detail::to_shorts(abs(a)));
    };
    for (int i = 0; i < 1000; ++i) {
        std::array<float, 8> v{};
        for (float& value : v)
            value = dice.one_in(3) ? static_cast<float>(1 + dice.below(3)) : dice.between(-40'000, 40'000);
        EXPECT_EQ(results(detail::Lanes::load(&v[0]), detail::Lanes(v[4] / 1e4F)),
                  results(detail::PlainLanes::load(&v[0]), detail::PlainLanes(v[4] / 1e4F)));
    }
}

class ManyAtOnce : public PixelTest {
protected:
    void SetUp() override {
        Dice dice(6);
        for (int i = 0; i < 5; ++i) {
            std::vector<Color> pixels(12 * 9);
            for (Color& color : pixels) color = dice.color();
            Sprite sprite = upload({12, 9}, pixels);
            sprite.frame = {
                .area = {i % 2, 1, 10, 8}, .rotated = i == 3, .pivot = {0.5F, i == 2 ? 0.25F : 0}};
            sprites.push_back(sprite);
        }
        sprites.push_back({Texture::none, {.area = {0, 0, 3, 5}}});
        constexpr float nan = std::numeric_limits<float>::quiet_NaN();
        for (int i = 0; i < 403; ++i) {
            const float x =
                dice.one_in(40) ? dice.pick(std::array{nan, 1e20F, -1e6F}) : dice.between(-30, 150);
            positions.push_back(
                {dice.one_in(3) ? std::round(2 * x) / 2 : x, static_cast<float>(dice.below(130) - 10)});
            rotations.push_back(dice.one_in(12) ? dice.pick(std::array{0.0F, 90.0F, -180.0F, 1e9F, nan})
                                                : dice.between(-999, 999));
            scales.push_back(dice.one_in(2) ? dice.pick(std::array{1.0F, 2.0F, -1.0F, 0.0F})
                                            : dice.between(0.3F, 2));
            colors.push_back(dice.color());
            frames.push_back(static_cast<std::uint32_t>(dice.below(6)));
        }
    }

    void draw_one_by_one(Canvas& on, const Crowd& crowd, std::size_t first, std::size_t end,
                         Style style) const {
        const auto product = [](unsigned a, unsigned b) {
            return static_cast<std::uint8_t>((a * b + 127) / 255);
        };
        const Color tint = style.color;
        for (std::size_t i = first; i < end; ++i) {
            const float zoom = crowd.scales.empty() ? 1 : scales[i];
            const Color own = crowd.colors.empty() ? white : colors[i];
            style.color = {product(own.r, tint.r), product(own.g, tint.g), product(own.b, tint.b),
                           product(own.a, tint.a)};
            on.draw(sprites[crowd.frames.empty() ? 0 : frames[i]],
                    translate(positions[i].x, positions[i].y) *
                        rotate(crowd.rotations.empty() ? 0 : rotations[i]) * scale(zoom, zoom),
                    style);
        }
    }

    static constexpr Size size{120, 110};
    std::vector<Sprite> sprites;
    std::vector<Vec2> positions;
    std::vector<float> rotations;
    std::vector<float> scales;
    std::vector<Color> colors;
    std::vector<std::uint32_t> frames;
};
DRAWQ_ON_EVERY_DEVICE(ManyAtOnce);

TEST_P(ManyAtOnce, ACrowdLooksLikeItsMembersDrawnOneByOne) {
    Canvas on_gpu = must(Canvas::create(device(), {.slow_pixels = false}));
    std::swap(on_gpu, canvas());
    Dice dice(7);
    for (int given = 0; given < 48; ++given) {
        Crowd crowd{positions};
        if ((given & 1) != 0) crowd.rotations = rotations;
        if ((given & 2) != 0) crowd.scales = scales;
        if ((given & 4) != 0) crowd.colors = colors;
        if ((given & 8) != 0) crowd.frames = frames;
        const Style style{.color = dice.one_in(3) ? dice.color() : white,
                          .blend = dice.one_in(4) ? blend::additive : blend::alpha,
                          .filter = dice.one_in(4) && crowd.frames.empty() ? Filter::linear : Filter::nearest,
                          .flip = {dice.one_in(4), false, dice.one_in(4)}};
        const Transform camera =
            dice.pick(std::array{Transform{}, translate(3.25F, 1) * scale(2, -1) * translate(0, -100),
                                 look_at({60, 50}, size, 1, 20)});
        const Box clip = dice.one_in(3) ? Box{10, 10, 70, 80} : Box{0, 0, 120, 110};
        const auto picture_of = [&](const std::function<void()>& draw) {
            return render(size, blue, [&] {
                canvas().push_clip(clip);
                canvas().set_camera(camera);
                draw();
            });
        };
        const Image wanted =
            picture_of([&] { draw_one_by_one(canvas(), crowd, 0, positions.size(), style); });
        const FrameStats one_by_one = frame.stats();
        EXPECT_TRUE(picture_of([&] { canvas().draw(sprites, crowd, style); }) == wanted) << given;
        EXPECT_EQ(frame.stats().culled, one_by_one.culled) << given;
        EXPECT_EQ(frame.stats().data_bytes, one_by_one.data_bytes) << given;
    }
    std::swap(on_gpu, canvas());
}

TEST_P(ManyAtOnce, MegabytesOfRecordsThatJobsCopyAllArrive) {
    const auto color_at = [](int x, int y) {
        return Color{static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 7};
    };
    // The first job's records are split, and those of the others are not.
    const std::array first_rows{0, 100, 150, 200, 201};
    const auto draw_rows = [&](Canvas& own, std::size_t job) {
        for (int y = first_rows.at(job); y < first_rows.at(job + 1); ++y) {
            for (int x = 0; x < 256; ++x)
                own.fill({static_cast<float>(x), static_cast<float>(y), 1, 1}, {}, {.color = color_at(x, y)});
        }
    };
    const ParallelFor backwards = [](std::size_t count, const Job& job) {
        while (count > 0) job(--count);
    };
    Image wanted{{256, 201}, {}};
    for (int i = 0; i < 256 * 201; ++i) wanted.pixels.push_back(color_at(i % 256, i / 256));
    EXPECT_TRUE(render(wanted.size, black, [&] { canvas().draw_in_parallel(4, draw_rows); },
                       {.parallel_for = backwards}) == wanted);
}

TEST_P(ManyAtOnce, JobsGiveOnePictureOnAnyThreads) {
    const Crowd crowd{positions, rotations, scales, colors, frames};
    const auto between_fills = [&](const std::function<void()>& draw) {
        return [&, draw] {
            canvas().fill({0, 0, 60, 60}, {}, {.color = red});
            canvas().set_camera(translate(4, 2));
            canvas().push_clip({5, 5, 100, 90});
            draw();
            canvas().fill({50, 50, 20, 20}, {}, {.color = {0, 255, 0, 100}});
        };
    };
    const Image wanted =
        render(size, blue, between_fills([&] { draw_one_by_one(canvas(), crowd, 0, 400, {}); }));
    const auto in_jobs = between_fills([&] {
        canvas().draw_in_parallel(8, [&](Canvas& part, std::size_t job) {
            draw_one_by_one(part, crowd, 50 * job, 50 * job + 50, {});
        });
    });
    const ParallelFor backwards = [](std::size_t count, const Job& job) {
        while (count != 0) job(--count);
    };
    for (const ParallelFor& threads : {ParallelFor(), backwards, test::workers(3)}) {
        EXPECT_TRUE(render(size, blue, in_jobs, {.parallel_for = threads}) == wanted);
        EXPECT_EQ(frame.stats().draw_calls, 1U);
    }
}

}  // namespace
}  // namespace drawq::sprite
