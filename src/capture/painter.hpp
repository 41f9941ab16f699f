#pragma once

#include "capture/holdings.hpp"
#include "drawq/capture.hpp"
#include "drawq/sprite/canvas.hpp"

namespace drawq::capture {

/// Draws a capture's paintings on a canvas, as a port of the program would.
///
/// Shapes have straight alpha and a canvas has premultiplied colour. For most shapes the two agree once the
/// texture is premultiplied, or need no change at all. The others, such as a target that is blended again or
/// a soft edge under a linear filter, take a shader that works in straight alpha.
class Painter {
public:
    /// Both must outlive it. A failure goes to `holdings`.
    Painter(const Capture& capture, Holdings& holdings, sprite::Canvas canvas);

    /// Gives each target what it held when the frame began.
    Status rewind();
    Status paint(Frame& frame, const Painting& painting, sprite::Surface picture,
                 const sprite::Transform& camera);

private:
    struct Forms {
        Texture stored = Texture::none;
        Texture premultiplied = Texture::none;
        Texture without_alpha = Texture::none;
        Texture start = Texture::none;  // What a target is rewound to.
        Target target = Target::none;
        bool is_opaque = false;  // All through the frame.
    };
    enum class Way { as_stored, premultiplied, without_alpha, straight_shader };

    void make_target(const Painting& painting, bool was_sampled);
    [[nodiscard]] bool is_opaque(const Shape& shape) const;
    [[nodiscard]] Way way_of(const Shape& shape, bool on_opaque) const;
    Texture texture_for(const Shape& shape, Way way);
    [[nodiscard]] Blend blend_on_opaque(const Shape& shape, Way way) const;
    void draw(const Shape& shape, bool on_opaque);

    const Capture& capture_;
    Holdings& holdings_;
    sprite::Canvas canvas_;
    std::vector<Forms> textures_;
    Shader straight_ = Shader::none;
    std::vector<sprite::Vertex> white_corners_;
};

}  // namespace drawq::capture
