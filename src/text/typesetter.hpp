// Lays out text, one *block* at a time: the characters between two line breaks that the text itself has.
//
// A block is split into *runs* of one direction, script and font. Shaping a run turns its characters into
// glyphs with advances. The block is shaped once to find where its lines break. Each line is then shaped by
// itself, so that no ligature or kerning reaches across a break, and its runs are put in the order of
// reading.
#pragma once

#include <fribidi.h>

#include <memory>
#include <optional>
#include <vector>

#include "drawq/text.hpp"
#include "text/outline_font.hpp"

namespace drawq::text::detail {

/// Either a bitmap font, or outline fonts in the order that they are tried.
struct Fonts {
    std::optional<sprite::Font> bitmap{};
    std::vector<std::shared_ptr<OutlineFont>> outlines{};
};

/// It keeps only memory from one text to the next.
class Typesetter {
public:
    explicit Typesetter(Fonts given) : fonts(std::move(given)) {}

    Status lay_out(std::string_view text, const Format& format, sprite::detail::ParagraphData& out);

    const Fonts fonts;

private:
    struct Character {
        std::size_t byte;
        hb_script_t script = HB_SCRIPT_COMMON;
        std::uint32_t font = 0;
        FriBidiLevel level = 0;  ///< It is odd where the text goes from right to left.
        // Of the glyphs that start at this character, as the whole block was shaped.
        bool starts_glyph = false;
        float advance = 0;
    };

    struct Run {
        std::size_t first;
        std::size_t last;
        FriBidiLevel level;
    };

    struct ShapedGlyph {
        std::size_t character;
        float advance;
        sprite::Vec2 offset{};
        std::uint32_t id = 0;                    ///< In an outline font.
        const sprite::Glyph* picture = nullptr;  ///< In a bitmap font.
        bool has_ink = true;
    };

    struct Line {
        std::size_t end;  ///< In the paragraph's glyphs.
        float width;
    };

    // shaping.cpp
    Status find_directions();
    void find_scripts_and_fonts();
    /// Fills `glyphs_`, from left to right.
    void shape(std::size_t first, std::size_t last);
    void shape_outlines(const Run& run, std::size_t line_first, std::size_t line_last);
    void shape_bitmaps(const Run& run);

    // typesetter.cpp
    Status set_block();
    /// Gives where the next line starts.
    [[nodiscard]] std::size_t find_break(std::size_t first, float width) const;
    [[nodiscard]] bool hangs(std::size_t character) const;
    [[nodiscard]] float pen_after(float pen, std::size_t character, float advance) const;
    /// Places `glyphs_` as the next line.
    Status add_line();
    void align_lines();

    const Format* format_ = nullptr;
    sprite::detail::ParagraphData* out_ = nullptr;
    float space_ = 0;
    float line_height_ = 0;
    std::vector<Color> colors_;  // By byte, unless there are no runs of colour.
    std::vector<Line> lines_;

    // Of the block.
    std::vector<std::uint32_t> codes_;
    std::vector<Character> characters_;
    std::vector<char> breaks_;  // libunibreak's verdict on the place after each character.

    std::vector<FriBidiCharType> types_;
    std::vector<FriBidiBracketType> brackets_;
    std::vector<FriBidiLevel> levels_;
    std::vector<Run> runs_;
    std::vector<ShapedGlyph> glyphs_;
    std::unique_ptr<hb_buffer_t, Freeing<hb_buffer_destroy>> buffer_{hb_buffer_create()};
};

}  // namespace drawq::text::detail
