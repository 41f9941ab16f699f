#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <set>

#include "city/targets.hpp"
#include "city/town.hpp"
#include "scene/scene.hpp"
#include "support/devices.hpp"
#include "support/workers.hpp"

namespace drawq::tool::city_test {
namespace {

using test::must;

constexpr Size small{320, 180};
constexpr Size natural{1280, 720};

class Studio {
public:
    Studio(Device& device, OpenedScene scene, Size size = small)
        : frame(device), size_(size), target_(device, size), scene_(must(std::move(scene))) {}

    void draw(double time = 0, const Navigation& navigation = {}) {
        frame.begin();
        EXPECT_OK(scene_->record(frame, {target_.target(), size_, time, navigation}));
        EXPECT_OK(frame.end());
    }

    Image picture(double time = 0, const Navigation& navigation = {}) {
        draw(time, navigation);
        return target_.read();
    }

    Frame frame;

private:
    Size size_;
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

TEST(City, HasLevelsOfDetailThatGetCoarser) {
    int with_levels = 0;
    const city::Meshes meshes = city::build_meshes();
    for (const city::MeshRange& mesh : meshes.ranges) {
        with_levels += mesh.levels.size() > 1 ? 1 : 0;
        for (std::size_t i = 1; i < mesh.levels.size(); ++i) {
            EXPECT_LT(mesh.levels[i].count, mesh.levels[i - 1].count) << mesh.name;
            EXPECT_LT(mesh.levels[i].min_size, mesh.levels[i - 1].min_size) << mesh.name;
        }
    }
    EXPECT_EQ(with_levels, 5);
}

TEST(City, HasEveryPointInViewWithinItsCascade) {
    std::mt19937 random(1);
    const auto between = [&](float low, float high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    std::array<int, city::cascade_count> tried{};
    for (int round = 0; round < 100; ++round) {
        const Navigation navigation{
            .zoom = between(0.3F, 4), .yaw = between(-3, 3), .pitch = between(-0.2F, 1.5F)};
        const city::ViewUniforms view =
            city::aim_cameras({Target::none, small, 0, navigation}, 512, true).eye.uniforms;
        for (int point = 0; point < 200; ++point) {
            const glm::vec4 at{between(-1200, 1200), between(0, 300), between(-1200, 1200), 1};
            const glm::vec4 clip = view.clip_from_world * at;
            if (std::max(std::abs(clip.x), std::abs(clip.y)) > clip.w || clip.w > view.cascade_ends.z)
                continue;
            const std::size_t cascade = clip.w > view.cascade_ends.y   ? 2
                                        : clip.w > view.cascade_ends.x ? 1
                                                                       : 0;
            const glm::vec4 mapped = view.shadow_from_world[cascade] * at;
            ASSERT_LE(std::max({std::abs(mapped.x), std::abs(mapped.y), std::abs(2 * mapped.z - 1)}), 1)
                << round;
            ++tried[cascade];
        }
    }
    EXPECT_GT(std::ranges::min(tried), 100);
}

TEST(City, TakesFewCallsFromAnyViewAndAtAnyTime) {
    NullDevice device;
    EXPECT_TRUE(city::best_quality(device).is_hdr);
    EXPECT_EQ(city::best_quality(device).samples, 4U);
    Studio studio(device, open_city_demo(device), natural);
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
        Device& device = test::shared_device(kind);
        Studio studio(device, open_city_demo(device));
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

        // What a device with no float targets and no MSAA draws differs only at edges and in the glare.
        Studio plain(device, city::open_city(device, {}));
        const Image fallback = plain.picture();
        EXPECT_GT(share_off_by_more_than(4, first, fallback), 0.02);
        EXPECT_LT(share_off_by_more_than(48, first, fallback), 0.1);
    }
}

}  // namespace
}  // namespace drawq::tool::city_test
