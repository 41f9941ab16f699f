#include <random>

#include "drawq/cull.hpp"
#include "frame/sections.hpp"
#include "support/race.hpp"

namespace drawq::bench {
namespace {

/// The better of the two plain loops is the peer: one leaves at the first plane that rejects, one never
/// branches.
template <bool LeavesEarly>
std::size_t cull_one_by_one(const Spheres& spheres, const Frustum& frustum, std::uint32_t* visible) {
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < spheres.x.size(); ++i) {
        bool inside = true;
        for (const Plane& plane : frustum.planes) {
            const float distance = (plane.normal.x * spheres.x[i] + plane.normal.y * spheres.y[i]) +
                                   (plane.normal.z * spheres.z[i] + plane.offset);
            inside &= distance >= -spheres.radius[i];
            if (LeavesEarly && !inside) break;
        }
        visible[count] = i;
        count += inside ? 1 : 0;
    }
    return count;
}

}  // namespace

void race_culling() {
    fmt::print(
        "\n## Culling, in nanoseconds a sphere\n\n| Spheres | Visible | Scalar loop | drawq | Ratio "
        "|\n|--:|--:|--:|--:|--:|\n");
    // Looks down -z with a field of view of 90 degrees, from 1 to 1,000.
    const std::array<float, 16> projection{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.001F, -1, 0, 0, -1.001F, 0};
    const Frustum frustum = Frustum::from_matrix(projection);
    for (const std::size_t count : {64'000U, 1'000'000U}) {
        std::mt19937 random(1);
        std::vector<float> places(3 * count);
        std::ranges::generate(places,
                              [&] { return std::uniform_real_distribution(-1000.0F, 1000.0F)(random); });
        const std::vector<float> radii(count, 5);
        const Spheres spheres{{places.data(), count},
                              {places.data() + count, count},
                              {places.data() + 2 * count, count},
                              radii};
        std::vector<std::uint32_t> room(count);
        std::vector<std::uint32_t> expected(count);
        std::size_t visible = 0;
        CullView view{frustum, room};
        const std::vector<double> times =
            race({[&] { require(cull(spheres, {&view, 1})); },
                  [&] { visible = cull_one_by_one<true>(spheres, frustum, expected.data()); },
                  [&] { visible = cull_one_by_one<false>(spheres, frustum, expected.data()); }},
                 count, 21);
        require(std::ranges::equal(view.visible, std::span(expected).first(visible)),
                "the visible spheres differ");
        const double scalar = std::min(times[1], times[2]);
        fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.1f}x |\n", count, visible, scalar, times[0],
                   scalar / times[0]);
    }
}

}  // namespace drawq::bench
