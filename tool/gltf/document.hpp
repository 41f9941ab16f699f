// A glTF file whose JSON has been checked and parsed, with the bytes of its buffers. Compressed geometry
// is decoded here into views and accessors of its own, so the other parts of the reader never see it.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gltf/compression.hpp"
#include "gltf/model.hpp"
#include "gltf/parts.hpp"
#include "gltf/refusal.hpp"

namespace drawq::tool::gltf {

/// Indices between its parts are in range. It points into the bytes that it was made from.
class Document {
public:
    Document(std::string_view bytes, std::filesystem::path path, const Limits& limits);

    [[nodiscard]] const file::Parts& parts() const { return parts_; }
    [[nodiscard]] const Limits& limits() const { return limits_; }

    [[nodiscard]] std::string_view view_bytes(int view) const;

    [[nodiscard]] std::size_t image_count() const { return parts_.images.size(); }
    [[nodiscard]] const std::string& image_name(std::size_t image) const { return parts_.images[image].name; }
    [[nodiscard]] std::string image_bytes(std::size_t image) const;

private:
    /// The accessors that stand for the arrays of one Draco mesh.
    struct DracoAccessors {
        file::Accessor indices;
        std::map<std::uint32_t, file::Accessor> attributes;
    };

    [[nodiscard]] bool is_required(std::string_view extension) const;
    void add_buffer(const std::string& uri, std::size_t size, std::string_view chunk, Budget& total);
    [[nodiscard]] std::string_view bytes_in(std::string_view place, const file::BufferRange& range) const;
    file::BufferRange keep(std::string bytes);
    void open_views(bool meshopt, Budget& total);
    void decode_draco_meshes(Budget& total);
    DracoAccessors add_draco_views(DracoMesh mesh);
    void point_at_draco(std::string_view place, const DracoAccessors& decoded, file::Primitive& primitive);
    void check_image(std::size_t index);
    [[nodiscard]] std::filesystem::path locate(std::string_view place, std::string_view uri) const;
    [[nodiscard]] std::string load(std::string_view place, std::string_view uri) const;

    std::filesystem::path path_;
    Limits limits_;
    file::Parts parts_;
    std::deque<std::string> loaded_;  // What `buffers_` points into, apart from the binary chunk.
    std::vector<std::string_view> buffers_;
};

/// An index that the schema check has found to be in range.
template <class T>
const T& at(const std::vector<T>& items, int index) {
    return items[static_cast<std::size_t>(index)];
}

inline std::optional<std::uint32_t> optional_index(int index) {
    return index < 0 ? std::nullopt : std::optional(static_cast<std::uint32_t>(index));
}

}  // namespace drawq::tool::gltf
