// This folder uses drawq as the released manual and examples show it: if a line here stops compiling or
// passing, so does some user's program. It pins no values of enumerators and no bits of ids.
#pragma once

#include <string>

#include "support/expect.hpp"

namespace drawq::test {

/// The names of the enumerators from the first to `last`, with spaces between.
template <class Enum>
std::string names_up_to(Enum last) {
    std::string names(name(Enum{}));
    for (int value = 1; value <= static_cast<int>(last); ++value) {
        names.append(" ").append(name(static_cast<Enum>(value)));
    }
    return names;
}

}  // namespace drawq::test
