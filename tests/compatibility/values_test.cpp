// The parts of the core that need no back end: errors, pixels, keys, sorting, planning and culling.
#include <algorithm>
#include <array>

#include "compatibility/released.hpp"
#include "drawq/cull.hpp"
#include "drawq/fields.hpp"
#include "drawq/handles.hpp"
#include "drawq/key.hpp"
#include "drawq/layout.hpp"
#include "drawq/parallel.hpp"
#include "drawq/pixels.hpp"
#include "drawq/plan.hpp"
#include "drawq/presets.hpp"
#include "drawq/sort.hpp"
#include "drawq/space.hpp"
#include "drawq/status.hpp"

namespace drawq::test {
namespace {

bool indices_are(std::span<const std::uint32_t> found, std::initializer_list<std::uint32_t> expected) {
    return std::equal(found.begin(), found.end(), expected.begin(), expected.end());
}

TEST(Released, Errors) {
    EXPECT_EQ(names_up_to(Error::unsupported_file),
              "none invalid_argument limit_exceeded too_many_keys key_overflow stale_handle misused_recorder "
              "misused_frame resource_queued no_device missing_feature device_lost out_of_device_memory "
              "shader_failed unreadable_file malformed_file unsupported_file");
    EXPECT_TRUE(Status().ok());
    const Result<Size> failed = Status(Error::no_device, "why");
    EXPECT_FALSE(failed.ok());
    EXPECT_EQ(failed.status().error(), Error::no_device);
    EXPECT_EQ(failed.status().message(), "why");

    Result<Size> result = Size{.width = 1, .height = 2};
    result->width = 3;
    (*result).height = 4;
    EXPECT_EQ(std::as_const(result)->width, 3);
    EXPECT_TRUE(*std::as_const(result) == (Size{3, 4}));
    EXPECT_EQ((*std::move(result)).height, 4);
}

TEST(Released, PixelsAndHandles) {
    static_assert(Rect{.x = 1, .y = 2, .width = 3, .height = 4} == Rect{1, 2, 3, 4});
    static_assert(Bounds{.left = 1, .top = 2, .right = 3, .bottom = 4} == Bounds{1, 2, 3, 4});
    static_assert(Bounds{}.left < -1e38F && Bounds{}.bottom > 1e38F && Color{} == Color{255, 255, 255, 255});
    static_assert(Texture::none == Texture{0} && Buffer::none == Buffer{0} && Shader::none == Shader{0} &&
                  Target::none == Target{0} && sizeof(Texture) == 8);

    const Image straight{.size = {1, 1}, .pixels = {{.r = 255, .g = 0, .b = 0, .a = 128}}};
    Image image = straight;
    premultiply(image);
    EXPECT_EQ(image.pixels[0], (Color{128, 0, 0, 128}));
    unpremultiply(image);
    EXPECT_TRUE(image == straight);
}

TEST(Released, Layouts) {
    constexpr FieldName unsigned_name("u");
    static_assert(unsigned_name.text[0] == 'u' && field::Unsigned<unsigned_name, 4>::field.bits == 4);

    using Every =
        Layout<Key128, field::Selector<"kind", 4, 0>, field::Unsigned<"u", 4, Direction::descending>,
               field::Signed<"s", 8>, field::Float<"f">, field::FloatBits<"b">, field::Quantised<"q", 8>,
               field::Payload<"p", 8>>;
    constexpr Packed<Every::Key> packed = Every::pack(3, -2, 1.5F, 2.5F, 0.0F, 9);
    static_assert(packed.overflow == nullptr && Every::get<"s">(packed.key) == -2);
    static_assert(Every::get<"f">(Every::patch<"f">(packed, 4.0F).key) == 4.0F);
    EXPECT_EQ(describe(Every::view(), packed.key), "kind=0 u=3 s=-2 f=1.5 b=2.5 q=0 p=9");
    EXPECT_STREQ(Every::patch<"u">(packed, 16).overflow, "u");

    using Other = Layout<Key128, field::Selector<"kind", 4, 1>, field::Unsigned<"rest", 52>,
                         field::Float<"f">, field::Payload<"p", 8>>;
    using Either = OneOf<Every, Other>;
    static_assert(Either::count == 2 && Either::select(Other::pack(0, 0, 0).key) == 1);
    EXPECT_EQ(describe(Either::view(), Either::Key{Other::pack(5, 6, 7).key}), "kind=1 rest=5 f=6 p=7");

    const Field low_byte{.name = "n",
                         .bits = 8,
                         .encoding = Encoding::unsigned_integer,
                         .direction = Direction::ascending,
                         .shift = 0,
                         .selected_by = 0};
    const LayoutView view{
        .bits = 64, .sorted_bits = {0, 0xFF}, .fields = {&low_byte, 1}, .selector = nullptr};
    EXPECT_TRUE(decode(view, {.high = 0, .low = 0x107}).at(0) ==
                (FieldValue{.name = "n", .value = std::uint64_t{7}}));
    static_assert(Key128{0, 9} < Key128{1, 0} && Packed<std::uint64_t>(7).key == 7 &&
                  Packed<Key128>().key == Key128{});
}

TEST(Released, PresetsKeepTheirBits) {
    EXPECT_EQ(preset::Opaque::pack(1, 2, 3, 4, 1.0F).key, 0x1002'0000'C000'4BF8U);
    EXPECT_EQ(preset::Transparent::pack(-1, 1.0F).key, 0x7FFF'407F'FFFF'0000U);
    EXPECT_EQ(preset::Shadow::pack(1, 2, 1.0F, 3).key, 0x0010'000B'FF00'0003U);
    EXPECT_EQ(preset::Sprite::pack(1, 1.0F).key, 0x8001'BF80'0000'0000U);
    EXPECT_EQ(unreal::base_pass_key(true, true, 2, 0x1'0003).key, 0x0003'0000'0002'0003U);
    EXPECT_EQ(unreal::Translucent::pack(0, 1.0F, 5).key, 0x8000'407F'FFFF'0005U);
    EXPECT_EQ(unreal::Generic::pack(1, 2).key, 0x0000'0001'0000'0002U);

    const cocos::Item near{.priority = 1, .hash = cocos::hash(1, 2, 3), .depth = 1, .shader = 4};
    const cocos::Item far{1, 0x01'0203, 2, 4};
    EXPECT_TRUE(cocos::opaque_less(near, far) && cocos::transparent_less(far, near));
    EXPECT_TRUE(cocos::opaque_key(near).key == (Key128{0x0102'03BF'8000'0000, 0x0000'0400'0000'0000}));
    EXPECT_TRUE(cocos::transparent_key(near).key == (Key128{0x0000'0001'0102'0340, 0x7FFF'FF00'0000'0400}));
}

template <class Preset>
std::string field_names() {
    std::string names;
    for (const Field& each : Preset::view().fields) names.append(each.name).append(";");
    return names;
}

TEST(Released, PresetsKeepTheirFieldNames) {
    EXPECT_EQ(field_names<preset::Opaque>(), "layer;pipeline;material;geometry;depth;");
    EXPECT_EQ(field_names<preset::Transparent>(), "priority;depth;");
    EXPECT_EQ(field_names<preset::Shadow>(), "pipeline;geometry;depth;object;");
    EXPECT_EQ(field_names<preset::Sprite>(), "layer;z;");
    EXPECT_EQ(field_names<unreal::BasePass>(), "masked;background;pixel_shader;vertex_shader;");
    EXPECT_EQ(field_names<unreal::Translucent>(), "priority;distance;mesh_id;");
    EXPECT_EQ(field_names<unreal::Generic>(), "pixel_shader;vertex_shader;");
    EXPECT_EQ(field_names<cocos::Opaque>(), "hash;depth;shader;");
    EXPECT_EQ(field_names<cocos::Transparent>(), "priority;hash;depth;shader;");
}

TEST(Released, Depth) {
    using unreal::SortPolicy;
    const Vec3 point{.x = 3, .y = 0, .z = 4};
    EXPECT_EQ((DepthRule{.origin = {0, 0, 1}, .axis = {0, 0, 1}, .radial = false}.depth(point)), 3);
    EXPECT_EQ(unreal::distance_rule(SortPolicy::distance, {}, {0, 0, 1}).depth(point), 5);
    EXPECT_EQ(unreal::distance_rule(SortPolicy::along_axis, {}, {0, 0, 1}, {1, 0, 0}).depth(point), 3);
}

TEST(Released, Sorter) {
    static_assert(Sorter::max_keys == 0xFFFF'FFFF);
    EXPECT_EQ(names_up_to(SortStrategy::radix),
              "already_sorted reversed strays runs few_distinct short_list packed reused comparison radix");

    const ParallelFor in_turn = [](std::size_t count, const Job& job) {
        for (std::size_t i = 0; i < count; ++i) job(i);
    };
    Sorter first(SortOptions{.method = SortMethod::comparison, .reuse_order = false, .parallel_for = in_turn},
                 std::pmr::new_delete_resource());
    Sorter sorter;
    sorter = Sorter(std::move(first));
    sorter.reserve(3);
    const std::array<std::uint64_t, 3> keys{0x21, 0x12, 0x20};
    const std::array<Key128, 3> wide{{{2, 1}, {1, 2}, {2, 0}}};
    EXPECT_TRUE(indices_are(sorter.sort(keys), {1, 2, 0}));
    EXPECT_TRUE(sorter.strategy() == SortStrategy::comparison);
    sorter.options().method = SortMethod::automatic;
    sorter.trim();
    EXPECT_TRUE(indices_are(sorter.sort(keys, 0xF0), {1, 0, 2}));
    EXPECT_TRUE(indices_are(sorter.sort(wide), {1, 2, 0}));
    EXPECT_TRUE(indices_are(sorter.sort(wide, {0, 0xF}), {2, 0, 1}));
    EXPECT_TRUE(indices_are(sorter.sort_by(3, std::greater<>()), {2, 1, 0}));
    EXPECT_OK(sorter.status());

    std::array<std::uint32_t, 3> order{};
    EXPECT_TRUE(sorter.sort_into(order, keys).ok() && indices_are(order, {1, 2, 0}));
    EXPECT_TRUE(sorter.sort_into(order, keys, 0xF0).ok() && indices_are(order, {1, 0, 2}));
    EXPECT_TRUE(sorter.sort_into(order, wide).ok() && indices_are(order, {1, 2, 0}));
    EXPECT_TRUE(sorter.sort_into(order, wide, {0, 0xF}).ok() && indices_are(order, {2, 0, 1}));
}

TEST(Released, Planner) {
    EXPECT_EQ(names_up_to(Reason::barrier), "first unbatched state slots_full overlap cap barrier");

    const std::array<std::uint32_t, 3> states{0, 1, 0}, textures{7, 7, 8}, quads{1, 1, 1};
    const std::array<Bounds, 3> bounds{{{0, 0, 1, 1}, {1, 0, 2, 1}, {2, 0, 3, 1}}};
    Planner planner;
    planner = Planner(std::pmr::new_delete_resource());
    const Plan made =
        must(planner.plan({.states = states, .bounds = bounds, .textures = textures, .quads = quads},
                          PlanOptions{.batching = Batching::reorder, .texture_slots = 2, .max_quads = 9}));
    const Plan plan{.batches = made.batches, .order = made.order, .slots = made.slots};
    ASSERT_EQ(plan.batches.size(), 2U);
    EXPECT_TRUE(plan.batches[1] == (PlannedBatch{.first = 2, .count = 1, .reason = Reason::state}));
    EXPECT_TRUE(indices_are(plan.order, {0, 2, 1}));
    EXPECT_EQ(plan.slots[2], 1);
    planner.trim();
    EXPECT_EQ(must(Planner(std::move(planner)).plan({states})).batches.size(), 3U);
}

TEST(Released, Culling) {
    const std::array<float, 16> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const Sphere behind{.center = {0, 0, -0.5F}, .radius = 0.1F};
    EXPECT_FALSE(Frustum::from_matrix(identity).sees(behind));
    EXPECT_TRUE(Frustum::from_matrix(identity, ClipDepth::minus_one_to_one).sees(behind));

    const std::array<float, 2> x{-5, 5}, zeros{};
    std::array<std::uint32_t, 2> room{};
    CullView view{
        .frustum = {.planes = {Plane{.normal = {1, 0, 0}, .offset = 0}}}, .room = room, .visible = {}};
    EXPECT_OK(cull(Spheres{.x = x, .y = zeros, .z = zeros, .radius = zeros}, {&view, 1}));
    EXPECT_TRUE(indices_are(view.visible, {1}));
}

}  // namespace
}  // namespace drawq::test
