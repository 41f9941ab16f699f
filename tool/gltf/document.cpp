#include "gltf/document.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "drawq/assets/file.hpp"
#include "gltf/container.hpp"
#include "gltf/schema.hpp"

namespace drawq::tool::gltf {
namespace {

nlohmann::json parse_json(std::string_view text, const Limits& limits) {
    check_json_depth(text, limits.json_depth);
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view message = error.what();  // It starts with an id in brackets.
        refuse("JSON", printable(message.substr(message.find("] ") + 2)));
    }
}

nlohmann::json take(nlohmann::json& root, const char* key) {
    nlohmann::json taken = std::move(root[key]);
    root.erase(key);
    return taken;
}

/// tinygltf refuses indices with no buffer view, so each accessor that has none gets one that stands for it.
void add_stand_in_view(nlohmann::json& root) {
    nlohmann::json& views = root["bufferViews"];
    for (nlohmann::json& accessor : root["accessors"]) accessor.emplace("bufferView", views.size());
    views.push_back({{"buffer", 0}, {"byteLength", 0}});
}

tinygltf::Model parse_parts(const nlohmann::json& root) {
    const std::string text = root.dump();
    tinygltf::Model parts;
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&parts, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        refuse("JSON", printable(error));
    }
    return parts;
}

/// The causes that tinygltf would give for these do not say where.
void check_part_shapes(nlohmann::json& root) {
    for (std::size_t index = 0; const nlohmann::json& view : root["bufferViews"]) {
        const unsigned stride = view.value("byteStride", 0U);
        if (stride % 4 != 0 || stride > 252) {
            refuse(element("bufferViews", index), "byteStride is not a multiple of 4 up to 252");
        }
        ++index;
    }
    for (std::size_t index = 0; const nlohmann::json& camera : root["cameras"]) {
        const auto type = camera["type"].get<std::string>();
        if (!camera.contains(type)) refuse(element("cameras", index), fmt::format("\"{}\" is missing", type));
        ++index;
    }
}

bool names_file(std::string_view uri) {
    return !uri.empty() && !is_data_uri(uri);
}

void check_file_count(const nlohmann::json& buffers, const nlohmann::json& images, const Limits& limits) {
    Budget files(limits.other_files, "other files");
    for (const nlohmann::json& buffer : buffers)
        files.spend("buffers", names_file(buffer.value("uri", "")) ? 1 : 0);
    for (const nlohmann::json& image : images)
        files.spend("images", names_file(image.value("uri", "")) ? 1 : 0);
}

const tinygltf::Value absent_value;

}  // namespace

Document::Document(std::string_view bytes, std::filesystem::path path, const Limits& limits)
    : path_(std::move(path)), limits_(limits) {
    const Chunks chunks = split_chunks(bytes);
    nlohmann::json root = parse_json(chunks.json, limits);
    check_schema(root);
    check_part_shapes(root);
    const nlohmann::json buffers = take(root, "buffers");
    const nlohmann::json images = take(root, "images");
    add_stand_in_view(root);
    parts_ = parse_parts(root);

    check_file_count(buffers, images, limits);
    for (const nlohmann::json& image : images) {
        add_image({image.value("name", ""), image.value("uri", ""), image.value("bufferView", -1)});
    }
    Budget total(limits.file_bytes, "bytes of buffers");
    for (const nlohmann::json& buffer : buffers) {
        add_buffer(buffer.value("uri", ""), buffer["byteLength"].get<std::size_t>(), chunks.binary, total);
    }
    check_views();
}

void Document::add_buffer(const std::string& uri, std::size_t size, std::string_view chunk, Budget& total) {
    const std::string place = element("buffers", buffers_.size());
    if (uri.empty() && (!buffers_.empty() || chunk.empty())) {
        refuse(place, "has no \"uri\", and no binary chunk is there for it");
    }
    const std::string_view data = uri.empty() ? chunk : loaded_.emplace_back(load(place, uri));
    total.spend(place, data.size());
    if (data.size() < size) {
        const std::string source = names_file(uri) ? printable(uri) : "its data";
        refuse(place, fmt::format("{} is cut short: {} bytes of {}", source, data.size(), size));
    }
    buffers_.push_back(data.substr(0, size));
}

void Document::check_views() const {
    for (int index = 0; index < no_view(); ++index) {
        const tinygltf::BufferView& view = at(parts_.bufferViews, index);
        const std::size_t size = at(buffers_, view.buffer).size();
        if (view.byteOffset + view.byteLength <= size) continue;
        refuse(element("bufferViews", static_cast<std::size_t>(index)),
               fmt::format("ends at byte {} of a buffer of {}", view.byteOffset + view.byteLength, size));
    }
}

void Document::add_image(ImageSource image) {
    const std::string place = element("images", images_.size());
    if (image.uri.empty() == (image.view < 0)) refuse(place, R"(needs either "uri" or "bufferView")");
    if (names_file(image.uri)) {
        // A missing file is reported now, before any picture takes its time to decode.
        const std::filesystem::path file = locate(place, image.uri);
        if (std::error_code error; !std::filesystem::is_regular_file(file, error)) {
            refuse(place, printable(file.string()) + ": no such file", Error::unreadable_file);
        }
        image.name = percent_decode(image.uri);
    }
    image.name = image.name.empty() ? place : printable(image.name);
    images_.push_back(std::move(image));
}

std::filesystem::path Document::locate(std::string_view place, std::string_view uri) const {
    return value_or_refuse(place, assets::resolve_path(path_, percent_decode(uri)));
}

std::string Document::load(std::string_view place, std::string_view uri) const {
    if (is_data_uri(uri)) return decode_data_uri(place, uri);
    return value_or_refuse(place, assets::read_file(locate(place, uri), limits_.file_bytes));
}

std::string_view Document::view_bytes(int view) const {
    const tinygltf::BufferView& range = at(parts_.bufferViews, view);
    return at(buffers_, range.buffer).substr(range.byteOffset, range.byteLength);
}

std::string Document::image_bytes(std::size_t image) const {
    const ImageSource& source = images_[image];
    return source.view < 0 ? load(element("images", image), source.uri)
                           : std::string(view_bytes(source.view));
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key) {
    return object.Has(key) ? object.Get(key) : absent_value;
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    const auto found = extensions.find(name);
    return found == extensions.end() ? absent_value : found->second;
}

}  // namespace drawq::tool::gltf
