#include "drawq/opacity.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace drawq {
namespace {

static_assert(std::endian::native == std::endian::little, "alpha is taken to be a texel's highest byte");

struct TexelBits {
    std::uint64_t visible = 0;
    std::uint64_t opaque = 0;
};

/// Of at most 64 texels. The first loop has no branch, so that compilers give it vector instructions.
TexelBits classify_texels(const std::byte* texels, std::size_t count) {
    std::array<std::uint8_t, 64> flags{};
    for (std::size_t i = 0; i < count; ++i) {
        std::uint32_t texel = 0;
        std::memcpy(&texel, texels + i * 4, 4);
        flags[i] = static_cast<std::uint8_t>((texel != 0 ? 1 : 0) | (texel >= 0xFF00'0000 ? 2 : 0));
    }
    // The product brings the lowest bit of each of eight bytes into the highest byte.
    const auto gather = [](std::uint64_t bytes) {
        return (bytes & 0x0101'0101'0101'0101) * 0x0102'0408'1020'4080 >> 56;
    };
    TexelBits bits;
    for (std::size_t first = 0; first < count; first += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &flags[first], 8);
        bits.visible |= gather(eight) << first;
        bits.opaque |= gather(eight >> 1) << first;
    }
    return bits;
}

}  // namespace

Opacity::Opacity(Size size, std::uint64_t version)
    : size_(size),
      version_(version),
      stride_((static_cast<std::size_t>(size.width) + 63) / 64 + 1),
      visible_(start_of(size.height)),
      opaque_(visible_.size()) {}

void Opacity::update(const Rect& area, std::span<const std::byte> pixels, std::uint64_t version) {
    version_ = version;
    const auto left = static_cast<std::size_t>(area.x);
    const std::size_t right = left + static_cast<std::size_t>(area.width);
    const std::byte* texels = pixels.data();
    for (std::int32_t y = area.y; y < area.y + area.height; ++y) {
        for (std::size_t x = left; x < right;) {
            const std::size_t shift = x % 64;
            const std::size_t count = std::min(64 - shift, right - x);
            const TexelBits bits = count == 64 ? classify_texels(texels, 64) : classify_texels(texels, count);
            const std::uint64_t kept = ~(~std::uint64_t{0} >> (64 - count) << shift);
            const std::size_t word = start_of(y) + x / 64;
            visible_[word] = (visible_[word] & kept) | bits.visible << shift;
            opaque_[word] = (opaque_[word] & kept) | bits.opaque << shift;
            texels += count * 4;
            x += count;
        }
    }
}

void Opacity::assign(const Opacity& other, std::uint64_t version) {
    *this = other;
    version_ = version;
}

}  // namespace drawq
