// Pictures in pages, where Vulkan itself makes a difference.
#include "engine.hpp"

namespace drawq::test {
namespace {

class VulkanPages : public AdoptingTest {
protected:
    VulkanPages() { adopt(); }

    Texture paged_green(Size size) {
        const Pixels pixels(static_cast<std::size_t>(size.width * size.height), green);
        return must(guest->create_texture({.size = size, .paged = true}, std::as_bytes(std::span(pixels))));
    }
};

TEST_F(VulkanPages, ACallbackCanAskForTheNativeImageOfAPicture) {
    const Texture picture = paged_green({1, 1});
    const Offscreen layer(*guest, {2, 1});
    ASSERT_OK(guest->settle_pages());
    ASSERT_OK(paint(layer.target(), layer.size(), [&](Recorder& out) {
        out.submit(0U, plain, bytes_of(dot(0, 0, red)));
        out.submit(0U, [&] { EXPECT_NE(must(guest->native(picture)).image, VK_NULL_HANDLE); });
        out.submit(0U, plain, bytes_of(dot(1, 0, blue)));
    }));
    EXPECT_EQ(layer.read().pixels, (Pixels{red, blue}));
    EXPECT_EQ(guest->picture(picture)->page, Texture::none);
    EXPECT_EQ(guest->picture(picture)->opacity, nullptr);
    EXPECT_EQ(must(guest->read(picture)).pixels, Pixels{green});
}

TEST_F(VulkanPages, WithNoMemoryForAPageAPictureStaysItsOwn) {
    const Texture picture = paged_green({2500, 2500});
    spy.allocate_result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const Texture second = must(guest->create_texture({.size = {2500, 2500}, .paged = true}));
    ASSERT_OK(guest->settle_pages());
    spy.allocate_result = VK_SUCCESS;
    EXPECT_EQ(guest->picture(picture)->page, Texture::none);
    EXPECT_EQ(must(guest->read(picture)).pixels.back(), green);

    paged_green({1, 1});
    ASSERT_OK(guest->settle_pages());
    EXPECT_NE(guest->picture(second)->page, Texture::none);
}

}  // namespace
}  // namespace drawq::test
