// Draws small pictures in pixel coordinates, and compares them with pictures written as text.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "drawq/frame.hpp"
#include "support/screen.hpp"

namespace drawq::test {

inline constexpr Color red{255, 0, 0, 255};
inline constexpr Color green{0, 255, 0, 255};
inline constexpr Color blue{0, 0, 255, 255};
inline constexpr Color white{};
inline constexpr Color blank{0, 0, 0, 0};

inline constexpr Clear clear_all{.color = std::array<float, 4>{}, .depth = 1.0F, .stencil = std::uint8_t{0}};

struct Point {
    float x = 0;
    float y = 0;
};

struct QuadVertex {
    Point position;
    float depth = 0;
    Point uv;
    Color color;
    std::uint32_t slot = 0;
};

/// Top left, bottom left, top right, bottom right: counter-clockwise as seen.
using Quad = std::array<QuadVertex, 4>;

Quad quad(const Rect& area, Color color = white, float depth = 0.5F, const Bounds& uv = {0, 0, 1, 1});

/// For `mesh_shader`, whose vertices are points.
struct MeshInstance {
    Point offset;
    Color color;
};

/// Rows between slashes. r, g, b and w are opaque colours, a dot is blank and ? is any other colour.
std::string sketch(const Image& image);
Image image_of(std::string_view sketch);
testing::AssertionResult is_near(Color actual, Color expected, int tolerance = 1);

/// A bucket's recorder that draws in the order of its calls.
class Brush {
public:
    explicit Brush(Recorder& recorder) : recorder_(recorder) {}

    void draw(const Draw& draw, const Quad& corners);
    void draw(const Draw& draw, const MeshInstance& instance) { bytes(draw, bytes_of(instance)); }
    void bytes(const Draw& draw, std::span<const std::byte> data) { recorder_.submit(next_++, draw, data); }
    void call(Callback callback) { recorder_.submit(next_++, std::move(callback)); }

private:
    Recorder& recorder_;
    std::uint64_t next_ = 0;
};

using Painting = std::function<void(Brush&)>;

/// Makes what a test needs, and destroys it again. Failures fail the test.
class Painter {
public:
    explicit Painter(Device& device) : device_(device) {}
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();

    Shader shader(const ShaderSource& source);
    Texture texture(const TextureDesc& desc, std::span<const std::byte> pixels = {});
    Texture texture(std::string_view sketch, bool mipmaps = false);
    Buffer buffer(std::span<const std::byte> bytes);
    template <class T>
    Buffer buffer(const std::vector<T>& values) {
        return buffer(std::as_bytes(std::span(values)));
    }
    Target target(const TargetDesc& desc);

    template <class Entry>
    Id<Entry> add(const Entry& entry) {
        const Id<Entry> id = must(device_.tables().add(entry));
        undo_.emplace_back([this, id] { return device_.tables().release(id); });
        return id;
    }

    /// `state` with the shader, the quad format and all merges filled in.
    PipelineId quads(const ShaderSource& source, Pipeline state = {});
    PipelineId solid(const Pipeline& state = {});
    PipelineId meshes(Topology topology = Topology::triangles);
    Draw textured(Texture texture, const Sampler& sampler = {});
    /// The square from (0, 0) to (1, 1), as two indexed triangles.
    GeometryId unit_square();

    /// Opens a pass that `painting` records into. Its uniforms are the viewport's size.
    static Pass& record(Frame& frame, PassDesc desc, const Painting& painting, bool is_2d = false);
    /// A frame of one pass.
    Status run(const PassDesc& desc, const Painting& painting);
    /// A frame of one pass into a new, cleared `Screen`.
    Image paint(Size size, const Painting& painting);

    FrameOptions options;
    bool is_2d = false;
    FrameStats stats;  ///< Of the last frame.

private:
    template <class Handle>
    Handle own(Result<Handle> made) {
        const Handle handle = must(std::move(made));
        undo_.emplace_back([this, handle] { return device_.destroy(handle); });
        return handle;
    }

    Device& device_;
    std::map<std::string_view, Shader> shaders_;
    std::vector<std::function<Status()>> undo_;
};

class PaintTest : public DeviceTest, protected Painter {
protected:
    PaintTest() : Painter(device()) {}
};

}  // namespace drawq::test
