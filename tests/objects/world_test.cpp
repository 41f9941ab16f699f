// Worlds that are large enough for trees, against a model that tests every object in every frame.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <random>

#include "core/allocations.hpp"
#include "cull/cameras.hpp"
#include "drawq/objects.hpp"
#include "support/paint_order.hpp"
#include "support/workers.hpp"

namespace drawq::world_test {
namespace {

using Numbers = test::PaintOrder::Numbers;
using test::must;

constexpr float infinite = std::numeric_limits<float>::infinity();

struct Level {
    float min_size;
    float max_size;
};

// An object's data is one number for each of up to three entries.
struct Twin {
    Object object;
    Sphere sphere;
    std::optional<AlignedBox> box;
    std::vector<Level> levels;
    bool is_hidden = false;

    [[nodiscard]] std::array<std::uint32_t, 3> numbers() const {
        return {3 * object.index, 3 * object.index + 1, 3 * object.index + 2};
    }
};

class World : public testing::Test {
protected:
    float any(float reach) { return std::uniform_real_distribution(-reach, reach)(random); }
    Vec3 any_place() { return {any(400), any(20), any(400)}; }

    std::vector<ObjectEntry> choose_entries(Twin& twin) {
        const std::array<std::vector<Level>, 4> choices{
            {{{0, infinite}}, {{8, infinite}, {3, 8}, {1, 3}}, {{0, infinite}, {0, 5}}, {}}};
        twin.levels = choices[random() % choices.size()];
        std::vector<ObjectEntry> entries;
        for (const auto [min_size, max_size] : twin.levels) {
            const auto offset = static_cast<std::uint32_t>(4 * entries.size());
            entries.push_back({0, {}, draw, offset, 4, min_size, max_size});
        }
        return entries;
    }

    void move(Twin& twin) {
        twin.box.reset();
        twin.sphere = {any_place(), std::abs(any(3))};
        if (random() % 3 == 0) {
            twin.box = {any_place(), {std::abs(any(12)), 1, std::abs(any(2))}};
            twin.sphere = twin.box->sphere();
        }
        ASSERT_OK(twin.box ? objects.move_box(twin.object, *twin.box, bytes_of(twin.numbers()))
                           : objects.move(twin.object, twin.sphere, bytes_of(twin.numbers())));
    }

    // `index` is the one that the object will get.
    void add(std::size_t index, const Sphere& sphere) {
        if (index == twins.size()) twins.emplace_back();
        Twin& twin = twins[index] = {{static_cast<std::uint32_t>(index)}, sphere, {}, {}};
        const std::vector<ObjectEntry> entries = choose_entries(twin);
        if (random() % 4 == 0 && std::isfinite(sphere.radius)) {
            twin.box = {sphere.center, {sphere.radius, 0, 4 * sphere.radius}};
            twin.sphere = twin.box->sphere();
        }
        twin.object = must(twin.box ? objects.add_box(*twin.box, entries, bytes_of(twin.numbers()))
                                    : objects.add(sphere, entries, bytes_of(twin.numbers())));
        ASSERT_EQ(twin.object.index, index);
    }

    void grow(std::size_t count) {
        while (count-- > 0) add(twins.size(), {any_place(), std::abs(any(3))});
    }

    void change_one() {
        Twin& twin = twins[random() % twins.size()];
        const auto kind = random() % 4;
        if (kind == 0) move(twin);
        if (kind == 1) {
            twin.is_hidden = !twin.is_hidden;
            ASSERT_OK(objects.set_hidden(twin.object, twin.is_hidden));
        }
        if (kind == 2) {
            ASSERT_OK(objects.set_entries(twin.object, choose_entries(twin)));
        }
        if (kind == 3) {
            ASSERT_OK(objects.remove(twin.object));
            add(twin.object.index, {any_place(), 1});
        }
    }

    // Sees about a sixtieth of the world.
    ObjectView any_view() {
        const Vec3 eye = any_place();
        Frustum frustum = Frustum::from_matrix(test::usual_z);
        for (Plane& plane : frustum.planes) {
            plane.offset -= plane.normal.x * eye.x + plane.normal.y * eye.y + plane.normal.z * eye.z;
        }
        return {.frustum = frustum, .detail = {eye, 100}};
    }

    // All keys are equal, so draws keep the order in which they were recorded. Gives the number culled.
    std::uint64_t paint(std::span<ObjectView> views, std::uint32_t recorders = 1, bool shared = false) {
        frame.begin();
        Pass& pass = test::PaintOrder::add_pass(frame);
        std::array<ObjectBucket, 2> buckets;
        for (std::size_t i = 0; i < views.size(); ++i) {
            buckets[i] =
                shared && i > 0 ? buckets[0] : ObjectBucket{&pass.add_bucket({.recorders = recorders}), ""};
            views[i].buckets = {&buckets[i], 1};
        }
        EXPECT_OK(objects.record(views, parallel_for));
        EXPECT_OK(frame.end());
        return frame.stats().culled;
    }

    void idle(int frames) {
        ObjectView view = any_view();
        view.frustum.planes[0] = {{0, 1, 0}, -1e6F};
        while (frames-- > 0) paint({&view, 1});
    }

    static void append_seen(const Twin& twin, const ObjectView& view, Numbers& numbers) {
        const std::uint32_t index = twin.object.index;
        if (twin.is_hidden || !(twin.box ? view.frustum.sees_box(*twin.box) : view.frustum.sees(twin.sphere)))
            return;
        if (index < 32 * view.mask.size() && (view.mask[index / 32] & 1U << index % 32) == 0) return;
        const float size = view.detail.size(twin.sphere);
        for (std::size_t i = 0; i < twin.levels.size(); ++i) {
            if (twin.levels[i].min_size <= size && size < twin.levels[i].max_size)
                numbers.push_back(twin.numbers()[i]);
        }
    }

    void expect_as_the_model(std::span<ObjectView> views, std::uint32_t recorders = 1, bool shared = false) {
        Numbers expected;
        std::size_t entries = 0;
        for (const ObjectView& view : views) {
            for (const Twin& twin : twins) {
                append_seen(twin, view, expected);
                entries += twin.levels.size();
            }
        }
        // Views that share a bucket take turns every 256 objects.
        if (shared)
            std::ranges::stable_sort(expected, {}, [](std::uint32_t number) { return number / 3 / 256; });
        EXPECT_EQ(paint(views, recorders, shared), entries - expected.size());
        ASSERT_EQ(backend.numbers, expected);
    }

    std::mt19937 random{1};
    test::PaintOrder backend;
    Frame frame{backend};
    const Draw draw = backend.numbered_draw();
    ParallelFor parallel_for;
    Objects objects;
    std::vector<Twin> twins;
};

TEST_F(World, MatchesTheModelWhileObjectsChangeAndSettle) {
    for (std::uint32_t round = 0; round < 60; ++round) {
        if (round % 10 == 0) grow(700);
        for (std::size_t i = round % 15 == 14 ? twins.size() : 60; i > 0; --i) change_one();
        if (round % 5 == 0) idle(250);
        std::vector<std::uint32_t> mask(round % 3 * twins.size() / 50);
        for (std::uint32_t& word : mask) word = static_cast<std::uint32_t>(random());
        std::array views{any_view(), any_view()};
        views[0].mask = mask;
        if (round % 7 == 0) views[1] = {.detail = views[0].detail};
        ASSERT_NO_FATAL_FAILURE(expect_as_the_model(views, 1 + round % 3, round % 2 == 0)) << round;
    }
}

TEST_F(World, OfSeveralDistrictsIsTheSameOnAnyThreads) {
    grow(65'536 + 1500);
    idle(2);
    for (std::uint32_t workers = 1; workers <= 4; ++workers) {
        parallel_for = test::workers(workers);
        // Neighbours move on different threads.
        for (std::size_t i = workers; i < twins.size(); i += 101) twins[i].sphere.center = any_place();
        parallel_for(8, [&](std::size_t job) {
            for (std::size_t i = workers + 101 * job; i < twins.size(); i += std::size_t{101} * 8) {
                twins[i].box.reset();
                twins[i].is_hidden = i % 5 == 0;
                EXPECT_OK(objects.move(twins[i].object, twins[i].sphere));
                EXPECT_OK(objects.set_hidden(twins[i].object, twins[i].is_hidden));
            }
        });
        std::array views{any_view(), any_view()};
        expect_as_the_model(views, 2 * workers - 1, workers % 2 == 0);
    }
}

TEST_F(World, KeepsOddBoundsAndOddFrustumsExact) {
    constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
    grow(6000);
    for (const float odd : {not_a_number, infinite, -infinite, 3e38F, -2.0F, 1e-30F}) {
        add(twins.size(), {{odd, 0, 50}, 1});
        add(twins.size(), {any_place(), odd});
        if (twins.back().box) move(twins.back());
    }
    idle(2);
    for (int round = 0; round < 24; ++round) {
        ObjectView view = any_view();
        if (round == 0) view.frustum.planes.fill({{}, infinite});
        if (round == 1) view.frustum.planes[0].offset = not_a_number;
        if (round == 2) view.frustum.planes[0].normal.x = not_a_number;
        expect_as_the_model({&view, 1});
    }
}

TEST_F(World, ForgetsWhatWasRemoved) {
    grow(3000);
    idle(2);
    for (const std::size_t stride : {100U, 2U, 1U}) {
        for (std::size_t i = 0; i < twins.size(); i += stride) {
            if (objects.remove(twins[i].object).ok()) twins[i].levels.clear();
        }
        for (const int frames : {0, 250}) {
            idle(frames);
            std::array views{any_view(), ObjectView{}};
            expect_as_the_model(views);
        }
    }
    EXPECT_EQ(objects.size(), 0U);
}

TEST_F(World, RecordsWithoutAllocatingAsItGrowsAndSettles) {
    grow(10);
    idle(3);
    grow(5000);
    EXPECT_EQ(test::allocations_in([&] {
                  idle(3);
                  for (Twin& twin : twins) move(twin);
                  idle(250);
              }),
              0U);
}

}  // namespace
}  // namespace drawq::world_test
