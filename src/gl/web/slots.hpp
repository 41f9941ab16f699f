// How long the prelude's array of textures is declared.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string_view>

#include "drawq/pipeline.hpp"

namespace drawq::gl {

/// The length that `source` needs of `drawq_textures`: up to the highest index that it names, or all of it if
/// one is not a plain number.
///
/// Drivers trim the array by themselves. A browser counts all of it against the units of each stage that
/// reads any, and many have only 16, which would leave none for records or any other texture.
inline std::uint32_t slots_named_in(std::string_view source) {
    constexpr std::string_view array = "drawq_textures";
    std::uint32_t length = 1;
    for (std::size_t at = source.find(array); at != source.npos; at = source.find(array, at + 1)) {
        const std::string_view rest = source.substr(at + array.size());
        const std::size_t close = rest.find(']');
        if (!rest.starts_with('[') || close == rest.npos) return max_textures;
        std::uint32_t index = max_textures;
        if (std::from_chars(&rest[1], &rest[close], index).ptr != &rest[close] || index >= max_textures)
            return max_textures;
        length = std::max(length, index + 1);
    }
    return length;
}

}  // namespace drawq::gl
