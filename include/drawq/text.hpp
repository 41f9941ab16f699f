// Text in outline fonts and bitmap fonts, shaped, ordered and wrapped by Unicode's rules. Link drawq::text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "drawq/config.h"
#include "drawq/sprite/canvas.hpp"

namespace drawq::text {

inline constexpr float max_font_size = 4096;
inline constexpr std::size_t max_text_bytes = std::size_t{16} << 20;

enum class Align : std::uint8_t { left, center, right };

/// Colours the glyphs of the bytes from `first` up to `last`. It multiplies the style's colour.
struct ColorRun {
    std::size_t first = 0;
    std::size_t last = 0;
    Color color{};
};

/// Lengths are in the paragraph's own units.
struct Format {
    float size = 16;  ///< Of an em, for an outline font. A bitmap font has one unit a texel.
    /// Lines break to fit it. The blanks at such a break are not drawn and have no width. A word that is too
    /// long by itself is broken between two characters.
    std::optional<float> wrap_width{};
    Align align = Align::left;           ///< By advance, within `wrap_width`, or else within the widest line.
    float line_spacing = 1;              ///< Multiplies the font's line height.
    std::span<const ColorRun> colors{};  ///< Where they overlap, the last counts.
    /// The width of a rim around each glyph. It needs an outline font, or a distance field, where it reaches
    /// at most half of the field's range.
    float outline = 0;
    Color outline_color{0, 0, 0};
};

/// A font that lays out text. It needs no device: a canvas makes the pictures of an outline font's glyphs
/// when it draws them, at the size in pixels that they then have.
///
/// Copies share the font. Use them, and the paragraphs that they make, from one thread at a time.
class DRAWQ_API Typeface {
public:
    /// From the bytes of a .ttf or .otf file, or of font number `index` in a .ttc. `name` is for messages.
    static Result<Typeface> open(std::string bytes, std::string_view name = "font", std::uint32_t index = 0);
    /// From a bitmap font or a distance field, whose textures stay the caller's.
    static Typeface from(sprite::Font font);

    /// This font, but with the characters that it lacks taken from `fallback`. Both must be outline fonts.
    [[nodiscard]] Result<Typeface> with_fallback(const Typeface& fallback) const;

    /// `text` is UTF-8. Each run between line breaks goes in the direction of its first letter.
    [[nodiscard]] Result<sprite::Paragraph> lay_out(std::string_view text, const Format& format = {}) const;
    /// The same in the memory that `paragraph` has. After a failure it is empty.
    Status lay_out(std::string_view text, const Format& format, sprite::Paragraph& paragraph) const;

    /// Lays out and draws a text that changes too often to keep. The canvas reports a failure.
    void draw(sprite::Canvas& canvas, std::string_view text, const sprite::Transform& transform,
              const Format& format = {}, const sprite::Style& style = {}) const;

private:
    struct DRAWQ_HIDDEN Impl;
    explicit Typeface(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
    std::shared_ptr<Impl> impl_;
};

}  // namespace drawq::text
