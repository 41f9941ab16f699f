// A glTF file whose JSON has been checked and parsed, with the bytes of its buffers.
#pragma once

#include <tiny_gltf.h>

#include <deque>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "gltf/model.hpp"
#include "gltf/refusal.hpp"

namespace drawq::tool::gltf {

/// Indices between its parts are in range. It points into the bytes that it was made from.
///
/// tinygltf is not shown the buffers and images: it would look for them in the working folder too, read "+"
/// in a path as a space, and refuse a buffer's file for being padded.
class Document {
public:
    Document(std::string_view bytes, std::filesystem::path path, const Limits& limits);

    [[nodiscard]] const tinygltf::Model& parts() const { return parts_; }
    [[nodiscard]] const Limits& limits() const { return limits_; }

    /// The `bufferView` of an accessor that the file gives none.
    [[nodiscard]] int no_view() const { return static_cast<int>(parts_.bufferViews.size()) - 1; }
    [[nodiscard]] std::string_view view_bytes(int view) const;

    [[nodiscard]] std::size_t image_count() const { return images_.size(); }
    [[nodiscard]] const std::string& image_name(std::size_t image) const { return images_[image].name; }
    [[nodiscard]] std::string image_bytes(std::size_t image) const;

private:
    struct ImageSource {
        std::string name;
        std::string uri;
        int view = -1;
    };

    void add_buffer(const std::string& uri, std::size_t size, std::string_view chunk, Budget& total);
    void check_views() const;
    void add_image(ImageSource image);
    [[nodiscard]] std::filesystem::path locate(std::string_view place, std::string_view uri) const;
    [[nodiscard]] std::string load(std::string_view place, std::string_view uri) const;

    std::filesystem::path path_;
    Limits limits_;
    tinygltf::Model parts_;
    std::deque<std::string> loaded_;  // What `buffers_` points into, apart from the binary chunk.
    std::vector<std::string_view> buffers_;
    std::vector<ImageSource> images_;
};

/// An index that the schema check has found to be in range.
template <class T>
const T& at(const std::vector<T>& items, int index) {
    return items[static_cast<std::size_t>(index)];
}

/// tinygltf gives -1 for an absent index.
inline std::optional<std::uint32_t> optional_index(int index) {
    return index < 0 ? std::nullopt : std::optional(static_cast<std::uint32_t>(index));
}

/// These give a null value for what is absent.
const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key);
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name);

}  // namespace drawq::tool::gltf
