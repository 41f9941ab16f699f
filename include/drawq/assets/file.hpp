// Files and pictures. Every function in drawq::assets may be called from any thread, and the message of a
// failure names the file, the place in it and the cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "drawq/config.h"
#include "drawq/pixels.hpp"
#include "drawq/status.hpp"

namespace drawq::assets {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;
inline constexpr std::int32_t max_image_side = 16384;
/// For all the pictures of one map, sheet or font together.
inline constexpr std::uint64_t max_total_pixels = std::uint64_t{1} << 29;
/// A result keeps this many warnings, and then one that says that there are more.
inline constexpr std::size_t max_warnings = 100;

/// Gives the bytes of a file, for games that keep theirs in an archive. An empty one stands for `read_file`.
using FileReader = std::function<Result<std::string>(const std::filesystem::path& path)>;

/// A picture that a map, sheet or font names.
struct ImageFile {
    std::filesystem::path path;
    Image image;  ///< Straight alpha.
};

/// The bytes of a regular file. A folder, pipe or device is refused.
DRAWQ_API Result<std::string> read_file(const std::filesystem::path& path,
                                        std::size_t max_bytes = max_file_bytes);

/// Where a path that is written in `file` leads: a relative one starts at that file's folder. `written` is
/// UTF-8, with slashes or backslashes. A URL or a network share is refused; the caller adds the place.
DRAWQ_API Result<std::filesystem::path> resolve_path(const std::filesystem::path& file,
                                                     std::string_view written);

/// The bytes that base64 text stands for. Blanks and padding are skipped; the caller adds the place to a
/// failure.
DRAWQ_API Result<std::string> from_base64(std::string_view text);

/// A PNG, JPEG, BMP, GIF, TGA or WebP picture, with straight alpha.
DRAWQ_API Result<Image> read_image(const std::filesystem::path& path);

/// The same from the bytes of a file. `name` begins the message of a failure.
DRAWQ_API Result<Image> decode_image(std::string_view bytes, std::string_view name);

/// The size that `decode_image` will give if it succeeds, from the header alone.
DRAWQ_API Result<Size> stated_size(std::string_view bytes, std::string_view name);

}  // namespace drawq::assets
