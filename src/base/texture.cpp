#include "drawq/texture.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/assert.hpp"

namespace drawq {

const FormatInfo& info_of(Format format) {
    constexpr bool srgb = true;
    // clang-format off
    static constexpr auto formats = std::to_array<FormatInfo>({
        {"rgba8", 4}, {"rgba32f", 16}, {"depth", 4, 1, false, true}, {"depth_stencil", 4, 1, false, true},
        {"r8", 1}, {"rg8", 2}, {"rgba8_srgb", 4, 1, srgb},
        {"r16f", 2}, {"rg16f", 4}, {"rgba16f", 8}, {"r32f", 4}, {"rg11b10f", 4}, {"rgb10a2", 4},
        {"bc1", 8, 4}, {"bc1_srgb", 8, 4, srgb}, {"bc3", 16, 4}, {"bc3_srgb", 16, 4, srgb},
        {"bc4", 8, 4}, {"bc5", 16, 4}, {"bc6h", 16, 4}, {"bc7", 16, 4}, {"bc7_srgb", 16, 4, srgb},
        {"etc2_rgb", 8, 4}, {"etc2_rgb_srgb", 8, 4, srgb}, {"etc2_rgba", 16, 4}, {"etc2_rgba_srgb", 16, 4, srgb},
        {"eac_r", 8, 4}, {"eac_rg", 16, 4},
        {"astc_4x4", 16, 4}, {"astc_4x4_srgb", 16, 4, srgb}, {"astc_6x6", 16, 6}, {"astc_6x6_srgb", 16, 6, srgb},
        {"astc_8x8", 16, 8}, {"astc_8x8_srgb", 16, 8, srgb}});
    // clang-format on
    static_assert(formats.size() == format_count);
    DRAWQ_ASSERT(static_cast<std::size_t>(format) < format_count);
    return formats[static_cast<std::size_t>(format)];
}

std::uint32_t TextureDesc::level_count() const {
    if (!mipmaps) return levels;
    const auto side = static_cast<std::uint32_t>(std::max(size.width, size.height));
    return 32 - static_cast<std::uint32_t>(std::countl_zero(side));
}

Size level_size(Size size, std::uint32_t level) {
    return {std::max(size.width >> level, 1), std::max(size.height >> level, 1)};
}

std::uint64_t bytes_in(Format format, Size size) {
    const FormatInfo& info = info_of(format);
    const auto blocks = [&](std::int64_t pixels) {
        return static_cast<std::uint64_t>((pixels + info.block_side - 1) / info.block_side);
    };
    return blocks(size.width) * blocks(size.height) * info.block_bytes;
}

std::uint64_t offset_of(const TextureDesc& desc, TextureSlice slice) {
    const auto layer_bytes = [&](std::uint32_t level) {
        return bytes_in(desc.format, level_size(desc.size, level));
    };
    std::uint64_t offset = slice.layer == 0 ? 0 : slice.layer * layer_bytes(slice.level);
    for (std::uint32_t level = 0; level < slice.level; ++level)
        offset += desc.layer_count() * layer_bytes(level);
    return offset;
}

}  // namespace drawq
