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

template <class T>
using ByPath = std::map<std::filesystem::path, T>;

}  // namespace

const sprite::Sprite& Sprites::at_time(std::string_view animation, double seconds) const {
    const auto found = data.animations.find(animation);
    if (found == data.animations.end())
        throw std::out_of_range("the sheet has no animation " + std::string(animation));
    return at(data.order[found->second.frame_at(seconds)]);
}

struct Loader::Impl {
    Impl(Device& owner, assets::FileReader given)
        : device(owner), lifetime(owner.lifetime()), reader(std::move(given)) {}
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl() {
        if (lifetime.expired()) return;
        for (const auto& entry : textures) (void)device.destroy(entry.second);  // Only a stale one fails.
    }

    /// One name for all the ways to write a file's path.
    [[nodiscard]] std::filesystem::path name_of(const std::filesystem::path& path) const {
        if (reader) return path.lexically_normal();
        std::error_code error;
        const std::filesystem::path real = std::filesystem::canonical(path, error);
        return error ? path : real;
    }

    /// A failure is not kept, so the file can be mended and asked for again.
    template <class T, class Load>
    Result<T> once(ByPath<T>& loaded, const std::filesystem::path& path, const Load& load) {
        const std::filesystem::path name = name_of(path);
        if (const auto found = loaded.find(name); found != loaded.end()) return found->second;
        Result<T> made = load();
        if (made.ok()) loaded.emplace(name, *made);
        return made;
    }

    [[nodiscard]] Result<std::string> read(const std::filesystem::path& path) const {
        return reader ? reader(path) : assets::read_file(path);
    }

    void warn(const std::vector<std::string>& more) {
        warnings.insert(warnings.end(), more.begin(), more.end());
    }

    // A map may have made one colour of a picture clear, and a font its grey into alpha, so the pixels
    // decide.
    Result<Texture> texture_of(const assets::ImageFile& picture, const std::string& name) {
        const std::filesystem::path file = name_of(picture.path);
        for (auto [entry, end] = textures.equal_range(file); entry != end && !file.empty(); ++entry) {
            const Result<Image> there = device.read(entry->second);
            if (there.ok() && *there == picture.image) return entry->second;
        }
        Result<Texture> texture =
            device.create_texture({.size = picture.image.size, .name = name, .paged = true},
                                  std::as_bytes(std::span(picture.image.pixels)));
        if (texture.ok()) textures.emplace(file, *texture);
        return texture;
    }

    /// Colours are premultiplied. The distances of a font stay as they are.
    Result<std::vector<Texture>> upload(const std::filesystem::path& path,
                                        std::span<assets::ImageFile> pictures, bool are_colors = true) {
        std::vector<Texture> made;
        for (assets::ImageFile& picture : pictures) {
            const std::string name =
                picture.path.empty() ? "embedded picture" : utf8_of(picture.path.filename());
            if (are_colors) premultiply(picture.image);
            const Result<Texture> texture = texture_of(picture, name);
            if (!texture.ok()) {
                return Status{texture.status().error(),
                              utf8_of(path) + ": " + name + ": " + texture.status().message()};
            }
            picture.image = {picture.image.size, {}};
            made.push_back(*texture);
        }
        return made;
    }

    Device& device;
    std::weak_ptr<const void> lifetime;
    assets::FileReader reader;
    std::vector<std::string> warnings;
    std::multimap<std::filesystem::path, Texture> textures;
    ByPath<sprite::Sprite> images;
    ByPath<Sprites> sheets;
    ByPath<sprite::Font> fonts;
    ByPath<text::Typeface> typefaces;
    ByPath<TileMap> maps;
};

Loader::Loader(Device& device, assets::FileReader reader)
    : impl_(std::make_unique<Impl>(device, std::move(reader))) {}
Loader::Loader(Loader&&) noexcept = default;
Loader& Loader::operator=(Loader&&) noexcept = default;
Loader::~Loader() = default;

const std::vector<std::string>& Loader::warnings() const {
    return impl_->warnings;
}

Result<sprite::Sprite> Loader::image(const std::filesystem::path& path) {
    return impl_->once(impl_->images, path, [&]() -> Result<sprite::Sprite> {
        const Result<std::string> bytes = impl_->read(path);
        if (!bytes.ok()) return bytes.status();
        Result<Image> decoded = assets::decode_image(*bytes, utf8_of(path));
        if (!decoded.ok()) return decoded.status();
        const Rect area{0, 0, decoded->size.width, decoded->size.height};
        assets::ImageFile picture{path, *std::move(decoded)};
        const auto textures = impl_->upload(path, {&picture, 1});
        if (!textures.ok()) return textures.status();
        return sprite::Sprite{textures->front(), {.area = area}};
    });
}

Result<Sprites> Loader::sheet(const std::filesystem::path& path) {
    return impl_->once(impl_->sheets, path, [&]() -> Result<Sprites> {
        Result<assets::Sheet> file = assets::read_sheet(path, impl_->reader);
        if (!file.ok()) return file.status();
        impl_->warn(file->warnings);
        std::vector<assets::ImageFile>& pages = file->more_pages;
        pages.insert(pages.begin(), std::move(file->picture));
        const auto textures = impl_->upload(path, pages);
        if (!textures.ok()) return textures.status();
        Sprites sprites;
        for (const auto& [name, frame] : file->frames)
            sprites[name] = {(*textures)[file->data.frames[name].page], frame};
        sprites.data = std::move(file->data);
        return sprites;
    });
}

Result<sprite::Font> Loader::font(const std::filesystem::path& path) {
    if (assets::is_outline_font(path))
        return Status(Error::unsupported_file, utf8_of(path) + ": Loader::typeface reads outline fonts");
    return impl_->once(impl_->fonts, path, [&]() -> Result<sprite::Font> {
        Result<assets::FontFile> file = assets::read_font(path, impl_->reader);
        if (!file.ok()) return file.status();
        impl_->warn(file->warnings);
        auto textures = impl_->upload(path, file->pages, file->font.field == sprite::DistanceField::none);
        if (!textures.ok()) return textures.status();
        file->font.pages = *std::move(textures);
        return std::move(file->font);
    });
}

Result<text::Typeface> Loader::typeface(const std::filesystem::path& path) {
    return impl_->once(impl_->typefaces, path, [&]() -> Result<text::Typeface> {
#ifdef DRAWQ_LOAD_TEXT
        if (!assets::is_outline_font(path)) {
            Result<sprite::Font> bitmap = font(path);
            if (!bitmap.ok()) return bitmap.status();
            return text::Typeface::from(*std::move(bitmap));
        }
        Result<std::string> bytes = impl_->read(path);
        if (!bytes.ok()) return bytes.status();
        return text::Typeface::open(*std::move(bytes), utf8_of(path));
#else
        return Status(Error::missing_feature, utf8_of(path) + ": a typeface needs a build with drawq::text");
#endif
    });
}

Result<TileMap> Loader::map(const std::filesystem::path& path) {
    return impl_->once(impl_->maps, path, [&]() -> Result<TileMap> {
        Result<assets::Map> file = assets::read_map(path, impl_->reader);
        if (!file.ok()) return file.status();
        impl_->warn(file->warnings);
        auto textures = impl_->upload(path, file->images);
        if (!textures.ok()) return textures.status();
        return TileMap(*std::move(file), *std::move(textures));
    });
}

}  // namespace drawq::load
