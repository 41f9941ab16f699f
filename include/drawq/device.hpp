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
#include "drawq/config.h"
#include "drawq/opacity.hpp"
#include "drawq/pixels.hpp"
#include "drawq/texture.hpp"

namespace drawq {

/// Where a texture's pixels can be sampled, and what is known of them.
struct Picture {
    Texture page = Texture::none;  ///< `none` if it is not in a page.
    std::int32_t x = 0;            ///< Of its top left texel in the page. Its neighbours touch it.
    std::int32_t y = 0;
    Size size{};
    /// Null for a texture whose pixels the device has not seen, or that may change unseen.
    const Opacity* opacity = nullptr;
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
    /// It is an effect that may be given a picture within its page. `drawq_add_sprite_shader` sets it.
    bool reads_pages = false;
};

inline constexpr std::size_t max_images = 4;

/// One slice of a texture with `TextureDesc::storage`, which a compute shader reads or writes as an
/// `image2D`.
struct ImageBinding {
    Texture texture = Texture::none;
    TextureSlice slice{};
};

struct Dispatch {
    Shader shader = Shader::none;
    std::array<std::uint32_t, 3> groups{1, 1, 1};
    std::span<const Buffer> storage{};
    std::span<const std::byte> uniforms{};
    std::span<const TextureBinding> textures{};  ///< At most `max_pass_textures`, and none of its images.
    std::span<const ImageBinding> images{};
};

class Device;
class Driver;

namespace detail {
struct DeviceState;
DRAWQ_API DeviceState& state_of(Device& device);
}  // namespace detail

/// Use a device from one thread at a time. Other threads may record into its frames meanwhile.
///
/// It copies what it needs of descriptions, pixels and bytes, so they need last only for the call.
///
/// Its handles carry a generation, so a stale one is `Error::stale_handle`, as is another device's.
/// Updates, copies, reads and dispatches come after the passes that have run, and after all that a canvas has
/// drawn to their textures. Changing what an open pass has queued is
/// `Error::resource_queued`, except from a pass hook, where it holds for every pass yet to run.
class DRAWQ_API Device : public Backend {
public:
    /// For a graphics API of your own: see driver.hpp.
    explicit Device(std::unique_ptr<Driver> driver);
    ~Device() override;

    /// The driver's own name for the hardware.
    [[nodiscard]] std::string name() const;

    [[nodiscard]] FormatSupport supports(Format format) const;

    /// `pixels` are whole rows, top first, of each slice in the order of `offset_of`. With none, colour and
    /// stencil start as zero bytes and depth as 1.
    Result<Texture> create_texture(const TextureDesc& desc, std::span<const std::byte> pixels = {});
    /// A template only so that braces that fit both, such as `{.size = {4, 4}}`, mean a `TextureDesc`.
    template <class = void>
    Result<Texture> create_texture(const Image& image, std::string_view name = {}) {
        return create_from_image(image, name);
    }
    /// For vertices, indices, uniforms, storage or indirect calls. It starts with `bytes`.
    Result<Buffer> create_buffer(std::span<const std::byte> bytes, std::string_view name = {});
    Result<Shader> create_shader(const ShaderSource& source);
    Result<Target> create_target(const TargetDesc& desc);

    /// Does at load time what would otherwise stall the first frame that needs it. On GL it links the shader
    /// for each number of texture slots that the device would choose. Vulkan needs the other overload.
    Status prepare(Shader shader);
    /// The same on every back end, for one pipeline on targets with the formats of `target`. On Vulkan,
    /// prepare for `Target::none` between `enter_pass` and `leave_pass`.
    Status prepare(const Pipeline& pipeline, Target target);

    /// In a compressed texture, each edge of the area lies between blocks or on an edge of the slice.
    Status update(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                  TextureSlice slice = {});
    /// The same for an area that no queued draw samples, as in an atlas that grows in the middle of a frame.
    /// It is never `Error::resource_queued`.
    Status update_unused(Texture texture, const Rect& area, std::span<const std::byte> pixels);
    Status update(Buffer buffer, std::size_t offset, std::span<const std::byte> bytes);
    /// Between two plain textures of one size, in one colour format that the device can draw to. They have
    /// one sample, and no `levels` of your own.
    Status copy(Texture from, Texture to);
    /// Needs `Capabilities::compute`. Later draws and dispatches see what it wrote.
    Status dispatch(const Dispatch& dispatch);
    /// Waits for the device and gives level 0 of a plain `rgba8` or `rgba8_srgb` texture as it is stored.
    Result<Image> read(Texture texture);
    /// Waits until the device has done all that it was given.
    Status wait();

    /// The resource lives on until the frames that are open now have ended and the GPU has finished with it.
    Status destroy(Texture texture);
    Status destroy(Buffer buffer);
    Status destroy(Shader shader);
    Status destroy(Target target);

    [[nodiscard]] Result<Size> size(Texture texture) const;

    /// Moves the `paged` textures that are new into pages, which are large textures that they share, and
    /// grows, compacts or frees pages. Every handle still behaves as a texture of its own. It costs nothing
    /// when nothing has changed. Where there is no memory for a page, the textures stay as they are.
    Status settle_pages();
    /// Null for a stale handle, but a destroyed texture still answers while the frames that were open then
    /// are. The pointer is valid until the device next changes. The place gives the texture's current pixels
    /// until the frames that are open now have ended, even if the texture moves.
    [[nodiscard]] const Picture* picture(Texture texture) const;
    /// A page's one opaque white texel. Empty for any other texture.
    [[nodiscard]] Rect white_of(Texture page) const;
    /// Changes whenever the place of any picture does.
    [[nodiscard]] std::uint64_t pages_version() const;
    /// Gives a picture in a page a texture of its own as well, which a draw that binds its handle would
    /// otherwise do in the middle of a frame.
    Status own_texture(Texture texture);
    /// The memory of all textures and pages that the device has made and not yet freed.
    [[nodiscard]] std::uint64_t texture_bytes() const;
    /// `ShaderSource::reads_records`; false for a stale handle.
    [[nodiscard]] bool reads_records(Shader shader) const;
    [[nodiscard]] bool reads_pages(Shader shader) const;

    [[nodiscard]] Capabilities capabilities() const final;
    Result<std::span<std::byte>> map(std::size_t size) final;
    Result<CallCounts> execute(const CommandList& list) final;
    Status begin_frame() final;
    Status end_frame() final;
    [[nodiscard]] std::optional<TargetDesc> textures_of(Target target) const final;
    Result<Buffer> keep_data(std::span<const std::byte> bytes) final;
    void drop_data(Buffer buffer) final;
    std::optional<double> gpu_ms(std::uint64_t timer) final;

private:
    Result<Texture> create_from_image(const Image& image, std::string_view name);

    friend DRAWQ_API detail::DeviceState& detail::state_of(Device& device);
    std::unique_ptr<detail::DeviceState> impl_;
};

/// Checks and counts like a real device, but has no GPU and no picture.
class DRAWQ_API NullDevice final : public Device {
public:
    static constexpr Capabilities default_capabilities{.texture_slots = 16,
                                                       .preferred_texture_slots = 8,
                                                       .instancing = true,
                                                       .multi_draw = true,
                                                       .max_texture_size = 16384,
                                                       .records = true,
                                                       .kept_data = true,
                                                       .color_attachments = 4,
                                                       .max_texture_layers = 2048,
                                                       .max_cube_size = 16384,
                                                       .max_anisotropy = 16,
                                                       .vertex_storage_buffers = 8,
                                                       .fragment_storage_buffers = 8,
                                                       .indirect = true};

    explicit NullDevice(const Capabilities& capabilities = default_capabilities);
};

}  // namespace drawq
