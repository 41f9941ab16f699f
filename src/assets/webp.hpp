// WebP pictures, through libwebp where drawq was built with it. A failure's message lacks the place.
#pragma once

#include <string_view>

#include "drawq/pixels.hpp"
#include "drawq/status.hpp"

namespace drawq::assets {

inline bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

Result<Size> webp_size(std::string_view bytes);
/// `size` is what `webp_size` gave.
Result<Image> decode_webp(std::string_view bytes, Size size);

}  // namespace drawq::assets
