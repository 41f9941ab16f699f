// Formats that game makers use and that are not read, so that a refusal can name them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "drawq/status.hpp"

namespace drawq::assets {

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// A failure that names the format if it is one of those, by its first bytes or else by `extension`. The
/// message lacks the place.
Status check_not_foreign(std::string_view bytes, std::string_view extension = {});

}  // namespace drawq::assets
