#pragma once

#include <cstddef>
#include <limits>
#include <memory_resource>

#include "base/scratch.hpp"
#include "drawq/cull.hpp"

namespace drawq::detail {

/// Stands where there is no sphere. Only a frustum with no finite plane sees it.
inline constexpr Sphere no_sphere{.radius = -std::numeric_limits<float>::infinity()};

inline Sphere sphere_at(const Spheres& spheres, std::size_t index) {
    return {{spheres.x[index], spheres.y[index], spheres.z[index]}, spheres.radius[index]};
}

/// Owns the four arrays of a `Spheres`.
class SphereArrays {
public:
    explicit SphereArrays(std::pmr::memory_resource* memory)
        : x_(memory), y_(memory), z_(memory), radius_(memory) {}

    /// New spheres are not initialised. The arrays stay equally long if memory runs out.
    void resize(std::size_t count) {
        for (List<float>* array : {&x_, &y_, &z_, &radius_}) array->reserve(count);
        for (List<float>* array : {&x_, &y_, &z_, &radius_}) array->resize(count);
    }
    void set(std::size_t index, Sphere sphere) {
        x_[index] = sphere.center.x;
        y_[index] = sphere.center.y;
        z_[index] = sphere.center.z;
        radius_[index] = sphere.radius;
    }
    [[nodiscard]] Spheres spheres() const { return {x_, y_, z_, radius_}; }

private:
    List<float> x_, y_, z_, radius_;
};

}  // namespace drawq::detail
