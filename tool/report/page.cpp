#include "report/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "command/outputs.hpp"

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

/// By its number in the picture of painters, what the page needs to find a draw among those explained.
nlohmann::ordered_json painters_json(const Explanation& each_draw, const Image& painters) {
    std::vector<bool> shows(each_draw.batches.size() + 2);
    for (const Color pixel : painters.pixels)
        shows[static_cast<std::size_t>(pixel.r | pixel.g << 8 | pixel.b << 16)] = true;
    nlohmann::json draws = nlohmann::json::object();
    for (std::size_t call = 0; call < each_draw.batches.size(); ++call) {
        if (!shows[call + 2]) continue;
        const ExplainedBatch& batch = each_draw.batches[call];
        const ExplainedDraw& draw = each_draw.draws[batch.first];
        nlohmann::json& entry = draws[std::to_string(call + 2)];
        entry = {{"label", draw.label}, {"pass", each_draw.buckets[batch.bucket].pass}};
        if (const auto& edges = draw.bounds)
            entry["bounds"] = {edges->left, edges->top, edges->right, edges->bottom};
    }
    return draws;
}

}  // namespace

std::string script_json(const nlohmann::ordered_json& value) {
    std::string json;
    for (const char letter : value.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace))
        letter == '<' ? json += "\\u003c" : json += letter;
    return json;
}

Result<std::string> html_page(const Explanation& explanation, const Comparison& comparison,
                              const PageContent& content) {
    const bool has_pictures = !content.picture.empty();
    Result<std::string> painters = has_pictures ? encode_png(content.painters) : std::string();
    if (!painters.ok()) return painters;
    Result<std::string> overdraw =
        has_pictures && !comparison.shares.empty()
            ? encode_png(overdraw_picture(comparison.each_draw, content.target, content.size))
            : std::string();
    if (!overdraw.ok()) return overdraw;
    const nlohmann::ordered_json report{
        {"input", content.input},
        {"width", content.size.width},
        {"height", content.size.height},
        {"target",
         fmt::format("{:#x}", static_cast<std::uint64_t>(content.target) ^ explanation.handle_mark)},
        {"is_recorded", content.is_recorded},
        {"notes", content.notes},
        {"submitted", comparison_json(comparison)},
        {"picture", png_address(content.picture)},
        {"by_batch", png_address(content.by_batch)},
        {"overdraw", png_address(*overdraw)},
        {"painter_map", png_address(*painters)},
        {"painters", painters_json(comparison.each_draw, content.painters)}};
    constexpr std::string_view gap = "{{report}}";
    const std::size_t at = page_template.find(gap);
    return fmt::format(R"({}{{"explanation": {}, {}{})", page_template.substr(0, at), to_json(explanation),
                       script_json(report).substr(1), page_template.substr(at + gap.size()));
}

}  // namespace drawq::command
