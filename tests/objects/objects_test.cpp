#include "drawq/objects.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "core/allocations.hpp"
#include "cull/cameras.hpp"
#include "drawq/presets.hpp"
#include "support/paint_order.hpp"
#include "support/workers.hpp"

namespace drawq::objects_test {
namespace {

using Numbers = test::PaintOrder::Numbers;
using test::must;

constexpr DepthRule along_z{.axis = {0, 0, 1}};

Sphere at_depth(float z) {
    return {{0, 0, z}, 0.5F};
}

class ObjectsTest : public testing::Test {
protected:
    Object add_glass(float z, std::uint32_t number, int priority = 0) {
        const std::array entries{ObjectEntry{0, preset::Transparent::pack(priority, 0.0F), draw}};
        return must(objects.add(at_depth(z), entries, bytes_of(number)));
    }

    // One frame with one bucket, which one or two equal views fill.
    Status paint(const BucketDesc& desc, std::string_view depth_field = "depth", std::size_t view_count = 1) {
        frame.begin();
        const std::array buckets{
            ObjectBucket{&test::PaintOrder::add_pass(frame).add_bucket(desc), depth_field}};
        const std::array<ObjectView, 2> views{{{camera, along_z, buckets}, {camera, along_z, buckets}}};
        const Status recorded = objects.record({views.data(), view_count}, parallel_for);
        const Status ended = frame.end();
        return recorded.ok() ? ended : recorded;
    }

    Numbers back_to_front(std::uint32_t recorders = 1) {
        EXPECT_OK(paint({.layout = preset::Transparent::view(), .recorders = recorders}));
        return backend.numbers;
    }

    test::PaintOrder backend;
    Frame frame{backend};
    const Draw draw = backend.numbered_draw();
    Frustum camera = Frustum::from_matrix(test::usual_z);
    ParallelFor parallel_for;
    Objects objects;
};

TEST_F(ObjectsTest, FollowAddMoveAndRemove) {
    EXPECT_EQ(back_to_front(), Numbers{});
    const Object near = add_glass(10, 0);
    const Object far = add_glass(30, 1);
    const Object behind = add_glass(-30, 2);
    EXPECT_EQ(back_to_front(), (Numbers{1, 0}));
    EXPECT_EQ(frame.stats().culled, 1U);

    ASSERT_OK(objects.move(near, at_depth(40), bytes_of(7U)));
    ASSERT_OK(objects.move(behind, at_depth(5)));
    ASSERT_OK(objects.remove(far));
    EXPECT_EQ(back_to_front(), (Numbers{7, 2}));
    EXPECT_EQ(frame.stats().culled, 0U);
    EXPECT_EQ(objects.size(), 2U);
}

TEST_F(ObjectsTest, AStaleHandleIsAnErrorEvenAfterItsIndexIsReused) {
    const Object gone = add_glass(10, 0);
    ASSERT_OK(objects.remove(gone));
    EXPECT_EQ(objects.remove({gone.index, gone.generation + 1}).error(), Error::stale_handle);
    EXPECT_EQ(add_glass(10, 1).index, gone.index);
    for (const Object stale : {gone, Object{}, Object{99, 1}}) {
        EXPECT_EQ(objects.move(stale, at_depth(-5)).error(), Error::stale_handle);
        EXPECT_EQ(objects.move_box(stale, {}).error(), Error::stale_handle);
        EXPECT_EQ(objects.set_hidden(stale, true).error(), Error::stale_handle);
        EXPECT_EQ(objects.set_entries(stale, {}).error(), Error::stale_handle);
        EXPECT_EQ(objects.remove(stale).error(), Error::stale_handle);
        EXPECT_EQ(objects.data(stale).status().error(), Error::stale_handle);
    }
    EXPECT_EQ(back_to_front(), Numbers{1});
}

TEST_F(ObjectsTest, RefuseBadEntriesAndStayAsTheyWere) {
    const Object kept = add_glass(10, 3);
    const auto error_of = [&](const ObjectEntry& entry) {
        const std::array entries{ObjectEntry{.draw = draw}, entry};
        const Error error = objects.add(at_depth(10), entries, bytes_of(0U)).status().error();
        EXPECT_EQ(objects.set_entries(kept, entries).error(), error);
        return error;
    };
    EXPECT_EQ(error_of({.min_size = 2, .max_size = 1}), Error::invalid_argument);
    EXPECT_EQ(error_of({.min_size = std::nanf("")}), Error::invalid_argument);
    EXPECT_EQ(error_of({.key = preset::Transparent::pack(1 << 20, 0.0F)}), Error::key_overflow);
    EXPECT_EQ(error_of({.key = cocos::opaque_key({.hash = 1 << 24})}), Error::key_overflow);
    EXPECT_EQ(error_of({.bucket = ObjectEntry::max_buckets}), Error::limit_exceeded);
    EXPECT_EQ(error_of({.data_offset = 5}), Error::invalid_argument);
    EXPECT_EQ(error_of({.data_offset = 2, .data_size = 3}), Error::invalid_argument);
    EXPECT_EQ(objects.move(kept, at_depth(-5), bytes_of(0.0)).error(), Error::invalid_argument);
    EXPECT_EQ(back_to_front(), Numbers{3});
}

TEST_F(ObjectsTest, ALayoutWithoutTheDepthFieldIsAnError) {
    for (const std::uint32_t number : {0U, 1U}) {
        const std::array entries{ObjectEntry{0, unreal::Translucent::pack(0, 0.0F, 0), draw}};
        must(objects.add(at_depth(number == 0 ? 10 : 20), entries, bytes_of(number)));
    }
    const BucketDesc desc{.layout = unreal::Translucent::view()};
    EXPECT_EQ(paint(desc).error(), Error::invalid_argument);
    EXPECT_EQ(paint(desc, "mesh_id").error(), Error::invalid_argument);
    ASSERT_OK(paint(desc, "distance"));
    EXPECT_EQ(backend.numbers, (Numbers{1, 0}));
    ASSERT_OK(paint(desc, ""));
    EXPECT_EQ(backend.numbers, (Numbers{0, 1}));
}

TEST_F(ObjectsTest, PatchWideKeys) {
    for (const std::uint32_t depth : {20U, 10U, 30U}) {
        const std::array entries{ObjectEntry{0, cocos::transparent_key({.depth = 5, .shader = depth}), draw}};
        must(objects.add(at_depth(static_cast<float>(depth)), entries, bytes_of(depth)));
    }
    ASSERT_OK(paint({.layout = cocos::Transparent::view()}));
    EXPECT_EQ(backend.numbers, (Numbers{30, 20, 10}));
    EXPECT_EQ(paint({.layout = preset::Transparent::view()}).error(), Error::misused_recorder);
}

TEST_F(ObjectsTest, PatchTheFieldThatTheSelectorChooses) {
    using Solid = Layout<std::uint64_t, field::Selector<"kind", 1, 0>, field::Float<"depth", 16>>;
    using Blended = Layout<std::uint64_t, field::Selector<"kind", 1, 1>,
                           field::Float<"depth", 32, Direction::descending>>;
    const std::array entries{ObjectEntry{0, Blended::pack(0.0F), draw, 4, 4},
                             ObjectEntry{0, Solid::pack(0.0F), draw, 0, 4}};
    must(objects.add(at_depth(20), entries, bytes_of(std::array{1U, 2U})));
    must(objects.add(at_depth(10), entries, bytes_of(std::array{0U, 3U})));
    ASSERT_OK(paint({.layout = OneOf<Solid, Blended>::view()}));
    EXPECT_EQ(backend.numbers, (Numbers{0, 1, 2, 3}));
}

TEST_F(ObjectsTest, ReversedZLeavesPriorityAndDepthAsTheyAre) {
    constexpr std::uint32_t red = 0, yellow = 1, far_yellow = 2;
    add_glass(10, red, 2);
    add_glass(10, yellow, 1);
    add_glass(20, far_yellow, 1);
    for (const auto& matrix : {test::usual_z, test::reversed_z}) {
        camera = Frustum::from_matrix(matrix);
        EXPECT_EQ(back_to_front(), (Numbers{far_yellow, yellow, red}));
    }
}

TEST_F(ObjectsTest, FillAKeyOnlyBucketAndACameraInOneSweep) {
    std::vector<Object> casters;
    for (const float z : {30.0F, -20.0F, 10.0F}) {
        const Sphere bounds = at_depth(z);
        const auto instance = static_cast<std::uint32_t>(z + 100);
        const std::array<ObjectEntry, 2> entries{{
            {0, preset::Shadow::pack(draw.pipeline, draw.geometry, 0.0F, casters.size())},
            {1, preset::Opaque::pack(0, draw.pipeline, draw.material, draw.geometry, 0.0F), draw},
        }};
        const Result<Object> object = objects.add(bounds, entries, bytes_of(instance));
        casters.push_back(must(object));
    }
    const Frustum light;
    const DepthRule light_depth{{0, 0, 50}, {0, 0, -0.01F}};
    frame.begin();
    Pass& shadow_pass = test::PaintOrder::add_pass(frame);
    Pass& main_pass = test::PaintOrder::add_pass(frame);

    const auto draw_casters = [&](std::span<const std::uint64_t> keys, Recorder& out) {
        for (const std::uint64_t key : keys) {
            const Object caster = casters[preset::Shadow::get<"object">(key)];
            out.submit(key, draw, *objects.data(caster));
        }
    };
    Bucket& shadow = shadow_pass.add_bucket({.layout = preset::Shadow::view(), .decode = draw_casters});
    Bucket& opaque = main_pass.add_bucket({.layout = preset::Opaque::view()});
    const std::array<ObjectBucket, 1> for_light{{{&shadow}}};
    const std::array<ObjectBucket, 2> for_camera{{{nullptr}, {&opaque}}};
    const std::array<ObjectView, 2> views{{{light, light_depth, for_light}, {camera, along_z, for_camera}}};
    const Status status = objects.record(views, frame.options().parallel_for);
    ASSERT_OK(status);
    ASSERT_OK(frame.end());
    EXPECT_EQ(backend.numbers, (Numbers{130, 110, 80, 110, 130}));
    EXPECT_EQ(frame.stats().culled, 1U);
}

TEST_F(ObjectsTest, DrawTheCamerasLevelOfDetailInAShadowView) {
    const Draw fine = draw;
    const Draw coarse = backend.numbered_draw(blend::none, 1);
    const Packed<std::uint64_t> key = preset::Transparent::pack(0, 0.0F);
    const std::array<ObjectEntry, 2> entries{{
        {.key = key, .draw = fine, .min_size = 40},
        {.key = key, .draw = coarse, .min_size = 6, .max_size = 40},
    }};
    const Object tree = must(objects.add({}, entries, bytes_of(0U)));
    const std::array<float, 16> projection = test::usual_z;
    const Vec3 eye{};
    const float height = 1000;

    // Gives the draws of the light's view and then the camera's.
    const auto draws_at = [&](float z) {
        EXPECT_OK(objects.move(tree, at_depth(z)));
        std::vector<Draw> drawn;
        const auto note = [&drawn](const RecordedDraw& one, const RecordedDraw& other) {
            drawn = {one.draw, other.draw};
            return false;
        };
        frame.begin();
        Pass& pass = test::PaintOrder::add_pass(frame);
        const std::array buckets{
            ObjectBucket{&pass.add_bucket({.order = Order::by_comparator, .less = note}), ""}};
        std::array<ObjectView, 2> views{{{{}, {}, buckets}, {camera, along_z, buckets}}};
        const DetailRule detail{.eye = eye, .scale = height / 2 * projection[5]};
        for (ObjectView& view : views) view.detail = detail;
        EXPECT_OK(objects.record(views));
        EXPECT_OK(frame.end());
        return drawn;
    };
    EXPECT_EQ(draws_at(12.5F), (std::vector{fine, fine}));  // Exactly 40 pixels.
    EXPECT_EQ(draws_at(13), (std::vector{coarse, coarse}));
    EXPECT_EQ(draws_at(90), std::vector<Draw>{});
    EXPECT_EQ(frame.stats().culled, 4U);
    EXPECT_EQ(back_to_front(), Numbers{0}) << "with no rule, the finest level alone is drawn";
}

TEST_F(ObjectsTest, TakeTheGreatestFloatAsNoLimitOfSize) {
    const ObjectEntry entry{.key = preset::Transparent::pack(0, 0.0F),
                            .draw = draw,
                            .min_size = 40,
                            .max_size = std::numeric_limits<float>::max()};
    must(objects.add(at_depth(5), {&entry, 1}, bytes_of(7U)));
    EXPECT_EQ(back_to_front(), Numbers{7});
}

TEST(DetailRule, MeasuresTheDiameterOnScreen) {
    constexpr float greatest = std::numeric_limits<float>::max();
    const DetailRule rule{{1, 0, 0}, 100};
    EXPECT_EQ(rule.size({{4, 4, 0}, 2}), 80);
    EXPECT_EQ((DetailRule{{1, 0, 0}, 100, true}.size({{4, 4, 0}, 2})), 400);
    EXPECT_EQ((DetailRule{{1, 0, 0}, -100}.size({{4, 4, 0}, 2})), 80);
    EXPECT_EQ(rule.size({{4, 4, 0}, -2}), 0);
    EXPECT_EQ(rule.size({rule.eye, 2}), greatest);
    EXPECT_EQ(rule.size({{}, std::nanf("")}), greatest);
    EXPECT_EQ(DetailRule{}.size({{4, 4, 0}, 0}), greatest);
}

TEST_F(ObjectsTest, KeepAnEntrysScissorAndStencilReference) {
    std::array<Draw, 2> draws{draw, draw};
    draws[0].scissor = {1, 2, 3, 4};
    draws[1].stencil_reference = 9;
    must(objects.add(at_depth(10), std::array{ObjectEntry{0, {}, draws[0]}, ObjectEntry{0, {}, draws[1]}},
                     bytes_of(0U)));
    std::vector<Draw> compared;
    const auto note = [&compared](const RecordedDraw& one, const RecordedDraw& other) {
        compared = {one.draw, other.draw};
        return false;
    };
    ASSERT_OK(paint({.order = Order::by_comparator, .less = note}, ""));
    EXPECT_TRUE(std::ranges::is_permutation(compared, draws));
}

TEST_F(ObjectsTest, AskForLabelsOnlyWhenExplaining) {
    add_glass(-10, 0);
    const Object seen = add_glass(10, 1);
    for (const bool explain : {false, true}) {
        std::vector<Object> asked;
        frame.options().explain = explain;
        frame.begin();
        const std::array buckets{ObjectBucket{&test::PaintOrder::add_pass(frame).add_bucket(), ""}};
        const ObjectView view{camera, along_z, buckets,
                              [&](Object object, Recorder&) { asked.push_back(object); }};
        ASSERT_OK(objects.record({&view, 1}));
        ASSERT_OK(frame.end());
        EXPECT_EQ(asked, explain ? std::vector{seen} : std::vector<Object>{});
    }
}

TEST_F(ObjectsTest, MatchAPlainModelThroughChurn) {
    struct Twin {
        Object object;
        float z;
        std::uint32_t number;
    };
    std::map<std::uint32_t, Twin> model;
    std::mt19937 random(1);
    const auto any_depth = [&random] { return 20.0F * static_cast<float>(random() % 5) - 10; };
    for (std::uint32_t step = 1; step <= 6000; ++step) {
        const bool growing = step / 1500 % 2 == 0;
        const auto chosen = model.lower_bound(static_cast<std::uint32_t>(random() % 1000));
        const float z = any_depth();
        if (chosen == model.end() ? growing : growing && random() % 2 == 0) {
            const Object object = add_glass(z, step);
            ASSERT_TRUE(model.insert({object.index, {object, z, step}}).second);
        } else if (chosen != model.end() && random() % 3 == 0) {
            ASSERT_OK(objects.move(chosen->second.object, at_depth(z), bytes_of(step)));
            chosen->second = {chosen->second.object, z, step};
        } else if (!model.empty()) {
            const auto victim = chosen == model.end() ? model.begin() : chosen;
            ASSERT_OK(objects.remove(victim->second.object));
            model.erase(victim);
        }
        if (step % 250 != 0) continue;
        Numbers expected;
        for (const float depth : {70.0F, 50.0F, 30.0F, 10.0F}) {
            for (const auto& [index, twin] : model) {
                if (twin.z == depth) expected.push_back(twin.number);
            }
        }
        ASSERT_EQ(back_to_front(), expected) << step;
        ASSERT_EQ(frame.stats().culled, model.size() - expected.size());
    }
}

TEST_F(ObjectsTest, MayBeMadeFromAnothersData) {
    Object last = add_glass(10, 5);
    const std::array entries{ObjectEntry{0, preset::Transparent::pack(0, 0.0F), draw}};
    for (int i = 0; i < 40; ++i) last = must(objects.add(at_depth(10), entries, must(objects.data(last))));
    EXPECT_EQ(back_to_front(), Numbers(41, 5));
}

TEST_F(ObjectsTest, GiveTheSameFrameForAnyNumberOfWorkers) {
    for (std::uint32_t i = 0; i < 3000; ++i) add_glass(static_cast<float>(i % 4) * 10, i);
    const auto paint_twice = [this](std::uint32_t recorders) {
        EXPECT_OK(paint({.layout = preset::Transparent::view(), .recorders = recorders}, "depth", 2));
        return backend.numbers;
    };
    const Numbers alone = paint_twice(1);
    ASSERT_EQ(alone.size(), 4500U);
    for (std::uint32_t workers = 2; workers <= 8; ++workers) {
        parallel_for = test::workers(workers);
        EXPECT_EQ(paint_twice(workers), alone) << workers;
        EXPECT_EQ(frame.stats().culled, 1500U);
    }
}

TEST_F(ObjectsTest, AllocateNothingOnceWarm) {
    std::vector<Object> living(600);
    for (Object& object : living) object = add_glass(10, 0);
    parallel_for = [](std::size_t count, const Job& job) {
        while (count-- > 0) job(count);
    };
    const auto churn = [&] {
        for (int round = 0; round < 8; ++round) {
            for (Object& object : living) {
                EXPECT_OK(objects.remove(object));
                object = add_glass(20, 1);
                const ObjectEntry entry{0, preset::Transparent::pack(0, 0.0F), draw};
                EXPECT_OK(objects.set_entries(object, std::array{entry, entry}));
                EXPECT_OK(objects.set_entries(object, {&entry, 1}));
            }
            EXPECT_OK(paint({.layout = preset::Transparent::view(), .recorders = 2}));
        }
    };
    churn();
    EXPECT_EQ(test::allocations_in(churn), 0U);
    EXPECT_EQ(backend.numbers.size(), living.size());
}

#ifdef __cpp_exceptions
/// Refuses every second request, so that each allocation fails once before it succeeds.
class GrudgingMemory final : public std::pmr::memory_resource {
public:
    bool grudges = false;
    std::size_t refusals = 0;

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        if (grudges && ++requests_ % 2 == 0) {
            ++refusals;
            throw std::bad_alloc();
        }
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    std::size_t requests_ = 0;
};

TEST_F(ObjectsTest, RunningOutOfMemoryAddsNothing) {
    GrudgingMemory memory;
    Objects usual = std::exchange(objects, Objects(&memory));
    camera = {};  // It sees everything, free slots included.
    Numbers added;
    while (added.size() < 2200) {
        const auto number = static_cast<std::uint32_t>(added.size());
        memory.grudges = true;
        try {
            EXPECT_EQ(add_glass(10, number).index, number);
            added.push_back(number);
        } catch (const std::bad_alloc&) {
            memory.grudges = false;
            EXPECT_EQ(objects.size(), added.size());
            EXPECT_EQ(back_to_front(), added);
        }
    }
    EXPECT_GT(memory.refusals, 50U);
    objects = std::move(usual);
}
#endif

}  // namespace
}  // namespace drawq::objects_test
