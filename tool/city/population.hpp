// The town's parts as drawq objects. An object's index is its part's.
#pragma once

#include <vector>

#include "city/camera.hpp"
#include "city/state.hpp"
#include "drawq/objects.hpp"

namespace drawq::tool::city {

/// How many jobs move and record the objects, whatever the number of threads.
inline constexpr std::uint32_t job_count = 8;

class Population {
public:
    /// Both must outlive it.
    Population(const Meshes& meshes, const State& state) : meshes_(meshes), state_(state) {}

    Status settle(Town town);
    /// Moves the cars and boats to where they are at `time`.
    Status advance(double time, const ParallelFor& parallel_for);

    /// The decode loop of the shadow buckets. A key holds the number of a part and its level of detail.
    void draw_shadows(std::span<const std::uint64_t> keys, Recorder& out) const;
    void label(Object object, const Camera& camera, Size size, Recorder& recorder) const;

    [[nodiscard]] Objects& objects() { return objects_; }
    [[nodiscard]] std::size_t moving() const { return town_.routes.size(); }

private:
    Status add(const Part& part);
    [[nodiscard]] std::string name(std::size_t index) const;

    const Meshes& meshes_;
    const State& state_;
    Town town_;
    Objects objects_;
    std::vector<Object> handles_;
    std::vector<ObjectEntry> entries_;  // Of the part that is being added.
};

}  // namespace drawq::tool::city
