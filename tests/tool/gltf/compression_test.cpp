// The square of `ModelWriter`, compressed by each library's own encoder.
#include "gltf/compression.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#ifdef DRAWQ_DRACO
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#endif
#ifdef DRAWQ_MESHOPT
#include <meshoptimizer.h>
#endif

#include <array>
#include <set>

#include "support/expect.hpp"
#include "tool/gltf/model_writer.hpp"

namespace drawq::tool::gltf {
namespace {

using Corner = std::array<float, 3>;

/// Encoders may reorder triangles, and start each at another corner.
[[maybe_unused]] std::multiset<Corner> corners_of(const Model& model) {
    std::multiset<Corner> corners;
    for (const std::uint32_t index : model.indices) {
        const glm::vec3 position = model.vertices.at(index).position;
        corners.insert({position.x, position.y, position.z});
    }
    return corners;
}

[[maybe_unused]] constexpr std::array<Corner, 4> wide_corners{
    {{-3, -1, 0}, {3, -1, 0}, {-3, 1, 0}, {3, 1, 0}}};
[[maybe_unused]] constexpr std::array<std::uint32_t, 6> wide_indices{0, 1, 2, 2, 1, 3};

[[maybe_unused]] std::multiset<Corner> wide_square() {
    std::multiset<Corner> corners;
    for (const std::uint32_t index : wide_indices) corners.insert(wide_corners[index]);
    return corners;
}

bool says(const Result<Model>& model, std::string_view words) {
    return model.status().message().find(words) != std::string::npos;
}

TEST(GltfCompression, Draco) {
    ModelWriter file;
    file.set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
    const std::string extension = "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression";
#ifdef DRAWQ_DRACO
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (std::uint32_t face = 0; face < 2; ++face) {
        const auto corner = [&](std::uint32_t i) { return wide_corners[wide_indices[3 * face + i]].data(); };
        builder.SetAttributeValuesForFace(position, draco::FaceIndex(face), corner(0), corner(1), corner(2));
    }
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
    const int view = file.add_view(*encoded.buffer());
    file.set(extension, R"({"attributes": {"POSITION": 0}})").set(extension + "/bufferView", view);
    file.set("/accessors/0/bufferView", "null").set("/accessors/1/bufferView", "null");
    EXPECT_EQ(corners_of(test::must(file.parse())), wide_square());

    EXPECT_TRUE(says(file.set(extension + "/attributes/POSITION", 7).parse(), "has no attribute 7"));
    EXPECT_TRUE(
        says(file.set(fmt::format("/bufferViews/{}/byteLength", view), 20).parse(), "damaged or cut short"));
#else
    EXPECT_TRUE(
        says(file.set(extension, R"({"bufferView": 0, "attributes": {}})").parse(), "built without Draco"));
    EXPECT_OK(file.set("/extensionsRequired", "null").parse().status());
#endif
}

TEST(GltfCompression, Meshopt) {
    ModelWriter file;
    file.set("/extensionsRequired", R"(["EXT_meshopt_compression"])");
    const auto compress = [&](int view, const std::vector<unsigned char>& bytes, std::string_view form) {
        nlohmann::json written = file.json()["bufferViews"][static_cast<std::size_t>(file.add_view(bytes))];
        written.update(nlohmann::json::parse(form));
        file.set(fmt::format("/bufferViews/{}/extensions/EXT_meshopt_compression", view), written.dump());
    };
#ifdef DRAWQ_MESHOPT
    std::vector<unsigned char> bytes(1000);
    bytes.resize(
        meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), wide_corners.data(), 4, sizeof(Corner)));
    compress(0, bytes, R"({"mode": "ATTRIBUTES", "count": 4, "byteStride": 12})");
    bytes.resize(1000);
    bytes.resize(
        meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), wide_indices.data(), wide_indices.size()));
    compress(1, bytes, R"({"mode": "TRIANGLES", "count": 6, "byteStride": 2})");
    file.set("/accessors/1/componentType", 5123)
        .set("/bufferViews/0/buffer", 1)
        .set("/bufferViews/1/buffer", 1);
    file.set("/buffers/1",
             R"({"byteLength": 100, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    EXPECT_EQ(corners_of(test::must(file.parse())), wide_square());

    const std::string extension = "/bufferViews/0/extensions/EXT_meshopt_compression";
    EXPECT_EQ(file.set(extension + "/count", 1 << 30).parse().status().error(), Error::limit_exceeded);
    EXPECT_TRUE(says(file.set(extension + "/count", 400).parse(), "damaged or cut short"));
    EXPECT_TRUE(says(file.set(extension + "/filter", R"("QUATERNION")").parse(), "do not fit"));
    EXPECT_TRUE(says(file.set(extension + "/byteLength", 9999).parse(), "ends at byte"));
#else
    compress(0, {1, 2, 3, 4}, R"({"mode": "ATTRIBUTES", "count": 4, "byteStride": 12})");
    EXPECT_TRUE(says(file.parse(), "built without meshoptimizer"));
    EXPECT_OK(file.set("/extensionsRequired", "null").parse().status());
#endif
}

TEST(GltfCompression, ATextureMayHaveOnlyAWebPSource) {
    ModelWriter file;
    const Image image{{1, 1}, {Color{1, 2, 3, 255}}};
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", file.add_texture(image));
    file.set("/extensionsRequired", R"(["EXT_texture_webp"])").set("/textures/0/source", "null");
    file.set("/textures/0/extensions/EXT_texture_webp/source", 0);
    EXPECT_TRUE(test::must(file.parse()).pictures.at(0).image == image);
}

}  // namespace
}  // namespace drawq::tool::gltf
