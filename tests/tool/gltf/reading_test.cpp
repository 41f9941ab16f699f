// Files that should load, and what they load as.
#include "support/expect.hpp"
#include "tool/gltf/model_writer.hpp"

namespace drawq::tool::gltf {
namespace {

using test::must;

std::vector<float> positions_of(const Model& model) {
    std::vector<float> numbers;
    for (const Vertex& vertex : model.vertices) {
        numbers.insert(numbers.end(), {vertex.position.x, vertex.position.y, vertex.position.z});
    }
    return numbers;
}

const std::vector<float> square_corners{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};

TEST(GltfFiles, ReadsOtherFilesHoweverTheirPathsAreWritten) {
    const Image picture{{2, 1}, {Color{1, 2, 3, 4}, Color{5, 6, 7, 8}}};
    ModelWriter file;
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", file.add_texture(picture));
    ModelFolder folder;
    folder.write("мой уровень/a b+c/100%é.bin", file.binary() + "padding");
    folder.write("мой уровень/a b+c/100%é.tga", tga_file_of(picture));
    for (const std::string stem : {"a b+c/100%é", "a%20b%2Bc/100%25%C3%A9", ".\\a b+c\\100%é"}) {
        file.json()["images"][0] = {{"uri", stem + ".tga"}};
        const std::string text = "\xEF\xBB\xBF" + file.gltf(stem + ".bin") + "\r\n";
        const Model model = must(read_model(folder.write("мой уровень/MODEL.GLTF", text)));
        EXPECT_EQ(positions_of(model), square_corners) << stem;
        EXPECT_EQ(model.pictures.at(0).image, picture) << stem;
    }
}

TEST(GltfFiles, ReadsDataUrisOfAnyMediaType) {
    const Model model = must(parse_model(R"({"asset": {"version": "2.0"},
        "buffers": [{"byteLength": 3, "uri": "data:application/x-anything;base64,AQID"}],
        "bufferViews": [{"buffer": 0, "byteLength": 3}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 1}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}]}]})",
                                         "made.gltf"));
    EXPECT_EQ(positions_of(model), (std::vector<float>{1, 2, 3}));
}

TEST(GltfFiles, TakesIntegersThatAreWrittenAsDecimals) {
    ModelWriter file;
    file.set("/accessors/0/count", "4.0")
        .set("/accessors/0/componentType", "5.126e3")
        .set("/nodes/0/mesh", "0.0");
    const Model model = must(file.parse());
    EXPECT_EQ(positions_of(model), square_corners);
    EXPECT_EQ(model.nodes[0].mesh, 0U);
}

TEST(GltfAccessors, FollowOffsetAndStride) {
    ModelWriter file;
    file.set("/accessors/0/bufferView",
             file.add_view<float>({9, 1, 2, 3, 9, 4, 5, 6, 9, 7, 8, 0, 9, 0, 1, 2}));
    file.set("/bufferViews/2/byteStride", 16).set("/accessors/0/byteOffset", 4);
    EXPECT_EQ(positions_of(must(file.parse())), (std::vector<float>{1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 1, 2}));
}

template <class Integer>
std::vector<float> quantised_point(const std::vector<Integer>& numbers, bool normalized) {
    ModelWriter file;
    file.set("/meshes/0/primitives/0", R"({"mode": 0})")
        .set("/extensionsRequired", R"(["KHR_mesh_quantization"])");
    return positions_of(must(file.attribute("POSITION", file.add_accessor(3, numbers, normalized)).parse()));
}

TEST(GltfAccessors, NormaliseEachIntegerType) {
    EXPECT_EQ(quantised_point<std::int8_t>({-128, -127, 127}, true), (std::vector<float>{-1, -1, 1}));
    EXPECT_EQ(quantised_point<std::uint8_t>({0, 51, 255}, true), (std::vector<float>{0, 0.2F, 1}));
    EXPECT_EQ(quantised_point<std::int16_t>({-32768, 0, 32767}, true), (std::vector<float>{-1, 0, 1}));
    EXPECT_EQ(quantised_point<std::uint16_t>({0, 13107, 65535}, true), (std::vector<float>{0, 0.2F, 1}));
    EXPECT_EQ(quantised_point<std::int16_t>({-300, 0, 7}, false), (std::vector<float>{-300, 0, 7}));
}

TEST(GltfAccessors, ApplySparseValuesOverAViewOrOverZeros) {
    ModelWriter file;
    file.set("/accessors/0/sparse", R"({"count": 2, "indices": {"componentType": 5121}})");
    file.set("/accessors/0/sparse/indices/bufferView", file.add_view<std::uint8_t>({1, 3}));
    file.set("/accessors/0/sparse/values/bufferView", file.add_view<float>({2, 3, 4, 5, 6, 7}));
    EXPECT_EQ(positions_of(must(file.parse())), (std::vector<float>{-1, -1, 0, 2, 3, 4, -1, 1, 0, 5, 6, 7}));

    file.set("/accessors/0/bufferView", "null").set("/accessors/1/bufferView", "null");
    const Model model = must(file.parse());
    EXPECT_EQ(positions_of(model), (std::vector<float>{0, 0, 0, 2, 3, 4, 0, 0, 0, 5, 6, 7}));
    EXPECT_EQ(model.indices, std::vector<std::uint32_t>(6, 0));
}

TEST(GltfMeshes, TurnEveryModeIntoAList) {
    const std::pair<Topology, std::vector<std::uint32_t>> lists[] = {
        {Topology::points, {0, 1, 2, 3, 4, 5}},
        {Topology::lines, {0, 1, 2, 3, 4, 5}},
        {Topology::lines, {0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0}},
        {Topology::lines, {0, 1, 1, 2, 2, 3, 3, 4, 4, 5}},
        {Topology::triangles, {0, 1, 2, 3, 4, 5}},
        {Topology::triangles, {0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4}},
        {Topology::triangles, {1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0}},
    };
    ModelWriter file;
    file.set("/meshes/0/primitives/0", "{}")
        .attribute("POSITION", file.add_accessor(3, std::vector(18, 0.0F)));
    for (int mode = 0; mode < 7; ++mode) {
        const Model model = must(file.set("/meshes/0/primitives/0/mode", mode).parse());
        EXPECT_EQ(model.shapes.at(0).topology, lists[mode].first) << mode;
        EXPECT_EQ(model.indices, lists[mode].second) << mode;
    }
}

TEST(GltfMeshes, ShareVerticesButMeasureEachPrimitiveByItsIndices) {
    ModelWriter file;
    file.set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 1})");
    file.set("/meshes/0/primitives/1/indices", file.add_accessor<std::uint32_t>(1, {1, 3}));
    file.set("/meshes/0/primitives/2", R"({"attributes": {"POSITION": 0}, "indices": 1})");
    const Model model = must(file.parse());
    EXPECT_EQ(model.vertices.size(), 4U);
    ASSERT_EQ(model.shapes.size(), 2U);
    EXPECT_EQ(model.shapes[1].box.centre(), glm::vec3(1, 0, 0));
    EXPECT_EQ(model.meshes[0].primitives.at(2).shape, 0U);
}

TEST(GltfMeshes, KeepTheFourStrongestJoints) {
    ModelWriter file;
    file.set("/meshes/0/primitives/0", R"({"mode": 0})")
        .attribute("POSITION", file.add_accessor(3, {0, 0, 0}));
    file.attribute("JOINTS_0", file.add_accessor<std::uint16_t>(4, {1, 2, 3, 999}));
    file.attribute("JOINTS_1", file.add_accessor<std::uint16_t>(4, {5, 6, 999, 999}));
    file.attribute("WEIGHTS_0", file.add_accessor(4, {0.5F, 4, 2, 0}));
    file.attribute("WEIGHTS_1", file.add_accessor(4, {8, 1, 0, 0}));
    const Vertex vertex = must(file.parse()).vertices.at(0);
    EXPECT_EQ(vertex.joints, glm::u16vec4(5, 2, 3, 6));
    EXPECT_EQ(vertex.weights, glm::u16vec4(8, 4, 2, 1) * std::uint16_t{65535 / 15});
}

TEST(GltfMeshes, ForgetAJointWhoseWeightRoundsToNothing) {
    ModelWriter file;
    file.set("/meshes/0/primitives/0", R"({"mode": 0})")
        .attribute("POSITION", file.add_accessor(3, {0, 0, 0}));
    file.attribute("JOINTS_0", file.add_accessor<std::uint16_t>(4, {1, 999, 0, 0}));
    file.attribute("WEIGHTS_0", file.add_accessor(4, {1, 1e-9F, 0, 0}));
    EXPECT_EQ(must(file.parse()).vertices.at(0).joints, glm::u16vec4(1, 0, 0, 0));
}

TEST(GltfMaterials, ReadSamplers) {
    ModelWriter file;
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/index",
             file.add_texture({{1, 1}, {Color{}}}));
    const auto read = [&](std::string_view sampler) {
        return must(file.set("/samplers/0", sampler).parse()).surfaces[0].base_texture.sampler;
    };
    EXPECT_EQ(read("{}"),
              (Sampler{Filter::linear, Filter::linear, MipFilter::linear, Wrap::repeat, Wrap::repeat}));
    EXPECT_EQ(read(R"({"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648})"),
              (Sampler{Filter::nearest, Filter::linear, MipFilter::nearest, Wrap::clamp, Wrap::mirror}));
    EXPECT_EQ(read(R"({"minFilter": 9986})"),
              (Sampler{Filter::linear, Filter::nearest, MipFilter::linear, Wrap::repeat, Wrap::repeat}));
}

TEST(GltfMaterials, ApproximateExtensions) {
    ModelWriter file;
    file.set("/extensionsRequired",
             R"(["KHR_materials_pbrSpecularGlossiness", "KHR_materials_transmission"])");
    file.set("/materials/0", R"({"emissiveFactor": [0.25, 0, 0], "extensions": {
        "KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0.5, 0, 1, 1]},
        "KHR_materials_emissive_strength": {"emissiveStrength": 3},
        "KHR_materials_transmission": {"transmissionFactor": 1}}})");
    const Surface surface = must(file.parse()).surfaces[0];
    EXPECT_EQ(glm::vec3(surface.base_color), glm::vec3(0.5F, 0, 1));
    EXPECT_FLOAT_EQ(surface.base_color.a, 0.3F);
    EXPECT_EQ(surface.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(surface.emissive.r, 0.75F);
}

TEST(GltfNodes, ShowOnlyTheDefaultScene) {
    ModelWriter file;
    file.set("/nodes/2", R"({"children": [3]})").set("/nodes/3/mesh", 0);
    file.set("/scenes", R"([{"nodes": [0, 1]}, {"nodes": [2]}])").set("/scene", 1);
    const Model model = must(file.parse());
    EXPECT_FALSE(model.nodes[0].mesh);
    EXPECT_TRUE(model.nodes[3].mesh);
    EXPECT_FALSE(model.camera);
}

}  // namespace
}  // namespace drawq::tool::gltf
