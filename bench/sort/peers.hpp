// The sorts that drawq's is set beside. Each pairs the keys with their indices and sorts the pairs by key.
// None has to be stable, to allocate its pairs or to copy the indices out.
#pragma once

#include <functional>

#include "sort/workloads.hpp"

namespace drawq::bench {

struct Peer {
    std::string_view name;
    std::function<void(const KeyList& keys)> sort;
    /// Of the last sort.
    std::function<std::uint64_t(std::size_t position)> index_at;
};

std::vector<Peer> make_peers();

}  // namespace drawq::bench
