// The page of `drawq explain --html`.
#pragma once

#include <string>

#include "drawq/explain.hpp"

namespace drawq::command {

struct PageContent {
    std::string input;
    Size size;
    Target target = Target::none;  // Only draws into this can be outlined on the picture.
    // PNG files; empty where the back end draws nothing.
    std::string picture{};
    std::string by_batch{};
};

/// It refers to no other file.
[[nodiscard]] std::string html_page(const Explanation& explanation, const PageContent& content);

}  // namespace drawq::command
