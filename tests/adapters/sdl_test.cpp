// The oracle is the GL device's picture.
#include <SDL.h>

#include "adapters/pictures.hpp"
#include "core/allocations.hpp"
#include "drawq/explain.hpp"
#include "drawq/load.hpp"
#include "drawq/sdl.hpp"
#include "drawq/sprite/render_texture.hpp"

namespace drawq::test {
namespace {

using namespace sprite;

constexpr Size window_size{200, 150};
constexpr Color ground{30, 50, 70, 255};

/// What the scenes draw with, on one device.
struct Studio {
    explicit Studio(Device& owner, const CanvasOptions& options = {})
        : device(owner),
          canvas(must(Canvas::create(owner, options))),
          loader(owner),
          screen(must(RenderTexture::create(owner, window_size))),
          layer(must(RenderTexture::create(owner, {40, 30}))),
          frame(owner) {
        for (unsigned i = 0; i < 4; ++i) pictures.push_back(must(create_sprite(owner, speckles({9, 14}, i))));
        // It is opaque in the middle and clear around that, so it hides others and is trimmed itself.
        Image framed = speckles({80, 70}, 9);
        for (std::size_t i = 0; i < framed.pixels.size(); ++i)
            framed.pixels[i].a = i % 80 > 9 && i / 80 < 60 ? 255 : 0;
        pictures.push_back(must(create_sprite(owner, framed)));
    }
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;
    ~Studio() {
        for (const Sprite& each : pictures) EXPECT_OK(device.destroy(each.texture));
    }

    template <class Scene>
    Status draw(const Scene& scene, std::optional<Surface> surface = {}) {
        frame.begin();
        canvas.begin(frame, surface.value_or(screen.surface(ground)));
        scene(*this);
        return frame.end();
    }
    [[nodiscard]] Image read() const { return must(device.read(screen.sprite().texture)); }

    Device& device;
    Canvas canvas;
    load::Loader loader;
    RenderTexture screen;
    RenderTexture layer;
    Frame frame;
    std::vector<Sprite> pictures;
};

/// Sprites from pages, with every filter, flip, wrap and kind of clip that SDL has.
void scatter(Studio& studio, bool turns) {
    Dice dice(turns ? 3 : 4);
    for (int i = 0; i < 90; ++i) {
        Sprite sprite = studio.pictures[static_cast<std::size_t>(i < 40 && i % 8 == 0 ? 4 : dice.below(4))];
        const Style style{.color = i % 3 == 0 ? dice.color() : Color{},
                          .filter = dice.below(2) == 0 ? Filter::linear : Filter::nearest,
                          .wrap = i % 5 != 4   ? Wrap::clamp
                                  : i % 2 == 0 ? Wrap::repeat
                                               : Wrap::mirror,
                          .flip = {i % 4 == 1, i % 6 == 1, i % 7 == 1}};
        if (style.wrap != Wrap::clamp) sprite.frame.area = {-3, 2, 25, 30};
        if (i % 10 == 3) sprite.frame.area = {2, 3, 1 + dice.below(5), 6};
        const Vec2 place{dice.place(200) - 15, dice.place(150) - 15};
        const float zoom = i % 2 == 0 ? 1 : i % 3 == 0 ? 2 : dice.between(0.6F, 3);
        if (i % 4 == 2) studio.canvas.push_clip({place.x - 8, place.y + 2.3F, 15.5F, 9});
        studio.canvas.draw(
            sprite, translate(place.x, place.y) * rotate(turns ? dice.between(1, 89) : 0) * scale(zoom, zoom),
            style);
        if (i % 4 == 2) studio.canvas.pop_clip();
    }
}

void upright_sprites(Studio& studio) {
    scatter(studio, false);
}

void turned_sprites(Studio& studio) {
    scatter(studio, true);
}

void blends_and_layers(Studio& studio) {
    Canvas& canvas = studio.canvas;
    const std::array<Blend, 6> blends{blend::alpha,
                                      blend::additive,
                                      blend::multiply,
                                      blend::screen,
                                      blend::none,
                                      Blend{Factor::one, Factor::one, Factor::zero, Factor::one,
                                            BlendOp::reverse_subtract, BlendOp::reverse_subtract}};
    for (std::size_t i = 0; i < blends.size(); ++i) {
        const Style style{.color = {255, 200, 150, 200}, .blend = blends[i]};
        const float x = 32 * static_cast<float>(i);
        canvas.fill({x, 20, 30, 100}, {}, {.color = {200, 150, 90}});
        canvas.draw(studio.pictures[0], translate(x, 5) * scale(3, 3), style);
        canvas.push_surface(studio.layer.surface(Color{0, 0, 0, 0}));
        canvas.fill({0, 0, 20, 20}, {}, {.color = {90, 250, 90, 128}});
        canvas.draw(studio.pictures[1], scale(3, 2), style);
        canvas.pop_surface();
        canvas.draw(studio.layer.sprite(), translate(x, 60));
    }
}

void map_text_and_shapes(Studio& studio) {
    Canvas& canvas = studio.canvas;
    const std::filesystem::path folder = DRAWQ_GAME_ASSETS;
    must(studio.loader.map(folder / "field.tmx")).draw(canvas);
    canvas.draw_text(must(studio.loader.font(folder / "tiny.fnt")), "SCORE 120", translate(4, 4));
    const text::Typeface face = must(studio.loader.typeface(DRAWQ_LATIN_FONT));
    canvas.draw_text(must(face.lay_out("Outline font", {.size = 18})), translate(10, 20));
    canvas.fill_figure(Circle{{40.3F, 90}, 25}, {}, {.color = {250, 80, 40, 200}});
    canvas.draw(studio.pictures[4], translate(160, 100) * scale(0.3F, 0.3F), {.filter = Filter::mipmap});
    canvas.stroke(RoundedBox{{80, 60, 60, 50}, 12}, 3, {}, {.color = {40, 80, 250}});
    const std::array<Vertex, 3> corners{
        {{{150, 10}, {0, 0}, {255, 0, 0}}, {{195, 30}, {9, 0}, {0, 255, 0, 90}}, {{160.2F, 80}, {0, 14}}}};
    canvas.draw_triangles(studio.pictures[2], corners, {}, {}, {.filter = Filter::linear});
}

/// All that SDL tells of a renderer's state.
std::vector<float> state_of(SDL_Renderer* renderer) {
    SDL_Rect viewport{};
    SDL_Rect clip{};
    SDL_Point logical{};
    SDL_FPoint scale{};
    SDL_Color color{};
    SDL_BlendMode blend{};
    SDL_RenderGetViewport(renderer, &viewport);
    SDL_RenderGetClipRect(renderer, &clip);
    SDL_RenderGetLogicalSize(renderer, &logical.x, &logical.y);
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    SDL_GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a);
    SDL_GetRenderDrawBlendMode(renderer, &blend);
    std::vector<float> state{scale.x, scale.y};
    for (const int value :
         std::initializer_list<int>{viewport.x, viewport.y, viewport.w, viewport.h, clip.x, clip.y, clip.w,
                                    clip.h, logical.x, logical.y, color.r, color.g, color.b, color.a,
                                    static_cast<int>(blend), SDL_RenderIsClipEnabled(renderer)})
        state.push_back(static_cast<float>(value));
    return state;
}

class SdlAdapter : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        // SDL would otherwise close EGL's display with its last window, and the GL device uses that too.
        static const bool has_video = SDL_VideoInit("offscreen") == 0 && SDL_GL_LoadLibrary(nullptr) == 0;
        ASSERT_TRUE(has_video) << SDL_GetError();
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, GetParam());
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        window_ = SDL_CreateWindow("", 0, 0, window_size.width, window_size.height, 0);
        renderer_ = SDL_CreateRenderer(window_, -1, 0);
        device_ = must(sdl::Device::adopt(renderer_));
        ASSERT_TRUE((device_->name() + ' ').starts_with("SDL " + std::string(GetParam()) + ' '))
            << device_->name();
    }
    void TearDown() override {
        device_.reset();
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
    }

    static Image by_gl(void (*scene)(Studio&)) {
        static std::map<void (*)(Studio&), Image> images;
        Image& image = images[scene];
        if (image.pixels.empty()) {
            Studio studio(shared_device(DeviceKind::gl));
            EXPECT_OK(studio.draw(scene));
            image = studio.read();
        }
        SDL_GL_MakeCurrent(nullptr, nullptr);  // SDL has not noticed that another context became current.
        return image;
    }

    [[nodiscard]] Image read_window() const {
        Image image{window_size, std::vector<Color>(std::size_t{window_size.width} * window_size.height)};
        EXPECT_EQ(SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels.data(),
                                       4 * window_size.width),
                  0);
        for (Color& each : image.pixels) each.a = 255;
        return image;
    }

    /// SDL takes a tint as 8-bit premultiplied colour, so each layer may round the other way. A few pixels of
    /// a turned sprite may show the texel next to GL's.
    void expect_picture_of_gl(void (*scene)(Studio&), int most_apart) {
        const Image expected = by_gl(scene);
        for (const bool slow_pixels : {true, false}) {
            Studio studio(*device_, {.slow_pixels = slow_pixels});
            ASSERT_OK(studio.draw(scene));
            const Image drawn = studio.read();
            EXPECT_LE(pixels_apart(drawn, expected, 3), most_apart);
            for (const Batching batching : {Batching::none, Batching::adjacent}) {
                studio.frame.options().batching = batching;
                ASSERT_OK(studio.draw(scene));
                EXPECT_EQ(pixels_apart(studio.read(), drawn, 0), 0);
            }
        }
    }

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    std::unique_ptr<sdl::Device> device_;
};
INSTANTIATE_TEST_SUITE_P(, SdlAdapter, testing::Values("opengl", "opengles2", "software"),
                         [](const auto& each) { return std::string(each.param); });

TEST_P(SdlAdapter, DrawsWhatGlDraws) {
    expect_picture_of_gl(upright_sprites, 0);
    expect_picture_of_gl(blends_and_layers, 0);
    expect_picture_of_gl(map_text_and_shapes, 0);
    expect_picture_of_gl(turned_sprites, window_size.width * window_size.height / 500);
}

TEST_P(SdlAdapter, DrawsToTheWindowAndLeavesTheRendererAsItWas) {
    const Image expected = by_gl(upright_sprites);
    Studio studio(*device_);
    SDL_Texture* const own =
        SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, 200, 150);
    const SDL_Rect area{15, 7, 33, 21};
    for (SDL_Texture* const target : {static_cast<SDL_Texture*>(nullptr), own}) {
        for (const bool is_logical : {true, false}) {
            SDL_SetRenderTarget(renderer_, target);
            SDL_RenderSetLogicalSize(renderer_, is_logical ? 77 : 0, is_logical ? 77 : 0);
            if (!is_logical) {
                SDL_RenderSetScale(renderer_, 1.5F, 0.7F);
                SDL_RenderSetViewport(renderer_, &area);
            }
            SDL_RenderSetClipRect(renderer_, &area);
            SDL_SetRenderDrawColor(renderer_, 1, 2, 3, 4);
            SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_ADD);
            const std::vector<float> before = state_of(renderer_);

            ASSERT_OK(studio.draw(blends_and_layers));
            EXPECT_EQ(studio.read().size, window_size);
            ASSERT_OK(studio.draw(upright_sprites, Surface{.size = window_size, .clear = ground}));
            ASSERT_OK(device_->wait());
            EXPECT_EQ(SDL_GetRenderTarget(renderer_), target);
            EXPECT_EQ(state_of(renderer_), before);
            SDL_RenderSetLogicalSize(renderer_, 0, 0);
            EXPECT_EQ(pixels_apart(read_window(), expected, 3), 0);
        }
    }
    SDL_DestroyTexture(own);  // SDL leaks memory if a renderer is destroyed while its target is a texture.
}

TEST_P(SdlAdapter, MixesWithTheProgramsOwnCalls) {
    SDL_Texture* const own =
        SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, 1, 1);
    SDL_SetTextureBlendMode(own, SDL_BLENDMODE_MOD);
    const Sprite imported{must(device_->import_texture(own)), {.area = {0, 0, 1, 1}}};
    EXPECT_TRUE(
        fails_with(device_->create_target({imported.texture}).status(), Error::invalid_argument, "TARGET"));
    const auto fill = [&](SDL_Rect area, Uint8 green) {
        SDL_SetRenderDrawColor(renderer_, 0, green, 0, 255);
        SDL_RenderFillRect(renderer_, &area);
    };
    const auto scene = [&](Studio& studio) {
        studio.canvas.fill({10, 0, 30, 10});
        studio.canvas.call_back([&] { fill({20, 0, 20, 10}, 200); });
        studio.canvas.draw(imported, translate(30, 0) * scale(10, 10), {.filter = Filter::linear});
    };
    Studio studio(*device_);
    for (const Color color : {Color{255, 0, 0}, Color{0, 0, 255}}) {
        fill({0, 0, 200, 150}, 100);
        ASSERT_OK(device_->update(imported.texture, {0, 0, 1, 1}, bytes_of(color)));
        ASSERT_OK(studio.draw(scene, Surface{.size = window_size}));
        const Image drawn = read_window();
        EXPECT_EQ(pixel(drawn, 5, 5), (Color{0, 100, 0}));
        EXPECT_EQ(pixel(drawn, 15, 5), Color{});
        EXPECT_EQ(pixel(drawn, 25, 5), (Color{0, 200, 0}));
        EXPECT_EQ(pixel(drawn, 35, 5), color);
        EXPECT_EQ(pixel(must(device_->read(imported.texture)), 0, 0), color);
    }
    SDL_BlendMode blend{};
    SDL_ScaleMode filter{};
    SDL_GetTextureBlendMode(own, &blend);
    SDL_GetTextureScaleMode(own, &filter);
    EXPECT_EQ(blend, SDL_BLENDMODE_MOD);
    EXPECT_EQ(filter, SDL_ScaleModeNearest);
}

TEST_P(SdlAdapter, SharesCallsExplainsThemAndAllocatesNothing) {
    Studio studio(*device_);
    const auto scene = [](Studio& in) {
        for (std::size_t i = 0; i < 40; ++i) {
            in.canvas.push_clip({static_cast<float>(i), 0, 5, 100});
            in.canvas.draw(in.pictures[i % 4], translate(static_cast<float>(i), 0),
                           {.blend = i % 3 == 0 ? blend::additive : blend::alpha});
            in.canvas.pop_clip();
        }
    };
    for (int i = 0; i < 3; ++i) ASSERT_OK(studio.draw(scene));
    EXPECT_EQ(studio.frame.stats().draw_calls, 1U);
    if (std::string_view(GetParam()) == "software") {  // A GL driver may allocate.
        EXPECT_EQ(allocations_in([&] { EXPECT_TRUE(studio.draw(scene).ok()); }), 0U);
    }
    studio.frame.options().explain = true;
    ASSERT_OK(studio.draw(scene));
    EXPECT_OK(explain(studio.frame).status());
}

TEST_P(SdlAdapter, NamesWhatSdlLacks) {
    const auto lacks = [](const Status& status, std::string_view what) {
        return fails_with(status, Error::missing_feature, what);
    };
    EXPECT_FALSE(device_->capabilities().shaders);
    EXPECT_TRUE(
        lacks(device_->create_shader({.vertex = {"void main() {}"}, .fragment = {"void main() {}"}}).status(),
              "shaders"));
    EXPECT_TRUE(lacks(device_->create_buffer(bytes_of(0)).status(), "buffers"));
    EXPECT_TRUE(lacks(device_->create_texture({.size = {4, 4}, .mipmaps = true}).status(), "mipmaps"));
    EXPECT_TRUE(lacks(RenderTexture::create(*device_, {4, 4}, {.stencil = true}).status(), "depth_stencil"));
    EXPECT_EQ(sdl::Device::adopt(nullptr).status().error(), Error::no_device);
    EXPECT_EQ(device_->import_texture(nullptr).status().error(), Error::invalid_argument);

    Studio studio(*device_);
    EXPECT_OK(studio.canvas.prepare());
    const auto with = [&](const Style& style, const Transform& clip = {}) {
        const auto scene = [&](Studio& in) {
            in.canvas.push_clip({0, 0, 50, 50}, clip);
            in.canvas.draw(in.pictures[0], {}, style);
            in.canvas.pop_clip();
        };
        return studio.draw(scene, Surface{.size = window_size});
    };
    EXPECT_TRUE(lacks(with({.effect = &studio.canvas.grayscale()}), "effect"));
    EXPECT_TRUE(lacks(with({.added = Color{}}), "added"));
    EXPECT_TRUE(lacks(with({}, rotate(10)), "stencil"));
    const auto not_finite = [](Studio& in) {
        const std::array<Vertex, 3> corners{{{{0, 0}, {NAN, 0}}, {{9, 1}, {1, 0}}, {{2, 9}, {0, 1}}}};
        in.canvas.draw_triangles(in.pictures[0], corners);
    };
    EXPECT_TRUE(fails_with(studio.draw(not_finite), Error::invalid_argument, "not finite"));
    EXPECT_OK(with({}));
    studio.frame.options().color_by_batch = true;
    EXPECT_TRUE(lacks(with({}), "color_by_batch"));
}

}  // namespace
}  // namespace drawq::test
