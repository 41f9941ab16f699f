#include <gtest/gtest.h>

#include "drawq/device.hpp"
#include "drawq/frame.hpp"
#include "support/expect.hpp"

namespace drawq {
namespace {

// As when joints are uploaded before the shadow pass, and the main pass uses them too.
TEST(SharedHook, MayChangeWhatLaterPassesHaveQueued) {
    NullDevice device;
    const Buffer joints = test::must(device.create_buffer(bytes_of(std::array<float, 4>{})));
    const Shader shader = test::must(device.create_shader({"skin", {"vertex"}, {"fragment"}}));
    const std::array ranges{BufferRange{joints, 0, 16}};
    const Draw draw{test::must(device.tables().add(Pipeline{.shader = shader})),
                    test::must(device.tables().add(Material{.buffers = ranges})),
                    test::must(device.tables().add(Geometry{.count = 3}))};
    const auto upload = [&] { return device.update(joints, 0, bytes_of(1.0F)); };

    Frame frame(device);
    frame.begin();
    Pass& shadow = frame.add_pass({.view = {.size = {8, 8}}, .begin = upload});
    frame.add_pass({.view = {.size = {8, 8}}}).add_bucket().recorder().submit(0, draw);
    EXPECT_OK(shadow.finish());
    EXPECT_EQ(upload().error(), Error::resource_queued);
    EXPECT_OK(frame.end());
    EXPECT_EQ(frame.stats().draw_calls, 1U);

    // With two frames in flight, the next has always queued what this one uploads.
    Frame next(device);
    for (Frame* each : {&frame, &next}) {
        each->begin();
        each->add_pass({.view = {.size = {8, 8}}, .begin = upload}).add_bucket().recorder().submit(0, draw);
    }
    EXPECT_OK(frame.end());
    EXPECT_EQ(upload().error(), Error::resource_queued);
    EXPECT_OK(next.end());
}

}  // namespace
}  // namespace drawq
