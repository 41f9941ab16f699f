#include "drawq/assets/font.hpp"

#include <map>

#include "assets/image_set.hpp"

namespace drawq::assets {
namespace {

using PagesById = std::map<std::int32_t, ImageSet::Used>;

char32_t character(const Node& line, const char* key) {
    const std::int32_t code = line.whole(key, -1);
    return code == -1 ? U'\uFFFD' : static_cast<char32_t>(code);  // -1 is the glyph for missing characters.
}

/// Tools miscount, and people delete lines, so a count matters only when the file ends in its list.
void check_font_is_whole(const Node& root) {
    const std::vector<Node> lines = root.children();
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        if (line->name() != "chars" && line->name() != "kernings") continue;
        const auto following = line - lines.rbegin();
        if (following < line->whole("count", -1, 0)) {
            line->refuse("count is " + printable(line->text("count")) + ", but the file ends " +
                         std::to_string(following) + " lines later");
        }
        return;
    }
}

PagesById read_pages(const Node& root, ImageSet& images) {
    PagesById pages;
    for (const Node& line : root.children("page")) {
        const ImageSet::Used page = images.use(images.add_file(line, line.resolve(line.text("file"))));
        if (!pages.emplace(line.whole("id", 0), page).second) line.refuse("an earlier page has the same id");
    }
    return pages;
}

sprite::Glyph read_glyph(const Node& line, const PagesById& pages) {
    const auto page = pages.find(line.whole("page", 0, 0));
    if (page == pages.end()) line.refuse_value("page", "the id of a page");
    sprite::Glyph glyph{
        .code = character(line, "id"),
        .area = {line.whole("x", -max_coordinate), line.whole("y", -max_coordinate), line.whole("width", 0),
                 line.whole("height", 0)},
        .offset = {static_cast<float>(line.real("xoffset")), static_cast<float>(line.real("yoffset"))},
        .advance = static_cast<float>(line.real("xadvance")),
        .page = page->second.index};
    if (glyph.area.width == 0 || glyph.area.height == 0) glyph.area = {};
    check_inside(line, "the glyph", glyph.area, page->second.size);
    return glyph;
}

FontFile read_font_lines(const Node& root, const FileReader& reader) {
    const Node common = root.child("common");
    if (!common) {
        root.refuse(
            "no line begins with \"common\"; BMFont's text form is read, in UTF-8, and not its XML or binary "
            "form",
            Error::unsupported_file);
    }
    if (common.flag("packed")) {
        common.refuse("glyphs packed into separate colour channels are not read", Error::unsupported_file);
    }
    check_font_is_whole(root);

    ImageSet images(reader);
    const PagesById pages = read_pages(root, images);
    // Of two lines for one glyph or pair, the later counts.
    std::map<char32_t, sprite::Glyph> glyphs;
    for (const Node& line : root.children("char")) glyphs[character(line, "id")] = read_glyph(line, pages);
    if (glyphs.empty()) root.refuse("no line begins with \"char\"");
    std::map<std::pair<char32_t, char32_t>, float> amounts;
    for (const Node& line : root.children("kerning")) {
        amounts[{character(line, "first"), character(line, "second")}] =
            static_cast<float>(line.real("amount"));
    }

    sprite::Font font{.line_height = static_cast<float>(common.real("lineHeight")),
                      .base = static_cast<float>(common.real("base", 0))};
    for (const auto& [code, glyph] : glyphs) font.glyphs.push_back(glyph);
    for (const auto& [pair, amount] : amounts) font.kerning.push_back({pair.first, pair.second, amount});
    return {std::move(font), images.decode()};
}

}  // namespace

Result<FontFile> read_font(const std::filesystem::path& path, const FileReader& reader) {
    return catch_refusal(path, [&] {
        const Document document(path, value_of(read_with(reader, path)), Syntax::font_text);
        return read_font_lines(document.root(), reader);
    });
}

}  // namespace drawq::assets
