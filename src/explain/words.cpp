#include "explain/words.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace drawq::explaining {
namespace {

struct Character {
    char32_t code = 0;
    std::size_t size = 0;  // 0 if the bytes are not UTF-8.
};

Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) return {lead, 1};
    if (size == 1 || size > 4 || size > text.size()) return {};
    char32_t code = lead & (0x7FU >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if ((byte & 0xC0) != 0x80) return {};
        code = code << 6 | static_cast<char32_t>(byte & 0x3F);
    }
    constexpr std::array<char32_t, 5> least_of_size{0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < least_of_size[size] || code > 0x10FFFF || is_surrogate) return {};
    return {code, size};
}

/// Controls, line separators, and the marks that turn the direction of the text after them.
bool steers(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

std::string escaped(std::string_view text, bool for_json) {
    std::string out;
    while (!text.empty()) {
        const auto [code, size] = first_character(text);
        if (size == 0) {
            out += "\xEF\xBF\xBD";
        } else if (steers(code) || (for_json && code == '<')) {
            out += "\\u";
            out.append(hex(0x10000 | code), 3);  // Four digits, after "0x1".
        } else {
            if (for_json && (code == '"' || code == '\\')) out += '\\';
            out += text.substr(0, size);
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return out;
}

}  // namespace

std::string grouped(std::uint64_t number) {
    const std::string digits = std::to_string(number);
    std::string text;
    for (std::size_t i = 0; i < digits.size(); ++i) {
        if (i > 0 && (digits.size() - i) % 3 == 0) text += ',';
        text += digits[i];
    }
    return text;
}

std::string counted(std::uint64_t number, std::string_view noun) {
    return grouped(number).append(" ").append(noun).append(number == 1 ? "" : "s");
}

std::string hex(std::uint64_t number) {
    std::array<char, 18> text{'0', 'x'};
    return {text.data(), std::to_chars(text.data() + 2, text.data() + text.size(), number, 16).ptr};
}

std::string handle_words(std::uint64_t handle, std::uint64_t mark) {
    return hex((handle & mark) == mark ? handle ^ mark : handle);
}

std::string shortest(float number) {
    std::array<char, 24> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

std::string listed(std::span<const std::string> items, std::size_t most) {
    const std::size_t named = items.size() > most ? most - 1 : items.size();
    std::string list;
    for (std::size_t i = 0; i < named; ++i) {
        if (i > 0) list += i + 1 == items.size() ? " and " : ", ";
        list += items[i];
    }
    if (named < items.size()) list += " and " + grouped(items.size() - named) + " more";
    return list;
}

void add_item(std::string& list, std::string_view item) {
    if (!list.empty()) list += ", ";
    list += item;
}

std::string printable(std::string_view text) {
    return escaped(text, false);
}

std::string json_string(std::string_view text) {
    return std::string("\"").append(escaped(text, true)).append("\"");
}

}  // namespace drawq::explaining
