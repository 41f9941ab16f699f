// Reads any texture by drawing one sample of it into one pixel.
#pragma once

#include "device/painter.hpp"
#include "probe_shader.hpp"

namespace drawq::test {

class ProbeTest : public PaintTest {
protected:
    using Four = std::array<float, 4>;

    Draw probe_with(const ShaderSource& source, std::span<const TextureBinding> textures,
                    const Four& values) {
        return {quads(source), add(Material{textures, bytes_of(values)})};
    }

    /// Draws over one pixel, with the textures and buffers of `view`.
    Result<Color> try_pixel(const Draw& draw, View view = {}) {
        const Offscreen offscreen(device(), {1, 1});
        view.target = offscreen.target();
        view.size = offscreen.size();
        const Status status = run({.view = view, .clear = clear_all},
                                  [&](Brush& brush) { brush.draw(draw, quad({0, 0, 1, 1})); });
        if (!status.ok()) return status;
        return offscreen.read().pixels[0];
    }

    /// `scale` multiplies the colour, to bring HDR values below 1.
    Color probe(Texture texture, Point at = {0.5F, 0.5F}, float level = 0, float scale = 1) {
        const TextureBinding binding{texture, {.mip = MipFilter::nearest}};
        return must(try_pixel(probe_with(probe_shader, {&binding, 1}, {at.x, at.y, level, scale})));
    }

    void clear(Target cleared, Size size, const Clear& values) {
        EXPECT_OK(run({.view = {cleared, size}, .clear = values}, [](Brush&) {}));
    }
};

}  // namespace drawq::test
