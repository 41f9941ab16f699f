#include "adapters/sdl/textures.hpp"

#include <algorithm>
#include <cstring>

#include "adapters/sdl/loan.hpp"

namespace drawq::sdl {
namespace {

constexpr int texel_bytes = sizeof(Color);

std::size_t index_in(const Image& image, std::int32_t x, std::int32_t y) {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(image.size.width) +
           static_cast<std::size_t>(x);
}

/// Copies all of a texture over the renderer's target as it is, whatever the texture's settings.
Status copy_to_target(SDL_Renderer* renderer, SDL_Texture* texture) {
    SDL_BlendMode blend = SDL_BLENDMODE_NONE;
    SDL_Color color{};
    SDL_GetTextureBlendMode(texture, &blend);
    SDL_GetTextureColorMod(texture, &color.r, &color.g, &color.b);
    SDL_GetTextureAlphaMod(texture, &color.a);
    const auto set = [&](SDL_BlendMode mode, SDL_Color tint) {
        SDL_SetTextureBlendMode(texture, mode);
        SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b);
        SDL_SetTextureAlphaMod(texture, tint.a);
    };
    set(SDL_BLENDMODE_NONE, {255, 255, 255, 255});
    Status status = checked(SDL_RenderCopy(renderer, texture, nullptr, nullptr), "copy a texture");
    set(blend, color);
    return status;
}

}  // namespace

Result<OwnedTexture> make_texture(SDL_Renderer* renderer, Size size, SDL_TextureAccess access,
                                  const Color* pixels) {
    OwnedTexture texture(
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, access, size.width, size.height));
    const int code = texture == nullptr ? -1
                     : pixels == nullptr
                         ? 0
                         : SDL_UpdateTexture(texture.get(), nullptr, pixels, texel_bytes * size.width);
    if (Status status = checked(code, "make a texture", Error::out_of_device_memory); !status.ok())
        return status;
    return texture;
}

Status read_target(SDL_Renderer* renderer, Image& image) {
    image.pixels.resize(index_in(image, 0, image.size.height));
    const SDL_Rect area{0, 0, image.size.width, image.size.height};
    return checked(SDL_RenderReadPixels(renderer, &area, SDL_PIXELFORMAT_RGBA32, image.pixels.data(),
                                        texel_bytes * area.w),
                   "read pixels");
}

void Textures::create(Texture texture, Size size, std::span<const std::byte> pixels) {
    add_import(texture, size, nullptr);
    Image& image = slots_[slot_of(texture)].image;
    image.pixels.assign(index_in(image, 0, size.height), {0, 0, 0, 0});
    if (!pixels.empty()) std::memcpy(static_cast<void*>(image.pixels.data()), pixels.data(), pixels.size());
}

void Textures::add_import(Texture texture, Size size, SDL_Texture* native) {
    if (slot_of(texture) >= slots_.size()) slots_.resize(slot_of(texture) + std::size_t{1});
    slots_[slot_of(texture)] = {.image = {size, {}}, .imported = native};
}

Status Textures::make_target(Texture texture) {
    Slot& slot = slots_[slot_of(texture)];
    if (slot.imported != nullptr) {
        int access = 0;
        SDL_QueryTexture(slot.imported, nullptr, &access, nullptr, nullptr);
        if (access == SDL_TEXTUREACCESS_TARGET) return {};
        return {Error::invalid_argument, "an imported texture needs SDL_TEXTUREACCESS_TARGET to be drawn to"};
    }
    if (slot.is_target) return {};
    Result<OwnedTexture> made =
        make_texture(renderer_, slot.image.size, SDL_TEXTUREACCESS_TARGET, slot.image.pixels.data());
    if (!made.ok()) return made.status();
    slot = {.image = {slot.image.size, {}}, .own = *std::move(made), .is_target = true};
    return {};
}

Status Textures::update(Texture texture, const Rect& area, const std::byte* pixels, int pitch) {
    Slot& slot = slots_[slot_of(texture)];
    slot.bordered.reset();
    for (std::int32_t y = 0; y < area.height && !slot.image.pixels.empty(); ++y) {
        std::memcpy(static_cast<void*>(&slot.image.pixels[index_in(slot.image, area.x, area.y + y)]),
                    pixels + std::ptrdiff_t{y} * pitch, sizeof(Color) * static_cast<std::size_t>(area.width));
    }
    if (slot.native() == nullptr) return {};
    Uint32 format = 0;
    SDL_QueryTexture(slot.native(), &format, nullptr, nullptr, nullptr);
    if (format != SDL_PIXELFORMAT_RGBA32) {
        if (SDL_ISPIXELFORMAT_FOURCC(format)) return lacks("way to write colours to a YUV texture");
        // No other format takes more bytes a texel.
        converted_.resize(static_cast<std::size_t>(pitch) * static_cast<std::size_t>(area.height));
        const int code = SDL_ConvertPixels(area.width, area.height, SDL_PIXELFORMAT_RGBA32, pixels, pitch,
                                           format, converted_.data(), pitch);
        if (code != 0) return checked(code, "convert pixels", Error::missing_feature);
        pixels = converted_.data();
    }
    const SDL_Rect rect = sdl_rect_of(area);
    return checked(SDL_UpdateTexture(slot.native(), &rect, pixels, pitch), "update a texture");
}

Status Textures::copy(Texture from, const Rect& area, Texture to, std::int32_t x, std::int32_t y) {
    distrust_imports();
    const Result<const Image*> source = pixels(from);
    if (!source.ok()) return source.status();
    const Image& image = **source;
    return update(to, {x, y, area.width, area.height},
                  reinterpret_cast<const std::byte*>(&image.pixels[index_in(image, area.x, area.y)]),
                  texel_bytes * image.size.width);
}

Status Textures::read_back(Slot& slot) {
    int access = 0;
    SDL_QueryTexture(slot.native(), nullptr, &access, nullptr, nullptr);
    const Result<OwnedTexture> stand_in =
        access == SDL_TEXTUREACCESS_TARGET
            ? Result<OwnedTexture>(OwnedTexture())
            : make_texture(renderer_, slot.image.size, SDL_TEXTUREACCESS_TARGET, nullptr);
    if (!stand_in.ok()) return stand_in.status();
    Loan loan(renderer_);
    Status status = loan.enter(*stand_in != nullptr ? stand_in->get() : slot.native());
    if (status.ok() && *stand_in != nullptr) status = copy_to_target(renderer_, slot.native());
    return status.ok() ? read_target(renderer_, slot.image) : status;
}

Result<const Image*> Textures::pixels(Texture texture) {
    Slot& slot = slots_[slot_of(texture)];
    if (slot.imported != nullptr && slot.era_of_pixels != era_) note_drawn(texture);
    if (slot.image.pixels.empty()) {
        if (Status status = read_back(slot); !status.ok()) {
            slot.image.pixels.clear();
            return status;
        }
        slot.era_of_pixels = era_;
    }
    return &slot.image;
}

Result<SDL_Texture*> Textures::native(Texture texture) {
    Slot& slot = slots_[slot_of(texture)];
    if (slot.native() == nullptr) {
        Result<OwnedTexture> made =
            make_texture(renderer_, slot.image.size, SDL_TEXTUREACCESS_STATIC, slot.image.pixels.data());
        if (!made.ok()) return made.status();
        slot.own = *std::move(made);
    }
    return slot.native();
}

Result<SDL_Texture*> Textures::bordered(Texture texture) {
    const Result<const Image*> source = pixels(texture);
    if (!source.ok()) return source.status();
    Slot& slot = slots_[slot_of(texture)];
    if (slot.bordered != nullptr) return slot.bordered.get();
    const auto [width, height] = slot.image.size;
    std::vector<Color> texels;
    for (std::int32_t y = -1; y <= height; ++y) {
        const Color* const row = &slot.image.pixels[index_in(slot.image, 0, (y + height) % height)];
        texels.push_back(row[width - 1]);
        texels.insert(texels.end(), row, row + width);
        texels.push_back(row[0]);
    }
    Result<OwnedTexture> made =
        make_texture(renderer_, {width + 2, height + 2}, SDL_TEXTUREACCESS_STATIC, texels.data());
    if (!made.ok()) return made.status();
    slot.bordered = *std::move(made);
    return slot.bordered.get();
}

void Textures::note_drawn(Texture texture) {
    Slot& slot = slots_[slot_of(texture)];
    slot.image.pixels.clear();
    slot.bordered.reset();
}

}  // namespace drawq::sdl
