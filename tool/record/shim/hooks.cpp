// The functions that take the place of SDL's. Each notes the call and passes it on.
#include <algorithm>
#include <cstring>

#include "drawq/config.h"
#include "record/shim/session.hpp"

using namespace drawq::record;

namespace {

SDL_FPoint as_floats(SDL_Point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}
SDL_FRect as_floats(SDL_Rect rect) {
    return {static_cast<float>(rect.x), static_cast<float>(rect.y), static_cast<float>(rect.w),
            static_cast<float>(rect.h)};
}
template <class Floats>
Floats as_floats(Floats value) {
    return value;
}

/// Empty for null, so `data()` is then null as well.
template <class T>
auto as_floats(const T* values, int count = 1) {
    std::vector<decltype(as_floats(*values))> floats;
    for (int i = 0; values != nullptr && i < count; ++i) floats.push_back(as_floats(values[i]));
    return floats;
}

template <class T>
T element(const void* first, int stride, std::size_t index) {
    T value;
    std::memcpy(&value, static_cast<const char*>(first) + stride * static_cast<std::ptrdiff_t>(index),
                sizeof value);
    return value;
}

/// Notes nothing of a call that SDL refuses.
void note_geometry(Notebook& book, SDL_Texture* texture, const void* xy, int xy_stride, const void* color,
                   int color_stride, const void* uv, int uv_stride, int vertex_count, const void* indices,
                   int index_count, int index_size) {
    const int count = indices != nullptr ? index_count : vertex_count;
    if (xy == nullptr || color == nullptr || (texture != nullptr && uv == nullptr)) return;
    if (count < 3 || count % 3 != 0 || vertex_count < 3) return;
    if (indices != nullptr && index_size != 1 && index_size != 2 && index_size != 4) return;
    std::vector<SDL_Vertex> corners;
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
        const std::size_t index = indices == nullptr ? i
                                  : index_size == 1  ? element<Uint8>(indices, 1, i)
                                  : index_size == 2  ? element<Uint16>(indices, 2, i)
                                                     : element<Uint32>(indices, 4, i);
        if (index >= static_cast<std::size_t>(vertex_count)) return;
        const SDL_FPoint texel =
            texture != nullptr ? element<SDL_FPoint>(uv, uv_stride, index) : SDL_FPoint{};
        if (std::min(texel.x, texel.y) < 0 || std::max(texel.x, texel.y) > 1) return;
        corners.push_back({element<SDL_FPoint>(xy, xy_stride, index),
                           element<SDL_Color>(color, color_stride, index), texel});
    }
    book.triangles(texture, corners);
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
#define HOOK(Type, name, parameters, arguments, ...) \
    extern "C" DRAWQ_API Type name parameters {      \
        __VA_ARGS__;                                 \
        return REAL(name) arguments;                 \
    }
/// For a call that draws with the renderer `r`. Its statement runs only in the chosen frame.
#define DRAW(name, parameters, arguments, ...) \
    HOOK(int, name, parameters, arguments, if (Notebook* const book = notebook_of(r)) { __VA_ARGS__; })
/// The calls that have one form for integers and one for floats.
#define DRAWS(F, Number, Point, Box)                                                                       \
    DRAW(SDL_RenderDrawPoint##F, (SDL_Renderer * r, Number x, Number y), (r, x, y),                        \
         book->points(std::array{as_floats(Point{x, y})}))                                                 \
    DRAW(SDL_RenderDrawPoints##F, (SDL_Renderer * r, const Point* p, int n), (r, p, n),                    \
         book->points(as_floats(p, n)))                                                                    \
    DRAW(SDL_RenderDrawLine##F, (SDL_Renderer * r, Number x, Number y, Number x2, Number y2),              \
         (r, x, y, x2, y2), book->lines(std::array{as_floats(Point{x, y}), as_floats(Point{x2, y2})}))     \
    DRAW(SDL_RenderDrawLines##F, (SDL_Renderer * r, const Point* p, int n), (r, p, n),                     \
         book->lines(as_floats(p, n)))                                                                     \
    DRAW(SDL_RenderDrawRect##F, (SDL_Renderer * r, const Box* b), (r, b),                                  \
         book->outline(as_floats(b).data()))                                                               \
    DRAW(SDL_RenderDrawRects##F, (SDL_Renderer * r, const Box* b, int n), (r, b, n),                       \
         for (const SDL_FRect& each : as_floats(b, n)) book->outline(&each))                               \
    DRAW(SDL_RenderFillRect##F, (SDL_Renderer * r, const Box* b), (r, b), book->fill(as_floats(b).data())) \
    DRAW(SDL_RenderFillRects##F, (SDL_Renderer * r, const Box* b, int n), (r, b, n),                       \
         for (const SDL_FRect& each : as_floats(b, n)) book->fill(&each))                                  \
    DRAW(SDL_RenderCopy##F, (SDL_Renderer * r, SDL_Texture * t, const SDL_Rect* from, const Box* to),      \
         (r, t, from, to), book->copy(t, from, as_floats(to).data()))                                      \
    DRAW(SDL_RenderCopyEx##F,                                                                              \
         (SDL_Renderer * r, SDL_Texture * t, const SDL_Rect* from, const Box* to, double angle,            \
          const Point* center, SDL_RendererFlip flip),                                                     \
         (r, t, from, to, angle, center, flip),                                                            \
         book->copy(t, from, as_floats(to).data(), angle, as_floats(center).data(), flip))

// clang-format off
DRAWS(, int, SDL_Point, SDL_Rect)
DRAWS(F, float, SDL_FPoint, SDL_FRect)
DRAW(SDL_RenderClear, (SDL_Renderer* r), (r), book->clear())
DRAW(SDL_RenderGeometry,
     (SDL_Renderer* r, SDL_Texture* t, const SDL_Vertex* v, int n, const int* indices, int count),
     (r, t, v, n, indices, count),
     if (v != nullptr) note_geometry(*book, t, &v->position, sizeof *v, &v->color, sizeof *v, &v->tex_coord,
                                     sizeof *v, n, indices, count, sizeof *indices))
DRAW(SDL_RenderGeometryRaw,
     (SDL_Renderer* r, SDL_Texture* t, const float* xy, int xy_step, const SDL_Color* color, int color_step,
      const float* uv, int uv_step, int n, const void* indices, int count, int size),
     (r, t, xy, xy_step, color, color_step, uv, uv_step, n, indices, count, size),
     note_geometry(*book, t, xy, xy_step, color, color_step, uv, uv_step, n, indices, count, size))

HOOK(int, SDL_UpdateTexture, (SDL_Texture* t, const SDL_Rect* area, const void* pixels, int pitch),
     (t, area, pixels, pitch), forget(t))
HOOK(int, SDL_UpdateYUVTexture,
     (SDL_Texture* t, const SDL_Rect* area, const Uint8* y, int y_pitch, const Uint8* u, int u_pitch,
      const Uint8* v, int v_pitch),
     (t, area, y, y_pitch, u, u_pitch, v, v_pitch), forget(t))
HOOK(int, SDL_UpdateNVTexture,
     (SDL_Texture* t, const SDL_Rect* area, const Uint8* y, int y_pitch, const Uint8* uv, int uv_pitch),
     (t, area, y, y_pitch, uv, uv_pitch), forget(t))
HOOK(void, SDL_UnlockTexture, (SDL_Texture* t), (t), forget(t))
HOOK(void, SDL_DestroyTexture, (SDL_Texture* t), (t), forget(t))

HOOK(int, SDL_GL_BindTexture, (SDL_Texture* t, float* width, float* height), (t, width, height),
     forget(t); note("SDL_GL_BindTexture: what the program draws with OpenGL itself is left out"))
HOOK(int, SDL_RenderFlush, (SDL_Renderer* r), (r),
     note("SDL_RenderFlush: if the program then draws with a graphics API itself, that is left out"))

HOOK(SDL_Renderer*, SDL_CreateRenderer, (SDL_Window* window, int index, Uint32 flags), (window, index, flags),
     renderer_was_made())
HOOK(SDL_Renderer*, SDL_CreateSoftwareRenderer, (SDL_Surface* surface), (surface), renderer_was_made())
HOOK(int, SDL_CreateWindowAndRenderer, (int width, int height, Uint32 flags, SDL_Window** w, SDL_Renderer** r),
     (width, height, flags, w, r), renderer_was_made())
HOOK(void, SDL_DestroyRenderer, (SDL_Renderer* r), (r), renderer_will_go(r))
HOOK(void, SDL_RenderPresent, (SDL_Renderer* r), (r), will_present(r))
HOOK(void, SDL_GL_SwapWindow, (SDL_Window* window), (window), showed_without_renderer("SDL_GL_SwapWindow"))
HOOK(int, SDL_UpdateWindowSurface, (SDL_Window* window), (window),
     showed_without_renderer("SDL_UpdateWindowSurface"))
HOOK(int, SDL_UpdateWindowSurfaceRects, (SDL_Window* window, const SDL_Rect* areas, int n), (window, areas, n),
     showed_without_renderer("SDL_UpdateWindowSurfaceRects"))
// clang-format on
// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
