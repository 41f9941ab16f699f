// Textures that share pages, against plain arrays of their pixels.
#include <random>

#include "device/painter.hpp"

namespace drawq::test {
namespace {

std::span<const std::byte> texels_of(const Image& image) {
    return std::as_bytes(std::span(image.pixels));
}

class Pages : public PaintTest {
protected:
    struct Model {
        Texture texture;
        Image image;
        bool is_known = true;  ///< Whether the device has seen every change.
    };

    ~Pages() override {
        for (const Model& model : models) EXPECT_OK(device().destroy(model.texture));
    }

    int below(std::size_t end) { return static_cast<int>(random() % end); }
    int below(int end) { return below(static_cast<std::size_t>(end)); }
    Model& any_model() { return models[random() % models.size()]; }

    Image noise(Size size) {
        Image image{size, std::vector<Color>(static_cast<std::size_t>(size.width * size.height))};
        for (Color& color : image.pixels) {
            const auto level = static_cast<std::uint8_t>(random());
            const std::array<Color, 4> kinds{blank, {level, 1, 2, 255}, {0, level, 0, 0}, {0, 0, 0, level}};
            color = kinds[random() % 4];
        }
        return image;
    }

    Model& create(Size size) {
        Image image = noise(size);
        const Texture made = must(device().create_texture({.size = size, .paged = true}, texels_of(image)));
        return models.emplace_back(Model{made, std::move(image)});
    }

    void update(Model& model) {
        const Size size = model.image.size;
        Rect area{below(size.width), below(size.height)};
        area.width = 1 + below(size.width - area.x);
        area.height = 1 + below(size.height - area.y);
        const Image patch = noise({area.width, area.height});
        EXPECT_OK(device().update(model.texture, area, texels_of(patch)));
        for (int y = 0; y < area.height; ++y) {
            std::copy_n(patch.pixels.begin() + std::ptrdiff_t{y} * area.width, area.width,
                        model.image.pixels.begin() + std::ptrdiff_t{area.y + y} * size.width + area.x);
        }
    }

    /// Draws a picture from its place, or by its handle if it has none.
    Painting painting_of(Texture texture, const Picture& place) {
        const Texture source = place.page != Texture::none ? place.page : texture;
        const Size whole = device().picture(source)->size;
        const auto part = [](int texels, int all) {
            return static_cast<float>(texels) / static_cast<float>(all);
        };
        const Bounds uv{part(place.x, whole.width), part(place.y, whole.height),
                        part(place.x + place.size.width, whole.width),
                        part(place.y + place.size.height, whole.height)};
        return [=, this](Brush& brush) {
            brush.draw(textured(source), quad({0, 0, place.size.width, place.size.height}, white, 0.5F, uv));
        };
    }

    /// Ends a frame that noted `place` earlier, with a draw from that place.
    Image finish_with(Frame& frame, Texture texture, const Picture& place) {
        const Offscreen offscreen(device(), place.size);
        record(frame, {.view = offscreen.view(), .clear = clear_all}, painting_of(texture, place));
        EXPECT_OK(frame.end());
        return offscreen.read();
    }

    static void check_opacity(const Model& model) {
        const Opacity* const opacity = device().picture(model.texture)->opacity;
        ASSERT_EQ(opacity != nullptr, model.is_known);
        if (opacity == nullptr) return;
        const Size size = model.image.size;
        ASSERT_EQ(opacity->size(), size);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < (size.width + 63) / 64 * 64 + 64; ++x) {
                const Color color = x < size.width ? pixel(model.image, x, y) : blank;
                ASSERT_EQ((opacity->visible_row(y)[x / 64] >> (x % 64) & 1) != 0, color != blank);
                ASSERT_EQ((opacity->opaque_row(y)[x / 64] >> (x % 64) & 1) != 0, color.a == 255);
            }
        }
    }

    void fill_as_target(Model& model) {
        const Target drawn = must(device().create_target({model.texture}));
        EXPECT_OK(run({.view = {.target = drawn, .size = model.image.size},
                       .clear = {.color = std::array<float, 4>{0, 1, 0, 1}}},
                      [](Brush&) {}));
        EXPECT_OK(device().destroy(drawn));
        std::ranges::fill(model.image.pixels, green);
        model.is_known = false;
    }

    void copy_into(Model& model) {
        const Size size = model.image.size;
        const bool is_known = below(3) != 0;
        model.image = noise(size);
        const Texture source = must(device().create_texture({.size = size, .paged = is_known}));
        if (below(2) == 0) {
            EXPECT_OK(device().settle_pages());
        }
        EXPECT_OK(device().update(source, {0, 0, size.width, size.height}, texels_of(model.image)));
        EXPECT_OK(device().copy(source, model.texture));
        EXPECT_OK(device().destroy(source));
        model.is_known &= is_known;
    }

    /// Never destroys the first model.
    void change_something() {
        const int choice = below(20);
        if (choice < 6) {
            const int most = below(4) == 0 ? 260 : 70;
            create({1 + below(most), 1 + below(most)});
        } else if (choice < 10 && models.size() > 1) {
            const auto gone = models.begin() + 1 + below(models.size() - 1);
            EXPECT_OK(device().destroy(gone->texture));
            models.erase(gone);
        } else if (choice < 13) {
            update(below(2) == 0 ? models.front() : any_model());
        } else if (choice < 14) {
            copy_into(below(2) == 0 ? models.front() : any_model());
        } else if (choice < 15 && below(2) == 0) {
            fill_as_target(below(2) == 0 ? models.front() : any_model());
        } else {
            EXPECT_OK(device().settle_pages());
        }
    }

    std::mt19937 random{15};
    std::vector<Model> models;
};
DRAWQ_ON_EVERY_DEVICE(Pages);

TEST_P(Pages, EveryWayToSeeAPictureGivesItsCurrentPixels) {
    create({9, 9});
    int moves = 0;
    for (int round = 0; round < 100; ++round) {
        SCOPED_TRACE(round);
        std::swap(models.front(), any_model());
        Frame frame(device());
        frame.begin();
        const Texture watched = models.front().texture;
        const Picture noted = *device().picture(watched);
        const std::uint64_t version = device().pages_version();
        for (int step = 0; step < 6; ++step) change_something();
        if (device().picture(watched)->page != noted.page) {
            ++moves;
            EXPECT_NE(device().pages_version(), version);
        }
        ASSERT_TRUE(finish_with(frame, watched, noted) == models.front().image);

        const Model& model = any_model();
        check_opacity(model);
        const Size size = model.image.size;
        const Picture place = below(3) == 0 ? Picture{.size = size} : *device().picture(model.texture);
        ASSERT_TRUE(paint(size, painting_of(model.texture, place)) == model.image);
        const Model& other = any_model();
        ASSERT_TRUE(must(device().read(other.texture)) == other.image);
    }
    EXPECT_GT(moves, 5);
}

TEST_P(Pages, AnOldPlaceGetsUpdatesUntilItsFrameEnds) {
    const Texture first = create({20, 20}).texture;
    ASSERT_OK(device().settle_pages());
    Frame frame(device());
    frame.begin();
    const Picture noted = *device().picture(first);
    const Size full = device().picture(noted.page)->size;
    create({full.width + 1, 40});
    ASSERT_OK(device().settle_pages());
    ASSERT_NE(device().picture(first)->page, noted.page);
    update(models.front());
    EXPECT_TRUE(finish_with(frame, first, noted) == models.front().image);
    EXPECT_EQ(device().picture(noted.page), nullptr);
}

TEST_P(Pages, HaveAWhiteTexelAndCannotBeChanged) {
    const Texture picture = create({3, 3}).texture;
    ASSERT_OK(device().settle_pages());
    const Texture page = device().picture(picture)->page;
    const Rect place = device().white_of(page);
    EXPECT_EQ(pixel(must(device().read(page)), place.x, place.y), white);
    EXPECT_EQ(device().white_of(picture), Rect{});
    EXPECT_EQ(device().update(page, place, bytes_of(red)).error(), Error::invalid_argument);
    EXPECT_EQ(device().create_target({page}).status().error(), Error::invalid_argument);
    EXPECT_EQ(device().destroy(page).error(), Error::invalid_argument);
}

TEST_P(Pages, OnlyTheQueuedHandleRefusesAnUpdate) {
    const Texture queued = create({4, 4}).texture;
    create({4, 4});
    ASSERT_OK(device().settle_pages());
    const Offscreen offscreen(device(), {4, 4});
    Frame frame(device());
    frame.begin();
    record(frame, {.view = offscreen.view(), .clear = clear_all}, painting_of(queued, {.size = {4, 4}}));
    EXPECT_EQ(device().update(queued, {0, 0, 1, 1}, bytes_of(red)).error(), Error::resource_queued);
    update(models.back());
    ASSERT_OK(frame.end());
    EXPECT_TRUE(offscreen.read() == models.front().image);
}

}  // namespace
}  // namespace drawq::test
