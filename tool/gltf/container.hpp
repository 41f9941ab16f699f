// The bytes around and within a glTF file's JSON: the chunks of a .glb file, and URIs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace drawq::tool::gltf {

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

/// A file that does not start as a .glb does is all JSON.
Chunks split_chunks(std::string_view bytes);

/// Refuses deeper nesting before anything parses it, since printing a JSON value recurses.
void check_json_depth(std::string_view json, std::uint64_t limit);

[[nodiscard]] inline bool is_data_uri(std::string_view uri) {
    return uri.starts_with("data:");
}

std::string decode_data_uri(std::string_view place, std::string_view uri);

/// A "%" that two hex digits do not follow stands for itself.
std::string percent_decode(std::string_view uri);

}  // namespace drawq::tool::gltf
