#include "drawq/assets/font.hpp"

#include <algorithm>
#include <map>

#include "assets/image_set.hpp"

namespace drawq::assets {
namespace {

using PagesById = std::map<std::int32_t, ImageSet::Used>;

char32_t character(const Node& line, const char* key) {
    const std::int32_t code = line.whole(key, -1);
    return code == -1 ? U'\uFFFD' : static_cast<char32_t>(code);  // -1 is the glyph for missing characters.
}

/// XML and JSON have something around each list, and the other forms have nothing.
std::vector<Node> entries_of(const Node& root, const char* list, const char* entry) {
    if (root.document().is_json()) return root.child(list).children();
    return (root.document().is_xml() ? root.child(list) : root).children(entry);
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

PagesById read_pages(const Node& root, ImageSet& images, std::vector<std::string>& warnings) {
    PagesById pages;
    std::vector<Node> lines = entries_of(root, "pages", "page");
    if (lines.empty()) lines.push_back(root);  // Its one page has the font's own name.
    for (const Node& line : lines) {
        // JSON lists the names alone.
        const std::string_view file =
            line.has("file") || !root.document().is_json() ? line.text("file") : line.content();
        const ImageSet::Used page = images.use_page(line, file, lines.size() == 1, warnings);
        const std::int32_t id = line.whole("id", 0, static_cast<std::int32_t>(pages.size()));
        if (!pages.emplace(id, page).second) line.refuse("an earlier page has the same id");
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

/// 0 to 2 stand for the glyph, its outline and both; 3 and 4 for a constant.
bool alpha_holds_glyphs(const Node& common) {
    const std::optional<unsigned> content = to_number<unsigned>(common.text("alphaChnl"));
    return content && *content <= 2;
}

/// At a depth of 8 bits BMFont saves only the alpha channel, as an opaque grey picture.
void take_grey_as_alpha(Image& page) {
    const auto is_opaque_grey = [](Color c) { return c.a == 255 && c.r == c.g && c.g == c.b; };
    if (!std::ranges::all_of(page.pixels, is_opaque_grey)) return;
    for (Color& pixel : page.pixels) pixel = {255, 255, 255, pixel.r};
}

void read_distance_field(const Node& line, sprite::Font& font) {
    if (!line) return;
    using enum sprite::DistanceField;
    font.field = line.choice<sprite::DistanceField>(
        "fieldType", {{"msdf", multi}, {"mtsdf", multi}, {"sdf", single}, {"psdf", single}});
    font.distance_range = static_cast<float>(line.real("distanceRange"));
    if (font.distance_range <= 0) line.refuse_value("distanceRange", "more than 0");
}

/// Exporters put a single distance in the alpha of a page, or in the colour of an opaque one.
void spread_distance(Image& page) {
    const bool opaque = std::ranges::all_of(page.pixels, [](Color c) { return c.a == 255; });
    for (Color& pixel : page.pixels) {
        const std::uint8_t distance = opaque ? pixel.r : pixel.a;
        pixel = {distance, distance, distance, distance};
    }
}

FontFile read_font_lines(const Node& root, const FileReader& reader) {
    const Node common = root.child("common");
    if (root.child("atlas"))
        root.refuse("msdf-atlas-gen's own JSON is not read; convert it to BMFont", Error::unsupported_file);
    if (!common)
        root.refuse("\"common\" is missing, so this is not a BMFont file in UTF-8", Error::unsupported_file);
    if (common.flag("packed")) {
        common.refuse("glyphs packed into separate colour channels are not read", Error::unsupported_file);
    }
    if (!root.document().is_xml() && !root.document().is_json()) check_font_is_whole(root);

    ImageSet images(reader);
    std::vector<std::string> warnings;
    const PagesById pages = read_pages(root, images, warnings);
    // Of two lines for one glyph or pair, the later counts.
    std::map<char32_t, sprite::Glyph> glyphs;
    for (const Node& line : entries_of(root, "chars", "char"))
        glyphs[character(line, "id")] = read_glyph(line, pages);
    if (glyphs.empty()) root.refuse("the font has no \"char\"");
    std::map<std::pair<char32_t, char32_t>, float> amounts;
    for (const Node& line : entries_of(root, "kernings", "kerning")) {
        amounts[{character(line, "first"), character(line, "second")}] =
            static_cast<float>(line.real("amount"));
    }

    sprite::Font font{.line_height = static_cast<float>(common.real("lineHeight")),
                      .base = static_cast<float>(common.real("base", 0))};
    for (const auto& [code, glyph] : glyphs) font.glyphs.push_back(glyph);
    for (const auto& [pair, amount] : amounts) font.kerning.push_back({pair.first, pair.second, amount});
    read_distance_field(root.child("distanceField"), font);
    FontFile file{std::move(font), images.decode(), std::move(warnings)};
    for (ImageFile& page : file.pages) {
        if (file.font.field == sprite::DistanceField::single) spread_distance(page.image);
        if (file.font.field == sprite::DistanceField::none && alpha_holds_glyphs(common))
            take_grey_as_alpha(page.image);
    }
    return file;
}

Syntax font_syntax_of(const std::filesystem::path& path, std::string_view bytes) {
    if (bytes.starts_with("BMF")) return Syntax::font_binary;
    return syntax_by_content(bytes).value_or(extension_of(path) == ".json" ? Syntax::json
                                                                           : Syntax::font_text);
}

}  // namespace

Result<FontFile> read_font(const std::filesystem::path& path, const FileReader& reader) {
    return catch_refusal(path, [&] {
        std::string bytes = value_of(read_with(reader, path));
        const Syntax syntax = font_syntax_of(path, bytes);
        const Document document(path, std::move(bytes), syntax);
        return read_font_lines(document.root(), reader);
    });
}

bool is_outline_font(const std::filesystem::path& path) {
    std::u8string ending = path.extension().u8string();
    for (char8_t& letter : ending) {
        if (letter >= u8'A' && letter <= u8'Z') letter = static_cast<char8_t>(letter - u8'A' + u8'a');
    }
    return ending == u8".ttf" || ending == u8".otf" || ending == u8".ttc";
}

}  // namespace drawq::assets
