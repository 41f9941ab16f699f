#include "gltf/container.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstring>

#include "drawq/assets/file.hpp"
#include "gltf/refusal.hpp"

namespace drawq::tool::gltf {
namespace {

constexpr std::size_t glb_header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 8;

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

void expect_bytes(std::string_view place, std::string_view bytes, std::uint64_t due) {
    if (bytes.size() >= due) return;
    refuse(place, fmt::format("cut short: {} bytes are due and {} are there", due, bytes.size()));
}

}  // namespace

Chunks split_chunks(std::string_view bytes) {
    if (!bytes.starts_with("glTF")) return {bytes, {}};
    expect_bytes("GLB header", bytes, glb_header_bytes);
    if (const std::uint32_t version = word_at(bytes, 4); version != 2) {
        refuse("GLB header", fmt::format("version {}; only 2 is read", version), Error::unsupported_file);
    }
    expect_bytes("GLB header", bytes, word_at(bytes, 8));
    bytes = bytes.substr(0, word_at(bytes, 8));

    Chunks chunks;
    // Chunks after the first two are for extensions.
    for (std::size_t index = 0, offset = glb_header_bytes; index < 2 && offset < bytes.size(); ++index) {
        const std::string place = fmt::format("GLB chunk at byte {}", offset);
        const std::string_view chunk = bytes.substr(offset);
        expect_bytes(place, chunk, chunk_header_bytes);
        const std::uint64_t size = word_at(chunk, 0);
        expect_bytes(place, chunk, chunk_header_bytes + size);
        const std::string_view type = chunk.substr(4, 4);
        if (index == 0 && type == "JSON") chunks.json = chunk.substr(chunk_header_bytes, size);
        if (type == std::string_view("BIN\0", 4)) chunks.binary = chunk.substr(chunk_header_bytes, size);
        offset += chunk_header_bytes + size;
    }
    if (chunks.json.empty()) refuse("GLB header", "no JSON chunk follows it");
    return chunks;
}

void check_json_depth(std::string_view json, std::uint64_t limit) {
    std::uint64_t depth = 0;
    bool in_string = false;
    for (std::size_t offset = 0; offset < json.size(); ++offset) {
        const char letter = json[offset];
        if (letter == '"') {
            in_string = !in_string;
        } else if (in_string) {
            if (letter == '\\') ++offset;
        } else if (letter == '[' || letter == '{') {
            if (++depth <= limit) continue;
            refuse(fmt::format("JSON at byte {}", offset),
                   fmt::format("past the limit of {} levels of nesting", limit), Error::limit_exceeded);
        } else if ((letter == ']' || letter == '}') && depth > 0) {
            --depth;
        }
    }
}

std::string decode_data_uri(std::string_view place, std::string_view uri) {
    constexpr std::string_view marker = ";base64,";
    const std::size_t start = uri.find(marker);
    if (start == std::string_view::npos) refuse(place, "the data URI holds no base64");
    return value_or_refuse(place, assets::from_base64(uri.substr(start + marker.size())));
}

std::string percent_decode(std::string_view uri) {
    std::string text;
    for (std::size_t offset = 0; offset < uri.size(); ++offset) {
        unsigned char byte = 0;
        const char* const digits = uri.data() + offset + 1;
        const bool escaped = uri[offset] == '%' && offset + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        text += escaped ? static_cast<char>(byte) : uri[offset];
        if (escaped) offset += 2;
    }
    return text;
}

}  // namespace drawq::tool::gltf
