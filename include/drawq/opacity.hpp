// Which texels of a texture show at all, and which hide what lies behind them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "drawq/config.h"
#include "drawq/pixels.hpp"

namespace drawq {

/// Two planes with one bit for each texel of an `rgba8` texture in premultiplied colour. A device keeps one
/// for each texture whose pixels it has seen; see `Picture`.
///
/// Texel `x` of a row is bit `x % 64` of word `x / 64`. The bits past the width are 0, and one more word of
/// zeros follows each row, so 64 bits can be read from any texel on without a test for the end.
class DRAWQ_API Opacity {
public:
    /// Of a texture that is all zeros.
    Opacity(Size size, std::uint64_t version);

    /// Takes the new pixels of `area`, which lies within the texture: whole rows of the area, top first.
    void update(const Rect& area, std::span<const std::byte> pixels, std::uint64_t version);
    /// Takes the bits of another texture of the same size.
    void assign(const Opacity& other, std::uint64_t version);

    [[nodiscard]] Size size() const { return size_; }
    /// On one device, no two states of any of its opacities have the same version.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    /// A bit is set where any byte of the texel is not 0.
    [[nodiscard]] const std::uint64_t* visible_row(std::int32_t y) const { return &visible_[start_of(y)]; }
    /// A bit is set where alpha is 255.
    [[nodiscard]] const std::uint64_t* opaque_row(std::int32_t y) const { return &opaque_[start_of(y)]; }

private:
    [[nodiscard]] std::size_t start_of(std::int32_t y) const { return static_cast<std::size_t>(y) * stride_; }

    Size size_;
    std::uint64_t version_;
    std::size_t stride_;
    std::vector<std::uint64_t> visible_;
    std::vector<std::uint64_t> opaque_;
};

}  // namespace drawq
