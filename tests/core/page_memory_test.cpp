// How pages fill, grow and shrink, on a device that has no pixels.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "drawq/device.hpp"
#include "drawq/frame.hpp"
#include "support/expect.hpp"

namespace drawq::test {
namespace {

class PageMemory : public testing::Test {
protected:
    void open(std::int32_t max_side) {
        Capabilities capabilities = NullDevice::default_capabilities;
        capabilities.max_texture_size = max_side;
        device = std::make_unique<NullDevice>(capabilities);
        live.clear();
        live_bytes = 0;
    }

    static std::uint64_t bytes_in(Size size) {
        return static_cast<std::uint64_t>(size.width * size.height) * 4;
    }
    int up_to(int most) { return 1 + static_cast<int>(random() % static_cast<unsigned>(most)); }

    Texture create(Size size) {
        live_bytes += bytes_in(size);
        return live.emplace_back(must(device->create_texture({.size = size, .paged = true})));
    }

    void destroy_any() {
        std::swap(live[random() % live.size()], live.back());
        live_bytes -= bytes_in(must(device->size(live.back())));
        EXPECT_OK(device->destroy(live.back()));
        live.pop_back();
    }

    void settle_within_bound() {
        ASSERT_OK(device->settle_pages());
        ASSERT_LE(device->texture_bytes(), 2 * live_bytes + (1 << 20));
    }

    /// The places in each page, with those of pictures in no page under `none`.
    std::map<Texture, std::vector<Rect>> places() const {
        std::map<Texture, std::vector<Rect>> found;
        for (const Texture texture : live) {
            const Picture& picture = *device->picture(texture);
            found[picture.page].push_back({picture.x, picture.y, picture.size.width, picture.size.height});
        }
        return found;
    }

    void expect_places_apart() const {
        for (auto [page, rects] : places()) {
            if (page == Texture::none) continue;
            rects.push_back(device->white_of(page));
            const Size size = device->picture(page)->size;
            ASSERT_LE(std::max(size.width, size.height), device->capabilities().max_texture_size);
            for (const Rect& a : rects) {
                ASSERT_TRUE(a.x >= 0 && a.y >= 0 && a.x + a.width <= size.width &&
                            a.y + a.height <= size.height);
                const auto meets = [&](const Rect& b) {
                    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
                           b.y < a.y + a.height;
                };
                ASSERT_EQ(std::ranges::count_if(rects, meets), 1);
            }
        }
    }

    void expect_one_page() const {
        const auto found = places();
        ASSERT_EQ(found.size(), 1U);
        EXPECT_NE(found.begin()->first, Texture::none);
    }

    /// Adds pictures one at a time, and gives the bytes of all the pages that were made for them.
    template <class NextSize>
    std::uint64_t page_bytes_for(int count, NextSize next_size) {
        std::map<Texture, std::uint64_t> pages;
        for (int i = 0; i < count; ++i) {
            const Texture texture = create(next_size(i));
            settle_within_bound();
            const Texture page = device->picture(texture)->page;
            if (page != Texture::none) pages[page] = bytes_in(device->picture(page)->size);
        }
        std::uint64_t sum = 0;
        for (const auto& [page, bytes] : pages) sum += bytes;
        return sum;
    }

    std::mt19937 random{15};
    std::unique_ptr<NullDevice> device = std::make_unique<NullDevice>();
    std::vector<Texture> live;
    std::uint64_t live_bytes = 0;
};

TEST_F(PageMemory, ThePicturesOfAGameShareOnePageHoweverTheyArrive) {
    for (int game = 0; game < 40; ++game) {
        open(game % 4 == 0 ? 4096 : 16384);
        for (int i = 0; i < 70; ++i) {
            const int kind = up_to(20);
            create(kind == 1  ? Size{600 + up_to(1400), 300 + up_to(800)}
                   : kind < 5 ? Size{up_to(520), up_to(700)}
                              : Size{up_to(640), 10 + up_to(30)});
            if (game % 2 == 1) settle_within_bound();
        }
        settle_within_bound();
        expect_one_page();
        expect_places_apart();
    }
}

TEST_F(PageMemory, TheBoundHoldsForAwkwardSizesAsTheyComeAndGo) {
    for (const int side : {64, 1024, 2048, 16384}) {
        open(side);
        for (int step = 0; step < 600; ++step) {
            const int half = std::min(side, 1024) / 2;
            const std::array<Size, 6> sizes{{{up_to(side), up_to(3)},
                                             {up_to(3), up_to(side)},
                                             {half + 1, half + 1},
                                             {2 * half, 2 * half},
                                             {up_to(half), up_to(half)},
                                             {up_to(8), up_to(8)}}};
            const bool grows = step / 100 % 2 == 0;
            if (live.empty() || up_to(10) <= (grows ? 8 : 2)) {
                create(sizes[random() % (step < 200 ? 2 : sizes.size())]);
            } else {
                destroy_any();
            }
            if (up_to(3) != 1) settle_within_bound();
            if (step % 20 == 0) expect_places_apart();
        }
    }
}

TEST_F(PageMemory, LevelsThatLoadAndUnloadLeaveNothingBehind) {
    open(1024);
    create({100, 100});
    for (int level = 0; level < 30; ++level) {
        for (int i = 0; i < 200; ++i) create({up_to(250), up_to(250)});
        settle_within_bound();
        EXPECT_EQ(places().count(Texture::none), 0U);
        EXPECT_GT(places().size(), 1U);
        while (live.size() > 5) destroy_any();
        settle_within_bound();
        expect_one_page();
    }
    while (!live.empty()) destroy_any();
    settle_within_bound();
    EXPECT_EQ(device->texture_bytes(), 0U);
}

TEST_F(PageMemory, PicturesThatArriveOneAFrameCostLinearWork) {
    std::uint64_t made = page_bytes_for(3000, [&](int) { return Size{up_to(100), up_to(100)}; });
    EXPECT_LE(made, 12 * live_bytes);
    expect_one_page();

    open(16384);
    made = page_bytes_for(3000, [](int i) { return Size{300 + 4 * i, 8}; });
    EXPECT_LE(made, 40 * live_bytes);
}

TEST_F(PageMemory, FramesThatAlwaysOverlapStillReachOnePage) {
    std::array<Frame, 2> frames{Frame(*device), Frame(*device)};
    frames[1].begin();
    for (std::size_t i = 0; i < 100; ++i) {
        frames[i % 2].begin();
        if (i < 90) create({up_to(300), up_to(300)});
        ASSERT_OK(device->settle_pages());
        ASSERT_OK(frames[1 - i % 2].end());
    }
    expect_one_page();
    settle_within_bound();
    ASSERT_OK(frames[1].end());
}

TEST_F(PageMemory, AnOwnTextureThatNothingBindsIsFreedAgain) {
    const Texture texture = create({100, 100});
    settle_within_bound();
    const std::uint64_t paged = device->texture_bytes();
    ASSERT_OK(device->own_texture(texture));
    EXPECT_EQ(device->texture_bytes(), paged + live_bytes);
    Frame frame(*device);
    for (int i = 0; i < 520; ++i) {
        settle_within_bound();
        frame.begin();
        ASSERT_OK(frame.end());
    }
    EXPECT_EQ(device->texture_bytes(), paged);
}

TEST_F(PageMemory, ADestroyedPictureAnswersUntilItsFrameEnds) {
    const Texture texture = create({5, 6});
    settle_within_bound();
    Frame frame(*device);
    frame.begin();
    destroy_any();
    ASSERT_OK(device->settle_pages());
    EXPECT_NE(device->picture(device->picture(texture)->page), nullptr);
    ASSERT_OK(frame.end());
    EXPECT_EQ(device->picture(texture), nullptr);
}

TEST_F(PageMemory, EachStateOfAnOpacityHasItsOwnVersion) {
    const Texture first = create({1, 1});
    const Texture second = create({1, 1});
    std::map<std::uint64_t, int> seen;
    const auto note = [&](Texture texture) { ++seen[device->picture(texture)->opacity->version()]; };
    note(first);
    note(second);
    ASSERT_OK(device->update(first, {0, 0, 1, 1}, bytes_of(Color{})));
    note(first);
    ASSERT_OK(device->copy(first, second));
    note(second);
    EXPECT_EQ(seen.size(), 4U);
    EXPECT_EQ(device->create_texture({.size = {2, 2}, .mipmaps = true, .paged = true}).status().error(),
              Error::invalid_argument);
}

}  // namespace
}  // namespace drawq::test
