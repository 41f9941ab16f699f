// Random scenes have the same pixels however they are batched.
#include <cmath>
#include <optional>

#include "flash_shader.hpp"
#include "sprite/pictures.hpp"

namespace drawq::sprite {
namespace {

/// Which of the things that a canvas can do a scene is made of. The narrow ones get the leanest shaders.
enum class Mix { aligned, upright, turned, everything };

class SamePicture : public PixelTest {
protected:
    void SetUp() override {
        for (const Image& image : game_pictures(true)) sprites_.push_back(upload(image.size, image.pixels));
    }

    /// Mipmaps and distance fields need that. Vulkan's MSAA target is a render pass of the caller's, which
    /// forbids it.
    [[nodiscard]] bool can_read_back() const {
        return screen_kind != test::ScreenKind::msaa || GetParam() != test::DeviceKind::vulkan;
    }

    /// Adds textures that share no page, so that calls use slots.
    void add_own_textures(int count) {
        Dice dice(9);
        for (int i = 0; i < count; ++i) {
            Image image = picture_with(Outline::disc, {20 + i, 17}, true, dice);
            premultiply(image);
            sprites_.push_back({keep(must(device().create_texture(image))), {.area = {0, 0, 20 + i, 17}}});
        }
    }

    void expect_one_picture(Mix mix, std::uint32_t seeds, const std::vector<FrameOptions>& modes) {
        for (std::uint32_t seed = 1; seed <= seeds; ++seed) {
            const Color ground{90, 60, 30, static_cast<std::uint8_t>(seed % 2 == 0 ? 255 : 200)};
            const auto draw = [&] { draw_scene(mix, seed); };
            render(size, ground, draw);  // What it bakes may move the pictures in their page.
            const Image wanted = render(size, ground, draw, unbatched);
            const std::uint64_t unbatched_calls = frame.stats().draw_calls;
            for (std::size_t i = 0; i < modes.size(); ++i) {
                EXPECT_TRUE(is_same_picture(render(size, ground, draw, modes[i]), wanted))
                    << "seed " << seed << ", mode " << i;
            }
            // drawq cannot tell what an imported target draws to, so beside surfaces it flushes more often.
            if (screen_kind == test::ScreenKind::msaa && !surfaces.empty()) continue;
            EXPECT_LT(frame.stats().draw_calls, unbatched_calls * 2 / 3);
        }
    }

    void draw_scene(Mix mix, std::uint32_t seed) {
        Dice dice(seed);
        int clips = 0;
        for (int i = 0; i < 90; ++i) {
            const Transform place = random_place(mix, dice);
            if (clips < 3 && dice.one_in(25)) {
                canvas().push_clip({-80, -80, 160, 160}, mix == Mix::turned ? translate(150, 120) : place);
                ++clips;
            } else if (clips > 0 && dice.one_in(5)) {
                canvas().pop_clip();
                --clips;
            } else if (mix == Mix::everything && !surfaces.empty() && dice.one_in(20)) {
                draw_through_surface(dice, place, 0);
            } else {
                draw_something(mix, dice, place);
            }
        }
    }

    static constexpr Size size{300, 240};
    const std::vector<FrameOptions> usual_modes{{.batching = Batching::adjacent}, {}};
    const Effect* effect = nullptr;
    std::vector<std::unique_ptr<test::Offscreen>> surfaces;

private:
    /// Rounding decides at half pixels, and where a rasteriser with 4 or 8 bits within a pixel has a tie.
    static Transform random_place(Mix mix, Dice& dice) {
        Vec2 at{dice.between(-100, 310), dice.between(-100, 250)};
        if (mix == Mix::aligned) return translate(std::round(at.x), std::round(at.y));
        if (dice.one_in(2)) {
            const float tie = dice.pick(std::array{0.0F, 0.5F, 0.5F + 1.0F / 512, 0.5F + 1.0F / 32});
            at = {std::round(at.x) + tie, std::round(at.y) + tie};
        }
        Transform place = translate(at.x, at.y);
        if (dice.one_in(3))
            place = place * rotate(mix == Mix::upright || dice.one_in(3) ? 90 : dice.between(0, 360));
        if (dice.one_in(2)) {
            const float zoom = dice.pick(std::array{-1.0F, 0.5F, -1.7F, 2.0F, 0.1F, 1.01F});
            place = place * scale(zoom, dice.one_in(2) ? 1 : zoom);
        }
        return place;
    }

    Style random_style(Mix mix, Dice& dice) const {
        Style style{.color = dice.one_in(4) && mix != Mix::aligned ? dice.color() : white,
                    .filter = dice.one_in(3) ? Filter::linear : Filter::nearest,
                    .flip = {dice.one_in(4), dice.one_in(4), dice.one_in(6)}};
        if (dice.one_in(12)) style.blend = blend::none;
        if (mix != Mix::aligned && dice.one_in(12)) style.blend = blend::additive;
        if (mix != Mix::everything) return style;
        // Each state is one more program for a software driver to compile, so there are few.
        if (dice.one_in(12)) style.blend = blend::multiply;
        if (dice.one_in(12)) style = {.wrap = Wrap::repeat};
        if (dice.one_in(8)) style.added = dice.color();
        if (dice.one_in(10)) style = {.effect = effect, .values = {1, 0, 0, dice.between(0, 1)}};
        return style;
    }

    void draw_something(Mix mix, Dice& dice, const Transform& place) {
        Sprite sprite = dice.pick(sprites_);
        const Style style = random_style(mix, dice);
        if (dice.one_in(5)) sprite.frame = {.area = {2, 3, 9, 11}, .rotated = dice.one_in(2)};
        if (style.wrap == Wrap::repeat) sprite.frame = {.area = {dice.below(9) - 4, 0, 90, 70}};
        if (mix == Mix::everything && dice.one_in(10)) {
            const std::array<Vertex, 3> corners{
                {{{0, 0}, {0, 0}, red}, {{70, 3}, {5, 0}}, {{4, 57}, {0, 5}, blue}}};
            canvas().draw_triangles(sprite, corners, {}, place, style);
        } else if (mix >= Mix::turned && dice.one_in(6)) {
            const std::array<Vec2, 3> points{{{0, 0}, {90, 5}, {10, 70}}};
            const Figure figure = dice.pick(
                std::array<Figure, 3>{Circle{{}, 40}, RoundedBox{{0, 0, 90, 60}, 9}, Polygon{points}});
            dice.one_in(3) ? canvas().stroke(figure, 6, place, style)
                           : canvas().fill_figure(figure, place, style);
        } else if (mix >= Mix::upright && can_read_back() && style.wrap == Wrap::clamp && dice.one_in(8)) {
            Style reduced = style;
            reduced.filter = Filter::mipmap;
            canvas().draw(sprite, place * scale(0.3F, 0.45F), reduced);
        } else if (mix >= Mix::upright && can_read_back() && dice.one_in(12)) {
            // Any picture will do for a distance field.
            const Font field{.glyphs = {{U'A', {0, 0, 8, 8}, {}, 9.3F}},
                             .pages = {sprite.texture},
                             .field = DistanceField::multi,
                             .distance_range = 4};
            canvas().draw_text(field, "AA", place * scale(5, 5), style);
        } else if (dice.one_in(8)) {
            // Two that only touch.
            const float width = mix == Mix::aligned ? 60 : 62.501953125F;
            canvas().fill({0, 0, width, 107}, place, style);
            canvas().fill({width, 20, 12, 92}, place,
                          {.color = mix == Mix::aligned ? white : red, .blend = blend::none});
        } else {
            canvas().draw(sprite, place, style);
        }
    }

    /// The surfaces are used again and again, and within one another.
    void draw_through_surface(Dice& dice, const Transform& place, std::size_t depth) {
        const test::Offscreen& surface = *surfaces[depth];
        canvas().push_surface({.target = surface.target(), .size = surface.size(), .clear = dice.color()});
        for (int i = 0; i < 3; ++i)
            draw_something(Mix::upright, dice, translate(dice.between(-20, 40), dice.between(-20, 40)));
        if (depth + 1 < surfaces.size() && dice.one_in(2))
            draw_through_surface(dice, translate(9, 9), depth + 1);
        canvas().pop_surface();
        canvas().draw(Sprite{surface.color(), {.area = {0, 0, 64, 64}}}, place);
    }

    std::vector<Sprite> sprites_;
};
DRAWQ_ON_EVERY_DEVICE(SamePicture);

TEST_P(SamePicture, OnThePixelGrid) {
    expect_one_picture(Mix::aligned, 8, usual_modes);
}

TEST_P(SamePicture, UprightAtAnyZoomAndOnRoundingTies) {
    expect_one_picture(Mix::upright, 10, usual_modes);
}

TEST_P(SamePicture, TurnedAndClipped) {
    expect_one_picture(Mix::turned, 6, usual_modes);
}

TEST_P(SamePicture, WithEffectsWrapsSurfacesAndEveryOption) {
    const Shader shader = must(device().create_shader(flash_shader));
    const std::array<float, 4> color{0, 1, 0, 0.5F};
    const Effect flash{.shader = shader, .uniforms = bytes_of(color)};
    effect = &flash;
    for (int i = 0; i < 2; ++i) surfaces.push_back(std::make_unique<test::Offscreen>(device(), Size{64, 64}));
    expect_one_picture(
        Mix::everything, 6,
        {{.batching = Batching::adjacent}, {.texture_slots = 1}, {.max_quads = 20}, {.explain = true}, {}});
    surfaces.clear();
    EXPECT_OK(device().destroy(shader));
}

TEST_P(SamePicture, WithTexturesInSlots) {
    add_own_textures(12);
    expect_one_picture(Mix::upright, 3, {{.texture_slots = 1}, {.batching = Batching::adjacent}, {}});
}

// A canvas for a GPU chooses other shaders and filters, and looks only for whole draws that are hidden.
TEST_P(SamePicture, WherePixelsAreCheap) {
    Canvas other = must(Canvas::create(device(), {.slow_pixels = false}));
    std::swap(other, canvas());
    expect_one_picture(Mix::upright, 4, usual_modes);
    std::swap(other, canvas());
}

}  // namespace
}  // namespace drawq::sprite
