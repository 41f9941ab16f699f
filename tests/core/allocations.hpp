// Counts the program's calls to operator new.
#pragma once

#include <cstddef>

namespace drawq::test {

std::size_t allocation_count();

template <class Body>
std::size_t allocations_in(const Body& body) {
    const std::size_t before = allocation_count();
    body();
    return allocation_count() - before;
}

}  // namespace drawq::test
