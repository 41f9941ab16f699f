#include "command/offscreen.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace drawq::command {
namespace {

constexpr std::int32_t max_picture_side = 16384;
// The target, its depth, the copy that is read back and the PNG encoder take about 20 bytes a pixel.
constexpr std::int64_t max_picture_pixels = std::int64_t{1} << 27;

}  // namespace

bool is_picture_size(Size size) {
    return size.width > 0 && size.height > 0 && size.width <= max_picture_side &&
           size.height <= max_picture_side && std::int64_t{size.width} * size.height <= max_picture_pixels;
}

std::string picture_limits() {
    return fmt::format("1 to {} pixels a side and at most {} in all", max_picture_side, max_picture_pixels);
}

Status Offscreen::resize(Size size) {
    const bool can_count =
        std::min(size.width, size.height) > 0 && std::max(size.width, size.height) <= max_counted_side;
    if (only_counts_ ? !can_count : !is_picture_size(size)) {
        return {Error::limit_exceeded,
                fmt::format(
                    "the picture would be {}x{}, but the limit is {}; choose a size with --size{}",
                    size.width, size.height,
                    only_counts_ ? fmt::format("1 to {} pixels a side", max_counted_side) : picture_limits(),
                    can_count ? ", or count its calls with --backend null" : "")};
    }
    if (size == size_) return {};

    const Result<Texture> color = device_->create_texture(TextureDesc{.size = size, .name = "picture"});
    if (!color.ok()) return color.status();
    const Result<Texture> depth =
        device_->create_texture(TextureDesc{.size = size, .format = Format::depth_stencil});
    if (!depth.ok()) return depth.status();
    const Result<Target> target = device_->create_target({*color, *depth});
    if (!target.ok()) return target.status();

    if (target_ != Target::none) {
        for (const Status& status : {device_->destroy(target_), device_->destroy(textures_.color),
                                     device_->destroy(textures_.depth)}) {
            if (!status.ok()) return status;
        }
    }
    size_ = size;
    textures_ = {*color, *depth};
    target_ = *target;
    return {};
}

}  // namespace drawq::command
