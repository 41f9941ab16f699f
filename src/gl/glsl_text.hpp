// Reads the text of a user's GLSL for what GL cannot be asked. It expands no macro and evaluates no #if.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drawq/texture.hpp"

namespace drawq::gl {

/// Source with spaces in place of its comments. Every other character keeps its position and its line.
class GlslText {
public:
    /// The start of a call of a macro, as views of `code()` without the spaces round them.
    struct Call {
        std::string_view first;
        std::string_view second;  ///< Empty if there is only one argument.
    };

    explicit GlslText(std::string_view source);

    [[nodiscard]] std::string_view code() const { return code_; }
    /// Of a view of `code()`.
    [[nodiscard]] std::size_t position_of(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - code_.data());
    }
    /// Names, keywords and numbers, in order.
    [[nodiscard]] std::vector<std::string_view> words() const;
    [[nodiscard]] std::size_t count(std::string_view word) const;
    [[nodiscard]] std::vector<Call> calls_of(std::string_view macro) const;
    /// One more than the highest index of `array`. Nothing if an index is not a plain number.
    [[nodiscard]] std::optional<std::uint32_t> elements_named(std::string_view array) const;

private:
    /// The text after each use of `word`.
    [[nodiscard]] std::vector<std::string_view> texts_after(std::string_view word) const;

    std::string code_;
};

/// The name, keyword or number that follows the spaces at the start of `text`. It may be empty.
std::string_view first_word(std::string_view text);
/// Of decimal digits alone, with no zero in front.
std::optional<std::uint32_t> plain_number(std::string_view text);
/// The format that a layout qualifier of an image names.
std::optional<Format> image_format(std::string_view qualifier);

}  // namespace drawq::gl
