// The parts that the readers' messages are made of.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "drawq/status.hpp"

namespace drawq::assets {

/// The path as UTF-8, whatever the platform's own encoding.
inline std::string text_of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

/// Text from a file, cut short and free of control characters, so that it is safe to print.
inline std::string printable(std::string_view text, std::size_t longest = 120) {
    std::string result;
    for (const char letter : text.substr(0, longest)) {
        result += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    }
    return text.size() > longest ? result + "..." : result;
}

inline std::string in_quotes(std::string_view text) {
    return std::string("\"").append(printable(text)).append("\"");
}

inline Status failure_at(std::string_view place, Error error, std::string_view cause) {
    return {error, std::string(place).append(": ").append(cause)};
}

}  // namespace drawq::assets
