// Hierarchy, animation and bounds, with no device.
#include "gltf/stage.hpp"

#include <cmath>

#include "support/expect.hpp"
#include "tool/gltf/model_writer.hpp"

namespace drawq::tool::gltf {
namespace {

glm::mat4 square_at(const ModelWriter& file, double seconds) {
    const Model model = test::must(file.parse());
    Stage stage(model);
    stage.set_time(seconds);
    return stage.world_from_node(0);
}

/// Keys at 1 and 3 seconds.
ModelWriter moving_square(std::string_view path, std::string_view interpolation,
                          const std::vector<float>& values) {
    ModelWriter file;
    const int times = file.add_accessor(1, {1, 3});
    file.animate(0, path, interpolation, times, file.add_accessor(path == "rotation" ? 4 : 3, values));
    return file;
}

TEST(GltfAnimation, HoldsBeforeTheFirstKeyReachesTheLastAndRepeats) {
    const ModelWriter linear = moving_square("translation", "LINEAR", {2, 0, 0, 6, 0, 0});
    const std::pair<double, float> places[] = {{-1, 2},  {0, 2}, {1.5, 3}, {3, 6},
                                               {3.5, 2}, {5, 4}, {3002, 4}};
    for (const auto& [seconds, x] : places) EXPECT_FLOAT_EQ(square_at(linear, seconds)[3].x, x) << seconds;
}

TEST(GltfAnimation, Steps) {
    const ModelWriter step = moving_square("scale", "STEP", {2, 1, 1, 6, 1, 1});
    EXPECT_EQ(square_at(step, 2.99)[0].x, 2);
    EXPECT_EQ(square_at(step, 3)[0].x, 6);
}

TEST(GltfAnimation, FollowsACubicThatItsKeysAndTangentsDescribe) {
    // x is t cubed, whose slopes at 1 and 3 are 3 and 27. The tangents of 99 are outside the span.
    const ModelWriter spline = moving_square("translation", "CUBICSPLINE",
                                             {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0});
    for (const float t : {1.0F, 1.25F, 2.0F, 2.5F, 3.0F})
        EXPECT_FLOAT_EQ(square_at(spline, t)[3].x, t * t * t);
}

TEST(GltfAnimation, TurnsAtAnEvenPaceAndTheShortWay) {
    const float half = std::sqrt(0.5F);
    const glm::mat4 world =
        square_at(moving_square("rotation", "LINEAR", {0, 0, 0, 1, 0, 0, -half, -half}), 1.5);
    EXPECT_NEAR(glm::degrees(std::atan2(world[0].y, world[0].x)), 22.5, 1e-4);
}

TEST(GltfAnimation, PlaysAllButRivalsOfAnEarlierOne) {
    ModelWriter file = moving_square("translation", "STEP", {2, 0, 0, 2, 0, 0});
    const int sevens = file.add_accessor(3, std::vector(6, 7.0F));
    file.animate(0, "translation", "STEP", 2, sevens);
    file.animate(0, "scale", "STEP", 2, sevens);
    EXPECT_EQ(square_at(file, 1)[3].x, 2);
    EXPECT_EQ(square_at(file, 1)[0].x, 7);
}

TEST(GltfStage, ScalesThenTurnsThenMovesAndThenAppliesTheParent) {
    ModelWriter file;
    file.set("/nodes/0",
             R"({"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 0, 1, 1], "translation": [1, 0, 0]})");
    file.set("/nodes/2", R"({"children": [0], "matrix": [3,0,0,0, 0,3,0,0, 0,0,3,0, 0,0,5,1]})");
    EXPECT_LT(glm::distance(square_at(file, 0) * glm::vec4(1, 0, 0, 1), glm::vec4(3, 6, 5, 1)), 1e-5F);
}

TEST(GltfStage, FlattensAChainOfAnyDepth) {
    constexpr int depth = 30'000;
    std::string text = R"({"asset": {"version": "2.0"}, "nodes": [{})";
    for (int child = 0; child < depth; ++child) {
        text += R"(,{"translation": [1, 0, 0], "children": [)" + std::to_string(child) + "]}";
    }
    const Model model = test::must(parse_model(text + "]}", "chain.gltf"));
    EXPECT_EQ(Stage(model).world_from_node(0)[3].x, depth);
}

}  // namespace
}  // namespace drawq::tool::gltf
