#include "scene_file/library.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "drawq/assets/font.hpp"
#include "drawq/assets/sheet.hpp"

namespace drawq::tool::scene_file {
namespace {

template <class T>
T or_refuse(const Value& name, Result<T> result) {
    if (!result.ok()) name.refuse(result.status().message(), result.status().error());
    return *std::move(result);
}

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) fmt::print(stderr, "drawq: {}\n", warning);
}

}  // namespace

Library::Path Library::path_of(const Value& name) const {
    return or_refuse(name, assets::resolve_path(scene_file_, name.string()));
}

Library::Picture& Library::add_picture(const Value& name, const Path& path, Image image) {
    // Two ways to write one path give one texture.
    std::error_code error;
    const Path canonical = std::filesystem::canonical(path, error);
    const Path& key = error ? path : canonical;
    for (auto [entry, end] = pictures_.equal_range(key); entry != end; ++entry) {
        // A font may have turned its page's grey into alpha. What a sheet says of a picture holds for all.
        // A sheet may also have added copies of its frames below the picture.
        const Picture& known = entry->second;
        if (known.is_straight ? known.image.size == image.size : known.image == image) return entry->second;
    }
    pixels_ += image.pixels.size();
    if (pixels_ > assets::max_total_pixels) {
        name.refuse(fmt::format("the scene's pictures pass the limit of {} pixels", assets::max_total_pixels),
                    Error::limit_exceeded);
    }
    Picture picture{path.lexically_proximate(scene_file_.parent_path()).generic_string(), std::move(image)};
    return pictures_.emplace(key, std::move(picture))->second;
}

Texture Library::texture_of(const Value& name, Picture& picture, Alpha alpha) {
    if (picture.is_straight) alpha = Alpha::straight;
    Texture& texture = picture.textures[static_cast<std::size_t>(alpha)];
    if (texture != Texture::none) return texture;

    // Where premultiplying changes nothing, both readings share a texture and so a call.
    Image premultiplied = picture.image;
    premultiply(premultiplied);
    const bool is_either = premultiplied == picture.image;
    texture = or_refuse(name, alpha == Alpha::straight || is_either
                                  ? device_.create_texture(premultiplied, picture.name)
                                  : device_.create_texture(picture.image, picture.name + " (premultiplied)"));
    keep_(texture);
    if (is_either) picture.textures = {texture, texture};
    return texture;
}

sprite::Sprite Library::image(const Value& name, Alpha alpha) {
    const Path path = path_of(name);
    Picture*& picture = images_[path];
    if (picture == nullptr) picture = &add_picture(name, path, or_refuse(name, assets::read_image(path)));
    const Size size = picture->image.size;
    return {texture_of(name, *picture, alpha), {.area = {0, 0, size.width, size.height}}};
}

void Library::add_sheet(const Value& name) {
    const Path path = path_of(name);
    if (std::ranges::find(sheets_, path) != sheets_.end()) return;
    assets::Sheet sheet = or_refuse(name, assets::read_sheet(path));
    print_warnings(sheet.warnings);
    sheet.more_pages.insert(sheet.more_pages.begin(), std::move(sheet.picture));
    std::vector<Picture*> pages;
    for (assets::ImageFile& page : sheet.more_pages) {
        pages.push_back(&add_picture(name, page.path, std::move(page.image)));
        pages.back()->is_straight = sheet.was_premultiplied;
    }
    for (const auto& [frame_name, frame] : sheet.frames) {
        Picture* page = pages[sheet.data.frames[frame_name].page];
        SheetFrame& entry =
            frames_.try_emplace(frame_name, SheetFrame{frame, page, sheets_.size()}).first->second;
        // Each sheet of a multipack gives the frames of all.
        if (entry.picture != page || entry.frame != frame) entry.other_sheet = sheets_.size();
    }
    sheets_.push_back(path);
}

sprite::Sprite Library::frame(const Value& name, Alpha alpha) {
    const auto found = frames_.find(name.string());
    if (found == frames_.end()) {
        name.refuse(fmt::format("no sheet listed under \"sheets\" has a frame {}", in_quotes(name.string())));
    }
    const SheetFrame& entry = found->second;
    if (entry.other_sheet) {
        name.refuse(fmt::format("both {} and {} have a frame {}", sheets_[entry.sheet].string(),
                                sheets_[*entry.other_sheet].string(), in_quotes(name.string())));
    }
    return {texture_of(name, *entry.picture, alpha), entry.frame};
}

sprite::Text Library::font(const Value& name, Alpha alpha) {
    const Path path = path_of(name);
    const auto [entry, is_new] = fonts_.try_emplace(path);
    PagedFont& paged = entry->second;
    if (is_new) {
        assets::FontFile file = or_refuse(name, assets::read_font(path));
        print_warnings(file.warnings);
        paged.fonts.fill(file.font);
        for (assets::ImageFile& page : file.pages) {
            paged.pictures.push_back(&add_picture(name, page.path, std::move(page.image)));
        }
    }
    sprite::Font& font = paged.fonts[static_cast<std::size_t>(alpha)];
    if (font.field != sprite::DistanceField::none)
        alpha = Alpha::premultiplied;  // Distances stay as they are.
    std::vector<Texture>& pages = font.pages;
    while (pages.size() < paged.pictures.size()) {
        pages.push_back(texture_of(name, *paged.pictures[pages.size()], alpha));
    }
    return {.font = &font};
}

bool Library::is_outline_font(const Value& name) const {
    return assets::is_outline_font(path_of(name));
}

#ifdef DRAWQ_TOOL_TEXT
sprite::Paragraph Library::lay_out(const Value& font_name, Alpha alpha, std::string_view words,
                                   const text::Format& format) {
    const bool is_outline = is_outline_font(font_name);
    const std::pair key(path_of(font_name).lexically_normal(), is_outline ? Alpha::straight : alpha);
    if (!typefaces_.contains(key)) {
        const auto open = [&] {
            std::string bytes = or_refuse(font_name, assets::read_file(path_of(font_name)));
            return or_refuse(font_name, text::Typeface::open(std::move(bytes), font_name.string()));
        };
        typefaces_.emplace(key, is_outline ? open() : text::Typeface::from(*font(font_name, alpha).font));
    }
    return or_refuse(font_name, typefaces_.at(key).lay_out(words, format));
}
#else
sprite::Paragraph Library::lay_out(const Value& font_name, Alpha, std::string_view, const text::Format&) {
    font_name.refuse("outline fonts, wrapping and alignment need a build with drawq::text",
                     Error::missing_feature);
}
#endif

}  // namespace drawq::tool::scene_file
