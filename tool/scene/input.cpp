#include "scene/input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

namespace drawq::tool {
namespace {

constexpr const char* accepted_inputs =
    "give a Tiled map (.tmx, .tmj, .json), a glTF model (.gltf, .glb), a scene file (.json), a capture "
    "(.dqc), a table of draws (.csv) "
    "or one of demo:sprites, demo:inventory and demo:city";

Status refuse_input(Error error, const std::string& input, std::string_view cause) {
    return {error, fmt::format("{}: {}", input, cause)};
}

/// Collects the keys of the outermost object without building the document.
class OuterKeys final : public nlohmann::json::json_sax_t {
public:
    [[nodiscard]] bool has(const std::string& name) const { return keys_.contains(name); }
    [[nodiscard]] const std::string& error() const { return error_; }

    bool key(string_t& name) override {
        if (depth_ != 1) return true;
        keys_.insert(name);
        // Tiled writes this before a map's layers, so a large map is not parsed twice.
        return name != "nodes" && name != "infinite";
    }
    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) override {
        const std::string_view text = error.what();
        error_ = text.substr(text.find("] ") + 2);  // What comes before is the library's own error number.
        return false;
    }

    bool start_object(std::size_t) override { return step(1); }
    bool end_object() override { return step(-1); }
    bool start_array(std::size_t) override { return step(1); }
    bool end_array() override { return step(-1); }
    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }

private:
    bool step(int levels) {
        depth_ += levels;
        return true;
    }

    std::set<std::string> keys_;
    std::string error_;
    std::int64_t depth_ = 0;
};

Result<InputKind> json_input_kind(const std::string& input) {
    std::ifstream file(input, std::ios::binary);
    if (!file) return refuse_input(Error::unreadable_file, input, std::generic_category().message(errno));
    OuterKeys keys;
    nlohmann::json::sax_parse(file, &keys);
    if (keys.has("asset")) {
        return refuse_input(Error::unsupported_file, input, "this is a glTF model; name it .gltf");
    }
    if (keys.has("nodes")) return InputKind::scene_file;
    if (keys.has("infinite") || keys.has("layers")) return InputKind::map;
    if (!keys.error().empty()) return refuse_input(Error::malformed_file, input, keys.error());
    if (keys.has("frames") || keys.has("textures")) {
        return refuse_input(Error::unsupported_file, input,
                            "this is a sprite sheet; to draw it, list it under \"sheets\" in a scene file");
    }
    return refuse_input(Error::unsupported_file, input,
                        "this is neither a scene file, which has \"nodes\", nor a map, which has \"layers\"");
}

Result<InputKind> demo_input_kind(const std::string& input) {
    if (input == "demo:sprites") return InputKind::sprites_demo;
    if (input == "demo:inventory") return InputKind::inventory_demo;
    if (input == "demo:city") return InputKind::city_demo;
    return refuse_input(Error::invalid_argument, input,
                        "no such demo; there are demo:sprites, demo:inventory and demo:city");
}

}  // namespace

bool names_demo(const std::string& input) {
    return input.starts_with("demo:");
}

Result<InputKind> input_kind(const std::string& input) {
    if (names_demo(input)) return demo_input_kind(input);

    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(input, error);
    if (error) return refuse_input(Error::unreadable_file, input, error.message());
    if (!is_regular_file(status)) {
        return refuse_input(Error::unreadable_file, input,
                            is_directory(status) ? "this is a folder, not a file" : "not a regular file");
    }

    std::string extension = std::filesystem::path(input).extension().string();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    if (extension == ".dqc") return InputKind::capture;
    if (extension == ".csv" || extension == ".tsv") return InputKind::draw_table;
    if (extension == ".tmx" || extension == ".tmj") return InputKind::map;
    if (extension == ".gltf" || extension == ".glb") return InputKind::model;
    if (extension == ".json") return json_input_kind(input);
    // The map reader refuses these by their names.
    if (extension == ".ldtk" || extension == ".world" || extension == ".ogmo") return InputKind::map;
    if (extension == ".plist" || extension == ".atlas") {
        return refuse_input(Error::unsupported_file, input,
                            "this is a sprite sheet; to draw it, list it under \"sheets\" in a scene file");
    }
    return refuse_input(Error::unsupported_file, input,
                        fmt::format("unknown kind of file; {}", accepted_inputs));
}

OpenedScene open_scene(const std::string& input, Device& device) {
    const Result<InputKind> kind = input_kind(input);
    if (!kind.ok()) return kind.status();
    switch (*kind) {
        case InputKind::capture: return open_capture(input, device);
        case InputKind::draw_table: return open_draw_table(input, device);
        case InputKind::map: return open_map(input, device);
        case InputKind::model: return open_model(input, device);
        case InputKind::scene_file: return open_scene_file(input, device);
        case InputKind::sprites_demo: return open_sprites_demo(device);
        case InputKind::inventory_demo: return open_inventory_demo(device);
        case InputKind::city_demo: break;
    }
    return open_city_demo(device);
}

}  // namespace drawq::tool
