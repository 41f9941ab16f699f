#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "city/town.hpp"
#include "scene/scene.hpp"
#include "support/devices.hpp"
#include "support/workers.hpp"

namespace drawq::tool::city_test {
namespace {

using test::must;

constexpr Size small{320, 180};

class Studio {
public:
    explicit Studio(Device& device)
        : frame(device), target_(device, small), scene_(must(open_city_demo(device))) {}

    void draw(double time = 0, const Navigation& navigation = {}) {
        frame.begin();
        EXPECT_OK(scene_->record(frame, {target_.target(), small, time, navigation}));
        EXPECT_OK(frame.end());
    }

    Image picture(double time = 0, const Navigation& navigation = {}) {
        draw(time, navigation);
        return target_.read();
    }

    Frame frame;

private:
    test::Offscreen target_;
    std::unique_ptr<Scene> scene_;
};

double share_off_by_more_than(int most, const Image& a, const Image& b) {
    double off = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const Color p = a.pixels[i];
        const Color q = b.pixels.at(i);
        if (std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)}) >
            most)
            ++off;
    }
    return off / static_cast<double>(a.pixels.size());
}

TEST(City, HasOverAHundredThousandPartsOfManyKinds) {
    const city::Town town = city::build_town();
    std::set<city::Surface> surfaces;
    std::set<city::Mesh> meshes;
    for (const city::Part& part : town.parts) {
        surfaces.insert(part.surface);
        meshes.insert(part.mesh);
    }
    EXPECT_GE(town.parts.size(), 100'000U);
    EXPECT_GE(town.routes.size(), 5'000U);
    EXPECT_EQ(surfaces.size(), city::surface_count);
    EXPECT_EQ(meshes.size(), city::mesh_count - 2);  // The balloons and the screen are no part of the town.
}

TEST(City, TakesFewCallsFromAnyViewAndAtAnyTime) {
    NullDevice device;
    Studio studio(device);
    studio.draw();
    const FrameStats usual = studio.frame.stats();
    EXPECT_GT(usual.submitted, 40'000U);
    EXPECT_GT(usual.culled, usual.submitted);
    EXPECT_LE(usual.draw_calls, 50U);

    studio.draw(-1e300, {.pan_x = 500, .zoom = 1e9F, .yaw = 3, .pitch = 9});
    EXPECT_LT(studio.frame.stats().submitted, usual.submitted);
    EXPECT_LE(studio.frame.stats().draw_calls, 50U);

    studio.frame.options().explain = true;
    studio.draw();
    EXPECT_EQ(studio.frame.stats().submitted, usual.submitted);
    EXPECT_EQ(studio.frame.stats().draw_calls, usual.draw_calls);
}

// One test, because each frame takes a software driver most of a second.
TEST(City, IsTheSamePictureInEveryModeAndOnEveryDevice) {
    if (test::device_kinds().empty()) GTEST_SKIP() << "this build has no real device";
    Image first;
    for (const test::DeviceKind kind : test::device_kinds()) {
        SCOPED_TRACE(testing::PrintToString(kind));
        Studio studio(test::shared_device(kind));
        const Image batched = studio.picture();
        if (!first.pixels.empty()) {
            EXPECT_LE(share_off_by_more_than(4, first, batched), 0.005);
            continue;
        }
        first = batched;
        const Color sky = test::pixel(first, 235, 18);
        const Color river = test::pixel(first, 125, 158);
        EXPECT_TRUE(sky.b > sky.r && river.b > river.r && sky.a == 255 && river.g < sky.g);
        EXPECT_GT(share_off_by_more_than(4, first, studio.picture(30)), 0.02);

        studio.frame.options().batching = Batching::none;
        studio.frame.options().parallel_for = test::workers(3);
        EXPECT_EQ(share_off_by_more_than(0, first, studio.picture()), 0);
        EXPECT_EQ(studio.frame.stats().draw_calls, studio.frame.stats().submitted);
    }
}

}  // namespace
}  // namespace drawq::tool::city_test
