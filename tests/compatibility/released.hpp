// This folder uses every public name, flag and file key as it was released. Later changes only add to it and
// to its data: if a line here stops compiling or passing, so does some user's program.
//
// Each struct is made once with all of its fields designated, which pins their names and their order.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>

#include "support/expect.hpp"

namespace drawq::test {

/// Whether the enumerators have the values 0, 1, 2 and so on, which users may have stored.
template <class Enum>
constexpr bool numbered(std::initializer_list<Enum> values) {
    std::size_t next = 0;
    for (const Enum value : values) {
        if (static_cast<std::size_t>(value) != next++) return false;
    }
    return true;
}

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
