// A frame as plain data and as a .dqc file, to be drawn again on any device. Link drawq::capture.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "drawq/config.h"
#include "drawq/device.hpp"
#include "drawq/frame.hpp"
#include "drawq/sprite/quads.hpp"

namespace drawq::capture {

using Bytes = std::vector<std::byte>;

struct TextureData {
    std::string name{};
    Size size{};
    Format format = Format::rgba8;
    bool mipmaps = false;
    Bytes pixels{};  ///< What it holds when the frame begins. With none, it starts as a new texture does.
    TextureKind kind = TextureKind::plain;
    std::uint32_t layers = 1;
    std::uint32_t levels = 1;
    std::uint32_t samples = 1;
    bool storage = false;

    [[nodiscard]] TextureDesc desc() const {
        return {size, format, mipmaps, name, false, kind, layers, levels, samples, storage};
    }
};

/// A rectangle of a texture, or triangles. Its colour is the texel's times its own, both with straight alpha,
/// and is blended by exactly the factors given.
struct Shape {
    Texture texture = Texture::none;  ///< `none` is plain white.
    Filter filter = Filter::nearest;
    Blend blend = blend::alpha;
    Rect clip = no_scissor;
    Rect area{};                ///< Of the texture.
    sprite::Transform place{};  ///< From the unit square to pixels of the target.
    Color color{};
    /// Three a triangle, in pixels of the target. With any, `area`, `place` and `color` are not used.
    std::vector<sprite::Vertex> triangles{};
};

/// 2D shapes that lie on one another in order.
struct Painting {
    Texture target = Texture::none;  ///< `none` is the picture.
    bool is_opaque = false;          ///< The target has no alpha: it stays 1 whatever is drawn.
    std::optional<Color> clear{};    ///< As the target holds it.
    std::vector<Shape> shapes{};
};

struct StageData {
    std::string glsl{};
    std::vector<std::uint32_t> spirv{};
};

struct ShaderData {
    std::string name{};
    StageData vertex{};
    StageData fragment{};
    StageData compute{};
    bool reads_records = false;
};

struct MaterialData {
    std::vector<TextureBinding> textures{};
    Bytes uniforms{};
    std::vector<BufferRange> buffers{};
    std::string name{};
    std::vector<Buffer> storage{};
};

struct DrawData {
    Draw draw{};
    Bounds bounds{};  ///< For a 2D bucket.
    std::string label{};
    Bounds label_bounds{};
    Bytes data{};
};

struct BucketData {
    std::string name{};
    bool is_2d = false;
    std::vector<DrawData> draws{};  ///< Sorted, and before any batching.
};

struct PassData {
    std::string name{};
    Target target = Target::none;  ///< `none` is the picture.
    Rect viewport{};
    Bytes uniforms{};
    Clear clear{};
    std::vector<BucketData> buckets{};
    // As in `View`.
    std::vector<TextureBinding> textures{};
    std::vector<BufferRange> buffers{};
    std::vector<Buffer> storage{};
};

struct DispatchData {
    Shader shader = Shader::none;
    std::array<std::uint32_t, 3> groups{1, 1, 1};
    std::vector<Buffer> storage{};
    Bytes uniforms{};
    std::vector<TextureBinding> textures{};
    std::vector<ImageBinding> images{};
};

struct CopyData {
    Texture from = Texture::none;
    Texture to = Texture::none;  ///< `none` is the picture.
};

using Step = std::variant<Painting, PassData, DispatchData, CopyData>;

/// One frame, which refers to nothing outside itself.
///
/// It is lists of resources and state, and the steps that draw with them. Each handle or id in it is a place
/// in one of its lists, counted from 1, so `Texture{1}` is `textures[0]`, and 0 still names nothing. A
/// resource that changed during the frame is in its list once for each content.
///
/// A step is a painting, which says what to show and leaves the means to a canvas, or a pass, which brings
/// its own shaders for the bytes of its draws. Neither depends on how a release of drawq lays out sprites.
struct Capture {
    Size size{};                       ///< Of the picture.
    std::vector<std::string> notes{};  ///< What the frame did that the capture does not hold.
    /// If not, it has names, sizes and state but no pixels, buffer contents or shader code. It can then be
    /// counted and explained on a `NullDevice`.
    bool has_resources = true;
    std::vector<TextureData> textures{};
    std::vector<Bytes> buffers{};
    std::vector<ShaderData> shaders{};
    std::vector<TargetDesc> targets{};
    std::vector<Pipeline> pipelines{};
    std::vector<MaterialData> materials{};
    std::vector<Geometry> geometries{};
    std::vector<Step> steps{};
};

/// The most that a capture may take once unpacked, and the most that its textures may take on a device.
inline constexpr std::uint64_t max_bytes = std::uint64_t{1} << 30;

/// Lets the captures of a device hold its resources. Make it before them: it keeps a copy of each shader,
/// buffer and texture that is made while it lives and that a device cannot give back.
class DRAWQ_API Sources {
public:
    explicit Sources(Device& device);
    ~Sources();

    class DRAWQ_HIDDEN Impl;

private:
    std::unique_ptr<Impl> impl_;
};

/// Calls `draw_frame`, which begins, draws and ends `frame` as always, and gives that frame's passes.
/// `picture` is the target that a replay shows. It works on any back end, and holds resources where a
/// `Sources` watches it. Look at `Capture::notes` for what was left out.
DRAWQ_API Result<Capture> take(Frame& frame, Target picture, const std::function<Status()>& draw_frame);
/// Takes a capture and writes it as a .dqc file.
DRAWQ_API Status save(const std::filesystem::path& path, Frame& frame, Target picture,
                      const std::function<Status()>& draw_frame);

/// The bytes of a .dqc file.
DRAWQ_API Result<std::string> encode(const Capture& capture);
/// Refuses a file that is cut, altered, too large or of a later version. The caller adds the file's name.
DRAWQ_API Result<Capture> decode(std::string_view file);

/// A capture's resources on a device, which must outlive it.
class DRAWQ_API Player {
public:
    static Result<Player> create(Device& device, Capture capture);
    Player(Player&&) noexcept;
    Player& operator=(Player&&) noexcept;
    ~Player();

    /// Adds the steps to an open frame and runs them. `picture` has `size` pixels, and depth and stencil if
    /// the capture's passes use them. Paintings on it go through `camera`; passes need the capture's size.
    Status play(Frame& frame, Target picture, Size size, const sprite::Transform& camera = {});

    [[nodiscard]] const Capture& capture() const;

private:
    struct DRAWQ_HIDDEN Impl;
    explicit Player(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace drawq::capture
