// Base64 and compression. A failure's message holds the cause alone; the caller adds the place.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "drawq/status.hpp"

namespace drawq::assets {

/// Blanks and padding are skipped.
Result<std::string> from_base64(std::string_view text);

/// These stop soon after `max_bytes`, so what they give is longer than that only if the whole is too.
Result<std::string> from_zlib_or_gzip(std::string_view bytes, std::size_t max_bytes);
Result<std::string> from_zstd(std::string_view bytes, std::size_t max_bytes);

}  // namespace drawq::assets
