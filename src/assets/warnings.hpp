// The faults that cost only a part of a file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/document.hpp"

namespace drawq::assets {

/// Adds a message that names the place. Past `max_warnings`, one last message says that there are more.
inline void warn(std::vector<std::string>& warnings, const Node& place, std::string_view cause) {
    if (warnings.size() < max_warnings) {
        warnings.push_back(place.place().append(": ").append(cause));
    } else if (warnings.size() == max_warnings) {
        warnings.emplace_back("further warnings are left out");
    }
}

/// A file that cannot be read is a warning, and any other failure a refusal.
inline void warn_of_unreadable(std::vector<std::string>& warnings, const Node& place, const Status& failure) {
    if (failure.error() != Error::unreadable_file) place.refuse(failure.message(), failure.error());
    warn(warnings, place, failure.message() + "; what needs it is left out");
}

}  // namespace drawq::assets
