// BMFont's binary form, version 3: blocks of little-endian fields, which become the lines of the text form.
#include <algorithm>
#include <array>
#include <span>

#include "assets/document.hpp"

namespace drawq::assets {
namespace {

struct BinaryField {
    const char* key;
    std::size_t bytes;
    bool is_signed = false;
};

constexpr std::array<BinaryField, 7> common_fields{{{"lineHeight", 2},
                                                    {"base", 2},
                                                    {"scaleW", 2},
                                                    {"scaleH", 2},
                                                    {"pages", 2},
                                                    {"bits", 1},
                                                    {"alphaChnl", 1}}};
constexpr std::array<BinaryField, 10> char_fields{{{"id", 4, true},
                                                   {"x", 2},
                                                   {"y", 2},
                                                   {"width", 2},
                                                   {"height", 2},
                                                   {"xoffset", 2, true},
                                                   {"yoffset", 2, true},
                                                   {"xadvance", 2, true},
                                                   {"page", 1},
                                                   {"chnl", 1}}};
constexpr std::array<BinaryField, 3> kerning_fields{
    {{"first", 4, true}, {"second", 4, true}, {"amount", 2, true}}};

std::int64_t little_endian(std::string_view bytes, bool is_signed) {
    std::int64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value |= std::int64_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
    const std::int64_t range = std::int64_t{1} << 8 * bytes.size();
    return is_signed && value >= range / 2 ? value - range : value;
}

/// Takes one record from `block`. False if it ends first.
bool take_record(std::string_view& block, pugi::xml_node element, std::span<const BinaryField> fields) {
    for (const auto& [key, bytes, is_signed] : fields) {
        if (block.size() < bytes) return false;
        append_value(element, key, std::to_string(little_endian(block.substr(0, bytes), is_signed)));
        block.remove_prefix(bytes);
    }
    return true;
}

bool read_block(char type, std::string_view block, pugi::xml_node font) {
    enum : char { common = 2, pages = 3, chars = 4, kernings = 5 };
    if (type == common) {
        const pugi::xml_node line = append_line(font, "common");
        if (!take_record(block, line, common_fields)) return false;
        // The format counts bits from the top, and so means the lowest. Some writers count from the bottom.
        append_value(line, "packed", (line.attribute("bits").as_uint() & 0x81U) != 0 ? "1" : "0");
    }
    for (std::size_t id = 0; type == pages && !block.empty(); ++id) {
        const std::string_view name = block.substr(0, block.find('\0'));
        block.remove_prefix(std::min(name.size() + 1, block.size()));
        const pugi::xml_node line = append_line(font, "page");
        append_value(line, "id", std::to_string(id));
        append_value(line, "file", name);
    }
    while (type == chars && !block.empty()) {
        if (!take_record(block, append_line(font, "char"), char_fields)) return false;
    }
    while (type == kernings && !block.empty()) {
        if (!take_record(block, append_line(font, "kerning"), kerning_fields)) return false;
    }
    return true;
}

}  // namespace

Status parse_font_binary(std::string_view bytes, pugi::xml_node document) {
    constexpr std::string_view signature = "BMF\3";
    constexpr std::size_t block_header = 5;
    if (!bytes.starts_with(signature))
        return {Error::unsupported_file, "of binary BMFont only version 3 is read"};
    const pugi::xml_node font = document.append_child("font");
    for (std::size_t at = signature.size(); at < bytes.size();) {
        const std::string_view rest = bytes.substr(at);
        const auto size = static_cast<std::size_t>(little_endian(rest.substr(1, 4), false));
        if (rest.size() < block_header || size > rest.size() - block_header ||
            !read_block(rest[0], rest.substr(block_header, size), font)) {
            return {Error::malformed_file, "byte " + std::to_string(at) + ": the block is cut short"};
        }
        at += block_header + size;
    }
    return {};
}

}  // namespace drawq::assets
