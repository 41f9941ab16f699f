#include "gltf/refusal.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace drawq::tool::gltf {

void refuse(std::string_view place, std::string_view cause, Error error) {
    throw Refusal(error, fmt::format("{}: {}", place, cause));
}

std::string element(std::string_view array, std::size_t index) {
    return fmt::format("{}[{}]", array, index);
}

std::string printable(std::string_view text) {
    std::size_t longest = 200;
    while (longest > 0 && longest < text.size() && (text[longest] & 0xC0) == 0x80)
        --longest;  // Whole UTF-8 letters.
    std::string shown(text.substr(0, longest));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
    return text.size() > longest ? shown + "..." : shown;
}

void Budget::spend(std::string_view place, std::uint64_t amount) {
    if (amount > limit_ - spent_) {
        refuse(place, fmt::format("past the limit of {} {}", limit_, unit_), Error::limit_exceeded);
    }
    spent_ += amount;
}

}  // namespace drawq::tool::gltf
