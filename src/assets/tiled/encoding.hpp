// Base64 and compression. A failure's message holds the cause alone; the caller adds the place.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "drawq/assets/file.hpp"

namespace drawq::assets {

/// These stop soon after `max_bytes`, so what they give is longer than that only if the whole is too.
Result<std::string> from_zlib_or_gzip(std::string_view bytes, std::size_t max_bytes);
Result<std::string> from_zstd(std::string_view bytes, std::size_t max_bytes);

}  // namespace drawq::assets
