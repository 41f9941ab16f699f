// Text that is laid out once and drawn many times. drawq/text.hpp makes it.
#pragma once

#include <memory>

#include "drawq/config.h"
#include "drawq/sprite/transform.hpp"

namespace drawq::sprite {

class Paragraph;

namespace detail {
struct ParagraphData;
/// Null for a paragraph that was never laid out.
DRAWQ_API const ParagraphData* data_of(const Paragraph& paragraph);
/// Empties the paragraph and gives it to be filled. It keeps its memory unless a copy shares that.
DRAWQ_API ParagraphData& rewrite(Paragraph& paragraph);
}  // namespace detail

/// Glyphs in their places, with the top left corner of the first line at the origin. Copies are cheap, and
/// laying one out anew leaves the others as they were. It keeps an outline font alive, but not the textures
/// of a bitmap font. Unless its font is a bitmap font, draw it and its copies from one thread at a time.
class DRAWQ_API Paragraph {
public:
    /// The advance of the widest line, and the height of all lines.
    [[nodiscard]] Vec2 size() const;

private:
    friend DRAWQ_API const detail::ParagraphData* detail::data_of(const Paragraph& paragraph);
    friend DRAWQ_API detail::ParagraphData& detail::rewrite(Paragraph& paragraph);
    std::shared_ptr<detail::ParagraphData> data_;
};

}  // namespace drawq::sprite
