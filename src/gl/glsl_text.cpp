#include "gl/glsl_text.hpp"

#include <algorithm>
#include <charconv>

namespace drawq::gl {
namespace {

constexpr std::string_view glsl_spaces = " \t\r\n";

bool is_word_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '_';
}

std::string_view after_spaces(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(glsl_spaces), text.size()));
}

/// Takes `opener` and what follows it up to one of `closers` off the front of `text`, and gives the latter.
std::optional<std::string_view> take_enclosed(std::string_view& text, char opener, std::string_view closers) {
    text = after_spaces(text);
    if (!text.starts_with(opener)) return std::nullopt;
    text = after_spaces(text.substr(1));
    const std::string_view inside = text.substr(0, text.find_first_of(closers));
    text.remove_prefix(inside.size());
    return inside.substr(0, inside.find_last_not_of(glsl_spaces) + 1);
}

}  // namespace

GlslText::GlslText(std::string_view source) : code_(source) {
    for (std::size_t at = source.find('/'); at < source.size(); at = source.find('/', at)) {
        const std::string_view rest = source.substr(at);
        const bool is_block = rest.starts_with("/*");
        if (!is_block && !rest.starts_with("//")) {
            ++at;
            continue;
        }
        const std::size_t closer = is_block ? source.find("*/", at + 2) : source.find('\n', at);
        const std::size_t end = closer == source.npos ? source.size() : closer + (is_block ? 2 : 0);
        for (; at < end; ++at) code_[at] = source[at] == '\n' ? '\n' : ' ';
    }
}

std::vector<std::string_view> GlslText::words() const {
    std::vector<std::string_view> found;
    for (std::size_t at = 0; at < code_.size(); ++at) {
        if (!is_word_letter(code_[at])) continue;
        found.push_back(first_word(code().substr(at)));
        at += found.back().size();
    }
    return found;
}

std::vector<std::string_view> GlslText::texts_after(std::string_view word) const {
    std::vector<std::string_view> found;
    for (std::size_t at = code_.find(word); at != code_.npos; at = code_.find(word, at + 1)) {
        if ((at == 0 || !is_word_letter(code_[at - 1])) && first_word(code().substr(at)) == word)
            found.push_back(code().substr(at + word.size()));
    }
    return found;
}

std::size_t GlslText::count(std::string_view word) const {
    return texts_after(word).size();
}

std::vector<GlslText::Call> GlslText::calls_of(std::string_view macro) const {
    std::vector<Call> calls;
    for (std::string_view rest : texts_after(macro)) {
        if (const std::optional<std::string_view> first = take_enclosed(rest, '(', ",)"))
            calls.push_back({*first, take_enclosed(rest, ',', ")").value_or("")});
    }
    return calls;
}

std::optional<std::uint32_t> GlslText::elements_named(std::string_view array) const {
    std::uint32_t count = 0;
    for (std::string_view rest : texts_after(array)) {
        const std::optional<std::uint32_t> index = plain_number(take_enclosed(rest, '[', "]").value_or(""));
        if (!index) return std::nullopt;
        count = std::max(count, *index + 1);
    }
    return count;
}

std::string_view first_word(std::string_view text) {
    text = after_spaces(text);
    return {text.begin(), std::ranges::find_if_not(text, is_word_letter)};
}

std::optional<std::uint32_t> plain_number(std::string_view text) {
    std::uint16_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_octal = text.size() > 1 && text[0] == '0';
    if (error != std::errc() || end != text.data() + text.size() || is_octal) return std::nullopt;
    return number;
}

std::optional<Format> image_format(std::string_view qualifier) {
    if (qualifier == "r11f_g11f_b10f") return Format::rg11b10f;
    if (qualifier == "rgb10_a2") return Format::rgb10a2;
    for (const Format format : {Format::rgba8, Format::rgba32f, Format::r8, Format::rg8, Format::r16f,
                                Format::rg16f, Format::rgba16f, Format::r32f}) {
        if (qualifier == info_of(format).name) return format;
    }
    return std::nullopt;
}

}  // namespace drawq::gl
