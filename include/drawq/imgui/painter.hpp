// The compiled half of the Dear ImGui adapter. It knows no type of ImGui's, so one library serves every
// version and configuration. Programs include drawq/imgui.hpp, which is the other half.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "drawq/config.h"
#include "drawq/device.hpp"
#include "drawq/frame.hpp"

namespace drawq::imgui {

struct Options {
    /// Whether a shaded pixel costs so much that calls are well spent on cheaper pixels, as on a software
    /// renderer. The default is the device's `Capabilities::slow_pixels`.
    std::optional<bool> slow_pixels{};
};

/// What the interface is drawn on. Its size is ImGui's display size times its framebuffer scale.
struct Surface {
    std::string_view name = "Dear ImGui";  ///< Of the pass, for explanations.
    Target target = Target::none;
    std::optional<Color> clear{};  ///< With none, the interface is drawn over what is there.
};

/// A texture for `ImGui::Image` and its kin. It stays the caller's.
struct ImageDesc {
    Texture texture = Texture::none;
    /// Sprites and render textures hold premultiplied colour. Say false for a file's pixels as they are.
    bool premultiplied = true;
    Sampler sampler{.magnify = Filter::linear, .minify = Filter::linear};
};

namespace detail {

/// An x and a y.
using Pair = std::array<float, 2>;

struct Vertex {
    Pair position;  ///< In ImGui's units.
    Pair uv;
    Color color;
};

/// The part of ImGui's space that the surface shows, and the pixels to a unit.
struct Display {
    Pair position;
    Pair size;
    Pair scale;
};

/// Triangles with one clip and one image: an `ImDrawCmd`.
struct Mesh {
    std::span<const Vertex> vertices;
    Bounds clip;  ///< In ImGui's units.
    std::uint64_t image = 0;
    bool is_nearest = false;  ///< Overrides the image's filter.
};

class DRAWQ_API Painter {
public:
    static Result<Painter> create(Device& device, const Options& options = {});
    Painter(Painter&&) noexcept;
    Painter& operator=(Painter&&) noexcept;
    ~Painter();

    // Images are numbered from 1, and no number is used twice.
    Result<std::uint32_t> add_image(const ImageDesc& desc);
    /// An image with a texture of the painter's own. The pixels have straight alpha.
    Result<std::uint32_t> add_atlas(Size size, std::span<const std::byte> pixels);
    /// May change only texels that no queued draw shows.
    Status update_atlas(std::uint64_t image, const Rect& area, std::span<const std::byte> pixels);
    Status remove_image(std::uint64_t image);

    /// Adds a pass. The functions below fill it, and it reports their errors.
    Pass& begin(Frame& frame, const Display& display, const Surface& surface);
    void draw(const Mesh& mesh, std::span<const std::uint16_t> indices);
    void draw(const Mesh& mesh, std::span<const std::uint32_t> indices);
    void call_back(Callback callback);
    void fail(Status status);

private:
    struct DRAWQ_HIDDEN Impl;
    explicit Painter(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace detail
}  // namespace drawq::imgui
