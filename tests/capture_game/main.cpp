// An SDL2 program for `drawq record` to record. Its first argument chooses what it does.
#include <SDL.h>

#include <array>
#include <cstdio>
#include <string_view>
#include <vector>

namespace {

struct Game {
    Game() {
        SDL_Init(SDL_INIT_VIDEO);
        window = SDL_CreateWindow("", 0, 0, 200, 160, 0);
    }

    SDL_Texture* picture(Uint32 format, int access, bool is_soft) const {
        std::vector<Uint32> pixels;
        for (Uint32 y = 0; y < 16; ++y) {
            for (Uint32 x = 0; x < 16; ++x)
                pixels.push_back((is_soft ? (x + y) * 8 : 255) << 24 | x * 16 << 16 | y * 16 << 8 |
                                 (x ^ y) * 16);
        }
        SDL_Texture* const texture = SDL_CreateTexture(renderer, format, access, 16, 16);
        SDL_UpdateTexture(texture, nullptr, pixels.data(), 64);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        return texture;
    }

    void start() {
        renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_TARGETTEXTURE);
        soft = picture(SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, true);
        smooth = picture(SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, true);
        SDL_SetTextureScaleMode(smooth, SDL_ScaleModeLinear);
        solid = picture(SDL_PIXELFORMAT_BGR888, SDL_TEXTUREACCESS_STATIC, false);
        streamed = picture(SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING, false);
        canvas = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, 32, 32);
        SDL_SetTextureBlendMode(canvas, SDL_BLENDMODE_BLEND);
        SDL_SetRenderTarget(renderer, canvas);
        color(200, 40, 90, 100);
        SDL_RenderClear(renderer);
        SDL_SetRenderTarget(renderer, nullptr);
    }

    void color(Uint8 r, Uint8 g, Uint8 b, Uint8 a) const { SDL_SetRenderDrawColor(renderer, r, g, b, a); }
    void copy(SDL_Texture* texture, SDL_Rect place) const {
        SDL_RenderCopy(renderer, texture, nullptr, &place);
    }
    void fill(SDL_Rect place) const { SDL_RenderFillRect(renderer, &place); }

    void copies() const {
        copy(soft, {2, 2, 16, 16});
        copy(solid, {20, 2, 32, 16});
        const SDL_Rect part{4, 8, 8, 20};  // It reaches past the texture.
        const SDL_FRect between{56.25F, 2.25F, 16, 16};
        SDL_RenderCopyF(renderer, soft, &part, &between);
        const SDL_Rect turned{80, 2, 16, 16};
        const SDL_Point pivot{8, 4};
        SDL_RenderCopyEx(renderer, solid, nullptr, &turned, 90, &pivot, SDL_FLIP_HORIZONTAL);
        const SDL_FRect flipped{104, 2, 16, 16};
        SDL_RenderCopyExF(renderer, soft, nullptr, &flipped, 0, nullptr, SDL_FLIP_VERTICAL);
        const SDL_Rect enlarged{124, 2, 32, 16};
        SDL_RenderCopy(renderer, smooth, &part, &enlarged);
    }

    void blends() const {
        const SDL_BlendMode custom = SDL_ComposeCustomBlendMode(
            SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT, SDL_BLENDFACTOR_ZERO,
            SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT);
        int x = 2;
        for (const SDL_BlendMode mode : {SDL_BLENDMODE_NONE, SDL_BLENDMODE_ADD, SDL_BLENDMODE_MOD,
                                         SDL_BLENDMODE_MUL, custom, SDL_BLENDMODE_BLEND}) {
            SDL_SetTextureBlendMode(soft, mode);
            SDL_SetRenderDrawBlendMode(renderer, mode);
            copy(soft, {x, 22, 16, 16});
            SDL_SetTextureColorMod(soft, 250, 120, 60);
            SDL_SetTextureAlphaMod(soft, 150);
            copy(soft, {x, 40, 16, 16});
            SDL_SetTextureColorMod(soft, 255, 255, 255);
            SDL_SetTextureAlphaMod(soft, 255);
            color(30, 200, 120, 90);
            fill({x + 17, 22, 8, 34});
            x += 28;
        }
    }

    void outlines() const {
        color(255, 255, 0, 128);
        SDL_RenderDrawLine(renderer, 2, 60, 40, 71);
        SDL_RenderDrawLineF(renderer, 50, 75, 44, 60);
        const std::array<SDL_Point, 4> loop{{{60, 60}, {80, 60}, {70, 75}, {60, 60}}};
        SDL_RenderDrawLines(renderer, loop.data(), 4);
        const std::array<SDL_Rect, 2> boxes{{{84, 60, 10, 10}, {96, 60, 6, 12}}};
        SDL_RenderDrawRects(renderer, boxes.data(), 2);
        const std::array<SDL_FRect, 2> bars{{{106, 60, 4, 10}, {112, 60, 4, 12}}};
        SDL_RenderFillRectsF(renderer, bars.data(), 2);
        SDL_RenderDrawPoint(renderer, 120, 62);
        const std::array<SDL_FPoint, 2> dots{{{122, 64}, {124, 66}}};
        SDL_RenderDrawPointsF(renderer, dots.data(), 2);

        const std::array<SDL_Vertex, 4> corners{{{{130, 60}, {255, 0, 0, 255}, {0, 0}},
                                                 {{146, 60}, {0, 255, 0, 255}, {1, 0}},
                                                 {{130, 76}, {0, 0, 255, 255}, {0, 1}},
                                                 {{146, 76}, {255, 255, 255, 255}, {1, 1}}}};
        const std::array indices{0, 1, 2, 2, 1, 3};
        SDL_RenderGeometry(renderer, soft, corners.data(), 4, indices.data(), 6);
        const std::array<float, 8> xy{150, 60, 166, 60, 150, 76, 166, 76};
        const SDL_Color tint{10, 220, 220, 99};
        const std::array<Uint8, 6> small{0, 1, 2, 2, 1, 3};
        SDL_RenderGeometryRaw(renderer, nullptr, xy.data(), 8, &tint, 0, nullptr, 0, 4, small.data(), 6, 1);
    }

    // The target keeps what earlier frames drew, and textures are first used while it has a clip and a scale.
    void targets(int frame) const {
        SDL_SetRenderTarget(renderer, canvas);
        const SDL_Rect clip{1, 1, 13, 12};
        SDL_RenderSetScale(renderer, 2, 2);
        SDL_RenderSetClipRect(renderer, &clip);
        copy(streamed, {4 * frame, 0, 8, 8});
        color(0, 255, 0, 200);
        fill({0, 9 + frame, 20, 1});
        SDL_SetRenderTarget(renderer, nullptr);
        copy(canvas, {2, 84, 32, 32});

        for (int i = 0; i < 2; ++i) {
            void* pixels = nullptr;
            int pitch = 0;
            SDL_LockTexture(streamed, nullptr, &pixels, &pitch);
            SDL_memset(pixels, 250 - 60 * i - 20 * frame, 16 * static_cast<std::size_t>(pitch));
            SDL_UnlockTexture(streamed);
            copy(streamed, {40 + 20 * i, 84, 16, 16});
        }
    }

    void views() const {
        const SDL_Rect viewport{91, 85, 61, 41};
        const SDL_Rect clip{2, 1, 40, 12};
        SDL_RenderSetViewport(renderer, &viewport);
        SDL_RenderSetScale(renderer, 2, 3);
        color(90, 0, 160, 255);
        SDL_RenderFillRect(renderer, nullptr);
        SDL_RenderSetClipRect(renderer, &clip);
        copy(solid, {-3, -2, 16, 16});
        color(255, 255, 255, 255);
        SDL_RenderDrawLine(renderer, 15, 2, 40, 9);
        SDL_RenderSetClipRect(renderer, nullptr);
        SDL_RenderSetScale(renderer, 1, 1);
        SDL_RenderSetViewport(renderer, nullptr);
    }

    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_Texture* soft = nullptr;
    SDL_Texture* smooth = nullptr;
    SDL_Texture* solid = nullptr;
    SDL_Texture* streamed = nullptr;
    SDL_Texture* canvas = nullptr;
};

}  // namespace

int main(int count, char** arguments) {
    const std::string_view way = count > 1 ? arguments[1] : "";
    for (int i = 2; i < count; ++i) std::printf("[%s]", arguments[i]);
    Game game;
    for (int frame = 0; way == "surface" && frame < 1000; ++frame) {
        SDL_GetWindowSurface(game.window);
        SDL_UpdateWindowSurface(game.window);
    }
    game.start();
    for (int frame = 0; frame < 3; ++frame) {
        game.color(60, 90, 130, 0);
        SDL_RenderClear(game.renderer);
        game.targets(frame);
        game.copies();
        game.blends();
        game.outlines();
        game.views();
        if (way == "own-gl") SDL_GL_BindTexture(game.soft, nullptr, nullptr);
        SDL_RenderPresent(game.renderer);
    }
    SDL_Quit();
    return 7;
}
