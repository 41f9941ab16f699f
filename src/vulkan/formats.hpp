// Which VkFormat stands for each Format, and what the device can do with it.
#pragma once

#include <array>

#include "vulkan/gpu.hpp"

namespace drawq::vulkan {

struct NativeFormat {
    VkFormat format = VK_FORMAT_UNDEFINED;  ///< Undefined if the device lacks it.
    VkImageUsageFlags usage = 0;            ///< Of an image with one sample that is not for storage.
    FormatSupport support;
};

/// A format needs no feature to be enabled. `textureCompressionBC` and its like only promise a whole family,
/// so each format is asked about by itself.
class Formats {
public:
    void load(const Gpu& gpu);
    const NativeFormat& operator[](Format format) const { return all_[static_cast<std::size_t>(format)]; }

private:
    std::array<NativeFormat, format_count> all_{};
};

/// What making mipmaps needs of a format.
inline constexpr VkFormatFeatureFlags halving_features = VK_FORMAT_FEATURE_BLIT_SRC_BIT |
                                                         VK_FORMAT_FEATURE_BLIT_DST_BIT |
                                                         VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;

/// The one that drawq prefers. Only the depth formats have others.
VkFormat to_native(Format format);
/// Whether drawq ever filters the format when it does not compare.
bool may_filter(Format format);
VkImageAspectFlags aspects_of(VkFormat format);
/// Whether Vulkan decodes what is sampled from the format, and encodes what is written to it.
bool is_srgb(VkFormat format);
/// Whether shaders and clears must undo that encoding for attachment 0.
inline bool undoes_srgb(const NativePass& pass) {
    return !pass.linear_light && is_srgb(pass.color_format);
}

}  // namespace drawq::vulkan
