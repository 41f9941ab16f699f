// The page of `drawq explain --html`.
#pragma once

#include <string>

#include "report/survey.hpp"

namespace drawq::command {

struct PageContent {
    std::string input;
    Size size;
    Target target = Target::none;  // Only draws into this can be outlined on the picture.
    bool is_recorded = false;
    std::vector<std::string> notes{};
    // PNG files; empty where the back end draws nothing.
    std::string picture{};
    std::string by_batch{};
    Image painters{};  // From `Survey::painters`.
};

/// With no `<`, which could end a script element, and nothing but ASCII.
[[nodiscard]] std::string script_json(const nlohmann::ordered_json& value);

/// It refers to no other file.
Result<std::string> html_page(const Explanation& explanation, const Comparison& comparison,
                              const PageContent& content);

}  // namespace drawq::command
