#pragma once

#include <string_view>

#include "drawq/pixels.hpp"
#include "drawq/status.hpp"

namespace drawq::assets {

/// The size that `decode_image` will give if it succeeds, from the header alone.
Result<Size> stated_size(std::string_view bytes, std::string_view name);

}  // namespace drawq::assets
