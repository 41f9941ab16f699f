// BMFont's text form, as its many exporters write it.
#include <algorithm>

#include "assets/document.hpp"

namespace drawq::assets {
namespace {

constexpr std::string_view blanks = " \t";

std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
}

/// Nothing is escaped, and some tools write letter=""", so only a quote at the end of a word closes a value.
std::string_view take_quoted(std::string_view& line) {
    std::size_t end = 1;
    const auto ends_word = [&] {
        return end + 1 == line.size() || blanks.find(line[end + 1]) != std::string_view::npos;
    };
    while (end < line.size() && !(line[end] == '"' && ends_word())) ++end;
    return take(line, end + 1).substr(1, end - 1);
}

/// A value without quotes ends where the next key begins. Columns may be padded after the equals sign, a
/// number that fills its column may touch the next key, and a name may have spaces.
std::string_view take_value(std::string_view& line, bool is_name) {
    line = trimmed(line);
    if (line.starts_with('"')) return take_quoted(line);
    const std::size_t stop = line.find_first_of(is_name ? "=" : "= \t");
    if (stop == std::string_view::npos || line[stop] != '=') return take(line, stop);
    const std::size_t blank = line.find_last_of(blanks, stop);
    return trimmed(
        take(line, blank != std::string_view::npos ? blank : line.find_first_not_of("0123456789+-.,")));
}

}  // namespace

void parse_font_text(std::string_view text, pugi::xml_node document) {
    const pugi::xml_node font = document.append_child("font");
    for_each_line(text, [&](std::string_view line, std::size_t number) {
        if (line.empty()) return;
        const pugi::xml_node element = append_line(font, take(line, line.find_first_of(blanks)), number);
        while (!(line = trimmed(line)).empty()) {
            const std::string_view key = take(line, line.find_first_of("= \t"));
            line = trimmed(line);
            if (!line.starts_with('=')) continue;  // The rest of a name that has spaces and no quotes.
            line.remove_prefix(1);
            append_value(element, key, take_value(line, key == "file"));
        }
    });
}

}  // namespace drawq::assets
