// The state of a canvas, for the files that implement it.
#pragma once

#include <cstddef>
#include <vector>

#include "drawq/sprite/canvas.hpp"
#include "sprite/quad.hpp"
#include "sprite/states.hpp"

namespace drawq::sprite {

struct Canvas::Impl {
    /// What all the pushed clips leave.
    struct Clip {
        Rect scissor = no_scissor;
        Bounds visible{0, 0, 0, 0};  // The scissor, within the surface.
        std::uint8_t stencil_level = 0;

        [[nodiscard]] detail::StencilUse stencil_use() const {
            return stencil_level == 0 ? detail::StencilUse::none : detail::StencilUse::test;
        }
    };

    /// The drawing on one surface.
    struct Layer {
        Pass* pass = nullptr;
        Recorder* recorder = nullptr;
        Bounds surface{0, 0, 0, 0};
        Transform camera;
        Clip clip;
        std::size_t first_clip = 0;  // In `outer_clips`; those before it belong to other layers.
    };

    Impl(Backend& owner, const CanvasHandles& given)
        : backend(owner),
          handles(given),
          grayscale{.shader = given.grayscale},
          states(owner.tables(), given) {}
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl();

    /// False before the first `begin`, whose pass then reports the mistake.
    bool has_begun() {
        if (layer.recorder != nullptr) [[likely]]
            return true;
        drew_too_early = true;
        return false;
    }

    [[nodiscard, gnu::always_inline]] detail::Corners on_surface(const detail::Corners& corners,
                                                                 const Transform& transform) const {
        return detail::transformed(detail::transformed(corners, transform), layer.camera);
    }

    void open_layer(const Surface& surface, std::function<Status()> begin_hook);
    void draw_quad(Texture texture, const AtlasFrame& picture, const detail::Corners& pixels,
                   const Style& style);
    /// Draws `quads`, whose positions are in the space of `transform`, as one draw.
    void draw_quads(Texture texture, const Transform& transform, const Style& style);
    /// Culls or records one draw. `extent` bounds it before clipping.
    void submit(Texture texture, const Style& style, detail::StencilUse stencil,
                std::span<const detail::Quad> drawn, const Bounds& extent);
    void draw_mask(const detail::Corners& pixels, detail::StencilUse stencil);

    Backend& backend;
    Device* device = nullptr;  // Set if the handles are the canvas's own.
    CanvasHandles handles;
    Effect grayscale;
    detail::States states;

    Frame* frame = nullptr;
    Layer layer;
    std::vector<Layer> outer_layers;
    std::vector<Clip> outer_clips;
    std::vector<detail::Quad> quads;  // Scratch for draws of several quads.
    std::vector<detail::Quad> cut_quads;
    bool drew_too_early = false;
    bool is_popping_surface = false;
};

}  // namespace drawq::sprite
