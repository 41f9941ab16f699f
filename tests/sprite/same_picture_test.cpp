// Random scenes have the same pixels however they are batched.
#include <cmath>

#include "sprite/benches.hpp"

namespace drawq::sprite {
namespace {

class SamePicture : public PixelTest {
protected:
    void SetUp() override {
        Dice dice(0);
        for (int i = 0; i < 6; ++i) {
            const Size size{5 + dice.below(16), 5 + dice.below(16)};
            std::vector<Color> pixels(static_cast<std::size_t>(size.width * size.height));
            for (Color& color : pixels) color = dice.color();
            sprites_.push_back(upload(size, pixels));
        }
    }

    void expect_one_picture(std::uint32_t most_slots) {
        constexpr Size size{120, 120};
        constexpr Color ground{90, 60, 30, 200};
        for (std::uint32_t seed = 1; seed <= 6; ++seed) {
            const auto draw = [&] { draw_scene(seed); };
            const Image wanted = render(size, ground, draw, {.batching = Batching::none, .texture_slots = 1});
            const std::uint64_t unbatched_calls = frame.stats().draw_calls;
            for (const std::uint32_t slots : {1U, most_slots}) {
                for (const Batching batching : {Batching::none, Batching::adjacent, Batching::reorder}) {
                    EXPECT_TRUE(render(size, ground, draw, {.batching = batching, .texture_slots = slots}) ==
                                wanted)
                        << "seed " << seed << ", " << slots << " slots, mode " << static_cast<int>(batching);
                }
            }
            EXPECT_LT(frame.stats().draw_calls, unbatched_calls * 2 / 3);
        }
    }

    void draw_scene(std::uint32_t seed) {
        Dice dice(seed);
        int clips = 0;
        for (int i = 0; i < 250; ++i) {
            const Transform place = random_place(dice);
            if (mixes_states && clips < 3 && dice.one_in(25)) {
                canvas().push_clip({-30, -30, 60, 60}, place);
                ++clips;
            } else if (clips > 0 && dice.one_in(8)) {
                canvas().pop_clip();
                --clips;
            } else {
                draw_something(dice, place, mixes_states && clips == 0);
            }
        }
    }

    bool mixes_states = true;

private:
    /// Half pixels are where rounding decides.
    static Transform random_place(Dice& dice) {
        Vec2 at{dice.between(-10, 130), dice.between(-10, 130)};
        if (dice.one_in(2)) at = {std::round(at.x * 2) / 2, std::round(at.y * 2) / 2};
        Transform place = translate(at.x, at.y);
        if (dice.one_in(3)) place = place * rotate(dice.one_in(3) ? 90 : dice.between(0, 360));
        if (dice.one_in(3)) place = place * scale(dice.pick(std::array{-1.0F, 0.5F, -1.7F, 2.0F}), 1);
        return place;
    }

    void draw_something(Dice& dice, const Transform& place, bool varies) {
        Sprite sprite = dice.pick(sprites_);
        if (dice.one_in(3)) sprite.frame = {.area = {1, 1, 4, 3}, .rotated = dice.one_in(2)};
        // Each state is one more program for a software driver to compile, so there are few.
        const Style style{.color = dice.one_in(2) ? white : dice.color(),
                          .blend = varies && dice.one_in(3) ? blend::multiply : blend::alpha,
                          .filter = varies && dice.one_in(4) ? Filter::linear : Filter::nearest,
                          .flip = {dice.one_in(4), dice.one_in(4), dice.one_in(4)}};
        if (dice.one_in(10)) {
            const std::array<Vertex, 3> corners{
                {{{0, 0}, {0, 0}, red}, {{20, 3}, {5, 0}}, {{4, 17}, {0, 5}, blue}}};
            canvas().draw_triangles(sprite, corners, {}, place, style);
        } else if (dice.one_in(10)) {
            canvas().fill({0, 0, 12.5F, 7}, place, style);
        } else {
            canvas().draw(sprite, place, style);
        }
    }

    std::vector<Sprite> sprites_;
};
DRAWQ_ON_EVERY_DEVICE(SamePicture);

TEST_P(SamePicture, InEveryModeWithClipsBlendsAndFilters) {
    expect_one_picture(2);
}

// A software driver compiles a program for each arrangement of filters over the slots, so here there is one.
TEST_P(SamePicture, InEveryModeWithManySlots) {
    mixes_states = false;
    expect_one_picture(8);
}

}  // namespace
}  // namespace drawq::sprite
