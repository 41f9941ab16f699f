#include "drawq/text.hpp"
#include "text/typesetter.hpp"

namespace drawq::text {

struct Typeface::Impl {
    explicit Impl(detail::Fonts fonts) : typesetter(std::move(fonts)) {}

    detail::Typesetter typesetter;
    sprite::Paragraph last_drawn;
};

Result<Typeface> Typeface::open(std::string bytes, std::string_view name, std::uint32_t index) {
    const auto font = detail::OutlineFont::open(std::move(bytes), name, index);
    if (!font.ok()) return font.status();
    return Typeface(std::make_shared<Impl>(detail::Fonts{.outlines = {*font}}));
}

Typeface Typeface::from(sprite::Font font) {
    return Typeface(std::make_shared<Impl>(detail::Fonts{.bitmap = std::move(font)}));
}

Result<Typeface> Typeface::with_fallback(const Typeface& fallback) const {
    detail::Fonts fonts = impl_->typesetter.fonts;
    const detail::Fonts& more = fallback.impl_->typesetter.fonts;
    if (fonts.bitmap || more.bitmap)
        return Status(Error::invalid_argument, "a font and its fallback must both be outline fonts");
    fonts.outlines.insert(fonts.outlines.end(), more.outlines.begin(), more.outlines.end());
    return Typeface(std::make_shared<Impl>(std::move(fonts)));
}

Status Typeface::lay_out(std::string_view text, const Format& format, sprite::Paragraph& paragraph) const {
    sprite::detail::ParagraphData& data = sprite::detail::rewrite(paragraph);
    Status status = impl_->typesetter.lay_out(text, format, data);
    if (!status.ok()) data.clear();
    return status;
}

Result<sprite::Paragraph> Typeface::lay_out(std::string_view text, const Format& format) const {
    sprite::Paragraph paragraph;
    if (Status status = lay_out(text, format, paragraph); !status.ok()) return status;
    return paragraph;
}

void Typeface::draw(sprite::Canvas& canvas, std::string_view text, const sprite::Transform& transform,
                    const Format& format, const sprite::Style& style) const {
    if (Status status = lay_out(text, format, impl_->last_drawn); !status.ok())
        return canvas.fail(std::move(status));
    canvas.draw_text(impl_->last_drawn, transform, style);
}

}  // namespace drawq::text
