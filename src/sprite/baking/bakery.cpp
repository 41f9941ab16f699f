#include "sprite/baking/bakery.hpp"

#include <algorithm>
#include <bit>

#include "base/hash.hpp"

namespace drawq::sprite::detail {
namespace {

constexpr Size sheet_size{256, 256};
/// A picture with a longer side gets a sheet of its own.
constexpr std::int32_t most_shared_side = 128;
/// Sheets cannot be freed while a pass may sample them, so one pass may go this far past the bound.
constexpr std::size_t most_bytes_past_bound = std::size_t{512} << 20;
/// For so many begins, a large picture or the pixels of a texture count as being in use.
constexpr std::uint64_t begins_in_use = 64;

std::size_t bytes_of_sheet(Size size) {
    return static_cast<std::size_t>(drawq::detail::area_of(size)) * sizeof(Color);
}

}  // namespace

std::size_t Bakery::HashKey::operator()(const Key& key) const {
    std::uint64_t hash = drawq::detail::mix(0, key.source, key.part.x, key.part.y, key.part.width);
    for (const float each : key.settings) hash = drawq::detail::mix(hash, std::bit_cast<std::uint32_t>(each));
    return static_cast<std::size_t>(hash >> 32);
}

Status Bakery::add_sheet(Size size) {
    if (bytes_ + bytes_of_sheet(size) - std::min(bytes_, most_bytes_) > most_bytes_past_bound) {
        return {Error::limit_exceeded,
                "the glyphs and reduced copies of one pass may take 512 MiB more than "
                "CanvasOptions::baked_bytes"};
    }
    const bool is_paged = device_.capabilities().records;
    const Result<Texture> texture =
        device_.create_texture({.size = size, .name = "glyphs and reduced copies", .paged = is_paged});
    if (!texture.ok()) return texture.status();
    sheets_.push_back({*texture, drawq::detail::Skyline(size), now_});
    bytes_ += bytes_of_sheet(size);
    return is_paged ? device_.settle_pages() : Status();
}

Result<Bakery::Baked> Bakery::add(const Key& key, const std::shared_ptr<const void>& source,
                                  const Bitmap& bitmap) {
    const Size size = bitmap.image.size;
    const Size padded{size.width + 2, size.height + 2};
    const bool is_shared = std::max(padded.width, padded.height) <= most_shared_side;
    Sheet* sheet = is_shared ? open_ : nullptr;
    std::optional<Rect> place = sheet != nullptr ? sheet->room.take(padded) : std::nullopt;
    if (!place) {
        if (Status status = add_sheet(is_shared ? sheet_size : padded); !status.ok()) return status;
        sheet = &sheets_.back();
        if (is_shared) open_ = sheet;
        place = sheet->room.take(padded).value_or(Rect{});
    }
    const Rect area{place->x + 1, place->y + 1, size.width, size.height};
    Status status =
        device_.update_unused(sheet->texture, area, std::as_bytes(std::span(bitmap.image.pixels)));
    if (!status.ok()) return status;

    use(*sheet);
    sheet->keys.push_back(key);
    if (source != nullptr && std::ranges::find(sheet->sources, source) == sheet->sources.end())
        sheet->sources.push_back(source);
    return pictures_[key] = {{sheet->texture, {.area = area, .offset = bitmap.offset}}, sheet};
}

std::uint64_t Bakery::version_of(Texture texture) const {
    const Picture* const picture = device_.picture(texture);
    return picture != nullptr && picture->opacity != nullptr ? picture->opacity->version() : 0;
}

bool Bakery::can_read(Texture texture, const Rect& area) const {
    if (version_of(texture) == 0 || std::min({area.x, area.y, area.width, area.height}) < 0) return false;
    const Size size = device_.picture(texture)->size;
    return area.width <= size.width - area.x && area.height <= size.height - area.y;
}

Result<const Image*> Bakery::pixels_of(Texture texture) {
    ReadTexture& read = read_textures_[texture];
    read.last_used = now_;
    if (const std::uint64_t version = version_of(texture); version != read.version) {
        Result<Image> image = device_.read(texture);
        if (!image.ok()) return image.status();
        read = {version, now_, *std::move(image)};
    }
    return &read.image;
}

void Bakery::drop(const Sheet& sheet) {
    for (const Key& key : sheet.keys) pictures_.erase(key);
    (void)device_.destroy(sheet.texture);  // Only a stale handle fails.
    bytes_ -= bytes_of_sheet(sheet.room.size());
    if (&sheet == open_) open_ = nullptr;
    era_ = std::make_shared<char>();
}

void Bakery::age() {
    ++now_;
    std::erase_if(read_textures_,
                  [&](const auto& entry) { return entry.second.last_used + begins_in_use < now_; });
    if (bytes_ <= most_bytes_) return;
    sheets_.sort([](const Sheet& a, const Sheet& b) { return a.last_used < b.last_used; });
    for (auto sheet = sheets_.begin(); sheet != sheets_.end() && bytes_ > most_bytes_;) {
        // A picture that takes much of the bound by itself would otherwise be baked in every frame.
        const std::size_t bytes = bytes_of_sheet(sheet->room.size());
        if (bytes > std::max(most_bytes_ / 4, bytes_of_sheet(sheet_size)) &&
            sheet->last_used + begins_in_use >= now_) {
            ++sheet;
            continue;
        }
        drop(*sheet);
        sheet = sheets_.erase(sheet);
    }
}

void Bakery::clear() {
    for (const Sheet& sheet : sheets_) drop(sheet);
    sheets_.clear();
    read_textures_.clear();
}

}  // namespace drawq::sprite::detail
