// The textures of the SDL back end.
#pragma once

#include <SDL.h>

#include <memory>
#include <vector>

#include "drawq/driver.hpp"

namespace drawq::sdl {

struct DestroyTexture {
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};
using OwnedTexture = std::unique_ptr<SDL_Texture, DestroyTexture>;

/// `pixels` may be null. They have the texture's size.
Result<OwnedTexture> make_texture(SDL_Renderer* renderer, Size size, SDL_TextureAccess access,
                                  const Color* pixels);
/// Reads the top left of the renderer's target into `image`, which has its size.
Status read_target(SDL_Renderer* renderer, Image& image);

/// SDL can read or copy only a texture that is a render target, and under Direct3D 9 a render target loses
/// its pixels whenever the window is resized. So a picture's pixels are kept in memory, and SDL gets a plain
/// copy of them when they are first sampled; one that moves into a page never needs it. For a target or an
/// import it is the other way round: SDL has the pixels, and they are read back when they are needed here.
class Textures {
public:
    explicit Textures(SDL_Renderer* renderer) : renderer_(renderer) {}

    void create(Texture texture, Size size, std::span<const std::byte> pixels);
    void add_import(Texture texture, Size size, SDL_Texture* native);
    void destroy(Texture texture) { slots_[slot_of(texture)] = {}; }
    Status make_target(Texture texture);

    /// `pitch` is the number of bytes from one row of `pixels` to the next.
    Status update(Texture texture, const Rect& area, const std::byte* pixels, int pitch);
    Status copy(Texture from, const Rect& area, Texture to, std::int32_t x, std::int32_t y);

    [[nodiscard]] Size size(Texture texture) const { return slots_[slot_of(texture)].image.size; }
    [[nodiscard]] bool is_imported(Texture texture) const {
        return slots_[slot_of(texture)].imported != nullptr;
    }
    /// The pointer is valid until a texture is next made or destroyed.
    Result<const Image*> pixels(Texture texture);
    Result<SDL_Texture*> native(Texture texture);
    /// A copy with a border of one texel from the opposite side, for the linear filter at the seams of a
    /// texture that repeats.
    Result<SDL_Texture*> bordered(Texture texture);

    /// Says that SDL has drawn to it.
    void note_drawn(Texture texture);
    /// Says that the caller has had the chance to change imports.
    void distrust_imports() { ++era_; }

private:
    struct Slot {
        Image image;  ///< Its pixels are empty while only SDL has them.
        OwnedTexture own{};
        SDL_Texture* imported = nullptr;
        bool is_target = false;
        std::uint64_t era_of_pixels = 0;  ///< For an import.
        OwnedTexture bordered{};

        [[nodiscard]] SDL_Texture* native() const { return imported != nullptr ? imported : own.get(); }
    };

    Status read_back(Slot& slot);

    SDL_Renderer* renderer_;
    std::vector<Slot> slots_;
    std::uint64_t era_ = 1;
    std::vector<std::byte> converted_;
};

}  // namespace drawq::sdl
