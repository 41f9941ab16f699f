#include "gltf/document.hpp"

#include <fmt/core.h>

#include <algorithm>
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
    // Without its library, an extension that the file does not require gives way to the plain data.
    const bool needs_meshopt = is_required("EXT_meshopt_compression");
    const bool meshopt = has_meshopt || needs_meshopt;
    for (const file::Buffer& buffer : parts_.buffers) {
        // Where the extension is required, a buffer with no data need not say that it is a fallback.
        const bool has_no_data = buffer.uri.empty() && (!buffers_.empty() || chunks.binary.empty());
        if ((meshopt && buffer.is_fallback) || (needs_meshopt && has_no_data)) {
            buffers_.emplace_back();
        } else {
            add_buffer(buffer.uri, buffer.length, chunks.binary, total);
        }
    }
    open_views(meshopt, total);
    if (has_draco || is_required("KHR_draco_mesh_compression")) decode_draco_meshes(total);
}

bool Document::is_required(std::string_view extension) const {
    return std::ranges::count(parts_.required_extensions, extension) > 0;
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

std::string_view Document::bytes_in(std::string_view place, const file::BufferRange& range) const {
    const std::string_view buffer = at(buffers_, range.buffer);
    if (range.offset + range.length > buffer.size()) {
        refuse(place,
               fmt::format("ends at byte {} of a buffer of {}", range.offset + range.length, buffer.size()));
    }
    return buffer.substr(range.offset, range.length);
}

file::BufferRange Document::keep(std::string bytes) {
    buffers_.emplace_back(loaded_.emplace_back(std::move(bytes)));
    return {static_cast<int>(buffers_.size() - 1), 0, buffers_.back().size()};
}

void Document::open_views(bool meshopt, Budget& total) {
    for (std::size_t index = 0; index < parts_.views.size(); ++index) {
        file::BufferView& view = parts_.views[index];
        const std::string place = element("bufferViews", index);
        if (meshopt && view.meshopt) {
            static_cast<file::BufferRange&>(view) =
                keep(decode_meshopt(place, bytes_in(place, *view.meshopt), *view.meshopt, total));
        }
        std::ignore = bytes_in(place, view);
    }
}

void Document::decode_draco_meshes(Budget& total) {
    std::map<int, DracoAccessors> by_view;
    for (std::size_t mesh = 0; mesh < parts_.meshes.size(); ++mesh) {
        for (std::size_t index = 0; index < parts_.meshes[mesh].primitives.size(); ++index) {
            file::Primitive& primitive = parts_.meshes[mesh].primitives[index];
            if (primitive.draco_view < 0) continue;
            const std::string place = element(element("meshes", mesh) + ".primitives", index);
            const auto [decoded, is_new] = by_view.try_emplace(primitive.draco_view);
            if (is_new)
                decoded->second =
                    add_draco_views(decode_draco(place, view_bytes(primitive.draco_view), total));
            point_at_draco(place, decoded->second, primitive);
        }
    }
}

Document::DracoAccessors Document::add_draco_views(DracoMesh mesh) {
    const auto add = [this](DracoArray& array) {
        parts_.views.push_back({keep(std::move(array.bytes)), 0, {}});
        return file::Accessor{{static_cast<int>(parts_.views.size() - 1), 0, array.component},
                              array.count,
                              array.width,
                              false,
                              {}};
    };
    DracoAccessors accessors{add(mesh.indices), {}};
    for (auto& [id, array] : mesh.attributes) accessors.attributes[id] = add(array);
    return accessors;
}

/// The decoded data counts, since exporters do not always state its size rightly.
void Document::point_at_draco(std::string_view place, const DracoAccessors& decoded,
                              file::Primitive& primitive) {
    const auto point = [this](int& index, file::Accessor accessor) {
        if (index >= 0) {
            file::Accessor& stated = parts_.accessors[static_cast<std::size_t>(index)];
            accessor.normalized = stated.normalized;
            if (stated.view < 0) stated = accessor;
            // An accessor that two primitives share may already stand for other data.
            if (stated.view == accessor.view) return;
        }
        index = static_cast<int>(parts_.accessors.size());
        parts_.accessors.push_back(accessor);
    };
    point(primitive.indices, decoded.indices);
    primitive.mode = file::Mode::triangles;
    for (const auto& [name, id] : primitive.draco_attributes) {
        const auto stated = primitive.attributes.find(name);
        if (stated == primitive.attributes.end()) continue;
        const auto found = decoded.attributes.find(id);
        if (found == decoded.attributes.end())
            refuse(place, fmt::format("its Draco data has no attribute {} for {}", id, printable(name)));
        point(stated->second, found->second);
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
