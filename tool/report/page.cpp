#include "report/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace drawq::command {
namespace {

constexpr std::string_view page_template =
#include "page.inc"
    ;

std::string png_address(std::string_view png) {
    if (png.empty()) return {};
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string address = "data:image/png;base64,";
    for (std::size_t at = 0; at < png.size(); at += 3) {
        const std::string_view group = png.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < group.size(); ++i) {
            bits |= std::uint32_t{static_cast<unsigned char>(group[i])} << (16 - 8 * i);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            address += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
        }
    }
    return address;
}

/// With no `<`, which could end the script element.
std::string script_string(const std::string& text) {
    std::string json = nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    for (std::size_t at = json.find('<'); at != std::string::npos; at = json.find('<', at)) {
        json.replace(at, 1, "\\u003c");
    }
    return json;
}

}  // namespace

std::string html_page(const Explanation& explanation, const PageContent& content) {
    constexpr std::string_view gap = "{{report}}";
    const std::size_t at = page_template.find(gap);
    return fmt::format(R"({}{{"input": {}, "width": {}, "height": {}, "target": "{:#x}", "picture": "{}", )"
                       R"("by_batch": "{}", "explanation": {}}}{})",
                       page_template.substr(0, at), script_string(content.input), content.size.width,
                       content.size.height, static_cast<std::uint64_t>(content.target),
                       png_address(content.picture), png_address(content.by_batch), to_json(explanation),
                       page_template.substr(at + gap.size()));
}

}  // namespace drawq::command
