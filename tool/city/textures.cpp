#include "city/textures.hpp"

#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace drawq::tool::city {
namespace {

constexpr int noise_size = 512;

// Smooth values from 0 to 1 between the corners of `cells` by `cells` squares.
float value_noise(int x, int y, int cells, std::uint32_t seed) {
    const int step = noise_size / cells;
    const auto corner = [&](int right, int down) {
        auto bits = static_cast<std::uint32_t>((x / step + right) % cells + (y / step + down) % cells * 521);
        bits = (bits + seed * 0x9E37'79B9) * 0x85EB'CA6B;
        return static_cast<float>((bits ^ bits >> 13) * 0xC2B2'AE35 >> 16) / 65535;
    };
    const auto eased = [step](int at) {
        const float t = static_cast<float>(at % step) / static_cast<float>(step);
        return t * t * (3 - 2 * t);
    };
    return std::lerp(std::lerp(corner(0, 0), corner(1, 0), eased(x)),
                     std::lerp(corner(0, 1), corner(1, 1), eased(x)), eased(y));
}

std::uint8_t octaves(int x, int y, int coarsest, std::uint32_t seed) {
    float sum = 0;
    float total = 0;
    float weight = 1;
    for (int cells = coarsest; cells <= noise_size / 4; cells *= 2, weight *= 0.55F) {
        sum += weight * value_noise(x, y, cells, seed + static_cast<std::uint32_t>(cells));
        total += weight;
    }
    return static_cast<std::uint8_t>(255 * sum / total);
}

}  // namespace

Image noise_image() {
    Image image{{noise_size, noise_size}, {}};
    for (int y = 0; y < noise_size; ++y) {
        for (int x = 0; x < noise_size; ++x) {
            image.pixels.push_back({octaves(x, y, 64, 1), octaves(x, y, 64, 2), octaves(x, y, 8, 3)});
        }
    }
    return image;
}

Image lattice_image() {
    constexpr int size = 32;
    Image image{{size, size}, {}};
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            // Twice the distance from the middle.
            const int across = std::abs(2 * x + 1 - size);
            const int up = std::abs(2 * y + 1 - size);
            const bool solid = across > size - 3 || up > size - 7 || std::abs(across - up) < 4;
            image.pixels.push_back({.a = static_cast<std::uint8_t>(solid ? 255 : 0)});
        }
    }
    return image;
}

}  // namespace drawq::tool::city
