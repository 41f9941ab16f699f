// Texture formats and shapes, and how their bytes are laid out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "drawq/config.h"
#include "drawq/pixels.hpp"

namespace drawq {

/// A shader reads 0 for a missing colour channel and 1 for a missing alpha. An `_srgb` format holds colour on
/// the sRGB curve, and shaders, clears and blending see it as linear light. Ask `Device::supports` what a
/// device can do with each. Later releases may add names at the end.
enum class Format : std::uint8_t {
    rgba8,
    rgba32f,        ///< For data, such as joint matrices: nearest filtering only, and never a target.
    depth,          ///< A target that can be sampled; the depth is in red. Only a comparison is filtered.
    depth_stencil,  ///< A target that cannot be sampled.
    r8,
    rg8,
    rgba8_srgb,
    r16f,
    rg16f,
    rgba16f,
    r32f,      ///< Nearest filtering only.
    rg11b10f,  ///< Unsigned floats in one 32-bit word, with red in the lowest bits.
    rgb10a2,   ///< Fractions in one 32-bit word, with red in the lowest bits.
    bc1,       ///< With one bit of alpha.
    bc1_srgb,
    bc3,
    bc3_srgb,
    bc4,
    bc5,
    bc6h,  ///< Unsigned.
    bc7,
    bc7_srgb,
    etc2_rgb,
    etc2_rgb_srgb,
    etc2_rgba,
    etc2_rgba_srgb,
    eac_r,
    eac_rg,
    astc_4x4,
    astc_4x4_srgb,
    astc_6x6,
    astc_6x6_srgb,
    astc_8x8,
    astc_8x8_srgb,
};
inline constexpr std::size_t format_count = static_cast<std::size_t>(Format::astc_8x8_srgb) + 1;

/// Pixels are stored in square blocks, row by row from the top. Only compressed blocks hold more than one.
struct FormatInfo {
    std::string_view name;  ///< The enumerator's own spelling.
    std::uint32_t block_bytes = 0;
    std::int32_t block_side = 1;
    bool is_srgb = false;
    bool is_depth = false;

    [[nodiscard]] constexpr bool is_compressed() const { return block_side > 1; }
};

/// `format` must be one of the enumerators.
[[nodiscard]] DRAWQ_API const FormatInfo& info_of(Format format);

/// What one device can do with a format. All is false for a format that it lacks.
struct FormatSupport {
    bool sampled = false;
    bool filtered = false;  ///< If not, it is sampled nearest whatever the sampler says.
    bool target = false;
    bool blended = false;
    bool storage = false;  ///< It can be an image of a dispatch.
    /// The sum of the numbers of samples that a target can have, so `sample_counts & 4` asks for 4x MSAA.
    std::uint32_t sample_counts = 0;
};

enum class TextureKind : std::uint8_t {
    plain,  ///< A `sampler2D`.
    array,
    cube,  ///< Six square layers: +x, -x, +y, -y, +z and -z.
};

/// One picture within a texture. Level 0 is the largest, and each level is half as wide and as high as the
/// one before, rounded down but at least 1.
struct TextureSlice {
    std::uint32_t layer = 0;
    std::uint32_t level = 0;
    bool operator==(const TextureSlice&) const = default;
};

struct TextureDesc {
    Size size{};
    Format format = Format::rgba8;
    /// The device makes all smaller levels from level 0, on creation and after each change. The format must
    /// be one that it filters and can draw to.
    bool mipmaps = false;
    std::string_view name{};  ///< For explanations, messages and debuggers.
    bool paged = false;       ///< For plain `rgba8` of one level: it may share a page; see `settle_pages`.
    TextureKind kind = TextureKind::plain;
    std::uint32_t layers = 1;  ///< Of an array. A cube has 6 without saying so.
    std::uint32_t levels = 1;  ///< Levels that you fill yourself, in place of `mipmaps`.
    /// Above 1, it is a plain texture that can only be drawn to and resolved.
    std::uint32_t samples = 1;
    bool storage = false;  ///< It may be an image of a dispatch.

    [[nodiscard]] constexpr std::uint32_t layer_count() const {
        return kind == TextureKind::cube ? 6 : layers;
    }
    /// With those that `mipmaps` makes.
    [[nodiscard]] DRAWQ_API std::uint32_t level_count() const;
};

/// `level` is below 31.
[[nodiscard]] DRAWQ_API Size level_size(Size size, std::uint32_t level);
/// The bytes of one slice or area, in whole blocks. Depth counts 4 a pixel.
[[nodiscard]] DRAWQ_API std::uint64_t bytes_in(Format format, Size size);
/// Where a slice starts in the pixels of a whole texture: the levels come largest first, and within a level
/// the layers come in order. So `{0, desc.levels}` gives the bytes that `Device::create_texture` takes.
[[nodiscard]] DRAWQ_API std::uint64_t offset_of(const TextureDesc& desc, TextureSlice slice);

}  // namespace drawq
