#include "tool/gltf/model_writer.hpp"

#include <fmt/core.h>

#include <fstream>
#include <random>

namespace drawq::tool::gltf {
namespace {

std::string little_endian(std::size_t number, int bytes = 4) {
    std::string text;
    for (int byte = 0; byte < bytes; ++byte) text += static_cast<char>(number >> (8 * byte));
    return text;
}

}  // namespace

ModelWriter::ModelWriter()
    : root_(nlohmann::json::parse(R"({
        "asset": {"version": "2.0"},
        "buffers": [{}],
        "materials": [{"extensions": {"KHR_materials_unlit": {}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "cameras": [{"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 4, "znear": 0, "zfar": 20}}],
        "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 10]}]})")) {
    add_accessor(3, {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0});
    add_accessor<std::uint16_t>(1, {0, 1, 2, 2, 1, 3});
}

ModelWriter& ModelWriter::set(const std::string& pointer, std::string_view json) {
    const nlohmann::json::json_pointer place(pointer);
    if (json == "null") {
        root_[place.parent_pointer()].erase(place.back());
    } else {
        root_[place] = nlohmann::json::parse(json);
    }
    return *this;
}

ModelWriter& ModelWriter::attribute(const std::string& name, int accessor) {
    return set("/meshes/0/primitives/0/attributes/" + name, accessor);
}

int ModelWriter::add_bytes(std::string_view bytes) {
    set("/bufferViews/-",
        fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", binary_.size(), bytes.size()));
    binary_.append(bytes).append(-bytes.size() % 4, '\0');
    root_["buffers"][0]["byteLength"] = binary_.size();
    return static_cast<int>(root_["bufferViews"].size()) - 1;
}

int ModelWriter::describe(int view, int component_type, int width, std::size_t numbers, bool normalized) {
    const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
    set("/accessors/-",
        fmt::format(
            R"({{"bufferView": {}, "componentType": {}, "type": "{}", "count": {}, "normalized": {}}})", view,
            component_type, type, numbers / static_cast<std::size_t>(width), normalized));
    return static_cast<int>(root_["accessors"].size()) - 1;
}

int ModelWriter::add_texture(const Image& image) {
    const auto index = static_cast<int>(root_["textures"].size());
    set("/images/-", fmt::format(R"({{"bufferView": {}}})", add_bytes(tga_file_of(image))));
    set("/samplers/-", R"({"magFilter": 9728, "minFilter": 9728})");
    set("/textures/-", fmt::format(R"({{"source": {0}, "sampler": {0}}})", index));
    return index;
}

void ModelWriter::animate(int node, std::string_view path, std::string_view interpolation, int times,
                          int values) {
    set("/animations/-",
        fmt::format(R"({{"channels": [{{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}}],
                                          "samplers": [{{"interpolation": "{}", "input": {}, "output": {}}}]}})",
                    node, path, interpolation, times, values));
}

std::string ModelWriter::glb() const {
    std::string text = root_.dump();
    text.append(-text.size() % 4, ' ');
    const std::string chunks =
        little_endian(text.size()) + "JSON" + text + little_endian(binary_.size()) + "BIN" + '\0' + binary_;
    return "glTF" + little_endian(2) + little_endian(12 + chunks.size()) + chunks;
}

std::string ModelWriter::gltf(std::string_view buffer_uri) const {
    nlohmann::json root = root_;
    root["buffers"][0]["uri"] = buffer_uri;
    return root.dump(1);
}

Result<Model> ModelWriter::parse(const Limits& limits) const {
    return parse_model(glb(), "made.glb", limits);
}

ModelWriter model_with_everything() {
    ModelWriter file;
    file.add_texture({{2, 1}, {Color{}, Color{}}});
    file.set("/materials/0",
             R"({"alphaMode": "MASK", "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0},
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 0,
            "extensions": {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1, "scale": [2, 2]}}}}})");
    file.attribute("NORMAL", 0).attribute("COLOR_0", 0);
    file.attribute("TEXCOORD_0", file.add_accessor<std::uint8_t>(2, std::vector<std::uint8_t>(8, 9), true));
    file.attribute("JOINTS_0", file.add_accessor<std::uint8_t>(4, std::vector<std::uint8_t>(16, 1)));
    const int halves = file.add_accessor(4, std::vector(16, 0.5F));
    file.attribute("WEIGHTS_0", halves);
    file.set("/meshes/0/primitives/0/mode", 5).set("/meshes/0/weights", "[0.5]");
    file.set("/accessors/-", R"({"componentType": 5126, "type": "VEC3", "count": 4, "sparse": {"count": 2,
        "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5123}, "values": {"bufferView": 0}}})");
    file.set("/meshes/0/primitives/0/targets/0/POSITION", halves + 1);
    file.set("/skins/0/joints", "[0, 2]")
        .set("/skins/0/inverseBindMatrices", file.add_accessor(16, std::vector(32, 1.0F)));
    file.set("/nodes/0", R"({"mesh": 0, "skin": 0, "children": [2], "weights": [1], "scale": [1, 2, 3]})");
    file.set("/nodes/2",
             R"({"mesh": 0, "rotation": [0, 0, 0, 1], "extensions": {"KHR_lights_punctual": {"light": 0},
        "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "SCALE": 0}}}})");
    file.set("/extensions/KHR_lights_punctual/lights/0", R"({"type": "directional", "color": [1, 1, 0]})");
    file.set("/cameras/1", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
    file.set("/scenes/0/nodes", "[0, 1]").set("/scene", 0);
    const int times = file.add_accessor(1, {0, 1, 2, 3});
    file.animate(2, "rotation", "LINEAR", times, halves);
    file.animate(0, "translation", "STEP", times, 0);
    file.animate(0, "weights", "CUBICSPLINE", times, file.add_accessor(1, std::vector(12, 1.0F)));
    return file;
}

std::string tga_file_of(const Image& image) {
    // Uncompressed, 32 bits a pixel, top row first.
    std::string file = std::string("\0\0\2", 3) + std::string(9, '\0') +
                       little_endian(static_cast<std::size_t>(image.size.width), 2) +
                       little_endian(static_cast<std::size_t>(image.size.height), 2) + "\x20\x28";
    for (const Color& pixel : image.pixels) {
        for (const std::uint8_t byte : {pixel.b, pixel.g, pixel.r, pixel.a}) file += static_cast<char>(byte);
    }
    return file;
}

ModelFolder::ModelFolder()
    : path_(std::filesystem::temp_directory_path() / fmt::format("drawq-gltf-{}", std::random_device()())) {}

ModelFolder::~ModelFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ModelFolder::write(const std::filesystem::path& name, std::string_view bytes) {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

}  // namespace drawq::tool::gltf
