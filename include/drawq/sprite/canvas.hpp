// Immediate 2D drawing: what is drawn later lies on top. Link drawq::sprite.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>

#include "drawq/config.h"
#include "drawq/device.hpp"
#include "drawq/frame.hpp"
#include "drawq/sprite/atlas.hpp"
#include "drawq/sprite/font.hpp"
#include "drawq/sprite/paragraph.hpp"
#include "drawq/sprite/quads.hpp"
#include "drawq/sprite/shapes.hpp"
#include "drawq/sprite/style.hpp"
#include "drawq/sprite/transform.hpp"

namespace drawq::sprite {

namespace detail {
struct ChunkDraw;
DRAWQ_API void draw_chunks(Canvas& canvas, const ChunkDraw& draw, const Transform& transform,
                           const Style& style);
}  // namespace detail

/// Premultiplies a picture that has straight alpha, as files do, and makes a texture of it. The texture is
/// the caller's to destroy.
DRAWQ_API Result<Sprite> create_sprite(Device& device, Image image, std::string_view name = {});

/// What a canvas draws on. A clip that is not an upright rectangle needs a target with stencil.
struct Surface {
    std::string_view name{};  ///< Of the pass, for explanations.
    Target target = Target::none;
    Size size{};
    std::optional<Color> clear{};  ///< With none, the canvas draws over what is there.
    /// Pixels to a unit, for a dense display. `size` stays in pixels; the camera's result is multiplied by
    /// it.
    float pixel_ratio = 1;
    /// Moves the edges of upright sprites to the nearest edges of pixels, so that filtered ones stay sharp.
    bool snap = false;
};

/// The handles that a canvas puts in its draws. To a back end of your own they mean whatever you like.
struct CanvasHandles {
    Shader plain = Shader::none;
    Shader grayscale = Shader::none;
    Texture white = Texture::none;  ///< Stands in for `Texture::none`.
};

struct CanvasOptions {
    /// Whether pixels cost so much that much CPU time is well spent on shading fewer, as on a software
    /// renderer or a weak GPU at a high resolution. The default is the device's `Capabilities::slow_pixels`.
    std::optional<bool> slow_pixels{};
    /// For all that grows with the draws, apart from the lists of states and of baked glyphs. It must outlive
    /// the canvas and the passes that it has drawn in. The jobs of `draw_in_parallel` use it from their
    /// threads.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
    /// The bound on the textures that keep glyphs and reduced copies from frame to frame.
    std::size_t baked_bytes = std::size_t{32} << 20;
};

/// Many sprites in flat arrays, as particles and crowds are kept. Each span is empty or as long as
/// `positions`. Sprite `i` is drawn with `translate(position) * rotate(rotation) * scale(scale, scale)`.
struct Crowd {
    std::span<const Vec2> positions{};
    std::span<const float> rotations{};  ///< Degrees clockwise.
    std::span<const float> scales{};
    std::span<const Color> colors{};  ///< They multiply the style's colour.
    std::span<const std::uint32_t>
        frames{};  ///< Which of the sprites each one shows. The default is the first.
};

/// A canvas turns calls that paint in order into a cheaper frame with the same picture.
///
/// Each sprite becomes one small record in a list of the canvas's own. When the pass finishes, the canvas
/// leaves out what is clear or hidden, picks the leanest shader that draws the rest, and hands that to the
/// core, which merges it into calls. Pictures lie together in the device's pages, and clips, added light and
/// tints are part of a record, so none of them needs a call of its own.
///
/// Keep a canvas from frame to frame: it reuses its memory, pipelines and materials. Use it from the frame's
/// thread; `draw_in_parallel` lets other threads help.
///
/// Drawing returns nothing: an error is reported when the pass finishes. What lies outside the surface or the
/// clip, has no area, or has a corner that is not finite, is counted as culled.
class DRAWQ_API Canvas {
public:
    /// Makes the shaders and the white texture on `device`, and destroys them with the canvas.
    static Result<Canvas> create(Device& device, const CanvasOptions& options = {});
    /// For a back end of your own, which gets four `QuadVertex` a quad.
    Canvas(Backend& backend, const CanvasHandles& handles, const CanvasOptions& options = {});
    Canvas(Canvas&&) noexcept;
    Canvas& operator=(Canvas&&) noexcept;
    ~Canvas();

    /// For the end of loading: packs new pictures into pages, and makes the programs that plain sprites on
    /// `target` need. Otherwise the first frame does both.
    Status prepare(Target target = Target::none);

    /// Adds a pass to an open frame and starts on it, with no camera and no clip. Everything below is for the
    /// time until that pass finishes, which `Frame::end` sees to.
    Pass& begin(Frame& frame, const Surface& surface);

    /// From the space that draws and clips are given in to units of the surface, which are its pixels
    /// unless it has a `pixel_ratio`.
    void set_camera(const Transform& camera);
    [[nodiscard]] const Transform& camera() const;

    /// One unit a texel, with the frame's pivot at the origin of `transform`.
    void draw(const Sprite& sprite, const Transform& transform, const Style& style = {});
    /// The same picture as a call for each, several times as fast.
    void draw(std::span<const Sprite> sprites, const Crowd& crowd, const Style& style = {});
    void draw(const QuadBatch& batch, const Transform& transform = {}, const Style& style = {});
    void fill(const Box& box, const Transform& transform = {}, const Style& style = {});
    /// Three `indices` a triangle or, with none, three `vertices`. It samples within the sprite's area, or
    /// anywhere in its texture if that area is empty.
    void draw_triangles(const Sprite& sprite, std::span<const Vertex> vertices,
                        std::span<const std::uint32_t> indices = {}, const Transform& transform = {},
                        const Style& style = {});
    /// UTF-8, with the top left corner of the first line at the origin of `transform`. Each glyph is a draw.
    void draw_text(const Font& font, std::string_view text, const Transform& transform,
                   const Style& style = {});
    void draw_text(const Paragraph& paragraph, const Transform& transform, const Style& style = {});
    /// With smooth edges, in the style's colour. Lines and polylines have no inside, and are an error.
    void fill_figure(const Figure& figure, const Transform& transform = {}, const Style& style = {});
    /// Half of `width` lies on each side of the figure's edge. Ends are cut off square, and joints are
    /// pointed.
    void stroke(const Figure& figure, float width, const Transform& transform = {}, const Style& style = {});
    /// Stretches a frame over a box, but for its corners, and its borders only along their length.
    void draw_panel(const Sprite& sprite, const Borders& borders, const Box& box,
                    const Transform& transform = {}, const Style& style = {});
    /// Covers a box with copies of a frame, one unit a texel, from its top left corner on.
    void draw_repeated(const Sprite& sprite, const Box& box, const Transform& transform = {},
                       const Style& style = {});
    /// Runs between the calls of what was drawn before and after it.
    void call_back(Callback callback);

    /// Calls `draw` once for each job, through the frame's `parallel_for`, and returns when all are done.
    /// Each job gets a canvas of its own for that call, with this one's camera and clips. It may do anything
    /// on it but begin, push a surface or start jobs, and must leave the device alone; so it cannot use
    /// outline fonts, distance fields or the mipmap filter, whose pictures the device gets as they are
    /// needed. What a later job draws lies on top, whichever thread ran it and when.
    void draw_in_parallel(std::size_t jobs, const std::function<void(Canvas& canvas, std::size_t job)>& draw);

    /// Keeps later draws to the pixels whose centres lie in `box`, and in every clip pushed before. A box
    /// that stays upright costs nothing. Any other uses the stencil, and at most 255 of those may nest.
    void push_clip(const Box& box, const Transform& transform = {});
    void pop_clip();

    /// Draws on another surface, with a camera and clips of its own, until `pop_surface` runs that pass. Its
    /// texture can then be drawn on the surface before.
    void push_surface(const Surface& surface);
    void pop_surface();

    // For a scene of your own that culls before it draws, as `Tree` does.
    /// What the clips leave of the current surface, in its units. It is empty when the canvas is not drawing.
    [[nodiscard]] Bounds visible() const;
    /// Adds to `FrameStats::culled`.
    void count_culled(std::uint64_t draws);
    /// Makes the current pass report `status`, unless it has an error already.
    void fail(Status status);

    /// Whether labels are kept, and so worth making: the frame has `FrameOptions::explain`.
    [[nodiscard]] bool explains() const;

    /// Draws with the luminance of each pixel. It lives as long as the canvas.
    [[nodiscard]] const Effect& grayscale() const;

    /// Frees the memory that the canvas keeps for its draws, apart from that of passes that are still open.
    void trim();

private:
    friend DRAWQ_API void detail::draw_chunks(Canvas&, const detail::ChunkDraw&, const Transform&,
                                              const Style&);
    struct DRAWQ_HIDDEN Impl;
    explicit Canvas(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace drawq::sprite
