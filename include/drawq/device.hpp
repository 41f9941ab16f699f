// A back end that also makes resources. gl.hpp and vulkan.hpp open real ones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "drawq/backend.hpp"
#include "drawq/pixels.hpp"

namespace drawq {

enum class Format : std::uint8_t {
    rgba8,
    rgba32f,        ///< For data, such as joint matrices: nearest filtering only, and never a target.
    depth,          ///< A target that can be sampled, with nearest filtering; the depth is in red.
    depth_stencil,  ///< A target that cannot be sampled.
};

struct TextureDesc {
    Size size{};
    Format format = Format::rgba8;
    bool mipmaps = false;     ///< For `rgba8`. They are made from the pixels on creation and on each update.
    std::string_view name{};  ///< For explanations and messages.
};

/// Either may be `none`. Both have the same size and must outlive the target.
struct TargetDesc {
    Texture color = Texture::none;
    Texture depth = Texture::none;
};

/// GLSL with no `#version` line, for GL and ES; SPIR-V, for Vulkan. The CMake function `drawq_add_shader`
/// makes both from one source.
struct ShaderStage {
    std::string_view glsl{};
    std::span<const std::uint32_t> spirv{};
};

/// A vertex and a fragment stage, or a compute stage.
struct ShaderSource {
    std::string_view name{};
    ShaderStage vertex{};
    ShaderStage fragment{};
    ShaderStage compute{};
    /// Its vertex stage is written for `Feed::records`. The keyword RECORDS of `drawq_add_shader` sets it.
    bool reads_records = false;
};

inline constexpr std::size_t max_storage_buffers = 4;

struct Dispatch {
    Shader shader = Shader::none;
    std::array<std::uint32_t, 3> groups{1, 1, 1};
    std::span<const Buffer> storage{};
    std::span<const std::byte> uniforms{};
};

namespace detail {
class Driver;
}

/// Use a device from one thread at a time. While other threads record into its frames, call `update`, `copy`
/// and `dispatch` only from a pass hook: elsewhere they read the recorders.
///
/// It copies what it needs of descriptions, pixels and bytes, so they need last only for the call.
///
/// Its handles carry a generation, so a stale one is `Error::stale_handle`. Updates, copies and dispatches
/// are ordered with the passes that have run. Changing what an open pass has queued is
/// `Error::resource_queued`, except from a pass hook, where it holds for every pass yet to run.
class Device : public Backend {
public:
    ~Device() override;

    /// The driver's own name for the hardware.
    [[nodiscard]] std::string name() const;

    /// `pixels` are whole rows, top first. With none, a colour texture starts as zeros.
    Result<Texture> create_texture(const TextureDesc& desc, std::span<const std::byte> pixels = {});
    /// A template only so that braces that fit both, such as `{.size = {4, 4}}`, mean a `TextureDesc`.
    template <class = void>
    Result<Texture> create_texture(const Image& image, std::string_view name = {}) {
        return create_from_image(image, name);
    }
    /// For vertices, indices, uniforms or storage. It starts with `bytes`.
    Result<Buffer> create_buffer(std::span<const std::byte> bytes);
    Result<Shader> create_shader(const ShaderSource& source);
    Result<Target> create_target(const TargetDesc& desc);

    Status update(Texture texture, const Rect& area, std::span<const std::byte> pixels);
    Status update(Buffer buffer, std::size_t offset, std::span<const std::byte> bytes);
    /// Between two `rgba8` textures of one size.
    Status copy(Texture from, Texture to);
    /// Needs `Capabilities::compute`. Later draws and dispatches see what it wrote.
    Status dispatch(const Dispatch& dispatch);
    /// Waits for the device and gives an `rgba8` texture as it is stored.
    Result<Image> read(Texture texture);
    /// Waits until the device has done all that it was given.
    Status wait();

    /// The resource lives on until the frames that are open now have ended and the GPU has finished with it.
    Status destroy(Texture texture);
    Status destroy(Buffer buffer);
    Status destroy(Shader shader);
    Status destroy(Target target);

    [[nodiscard]] Result<Size> size(Texture texture) const;
    /// `ShaderSource::reads_records`; false for a stale handle.
    [[nodiscard]] bool reads_records(Shader shader) const;

    [[nodiscard]] Capabilities capabilities() const final;
    Result<std::span<std::byte>> map(std::size_t size) final;
    Result<CallCounts> execute(const CommandList& list) final;
    Status begin_frame() final;
    Status end_frame() final;

protected:
    explicit Device(std::unique_ptr<detail::Driver> driver);

private:
    Result<Texture> create_from_image(const Image& image, std::string_view name);

    friend struct Access;
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

/// Checks and counts like a real device, but has no GPU and no picture.
class NullDevice final : public Device {
public:
    static constexpr Capabilities default_capabilities{.texture_slots = 16,
                                                       .preferred_texture_slots = 8,
                                                       .instancing = true,
                                                       .multi_draw = true,
                                                       .max_texture_size = 16384,
                                                       .records = true};

    explicit NullDevice(const Capabilities& capabilities = default_capabilities);
};

}  // namespace drawq
