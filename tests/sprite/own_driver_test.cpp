#include <algorithm>

#include "drawq/sprite/canvas.hpp"
#include "support/story_driver.hpp"

namespace drawq::sprite {
namespace {

TEST(OwnDriver, GetsTheCanvasHandleChecksAndNames) {
    test::StoryDevice device;
    Canvas canvas = test::must(Canvas::create(device));
    const Sprite sprite = test::must(create_sprite(device, Image{{1, 1}, {Color{9, 9, 9, 9}}}, "dot"));
    Frame frame(device);
    const auto draw = [&] {
        frame.begin();
        canvas.begin(frame, {.name = "window", .size = {16, 16}});
        canvas.draw(sprite, translate(1, 1));
        canvas.draw(sprite, translate(5, 1));
        return frame.end();
    };
    EXPECT_OK(draw());
    EXPECT_EQ(device.text(), "##");
    EXPECT_EQ(frame.stats().draw_calls, 1U);
    EXPECT_EQ(device.story().names.at(0), "window");
    EXPECT_OK(device.destroy(sprite.texture));
    EXPECT_EQ(draw().error(), Error::stale_handle);
}

TEST(OwnDriver, PreparingACanvasCoversItsMapsToo) {
    auto driver = std::make_unique<test::StoryDriver>();
    driver->abilities.records = true;
    const std::vector<Pipeline>& prepared = driver->prepared;
    Device device(std::move(driver));
    Canvas canvas = test::must(Canvas::create(device));
    EXPECT_OK(canvas.prepare(Target::none));
    EXPECT_EQ(std::ranges::count(prepared, Feed::instances, &Pipeline::feed), 1);
}

}  // namespace
}  // namespace drawq::sprite
