// Models on real devices. The made ones are seen at 8 pixels a unit, with the origin in the middle.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "drawq/explain.hpp"
#include "scene/scene.hpp"
#include "support/devices.hpp"
#include "tool/gltf/model_writer.hpp"

namespace drawq::tool::gltf {
namespace {

constexpr Color pure_red{255, 0, 0, 255};
constexpr Color pure_green{0, 255, 0, 255};
constexpr Color pure_blue{0, 0, 255, 255};
constexpr Color pure_white{};

struct Photo {
    Image image;
    FrameStats stats;

    [[nodiscard]] Color at(double x, double y) const {
        return test::pixel(image, static_cast<int>(32 + 8 * x), static_cast<int>(32 - 8 * y));
    }

    /// Around all that was drawn.
    [[nodiscard]] Rect covered() const {
        Box box;
        for (int y = 0; y < image.size.height; ++y) {
            for (int x = 0; x < image.size.width; ++x) {
                if (test::pixel(image, x, y).a != 0) box.add(glm::vec3(x, y, 0));
            }
        }
        if (box.empty()) return {};
        const glm::ivec2 low(box.low);
        const glm::ivec2 high(box.high);
        return {low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
    }
};

Photo photograph(Device& device, Scene& scene, Shot shot, Batching batching) {
    if (shot.size == Size{}) shot.size = {64, 64};
    const test::Offscreen target(device, shot.size);
    shot.target = target.target();
    Frame frame(device, {.batching = batching});
    frame.begin();
    EXPECT_OK(scene.record(frame, shot));
    EXPECT_OK(frame.end());
    return {target.read(), frame.stats()};
}

/// Every photo is also taken with one call a draw, and must be the same.
Photo photograph(Device& device, Scene& scene, const Shot& shot) {
    Photo batched = photograph(device, scene, shot, Batching::reorder);
    const Photo plain = photograph(device, scene, shot, Batching::none);
    EXPECT_TRUE(batched.image == plain.image) << "batching changed the picture";
    EXPECT_EQ(plain.stats.draw_calls, plain.stats.submitted);
    return batched;
}

Shot shot_at(double seconds, Size size = {}, Navigation navigation = {}) {
    return {Target::none, size, seconds, navigation};
}

class GltfDrawing : public test::DeviceTest {
protected:
    std::unique_ptr<Scene> open() {
        return test::must(open_model(folder_.write("made.glb", file.glb()), device()));
    }
    Photo draw(const Shot& shot = {}) { return photograph(device(), *open(), shot); }

    /// In the order that they ran.
    std::vector<ExplainedDraw> explained_draws() {
        const std::unique_ptr<Scene> scene = open();
        const test::Offscreen target(device(), {64, 64});
        Frame frame(device(), {.explain = true});
        frame.begin();
        EXPECT_OK(scene->record(frame, {target.target(), target.size(), 0, {}}));
        EXPECT_OK(frame.end());
        return test::must(explain(frame)).draws;
    }

    /// Gives the square a texture of red and green over blue and white, upright, through the given set.
    void add_four_colors(const std::string& slot, int uv_set) {
        const int texture = file.add_texture({{2, 2}, {pure_red, pure_green, pure_blue, pure_white}});
        file.set("/materials/0/" + slot + "/index", texture)
            .set("/materials/0/" + slot + "/texCoord", uv_set);
        file.attribute("TEXCOORD_" + std::to_string(uv_set), file.add_accessor(2, {0, 1, 1, 1, 0, 0, 1, 0}));
    }

    /// Adds to mesh 0 a square at height `z`, with an unlit material of its own.
    void add_sheet(float z, std::string_view mode, std::string_view color) {
        file.set("/meshes/0/primitives/-",
                 fmt::format(R"({{"attributes": {{"POSITION": {}}}, "indices": 1, "material": {}}})",
                             file.add_accessor(3, {-1, -1, z, 1, -1, z, -1, 1, z, 1, 1, z}),
                             file.json()["materials"].size()));
        file.set("/materials/-",
                 fmt::format(R"({{"alphaMode": "{}", "extensions": {{"KHR_materials_unlit": {{}}}},
                                                  "pbrMetallicRoughness": {{"baseColorFactor": {}}}}})",
                             mode, color));
    }

    ModelWriter file;

private:
    ModelFolder folder_;
};
DRAWQ_ON_EVERY_DEVICE(GltfDrawing);

std::array<Color, 4> quarters_of(const Photo& photo) {
    return {photo.at(-0.5, 0.5), photo.at(0.5, 0.5), photo.at(-0.5, -0.5), photo.at(0.5, -0.5)};
}

TEST_P(GltfDrawing, MultipliesLinearColoursAndIgnoresOpaqueAlpha) {
    file.set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0.5, 1, 1, 0.1]");
    file.attribute("COLOR_0", file.add_accessor(3, {1, 0.2F, 1, 1, 0.2F, 1, 1, 0.2F, 1, 1, 0.2F, 1}));
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/index",
             file.add_texture({{1, 1}, {Color{255, 255, 77, 0}}}));
    const Photo photo = draw();
    EXPECT_EQ(photo.covered(), (Rect{24, 24, 16, 16}));
    EXPECT_EQ(photo.at(0, 0), (Color{188, 124, 77, 255}));
}

TEST_P(GltfDrawing, MapsAndTransformsTextures) {
    add_four_colors("pbrMetallicRoughness/baseColorTexture", 1);
    EXPECT_EQ(quarters_of(draw()), (std::array{pure_red, pure_green, pure_blue, pure_white}));

    // A quarter turn takes (u, v) to (v, -u), and the picture turns clockwise.
    const std::string transform =
        "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform";
    file.set(transform, R"({"rotation": 1.5707963})");
    EXPECT_EQ(quarters_of(draw()), (std::array{pure_blue, pure_red, pure_white, pure_green}));
    file.set(transform, R"({"scale": [0.5, 1], "offset": [0.5, 0]})");
    EXPECT_EQ(quarters_of(draw()), (std::array{pure_green, pure_green, pure_white, pure_white}));
}

TEST_P(GltfDrawing, AddsEmission) {
    file.set("/materials/0",
             R"({"emissiveFactor": [1, 1, 0], "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}})");
    add_four_colors("emissiveTexture", 1);
    EXPECT_EQ(quarters_of(draw()), (std::array{pure_red, pure_green, Color{0, 0, 0}, Color{255, 255, 0}}));
}

TEST_P(GltfDrawing, MasksBelowTheCutoffOnly) {
    file.set("/meshes/0/primitives", "[]");
    add_sheet(0, "MASK", "[1, 0, 0, 0.5]");
    add_sheet(1, "MASK", "[0, 1, 0, 0.49]");
    EXPECT_EQ(draw().at(0, 0), pure_red);
}

TEST_P(GltfDrawing, ClearTexelsLendNoColourToMipmaps) {
    Image leaf{{64, 64}, std::vector<Color>(std::size_t{64} * 64, pure_green)};
    for (std::size_t i = 0; i < leaf.pixels.size(); i += 4) leaf.pixels[i] = {255, 0, 0, 0};
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", file.add_texture(leaf));
    file.attribute("TEXCOORD_0", file.add_accessor(2, {0, 2, 2, 2, 0, 0, 2, 0})).set("/samplers/0", "{}");
    file.set("/materials/0/alphaMode", R"("MASK")");
    EXPECT_EQ(draw().at(0, 0), pure_green);
    file.set("/materials/0/alphaMode", R"("BLEND")");
    const Color blended = draw().at(0, 0);
    EXPECT_TRUE(blended.r == 0 && blended.g == blended.a && std::abs(blended.a - 191) <= 1);
}

TEST_P(GltfDrawing, BlendsTheNearSideOverTheFarOne) {
    // A red triangle that faces the camera, and behind it a blue one that faces away.
    file.set("/meshes/0/primitives/0/indices", "null")
        .set("/materials/0/alphaMode", R"("BLEND")")
        .set("/materials/0/doubleSided", "true");
    file.attribute("POSITION",
                   file.add_accessor(3, {-2, -2, 1, 2, -2, 1, 0, 2, 1, 2, -2, -1, -2, -2, -1, 0, 2, -1}));
    file.attribute("COLOR_0", file.add_accessor(3, {1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1}));
    EXPECT_EQ(draw().at(0, 0), pure_red);
    file.set("/nodes/0/scale", "[-1, 1, 1]");
    EXPECT_EQ(draw().at(0, 0), pure_red);
    file.set("/nodes/0/scale", "[1, 1, -1]");
    EXPECT_EQ(draw().at(0, 0), pure_blue);
}

TEST_P(GltfDrawing, SortsByEachPrimitivesCentreAndNotTheNodesOrigin) {
    file.set("/meshes/0/primitives", "[]");
    add_sheet(10 - 2, "BLEND", "[1, 0, 0, 0.6]");
    add_sheet(10 - 4, "OPAQUE", "[0, 1, 0, 1]");
    add_sheet(10 - 6, "BLEND", "[0, 0, 1, 0.6]");
    EXPECT_EQ(draw().at(0, 0), (Color{153, 102, 0, 255}));

    std::vector<std::string> labels;
    for (const ExplainedDraw& explained : explained_draws()) labels.push_back(explained.label);
    EXPECT_EQ(labels, (std::vector<std::string>{"node 0, primitive 1", "node 0, primitive 2",
                                                "node 0, primitive 0"}));

    // With the green masked away, the blue at 6 lies under the red at 2.
    file.set("/materials/2/alphaMode", R"("MASK")").set("/materials/2/alphaCutoff", 2);
    EXPECT_EQ(draw().at(0, 0), (Color{153, 0, 61, 214}));
}

TEST_P(GltfDrawing, NamesAndOutlinesDrawsForExplanations) {
    file.set("/nodes/0/name", R"("crate")");
    file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION",
             file.add_accessor(3, {9, 9, 0, 1, 2, 0}));
    const std::vector<ExplainedDraw> draws = explained_draws();
    ASSERT_EQ(draws.size(), 1U);
    EXPECT_EQ(draws[0].label, "crate, instance 1");
    EXPECT_EQ(draws[0].bounds, (Bounds{32, 8, 48, 24}));
}

TEST_P(GltfDrawing, FlipsTheWindingOfMirroredInstances) {
    const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/";
    file.set(attributes + "SCALE", file.add_accessor(3, {1, 1, 1, -1, 1, 1, -1, -1, 1}));
    file.set(attributes + "TRANSLATION", file.add_accessor(3, {-3, 0, 0, 0, 0, 0, 3, 0, 0}));
    const Photo photo = draw();
    for (const int x : {-3, 0, 3}) EXPECT_EQ(photo.at(x, 0), pure_white) << x;
    EXPECT_EQ(photo.stats.submitted, 3U);
    EXPECT_EQ(photo.stats.batches, 2U);

    file.set("/nodes/0/rotation", "[0, 1, 0, 0]");
    EXPECT_EQ(draw().covered(), Rect{});
}

TEST_P(GltfDrawing, LightsASideTheSameHoweverItCameToFaceTheCamera) {
    file.set("/materials/0", R"({"doubleSided": true})");
    const Color from_the_face = draw().at(0, 0);
    EXPECT_GT(from_the_face.r, 200);
    EXPECT_LT(from_the_face.r, 255);
    file.attribute("NORMAL", file.add_accessor(3, {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}));
    for (const char* scale : {"[1, 1, 1]", "[-1, 1, 1]", "[1, 1, -1]", "[-2, 1, -0.001]"}) {
        file.set("/nodes/0/scale", scale);
        EXPECT_EQ(draw().at(0, 0), from_the_face) << scale;
    }
}

TEST_P(GltfDrawing, KeepsNormalsUprightUnderUnevenScale) {
    // The slope z = x, squeezed to z = x / 4.
    file.set("/materials/0", "{}").set("/nodes/0/scale", "[2, 1, 0.5]");
    file.attribute("POSITION", file.add_accessor(3, {-1, -1, -1, 1, -1, 1, -1, 1, -1, 1, 1, 1}));
    const Color from_the_face = draw().at(0, 0);
    file.attribute("NORMAL", file.add_accessor(3, {-1, 0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1}));
    EXPECT_EQ(draw().at(0, 0), from_the_face);
}

TEST_P(GltfDrawing, TakesTheMainLightFromASun) {
    file.set("/materials/0", "{}").set("/nodes/2/extensions/KHR_lights_punctual/light", 0);
    file.set("/extensions/KHR_lights_punctual/lights/0", R"({"type": "directional", "color": [1, 0, 0]})");
    const Color facing = draw().at(0, 0);
    EXPECT_GT(facing.r, facing.g + 50);
    file.set("/nodes/2/rotation", "[0, 1, 0, 0]");
    EXPECT_EQ(draw().at(0, 0), (Color{facing.g, facing.g, facing.g}));
}

TEST_P(GltfDrawing, DrawsPointsAndLinesUnlit) {
    file.set("/nodes/0/translation", "[0.0625, 0.0625, 0]");  // On the centres of pixels.
    file.set("/meshes/0/primitives/0", R"({"attributes": {"POSITION": 0}, "mode": 0})");
    EXPECT_EQ(std::ranges::count(draw().image.pixels, pure_white), 4);
    file.set("/meshes/0/primitives/0/mode", 1);
    EXPECT_EQ(std::ranges::count(draw().image.pixels, pure_white), 32);
}

TEST_P(GltfDrawing, ReachesVerticesPastSixteenBits) {
    std::vector<float> corners(3 * 69'996, 0);
    corners.insert(corners.end(), {0, 0, 0, 2, 0, 0, 0, 2, 0, 2, 2, 0});
    file.attribute("POSITION", file.add_accessor(3, corners));
    file.set("/meshes/0/primitives/0/indices",
             file.add_accessor<std::uint32_t>(1, {69'996, 69'997, 69'998, 69'998, 69'997, 69'999}));
    EXPECT_EQ(draw().covered(), (Rect{32, 16, 16, 16}));
}

TEST_P(GltfDrawing, CullsWhatIsOutOfViewAndSharesCallsBetweenMeshes) {
    file.set("/meshes/1", R"({"primitives": [{"indices": 1, "material": 0}]})");
    file.set("/meshes/1/primitives/0/attributes/POSITION",
             file.add_accessor(3, {3, 0, 0, 9, 0, 0, 3, 1, 0, 9, 1, 0}));
    file.set("/nodes/2/mesh", 1).set("/nodes/3", R"({"mesh": 0, "translation": [6, 0, 0]})");
    const Photo photo = draw();
    EXPECT_EQ(photo.covered(), (Rect{24, 24, 40, 16}));
    EXPECT_EQ(photo.stats.culled, 1U);
    EXPECT_EQ(photo.stats.draw_calls, device().capabilities().multi_draw ? 1U : 2U);
}

TEST_P(GltfDrawing, SkinsByTheJointsAloneAndCullsByThePose) {
    // The mesh and its node lie far out of view. Its top edge is half on a joint that rises from 0 to 4.
    file.attribute("POSITION", file.add_accessor(3, {49, -1, 0, 51, -1, 0, 49, 1, 0, 51, 1, 0}));
    file.attribute("JOINTS_0",
                   file.add_accessor<std::uint8_t>(4, {0, 9, 9, 9, 0, 9, 9, 9, 0, 1, 9, 9, 1, 0, 9, 9}));
    file.attribute("WEIGHTS_0",
                   file.add_accessor(4, {1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0, 0.5F, 0.5F, 0, 0}));
    file.set("/nodes/0", R"({"mesh": 0, "skin": 1, "translation": [0, 99, 0]})");
    file.set("/nodes/2", R"({"children": [3]})").set("/nodes/3", "{}");
    file.json()["skins"][0]["joints"] =
        std::vector(700, 0);  // Puts the next skin in the texture's second row.
    std::vector<float> binds{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -50, 0, 0, 1,
                             1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -50, 0, 0, 1};
    file.set("/skins/1/joints", "[2, 3]").set("/skins/1/inverseBindMatrices", file.add_accessor(16, binds));
    const int times = file.add_accessor(1, {0, 1});
    file.animate(3, "translation", "LINEAR", times, file.add_accessor(3, {0, 0, 0, 0, 4, 0}));
    EXPECT_EQ(draw().covered(), (Rect{24, 24, 16, 16}));
    EXPECT_EQ(draw(shot_at(0.5)).covered(), (Rect{24, 16, 16, 24}));
}

TEST_P(GltfDrawing, MorphsEachNodeByItsOwnWeightsInOneCall) {
    file.set("/meshes/0/primitives/0/targets/0/POSITION",
             file.add_accessor(3, {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0}));
    file.set("/meshes/0/primitives/0/targets/1/POSITION",
             file.add_accessor(3, {1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0}));
    file.set("/meshes/0/weights", "[1, 0]");
    EXPECT_EQ(draw().covered(), (Rect{24, 16, 16, 24}));

    file.set("/nodes/2", R"({"mesh": 0, "translation": [50, 0, 0], "weights": [0, -53]})");
    const int times = file.add_accessor(1, {0, 1});
    file.animate(0, "weights", "LINEAR", times, file.add_accessor(1, {0, 0, 4, 2}));
    const Photo photo = draw(shot_at(0.5));
    EXPECT_EQ(photo.covered(), (Rect{0, 8, 48, 32}));
    EXPECT_EQ(photo.stats.draw_calls, 1U);
}

TEST_P(GltfDrawing, SeesThroughTheFirstCameraWithOrWithoutAFarPlane) {
    // The field of view has a tangent of 0.4 each way, and the camera's scale must not count.
    file.set("/cameras/1", file.json()["cameras"][0].dump()).set("/nodes/1/camera", 1);
    file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 0.7610128, "znear": 1}})");
    file.set("/nodes/2", R"({"camera": 0, "translation": [0, 0, 5000], "scale": [3, 3, 3]})");
    file.set("/nodes/0/scale", "[1000, 1000, 1]");
    EXPECT_EQ(draw().covered(), (Rect{16, 16, 32, 32}));
    file.set("/cameras/0/perspective/aspectRatio", 2);
    EXPECT_EQ(draw().covered(), (Rect{24, 24, 16, 16}));
    file.set("/cameras/0/perspective/zfar", 4000);
    EXPECT_EQ(draw().covered(), Rect{});
}

TEST_P(GltfDrawing, FramesAModelOfAnySizeThatHasNoCamera) {
    file.set("/nodes/1", "{}");
    const Rect framed = draw().covered();
    EXPECT_GT(std::min(framed.x, framed.y), 0);
    EXPECT_LT(std::max(framed.x + framed.width, framed.y + framed.height), 64);
    EXPECT_GT(framed.height, 50);
    for (const char* scale : {"[1e-5, 1e-5, 1e-5]", "[1e6, 1e6, 1e6]"}) {
        file.set("/nodes/0/scale", scale);
        EXPECT_EQ(draw().covered(), framed) << scale;
    }
    file.set("/nodes/0", "{}");
    EXPECT_EQ(draw().covered(), Rect{});
}

TEST_P(GltfDrawing, PansZoomsAndOrbits) {
    const auto seen = [&](Navigation navigation) { return draw(shot_at(0, {}, navigation)).covered(); };
    EXPECT_EQ(seen({.pan_x = 5, .pan_y = -3, .zoom = 2}), (Rect{21, 13, 32, 32}));
    EXPECT_EQ(seen({.yaw = std::numbers::pi_v<float> / 3}), (Rect{28, 24, 8, 16}));
    EXPECT_EQ(seen({.pitch = std::numbers::pi_v<float> / 3}), (Rect{24, 28, 16, 8}));
}

class GltfSamples : public test::DeviceTest {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(DRAWQ_SAMPLE_DATA "/gltf")) GTEST_SKIP() << "no sample models";
    }
};
DRAWQ_ON_EVERY_DEVICE(GltfSamples);

std::unique_ptr<Scene> open_sample(const std::string& name, Device& device) {
    return test::must(open_model(fmt::format("{0}/gltf/{1}/{1}.glb", DRAWQ_SAMPLE_DATA, name), device));
}

TEST_P(GltfSamples, StillModelsHaveTheSamePixelsInEachMode) {
    for (const char* name : {"AlphaBlendModeTest", "NegativeScaleTest", "TextureSettingsTest",
                             "VertexColorTest", "platformer-diorama"}) {
        SCOPED_TRACE(name);
        EXPECT_GT(photograph(device(), *open_sample(name, device()), shot_at(0, {160, 90})).covered().height,
                  30);
    }
}

TEST_P(GltfSamples, AnimatedModelsChangeWithTimeAndComeBack) {
    for (const char* name : {"Fox", "RecursiveSkeletons", "InterpolationTest", "CesiumMilkTruck"}) {
        SCOPED_TRACE(name);
        const std::unique_ptr<Scene> scene = open_sample(name, device());
        const auto image_at = [&](double seconds) {
            return photograph(device(), *scene, shot_at(seconds, {160, 90})).image;
        };
        const Image start = image_at(0);
        EXPECT_FALSE(image_at(0.7) == start);
        EXPECT_TRUE(image_at(0) == start);
    }
}

// Seen from close by, since a software device takes seconds over the whole forest.
TEST_P(GltfSamples, PartOfTheForestHasTheSamePixelsInEachMode) {
    const Photo photo = photograph(device(), *open_sample("forest", device()),
                                   shot_at(0, {160, 90}, {.zoom = 12, .pitch = 1}));
    EXPECT_GT(photo.stats.submitted, 500U);
    EXPECT_EQ(photo.stats.submitted + photo.stats.culled, 100'001U);
    EXPECT_EQ(photo.covered(), (Rect{0, 0, 160, 90}));
}

TEST(GltfForest, TakesAtMostEightCalls) {
    if (!std::filesystem::exists(DRAWQ_SAMPLE_DATA "/gltf")) GTEST_SKIP() << "no sample models";
    NullDevice device;
    const std::unique_ptr<Scene> scene = open_sample("forest", device);
    const test::Offscreen target(device, scene->natural_size());
    const auto backwards = [](std::size_t count, const Job& job) {
        while (count > 0) job(--count);
    };
    Frame frame(device, {.parallel_for = backwards});
    frame.begin();
    ASSERT_OK(scene->record(frame, {target.target(), target.size(), 0, {}}));
    ASSERT_OK(frame.end());
    EXPECT_EQ(frame.stats().submitted, 100'001U);
    EXPECT_LE(frame.stats().draw_calls, 8U);
}

}  // namespace
}  // namespace drawq::tool::gltf
