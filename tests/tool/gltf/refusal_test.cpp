// Files that should not load, and what is said about them.
#include <cmath>

#include "gltf/stage.hpp"
#include "support/expect.hpp"
#include "tool/gltf/model_writer.hpp"

namespace drawq::tool::gltf {
namespace {

void expect_refusal(const Result<Model>& result, Error error, std::string_view message) {
    EXPECT_EQ(result.status().error(), error) << message;
    EXPECT_NE(result.status().message().find(message), std::string::npos)
        << result.status().message() << "\nshould hold\n"
        << message;
}

TEST(GltfRefusals, NameTheFileThePlaceAndTheCause) {
    struct Fault {
        const char* pointer;
        const char* value;
        const char* message;
        Error error = Error::malformed_file;
    };
    const Fault faults[] = {
        {"/asset", "null", R"(top level: "asset" is missing)"},
        {"/asset/version", R"("1.0")", "asset: needs glTF 1.0", Error::unsupported_file},
        {"/extensionsRequired", R"(["KHR_lights_punctual", "KHR_texture_basisu"])",
         "extensionsRequired: KHR_texture_basisu is not supported", Error::unsupported_file},
        {"/nodes/0/mesh", "1", R"(nodes[0].mesh: index 1 is out of range: "meshes" has 1)"},
        {"/nodes/0/mesh", "4294967296", "nodes[0].mesh: 4294967296 is not a whole number"},
        {"/nodes/0/mesh", R"("0")", R"(nodes[0].mesh: "0" is not a whole number)"},
        {"/nodes/0/scale", "[1, 2]", "nodes[0].scale: has 2 numbers where 3 are due"},
        {"/nodes/0/scale/0", "1e300", "nodes[0].scale[0]: 1e+300 is not a number that a float can hold"},
        {"/nodes/1/children", "[1]", "nodes[1]: is its own ancestor"},
        {"/nodes/2/children", "[0]", "nodes[0]: is its own ancestor"},
        {"/nodes/1/children", "[2]", "nodes[1]: its child nodes[2] is already a child of nodes[0]"},
        {"/nodes/2/matrix", "[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]",
         "animations[0].samplers[0].output: moves nodes[2], which has a matrix"},
        {"/buffers/0/byteLength", "9999", "buffers[0]: its data is cut short"},
        {"/buffers/0/uri", R"("data:,text")", "buffers[0]: the data URI holds no base64"},
        {"/bufferViews/0/byteOffset", "9000", "bufferViews[0]: ends at byte 9048 of a buffer of"},
        {"/bufferViews/0/byteStride", "6", "bufferViews[0]: byteStride is not a multiple of 4"},
        {"/bufferViews/0/byteStride", "8", "accessors[0]: its elements are wider than byteStride"},
        {"/accessors/0/count", "5", "accessors[0]: ends at byte 60 of bufferViews[0], which has 48"},
        {"/accessors/2/count", "3",
         "meshes[0].primitives[0].attributes.TEXCOORD: accessors[2] has 3 elements of 2 numbers where 4 of "
         "2"},
        {"/accessors/5/sparse/indices/componentType", "5125",
         "accessors[5].sparse.indices: index 131073 is out"},
        {"/meshes/0/primitives/0/attributes", "null", R"(meshes[0].primitives[0]: "attributes" is missing)"},
        {"/meshes/0/primitives/0/mode", "7", "meshes[0].primitives[0].mode: 7 is not one of 0 1 2 3 4 5 6"},
        {"/meshes/0/primitives/0", R"({"attributes": {"POSITION": 0}})",
         "meshes[0].primitives[0]: 4 vertices do not make whole triangles"},
        {"/skins/0/joints", "[0]", "nodes[0]: joint 1 of meshes[0] is out of range: skins[0] has 1"},
        {"/materials/0/emissiveTexture/index", "3",
         "materials[0].emissiveTexture.index: index 3 is out of range"},
        {"/images/0", R"({"uri": "gone.png"})", "images[0]: gone.png: no such file", Error::unreadable_file},
        {"/images/0/bufferView", "0", "images[0]: ", Error::unsupported_file},
        {"/cameras/0/orthographic/zfar", "0", "cameras[0]: zfar is not beyond znear"},
        {"/cameras/0/type", R"("perspective")", R"(cameras[0]: "perspective" is missing)"},
        {"/animations/0/channels/0/sampler", "1", "animations[0].channels: sampler 1 is out of range"},
    };
    ASSERT_OK(model_with_everything().parse().status());
    for (const auto& [pointer, value, message, error] : faults) {
        expect_refusal(model_with_everything().set(pointer, value).parse(), error,
                       std::string("made.glb: ") + message);
    }
}

TEST(GltfRefusals, CatchBadNumbersInBuffers) {
    ModelWriter file;
    file.set("/meshes/0/primitives/0/indices", file.add_accessor<std::uint8_t>(1, {0, 1, 4}));
    expect_refusal(file.parse(), Error::malformed_file,
                   "indices: index 4 is out of range: there are 4 vertices");

    file = {};
    file.attribute("POSITION", file.add_accessor(3, {0, 0, 0, 0, std::nanf(""), 0}));
    expect_refusal(file.parse(), Error::malformed_file,
                   "POSITION: element 1 of accessors[2] is not a finite");

    file = {};
    file.animate(0, "scale", "LINEAR", file.add_accessor(1, {0, 2, 1, 3}), 0);
    expect_refusal(file.parse(), Error::malformed_file,
                   "samplers[0].input: the times in accessors[2] go backwards");
}

TEST(GltfRefusals, ReadNoUrlEvenOfAFileThatIsThere) {
    const ModelWriter file;
    ModelFolder folder;
    const std::string url = "file://" + folder.write("data.bin", file.binary()).generic_string();
    expect_refusal(read_model(folder.write("model.gltf", file.gltf(url))), Error::unsupported_file,
                   "is a URL");
}

TEST(GltfRefusals, CatchAFileCutAtAnyByte) {
    const ModelWriter file;
    for (const std::string& whole : {file.glb(), file.gltf("data.bin")}) {
        for (std::size_t size = 0; size < whole.size(); ++size) {
            const bool is_glb = size >= 4 && whole.starts_with("glTF");
            expect_refusal(parse_model(whole.substr(0, size), "cut"), Error::malformed_file,
                           is_glb ? "cut: GLB header: cut short" : "cut: JSON: parse error at line");
        }
    }
}

TEST(GltfRefusals, HoldEachLimitExactly) {
    const std::pair<std::uint64_t Limits::*, std::uint64_t> needs[] = {
        {&Limits::file_bytes, model_with_everything().binary().size()},
        {&Limits::json_depth, 8},
        {&Limits::accessor_numbers, 118},
        {&Limits::primitives, 1},
        {&Limits::vertices, 4},
        {&Limits::indices, 12},
        {&Limits::morph_targets, 1},
        {&Limits::morph_deltas, 4},
        {&Limits::draws, 5},
        {&Limits::pose_entries, 10},
        {&Limits::pixels, 2},
    };
    for (const auto& [limit, need] : needs) {
        Limits limits;
        limits.*limit = need;
        EXPECT_OK(model_with_everything().parse(limits).status());
        limits.*limit = need - 1;
        expect_refusal(model_with_everything().parse(limits), Error::limit_exceeded,
                       "past the limit of " + std::to_string(need - 1));
    }
    expect_refusal(parse_model(ModelWriter().gltf("data.bin"), "made.gltf", {.other_files = 0}),
                   Error::limit_exceeded, "buffers: past the limit of 0 other files");
}

TEST(GltfRefusals, StopSmallFilesThatDescribeTooMuch) {
    ModelWriter file;
    file.set("/accessors/0/bufferView", "null").set("/accessors/0/count", 20'000'000);
    expect_refusal(file.parse(), Error::limit_exceeded, "past the limit of 16777216 vertices");
    expect_refusal(parse_model(std::string(100'000, '['), "deep"), Error::limit_exceeded,
                   "128 levels of nesting");
}

// Under the sanitizers this also shows that whatever loads can be posed.
TEST(GltfRefusals, LetNoOddValueThroughOrPastAnArray) {
    const ModelWriter whole = model_with_everything();
    const nlohmann::json leaves = ModelWriter(whole).json().flatten();
    int loaded = 0;
    for (const auto& [pointer, unused] : leaves.items()) {
        for (const char* odd : {"0", "3", "-1", "[]"}) {
            const Result<Model> model = ModelWriter(whole).set(pointer, odd).parse();
            if (model.ok()) loaded += Stage(*model).set_time(1.5) ? 1 : 0;
            EXPECT_FALSE(model.status().message().starts_with("made.glb: JSON")) << model.status().message();
        }
    }
    EXPECT_GT(loaded, 50);
}

}  // namespace
}  // namespace drawq::tool::gltf
