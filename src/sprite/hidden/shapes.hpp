// What can be known of an atlas frame from its texels alone, worked out once and kept.
#pragma once

#include <array>

#include "base/numbering.hpp"
#include "drawq/opacity.hpp"
#include "sprite/hidden/edges.hpp"

namespace drawq::sprite::detail {

/// In texels of the picture.
struct Shape {
    Edges visible;              ///< Holds every texel that is not clear.
    Edges solid;                ///< A large rectangle of opaque texels, or an empty one.
    float solid_radius;         ///< Of a circle of opaque texels around the middle of `solid`.
    std::array<float, 4> hull;  ///< As in `Upright`, and holding every texel that is not clear.
};

class Shapes {
public:
    explicit Shapes(std::pmr::memory_resource* memory) : keys_(memory), shapes_(memory), rows_(memory) {
        keys_.clear();
    }

    /// `frame` lies within the picture and is not empty. The result is valid until the next call.
    const Shape& of(const Opacity& opacity, const Edges& frame);

private:
    struct Key {
        std::uint64_t version;
        Edges frame;
        bool operator==(const Key&) const = default;
    };
    struct HashKey {
        std::uint64_t operator()(const Key& key) const {
            const auto [left, top, right, bottom] = key.frame;
            return drawq::detail::mix(key.version, std::int64_t{left} << 32 | top,
                                      std::int64_t{right} << 32 | bottom);
        }
    };
    /// The longest run of opaque texels in a row.
    struct Stretch {
        int left;
        int right;
    };

    Shape measure(const Opacity& opacity, const Edges& frame);
    [[nodiscard]] Edges largest_solid(const Edges& frame) const;
    [[nodiscard]] float radius_within(const Edges& frame, const Edges& solid) const;

    drawq::detail::Numbering<Key, HashKey> keys_;
    drawq::detail::List<Shape> shapes_;
    drawq::detail::List<Stretch> rows_;
};

}  // namespace drawq::sprite::detail
