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

/// What the schema's rules cannot express.
void check_part_shapes(const nlohmann::json& root, const file::Parts& parts) {
    for (std::size_t index = 0; index < parts.views.size(); ++index) {
        const std::size_t stride = parts.views[index].stride;
        if (stride % 4 != 0 || stride > 252) {
            refuse(element("bufferViews", index), "byteStride is not a multiple of 4 up to 252");
        }
    }
    for (std::size_t index = 0; index < parts.cameras.size(); ++index) {
        const char* const lens = parts.cameras[index].is_orthographic ? "orthographic" : "perspective";
        if (!root["cameras"][index].contains(lens))
            refuse(element("cameras", index), fmt::format("\"{}\" is missing", lens));
    }
}

bool names_file(std::string_view uri) {
    return !uri.empty() && !is_data_uri(uri);
}

void check_file_count(const file::Parts& parts, const Limits& limits) {
    Budget files(limits.other_files, "other files");
    for (const file::Buffer& buffer : parts.buffers) files.spend("buffers", names_file(buffer.uri) ? 1 : 0);
    for (const file::Image& image : parts.images) files.spend("images", names_file(image.uri) ? 1 : 0);
}

}  // namespace

Document::Document(std::string_view bytes, std::filesystem::path path, const Limits& limits)
    : path_(std::move(path)), limits_(limits) {
    const Chunks chunks = split_chunks(bytes);
    nlohmann::json root = parse_json(chunks.json, limits);
    check_schema(root);
    parts_ = file::parts_of(root);
    check_part_shapes(root, parts_);

    check_file_count(parts_, limits);
    for (std::size_t index = 0; index < parts_.images.size(); ++index) check_image(index);
    Budget total(limits.file_bytes, "bytes of buffers");
    for (const file::Buffer& buffer : parts_.buffers)
        add_buffer(buffer.uri, buffer.length, chunks.binary, total);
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
    for (std::size_t index = 0; index < parts_.views.size(); ++index) {
        const file::BufferView& view = parts_.views[index];
        const std::size_t size = at(buffers_, view.buffer).size();
        if (view.offset + view.length <= size) continue;
        refuse(element("bufferViews", index),
               fmt::format("ends at byte {} of a buffer of {}", view.offset + view.length, size));
    }
}

void Document::check_image(std::size_t index) {
    file::Image& image = parts_.images[index];
    const std::string place = element("images", index);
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
}

std::filesystem::path Document::locate(std::string_view place, std::string_view uri) const {
    return value_or_refuse(place, assets::resolve_path(path_, percent_decode(uri)));
}

std::string Document::load(std::string_view place, std::string_view uri) const {
    if (is_data_uri(uri)) return decode_data_uri(place, uri);
    return value_or_refuse(place, assets::read_file(locate(place, uri), limits_.file_bytes));
}

std::string_view Document::view_bytes(int view) const {
    const file::BufferView& range = at(parts_.views, view);
    return at(buffers_, range.buffer).substr(range.offset, range.length);
}

std::string Document::image_bytes(std::size_t image) const {
    const file::Image& source = parts_.images[image];
    return source.view < 0 ? load(element("images", image), source.uri)
                           : std::string(view_bytes(source.view));
}

}  // namespace drawq::tool::gltf
