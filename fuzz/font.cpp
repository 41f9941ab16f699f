#include "drawq/assets/font.hpp"

#include "bundle.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace drawq;
    const fuzz::Bundle bundle(data, size);
    const auto font = assets::read_font(bundle.first(), bundle);
    if (!font.ok()) return 0;
    for (const sprite::Glyph& glyph : font->font.glyphs) {
        fuzz::require(fuzz::is_inside(glyph.area, font->pages.at(glyph.page).image));
    }
    return 0;
}
