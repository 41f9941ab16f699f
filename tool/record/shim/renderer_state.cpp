#include "record/shim/renderer_state.hpp"

#include <algorithm>

namespace drawq::record {
namespace {

/// With no filter, tint or blending.
bool copy_as_it_is(SDL_Renderer* renderer, SDL_Texture* texture) {
    SDL_BlendMode mode{};
    Color tint;
    REAL(SDL_GetTextureBlendMode)(texture, &mode);
    REAL(SDL_GetTextureColorMod)(texture, &tint.r, &tint.g, &tint.b);
    REAL(SDL_GetTextureAlphaMod)(texture, &tint.a);
    const auto set = [texture](SDL_BlendMode blend, Color color) {
        REAL(SDL_SetTextureBlendMode)(texture, blend);
        REAL(SDL_SetTextureColorMod)(texture, color.r, color.g, color.b);
        REAL(SDL_SetTextureAlphaMod)(texture, color.a);
    };
    set(SDL_BLENDMODE_NONE, {});
    const bool copied = REAL(SDL_RenderCopy)(renderer, texture, nullptr, nullptr) == 0;
    set(mode, tint);
    return copied;
}

}  // namespace

// SDL gives its rectangles divided by the scale and rounded, so they are asked for at a scale of 1.
Placement::Placement(SDL_Renderer* renderer) {
    REAL(SDL_RenderGetScale)(renderer, &scale.x, &scale.y);
    REAL(SDL_RenderSetScale)(renderer, 1, 1);
    REAL(SDL_RenderGetViewport)(renderer, &viewport);
    if (REAL(SDL_RenderIsClipEnabled)(renderer) == SDL_TRUE)
        REAL(SDL_RenderGetClipRect)(renderer, &clip.emplace());
    REAL(SDL_RenderSetScale)(renderer, scale.x, scale.y);
}

void Placement::restore(SDL_Renderer* renderer) const {
    REAL(SDL_RenderSetScale)(renderer, 1, 1);
    REAL(SDL_RenderSetViewport)(renderer, &viewport);
    REAL(SDL_RenderSetClipRect)(renderer, clip ? &*clip : nullptr);
    REAL(SDL_RenderSetScale)(renderer, scale.x, scale.y);
}

sprite::Vec2 Placement::to_pixels(float x, float y) const {
    return {x * scale.x + static_cast<float>(viewport.x), y * scale.y + static_cast<float>(viewport.y)};
}

SDL_FRect Placement::everything() const {
    return {0, 0, static_cast<float>(viewport.w) / scale.x, static_cast<float>(viewport.h) / scale.y};
}

Rect Placement::visible(Size target) const {
    const SDL_Rect inner = clip.value_or(SDL_Rect{0, 0, viewport.w, viewport.h});
    const auto span = [](std::int64_t start, int length, std::int64_t inner_start, int inner_length,
                         int most) {
        const std::int64_t low = std::clamp<std::int64_t>(std::max(start, start + inner_start), 0, most);
        const std::int64_t high = std::min(start + length, start + inner_start + inner_length);
        return std::pair(static_cast<int>(low),
                         static_cast<int>(std::clamp<std::int64_t>(high, low, most) - low));
    };
    const auto [x, width] = span(viewport.x, viewport.w, inner.x, inner.w, target.width);
    const auto [y, height] = span(viewport.y, viewport.h, inner.y, inner.h, target.height);
    return Size{width, height} == target ? no_scissor : Rect{x, y, width, height};
}

Size size_of(SDL_Texture* texture) {
    Size size;
    REAL(SDL_QueryTexture)(texture, nullptr, nullptr, &size.width, &size.height);
    return size;
}

bool has_alpha(SDL_Texture* texture) {
    Uint32 format = 0;
    REAL(SDL_QueryTexture)(texture, &format, nullptr, nullptr, nullptr);
    return SDL_ISPIXELFORMAT_ALPHA(format);
}

std::optional<Blend> blend_of(SDL_BlendMode mode) {
    if (mode == SDL_BLENDMODE_NONE) return blend::none;
    if (mode == SDL_BLENDMODE_BLEND) return blend::alpha;
    if (mode == SDL_BLENDMODE_ADD) return blend::additive;
    if (mode == SDL_BLENDMODE_MOD) return Blend{Factor::zero, Factor::src_color, Factor::zero, Factor::one};
    if (mode == SDL_BLENDMODE_MUL) return blend::multiply;

    // SDL_ComposeCustomBlendMode packs each of SDL's enumerators, which count from 1, into four bits.
    using enum Factor;
    constexpr std::array factors{zero,      one,
                                 src_color, one_minus_src_color,
                                 src_alpha, one_minus_src_alpha,
                                 dst_color, one_minus_dst_color,
                                 dst_alpha, one_minus_dst_alpha};
    constexpr std::array operations{BlendOp::add, BlendOp::subtract, BlendOp::reverse_subtract, BlendOp::min,
                                    BlendOp::max};
    bool is_known = true;
    const auto pick = [&](const auto& choices, int shift) {
        const std::size_t index = (static_cast<std::size_t>(mode) >> shift & 0xF) - 1;
        is_known &= index < choices.size();
        return choices[is_known ? index : 0];
    };
    const Blend blend{pick(factors, 4),  pick(factors, 8),    pick(factors, 20),
                      pick(factors, 24), pick(operations, 0), pick(operations, 16)};
    return is_known ? std::optional(blend) : std::nullopt;
}

// SDL reads back only targets, so a texture is drawn on one first. That also converts every format.
capture::Bytes pixels_of(SDL_Renderer* renderer, SDL_Texture* texture, Size size) {
    SDL_Texture* const target = REAL(SDL_GetRenderTarget)(renderer);
    const Placement placement(renderer);
    SDL_Texture* const scratch =
        texture == nullptr ? nullptr
                           : REAL(SDL_CreateTexture)(renderer, SDL_PIXELFORMAT_ARGB8888,
                                                     SDL_TEXTUREACCESS_TARGET, size.width, size.height);
    bool is_read =
        (texture == nullptr || scratch != nullptr) && REAL(SDL_SetRenderTarget)(renderer, scratch) == 0;
    capture::Bytes pixels(std::size_t{4} * static_cast<std::size_t>(size.width) *
                          static_cast<std::size_t>(size.height));
    const auto read = [&] {
        return REAL(SDL_RenderReadPixels)(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, pixels.data(),
                                          4 * size.width) == 0;
    };
    if (is_read && texture != nullptr) {
        is_read = copy_as_it_is(renderer, texture) && read();
    } else if (is_read) {
        const Placement of_window(renderer);
        REAL(SDL_RenderSetViewport)(renderer, nullptr);
        is_read = read();
        of_window.restore(renderer);
    }
    // SDL keeps the window's placement across a change of target, but not a texture's.
    REAL(SDL_SetRenderTarget)(renderer, target);
    if (target != nullptr) placement.restore(renderer);
    if (scratch != nullptr) REAL(SDL_DestroyTexture)(scratch);
    // SDL's GL renderer now believes that `texture` is bound, and does not notice when a change of filter
    // binds another. Making a texture is what makes it forget.
    REAL(SDL_DestroyTexture)(
        REAL(SDL_CreateTexture)(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, 1, 1));
    if (texture == nullptr || !has_alpha(texture)) {
        for (std::size_t i = 3; i < pixels.size(); i += 4) pixels[i] = std::byte{255};
    }
    return is_read ? pixels : capture::Bytes();
}

}  // namespace drawq::record
