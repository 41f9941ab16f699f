// Lines up two lists of keys, as a text comparison lines up two files.
#pragma once

#include <optional>

#include "sort/job.hpp"

namespace drawq::detail {

struct Edits {
    std::span<const Edit> all;  // By ascending index.
    bool indices_stay;          // Keys were only replaced.
};

/// Nothing, after little work, if `room` is too short for the edits or they are hard to find.
std::optional<Edits> find_edits(const Kernels& kernels, std::span<const std::uint64_t> old_keys,
                                std::span<const std::uint64_t> new_keys, std::span<Edit> room);

/// Turns each of `indices`, which are all the old ones, into its new index. `room` has 5 bytes for each.
void renumber(const Kernels& kernels, std::span<const Edit> edits, std::span<std::uint32_t> indices,
              Room room);

}  // namespace drawq::detail
