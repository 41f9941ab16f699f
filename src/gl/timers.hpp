// How long the GPU takes for a list.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gl/features.hpp"
#include "gl/object.hpp"

namespace drawq::gl {

/// A ring of GL's queries. Timers are numbered from 1, and one whose place has been used again is lost.
///
/// A timer is two timestamps, which leave the caller free to time things as well. On a context whose
/// timestamps have no bits it is one query of elapsed time, and GL allows only one of those at once.
class Timers {
public:
    /// Gives the timer's number. `stop` must come before the next `start`.
    std::uint64_t start(const Features& features);
    void stop(const Features& features);
    /// Says that the GPU has done all that it was given.
    void mark_finished() { newest_finished_ = newest_; }
    /// As `Backend::gpu_ms`.
    std::optional<double> ms(const Features& features, std::uint64_t timer);

private:
    struct Queries {
        Object first;
        Object last;
    };
    static constexpr std::size_t ring_size = 1024;

    Queries& queries_of(std::uint64_t timer) { return ring_[static_cast<std::size_t>(timer % ring_size)]; }

    std::vector<Queries> ring_;
    std::uint64_t newest_ = 0;
    std::uint64_t newest_finished_ = 0;
    std::uint64_t newest_disjoint_ = 0;  ///< The GPU's clock may have jumped during this one or any before.
};

}  // namespace drawq::gl
