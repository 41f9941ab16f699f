// When objects are filed in trees, which no frame can show, and whether the trees find what a sweep does.
#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "objects/object_bounds.hpp"
#include "support/vector_targets.hpp"

namespace drawq::bounds_test {
namespace {

using Indices = std::vector<std::uint32_t>;

class ObjectBounds : public testing::Test {
protected:
    static constexpr std::uint32_t count = 8000;

    // Over a square of 1,000 by 1,000 units, in random order.
    void fill(float origin) {
        std::uniform_real_distribution across(origin, origin + 1000);
        for (std::uint32_t i = 0; i < count; ++i) {
            bounds.reserve_slot(i);
            bounds.add(i, {{across(random), 0, across(random)}, i % 2 == 0 ? 0 : 1.5F});
        }
        room.resize(bounds.room_for_view());
    }

    void move_and_tend(std::uint32_t movers, int frames) {
        while (frames-- > 0) {
            for (std::uint32_t i = 0; i < movers; ++i) bounds.move(i, detail::sphere_at(bounds.spheres(), i));
            bounds.tend();
        }
    }

    // A slanted square of 60 by 60 units. One edge runs through `at`.
    static Frustum square_beside(Vec3 at) {
        const float u = 0.6F * at.x + 0.8F * at.z;
        const float v = 0.8F * at.x - 0.6F * at.z;
        return {{{{{0.6F, 0, 0.8F}, -u},
                  {{-0.6F, 0, -0.8F}, u + 60},
                  {{0.8F, 0, -0.6F}, 30 - v},
                  {{-0.8F, 0, 0.6F}, v + 30}}}};
    }

    bool is_listed(const Frustum& frustum) {
        const detail::Sighting sighting = bounds.look(0, frustum, room.data());
        if (sighting.indices == nullptr) return false;
        Indices expected;
        for (std::uint32_t i = 0; i < count; ++i) {
            if (frustum.sees(detail::sphere_at(bounds.spheres(), i))) expected.push_back(i);
        }
        const std::span<const std::uint32_t> seen = sighting.in_runs(0, detail::runs_per_district);
        EXPECT_EQ(Indices(seen.begin(), seen.end()), expected);
        return true;
    }

    std::mt19937 random{1};
    detail::ObjectBounds bounds{std::pmr::get_default_resource()};
    Indices room;
    const Frustum small = square_beside({500, 0, 500});
};

TEST_F(ObjectBounds, ListWhatStandsStillAndSweepWhatMoves) {
    fill(0);
    move_and_tend(count, 40);
    EXPECT_FALSE(is_listed(small));
    move_and_tend(100, 220);
    EXPECT_TRUE(is_listed(small));
    move_and_tend(count, 1);
    move_and_tend(0, 40);
    EXPECT_FALSE(is_listed(small)) << "the last tree has not paid for itself yet";
    move_and_tend(0, 200);
    EXPECT_TRUE(is_listed(small));
}

TEST_F(ObjectBounds, ListANewLevelInTheSlotsOfTheLastAfterTwoFrames) {
    for (int level = 0; level < 3; ++level) {
        fill(0);
        move_and_tend(0, 2);
        EXPECT_TRUE(is_listed(small)) << level;
        for (std::uint32_t i = 0; i < count; ++i) bounds.remove(i);
    }
    for (int frame = 0; frame < 5; ++frame) {
        fill(0);
        bounds.tend();
        EXPECT_FALSE(is_listed(small)) << "a world that is made anew in each frame is not worth a tree";
        for (std::uint32_t i = 0; i < count; ++i) bounds.remove(i);
    }
}

TEST_F(ObjectBounds, SweepForAViewOfEverythingOrWithLongNormals) {
    fill(0);
    move_and_tend(0, 2);
    EXPECT_TRUE(is_listed(small));
    EXPECT_FALSE(is_listed({}));
    Frustum unscaled = small;
    unscaled.planes[0].normal.x *= 2;
    EXPECT_FALSE(is_listed(unscaled));
}

TEST_F(ObjectBounds, KeepWhatTouchesAPlaneFarFromTheOrigin) {
    fill(1e6F);
    move_and_tend(0, 2);
    test::for_each_vector_target([&] {
        for (std::uint32_t i = 0; i < 40; ++i) {
            EXPECT_TRUE(is_listed(square_beside(detail::sphere_at(bounds.spheres(), i).center)));
        }
    });
}

}  // namespace
}  // namespace drawq::bounds_test
