#include "drawq/cull.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "cull/cameras.hpp"
#include "support/expect.hpp"
#include "support/vector_targets.hpp"

namespace drawq::cull_test {
namespace {

using Indices = std::vector<std::uint32_t>;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

struct Cloud {
    void add(const Sphere& sphere) {
        x.push_back(sphere.center.x);
        y.push_back(sphere.center.y);
        z.push_back(sphere.center.z);
        radius.push_back(sphere.radius);
    }

    [[nodiscard]] Indices seen_singly(const Frustum& frustum) const {
        Indices seen;
        for (std::uint32_t i = 0; i < x.size(); ++i) {
            if (frustum.sees({{x[i], y[i], z[i]}, radius[i]})) seen.push_back(i);
        }
        return seen;
    }

    std::vector<float> x, y, z, radius;
};

void expect_same_on_every_path(const Cloud& cloud, const Frustum& camera, const Frustum& light) {
    const Indices from_camera = cloud.seen_singly(camera);
    const Indices from_light = cloud.seen_singly(light);
    const std::vector<float>&x = cloud.x, &y = cloud.y, &z = cloud.z, &radius = cloud.radius;
    test::for_each_vector_target([&] {
        std::vector<std::uint32_t> camera_room(x.size()), light_room(x.size());
        std::array<CullView, 2> views{{{camera, camera_room}, {light, light_room}}};
        const Status status = cull({x, y, z, radius}, views);
        ASSERT_OK(status);
        EXPECT_EQ(Indices(views[0].visible.begin(), views[0].visible.end()), from_camera);
        EXPECT_EQ(Indices(views[1].visible.begin(), views[1].visible.end()), from_light);
    });
}

TEST(Frustum, CullsABoxOnlyIfAllItsCornersAreOutsideOnePlane) {
    const Frustum frustum = Frustum::from_matrix(test::usual_z);
    std::mt19937 random(1);
    // Whole centres and sizes in eighths keep every corner well away from every plane.
    const auto whole = [&random](unsigned count) { return static_cast<float>(random() % count); };
    int tighter_than_its_sphere = 0;
    for (int round = 0; round < 2000; ++round) {
        const AlignedBox box{{whole(100) - 50, whole(100) - 50, whole(130) - 10},
                             {whole(20), whole(3), whole(5) + 0.125F}};
        const bool is_outside = std::ranges::any_of(frustum.planes, [&](const Plane& plane) {
            for (int corner = 0; corner < 8; ++corner) {
                const auto side = [corner](int bit, float half) {
                    return (corner & bit) != 0 ? half : -half;
                };
                const Vec3 at{box.center.x + side(1, box.half_size.x),
                              box.center.y + side(2, box.half_size.y),
                              box.center.z + side(4, box.half_size.z)};
                if (Frustum{{plane}}.sees({at, 0})) return false;
            }
            return true;
        });
        ASSERT_EQ(frustum.sees_box(box), !is_outside) << round;
        ASSERT_TRUE(is_outside || frustum.sees(box.sphere()));
        tighter_than_its_sphere += is_outside && frustum.sees(box.sphere()) ? 1 : 0;
    }
    EXPECT_GT(tighter_than_its_sphere, 50);
    EXPECT_TRUE(frustum.sees_box({{0, 0, -50}, {1, not_a_number, 1}}));
}

TEST(Frustum, AgreesWithGeometryUnderEveryDepthConvention) {
    struct Case {
        Frustum frustum;
        double far;
    };
    const std::array<Case, 4> cases{{
        {Frustum::from_matrix(test::usual_z), 101},
        {Frustum::from_matrix(test::reversed_z), 101},
        {Frustum::from_matrix(test::perspective(1.02F, -2.02F), ClipDepth::minus_one_to_one), 101},
        {Frustum::from_matrix(test::perspective(0, 1)), 1e30},
    }};
    std::mt19937 random(1);
    std::uniform_real_distribution<float> unit(-1, 1);
    for (int round = 0; round < 4000; ++round) {
        const float reach = round % 2 == 0 ? 3 : 150;
        const Sphere sphere{{reach * unit(random), reach * unit(random), reach * unit(random)},
                            reach * std::abs(unit(random)) / 10};
        const Vec3& at = sphere.center;
        const double past_side = (std::max(std::abs(at.x), std::abs(at.y)) - at.z) / std::sqrt(2.0);
        for (const auto& [frustum, far] : cases) {
            const double gap = std::max({past_side, 1.0 - at.z, at.z - far}) - sphere.radius;
            if (std::abs(gap) < 1e-3) continue;
            ASSERT_EQ(frustum.sees(sphere), gap < 0) << round;
        }
    }
}

TEST(Frustum, TakesAnOrthographicMatrixAndKeepsWhatTouches) {
    const std::array<float, 16> box{0.5F, 0, 0, 0, 0, 0.25F, 0, 0, 0, 0, 0.125F, 0, -1, 0, 0, 1};
    const Frustum frustum = Frustum::from_matrix(box);
    EXPECT_TRUE(frustum.sees({{5, 0, 4}, 1}));
    EXPECT_FALSE(frustum.sees({{5.01F, 0, 4}, 1}));
    EXPECT_FALSE(frustum.sees({{-1.01F, 0, 4}, 1}));
    EXPECT_TRUE(frustum.sees({{0, -4, 8}, 0}));
    EXPECT_FALSE(frustum.sees({{0, -4, 8.01F}, 0}));
}

TEST(Cull, NanNeverCulls) {
    Cloud cloud;
    for (int repeat = 0; repeat < 9; ++repeat) {
        cloud.add({{not_a_number, 0, -500}, 1});
        cloud.add({{0, not_a_number, -500}, 1});
        cloud.add({{500, 0, not_a_number}, 1});
        cloud.add({{0, 0, -500}, not_a_number});
        cloud.add({{0, 0, -500}, std::numeric_limits<float>::infinity()});
    }
    std::array<float, 16> broken{};
    broken.fill(not_a_number);
    const Frustum camera = Frustum::from_matrix(test::usual_z);
    EXPECT_EQ(cloud.seen_singly(camera).size(), cloud.x.size());
    EXPECT_TRUE(Frustum::from_matrix(broken).sees({{0, 0, -500}, 1}));
    expect_same_on_every_path(cloud, camera, Frustum::from_matrix(broken));
}

TEST(Cull, EveryPathAgreesAtEveryLength) {
    std::mt19937 random(2);
    std::uniform_real_distribution<float> place(-60, 110);
    Cloud cloud;
    for (std::size_t count = 0; count <= 2100; ++count) {
        if (count <= 35 || (count >= 1023 && count <= 1025) || count == 2100) {
            expect_same_on_every_path(cloud, Frustum::from_matrix(test::usual_z), {});
        }
        cloud.add({{place(random), place(random), place(random)}, 2});
    }
}

// Here one rounding more or less, as from a fused multiply-add, changes the answer.
TEST(Cull, EveryPathAgreesOnSpheresThatJustTouch) {
    const Frustum slanted{{Plane{{0.48F, 0.6F, 0.64F}, 0.3F}}};
    std::mt19937 random(3);
    std::uniform_real_distribution<float> place(-100, -1);
    Cloud cloud;
    for (int i = 0; i < 2000; ++i) {
        const Vec3 at{place(random), place(random), place(random)};
        cloud.add({at, static_cast<float>(-(0.48 * at.x + 0.6 * at.y + 0.64 * at.z + 0.3))});
    }
    const std::size_t seen = cloud.seen_singly(slanted).size();
    EXPECT_TRUE(seen > 200 && seen < 1800) << seen;
    expect_same_on_every_path(cloud, slanted, Frustum::from_matrix(test::reversed_z));
}

TEST(Cull, RefusesArraysThatAreTooShort) {
    const std::vector<float> three(3);
    const std::vector<float> two(2);
    Indices room(3);
    std::array<CullView, 1> views{{{.room = room}}};
    ASSERT_OK(cull({three, three, three, three}, views));
    EXPECT_EQ(views[0].visible.size(), 3U);
    EXPECT_EQ(cull({three, three, two, three}, views).error(), Error::invalid_argument);
    EXPECT_TRUE(views[0].visible.empty());
    views[0].room = views[0].room.first(2);
    EXPECT_EQ(cull({three, three, three, three}, views).error(), Error::invalid_argument);
}

}  // namespace
}  // namespace drawq::cull_test
