#include "gl/stage_source.hpp"

#include <algorithm>
#include <vector>

#include "gl/glsl_text.hpp"

namespace drawq::gl {
namespace {

constexpr const char* prelude =
#include "shader_prelude.inc"
    ;

/// A line that starts with `#`, with the lines that a backslash joins to it.
struct Directive {
    std::string_view text;
    std::size_t line = 0;
    std::string_view keyword;
    std::string_view subject;  ///< The word after the keyword.
};

std::vector<Directive> directives_of(std::string_view code) {
    std::vector<Directive> directives;
    for (std::size_t line = 1, start = 0, end = 0; start < code.size(); start = end + 1) {
        const std::size_t first_line = line;
        end = start;
        for (;; ++end) {
            ++line;
            end = std::min(code.find('\n', end), code.size());
            const std::string_view so_far = code.substr(start, end - start);
            if (end == code.size() || !(so_far.ends_with('\\') || so_far.ends_with("\\\r"))) break;
        }
        const std::string_view text = code.substr(start, end - start);
        const std::size_t mark = text.find_first_not_of(" \t");
        if (mark == text.npos || text[mark] != '#') continue;
        const std::string_view keyword = first_word(text.substr(mark + 1));
        const std::string_view rest = text.substr(text.find(keyword, mark) + keyword.size());
        directives.push_back({text, first_line, keyword, first_word(rest)});
    }
    return directives;
}

/// Gives the `#extension` lines and blanks them in `body`. The conditions and macros before them come along,
/// so that the same ones hold, and the macros are then undone for the body to define again.
/// cmake/embed_shader.cmake does the same for SPIR-V.
std::string hoist_extensions(const GlslText& text, std::string& body) {
    std::vector<Directive> directives = directives_of(text.code());
    while (!directives.empty() && directives.back().keyword != "extension") directives.pop_back();
    std::string lines;
    std::string undoing;
    int depth = 0;
    for (const auto& [line_text, line, keyword, subject] : directives) {
        if (keyword == "extension") {
            // A comment on the line stays, since it may go on past it.
            for (std::size_t at = text.position_of(line_text); const char letter : line_text) {
                if (letter != ' ' && letter != '\n') body[at] = ' ';
                ++at;
            }
        } else if (keyword == "define" || keyword == "undef") {
            if (subject.starts_with("DRAWQ_") || subject.starts_with("GL_")) continue;
            undoing += "#undef " + std::string(subject) + '\n';
        } else if (keyword.starts_with("if")) {
            ++depth;
        } else if (keyword == "endif") {
            --depth;
        } else if (keyword != "else" && keyword != "elif") {
            continue;
        }
        lines += "#line " + std::to_string(line) + '\n' + std::string(line_text) + '\n';
    }
    for (; depth > 0; --depth) lines += "#endif\n";
    return lines + undoing;
}

}  // namespace

std::string stage_source(std::string_view head, std::string_view user) {
    const GlslText text(user);
    std::string body(user);
    const std::string extensions = hoist_extensions(text, body);
    return std::string(head) + extensions + prelude + "#line 1\n" + body;
}

}  // namespace drawq::gl
