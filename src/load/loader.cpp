// Reads through drawq::assets, and keeps the textures.
#include <stdexcept>

#include "drawq/assets/font.hpp"
#include "drawq/assets/sheet.hpp"
#include "drawq/load.hpp"

namespace drawq::load {
namespace {

std::string utf8_of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

/// Colours are premultiplied. The distances of a font stay as they are.
Result<Texture> create_texture(Device& device, Image image, const std::string& name, bool are_colors) {
    if (!are_colors) return device.create_texture(image, name);
    const Result<sprite::Sprite> whole = sprite::create_sprite(device, std::move(image), name);
    if (!whole.ok()) return whole.status();
    return whole->texture;
}

}  // namespace

const sprite::Sprite& Sprites::at_time(std::string_view animation, double seconds) const {
    const auto found = data.animations.find(animation);
    if (found == data.animations.end())
        throw std::out_of_range("the sheet has no animation " + std::string(animation));
    return at(data.order[found->second.frame_at(seconds)]);
}

Loader::~Loader() {
    for (const Texture texture : textures_) (void)device_.destroy(texture);  // Only a stale one fails.
}

Result<std::vector<Texture>> Loader::upload(const std::filesystem::path& path,
                                            std::span<assets::ImageFile> pictures, bool are_colors) {
    std::vector<Texture> made;
    for (auto& [file, image] : pictures) {
        const std::string name = file.empty() ? "embedded picture" : utf8_of(file.filename());
        const Result<Texture> texture =
            create_texture(device_, {image.size, std::move(image.pixels)}, name, are_colors);
        if (!texture.ok()) {
            return Status{texture.status().error(),
                          utf8_of(path) + ": " + name + ": " + texture.status().message()};
        }
        textures_.push_back(*texture);
        made.push_back(*texture);
    }
    return made;
}

Result<sprite::Sprite> Loader::image(const std::filesystem::path& path) {
    const Result<std::string> bytes = reader_ ? reader_(path) : assets::read_file(path);
    if (!bytes.ok()) return bytes.status();
    Result<Image> decoded = assets::decode_image(*bytes, utf8_of(path));
    if (!decoded.ok()) return decoded.status();
    const Rect area{0, 0, decoded->size.width, decoded->size.height};
    assets::ImageFile picture{path, *std::move(decoded)};
    const auto textures = upload(path, {&picture, 1});
    if (!textures.ok()) return textures.status();
    return sprite::Sprite{textures->front(), {.area = area}};
}

Result<Sprites> Loader::sheet(const std::filesystem::path& path) {
    Result<assets::Sheet> file = assets::read_sheet(path, reader_);
    if (!file.ok()) return file.status();
    warnings_.insert(warnings_.end(), file->warnings.begin(), file->warnings.end());
    std::vector<assets::ImageFile>& pages = file->more_pages;
    pages.insert(pages.begin(), std::move(file->picture));
    const auto textures = upload(path, pages);
    if (!textures.ok()) return textures.status();
    Sprites sprites;
    for (const auto& [name, frame] : file->frames)
        sprites[name] = {(*textures)[file->data.frames[name].page], frame};
    sprites.data = std::move(file->data);
    return sprites;
}

Result<sprite::Font> Loader::font(const std::filesystem::path& path) {
    Result<assets::FontFile> file = assets::read_font(path, reader_);
    if (!file.ok()) return file.status();
    warnings_.insert(warnings_.end(), file->warnings.begin(), file->warnings.end());
    auto textures = upload(path, file->pages, file->font.field == sprite::DistanceField::none);
    if (!textures.ok()) return textures.status();
    file->font.pages = *std::move(textures);
    return std::move(file->font);
}

Result<TileMap> Loader::map(const std::filesystem::path& path) {
    Result<assets::Map> file = assets::read_map(path, reader_);
    if (!file.ok()) return file.status();
    warnings_.insert(warnings_.end(), file->warnings.begin(), file->warnings.end());
    auto textures = upload(path, file->images);
    if (!textures.ok()) return textures.status();
    return TileMap(*std::move(file), *std::move(textures));
}

}  // namespace drawq::load
