// Immediate 2D drawing: what is drawn later lies on top. Link drawq::sprite.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "drawq/device.hpp"
#include "drawq/frame.hpp"
#include "drawq/sprite/atlas.hpp"
#include "drawq/sprite/font.hpp"
#include "drawq/sprite/quads.hpp"
#include "drawq/sprite/style.hpp"
#include "drawq/sprite/transform.hpp"

namespace drawq::sprite {

/// Premultiplies a picture that has straight alpha, as files do, and makes a texture of it. The texture is
/// the caller's to destroy.
Result<Sprite> create_sprite(Device& device, Image image, std::string_view name = {});

/// What a canvas draws on. A clip that is not an upright rectangle needs a target with stencil.
struct Surface {
    std::string_view name{};  ///< Of the pass, for explanations.
    Target target = Target::none;
    Size size{};
    std::optional<Color> clear{};  ///< With none, the canvas draws over what is there.
};

/// The handles that a canvas puts in its draws. To a back end of your own they mean whatever you like.
struct CanvasHandles {
    Shader plain = Shader::none;
    Shader grayscale = Shader::none;
    Texture white = Texture::none;  ///< Stands in for `Texture::none`.
};

/// Keep a canvas from frame to frame: it caches pipelines and materials, and releases those that fall out of
/// use. Its back end must outlive it, and it must outlive the end of a frame that it has drawn in. It adds to
/// the back end's tables, so use it from the frame's thread.
///
/// Drawing returns nothing: an error is reported when the pass finishes. What lies outside the surface or the
/// clip, has no area, or has a corner that is not finite, is counted as culled.
class Canvas {
public:
    /// Makes the shaders and the white texture on `device`, and destroys them with the canvas.
    static Result<Canvas> create(Device& device);
    Canvas(Backend& backend, const CanvasHandles& handles);
    Canvas(Canvas&&) noexcept;
    Canvas& operator=(Canvas&&) noexcept;
    ~Canvas();

    /// Adds a pass to an open frame and starts on it, with no camera and no clip. Everything below is for the
    /// time until that pass finishes, which `Frame::end` sees to.
    Pass& begin(Frame& frame, const Surface& surface);

    /// From the space that draws and clips are given in to pixels of the surface.
    void set_camera(const Transform& camera);
    [[nodiscard]] const Transform& camera() const;

    /// One unit a texel, with the frame's pivot at the origin of `transform`.
    void draw(const Sprite& sprite, const Transform& transform, const Style& style = {});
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
    /// Runs between the calls of what was drawn before and after it.
    void call_back(Callback callback);

    /// Keeps later draws to the pixels whose centres lie in `box`, and in every clip pushed before. A box
    /// that stays upright is a scissor. Any other uses the stencil, and at most 255 of those may nest.
    void push_clip(const Box& box, const Transform& transform = {});
    void pop_clip();

    /// Draws on another surface, with a camera and clips of its own, until `pop_surface` runs that pass. Its
    /// texture can then be drawn on the surface before.
    void push_surface(const Surface& surface);
    void pop_surface();

    // For a scene of your own that culls before it draws, as `Tree` does.
    /// The pixels of the current surface that the clips leave. It is empty when the canvas is not drawing.
    [[nodiscard]] Bounds visible() const;
    /// Adds to `FrameStats::culled`.
    void count_culled(std::uint64_t draws);
    /// Makes the current pass report `status`, unless it has an error already.
    void fail(Status status);

    /// Whether labels are kept, and so worth making: the frame has `FrameOptions::explain`.
    [[nodiscard]] bool explains() const;

    /// Draws with the luminance of each pixel. It lives as long as the canvas.
    [[nodiscard]] const Effect& grayscale() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace drawq::sprite
