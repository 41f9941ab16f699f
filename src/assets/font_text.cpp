#include <algorithm>

#include "assets/document.hpp"

namespace drawq::assets {
namespace {

std::string take_until(std::string_view& text, std::string_view stops) {
    const std::string_view taken = text.substr(0, text.find_first_of(stops));
    text.remove_prefix(taken.size());
    return std::string(taken);
}

/// Nothing is escaped, and some tools write letter=""", so only a quote at the end of a word closes a value.
std::string take_value(std::string_view& line) {
    if (!line.starts_with('"')) return take_until(line, " \t");
    std::size_t end = 1;
    const auto ends_word = [&] {
        return end + 1 == line.size() || line[end + 1] == ' ' || line[end + 1] == '\t';
    };
    while (end < line.size() && !(line[end] == '"' && ends_word())) ++end;
    const std::string_view value = line.substr(1, end - 1);
    line.remove_prefix(std::min(end + 1, line.size()));
    return std::string(value);
}

void add_font_line(pugi::xml_node font, std::string_view line, std::size_t number) {
    pugi::xml_node element = font.append_child(take_until(line, " \t").c_str());
    bool stored = element.append_attribute(font_line_key).set_value(number);
    while (stored && !(line = trimmed(line)).empty()) {
        const std::string key = take_until(line, "= \t");
        if (!line.starts_with('=')) continue;  // The rest of a name that has spaces and no quotes.
        line.remove_prefix(1);
        stored = element.append_attribute(key.c_str()).set_value(take_value(line).c_str());
    }
    if (!stored) throw std::bad_alloc();
}

}  // namespace

void parse_font_text(std::string_view text, pugi::xml_node document) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    const pugi::xml_node font = document.append_child("font");
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string line = take_until(text, "\r\n");
        if (!trimmed(line).empty()) add_font_line(font, trimmed(line), number);
        if (text.starts_with('\r')) text.remove_prefix(1);
        if (text.starts_with('\n')) text.remove_prefix(1);
    }
}

}  // namespace drawq::assets
