// Pictures with the kinds of outline that games have: they decide what is hidden and how sprites are cut.
#pragma once

#include <cmath>

#include "sprite/benches.hpp"

namespace drawq::sprite {

enum class Outline { opaque, diamond, disc, frame, hills, margin, noise, clear };

/// Every texel has a colour of its own. With `soft`, the texels at the outline are partly clear.
inline Image picture_with(Outline outline, Size size, bool soft, Dice& dice) {
    Image image{size, {}};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double s = (2.0 * x + 1) / size.width - 1;
            const double t = (2.0 * y + 1) / size.height - 1;
            double depth = 1;
            switch (outline) {
                case Outline::opaque: break;
                case Outline::diamond: depth = 1.02 - std::abs(s) - std::abs(t); break;
                case Outline::disc: depth = 1 - std::hypot(s, t); break;
                case Outline::frame: depth = std::max(std::abs(s), std::abs(t)) - 0.7; break;
                case Outline::hills: depth = t - 0.3 * std::sin(5 * s); break;
                case Outline::margin:
                    depth = std::min(0.4 - std::abs(s - 0.3), 0.6 - std::abs(t + 0.2));
                    break;
                case Outline::noise: depth = dice.between(-0.2F, 0.4F); break;
                case Outline::clear: depth = -1; break;
            }
            Color color = dice.color();
            color.a = depth <= 0 ? 0 : soft && depth < 0.08 ? color.a : 255;
            image.pixels.push_back(color);
        }
    }
    return image;
}

/// One of each outline, small and large.
inline std::vector<Image> game_pictures(bool soft) {
    Dice dice(3);
    std::vector<Image> pictures;
    for (int outline = 0; outline <= static_cast<int>(Outline::clear); ++outline) {
        for (const Size size : {Size{64, 32}, Size{13, 18}, Size{150, 131}}) {
            pictures.push_back(picture_with(static_cast<Outline>(outline), size, soft, dice));
        }
    }
    return pictures;
}

inline testing::AssertionResult is_same_picture(const Image& got, const Image& wanted) {
    const auto [first, other] = std::ranges::mismatch(got.pixels, wanted.pixels);
    if (first == got.pixels.end()) return testing::AssertionSuccess();
    const std::ptrdiff_t at = first - got.pixels.begin();
    return testing::AssertionFailure()
           << "pixel (" << at % got.size.width << ", " << at / got.size.width << ") is "
           << testing::PrintToString(*first) << ", not " << testing::PrintToString(*other);
}

}  // namespace drawq::sprite
