// What a graphics API must supply to become a Device. The Device checks arguments and handles first, so a
// driver sees only live resources and valid sizes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "drawq/config.h"
#include "drawq/device.hpp"

namespace drawq {

/// A small, dense index for the driver's own array of each kind of resource. `none` is 0.
template <class Handle>
constexpr std::uint32_t slot_of(Handle handle) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(handle) & 0xFF'FFFF);
}

/// The type of a sampler that a shader declares and reads.
struct SamplerType {
    TextureKind kind = TextureKind::plain;
    bool compares = false;
    bool operator==(const SamplerType&) const = default;
};

/// What a shader reads of its inputs. The Device refuses each draw or dispatch that gives less.
///
/// A uniform block counts up to the end of the last member that the shader reads. An array counts as its
/// first element, since only the shader knows how far it indexes.
struct ShaderNeeds {
    std::uint32_t view_bytes = 0;
    std::uint32_t material_bytes = 0;
    std::array<std::uint32_t, max_buffer_ranges> range_bytes{};
    std::uint32_t dispatch_bytes = 0;
    std::uint32_t storage_buffers = 0;  ///< Of its material or dispatch, counted from 0.
    std::uint32_t textures = 0;  ///< Of `drawq_textures`, counted from 0. A choice among slots counts as one.
    // A bit for each location.
    std::uint32_t attributes = 0;
    std::uint32_t float_attributes = 0;
    std::uint32_t unsigned_attributes = 0;
    bool records = false;
    std::array<std::optional<SamplerType>, max_textures> declared_textures{};  ///< By DRAWQ_TEXTURE.
    std::array<std::optional<SamplerType>, max_pass_textures> pass_textures{};
    std::array<std::uint32_t, max_buffer_ranges> pass_range_bytes{};
    std::uint32_t pass_storage_buffers = 0;
    std::array<std::optional<Format>, max_images> images{};
    /// A bit for each colour attachment that the fragment stage declares an output for.
    std::uint32_t outputs = 0xF;
};

/// The least bytes that a scalar, vector or matrix spans in std140, whichever way a matrix is stored.
constexpr std::uint32_t std140_bytes(std::uint32_t columns, std::uint32_t rows) {
    return columns < rows ? 16 * (columns - 1) + 4 * rows : 16 * (rows - 1) + 4 * columns;
}

/// The part of a device that speaks to one graphics API. Derive from it and give it to `Device`'s
/// constructor.
///
/// The device owns the handles, and the driver keeps its own objects in arrays indexed by `slot_of`. The
/// device also checks every argument and every command list, delays destruction until no frame needs the
/// object, and packs pictures into pages. So a driver only translates, and all that is built on a `Device`,
/// such as `Canvas::create` and `Loader`, works on it. All calls come from one thread at a time.
class DRAWQ_API Driver {
public:
    virtual ~Driver() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual Capabilities capabilities() const = 0;
    /// The device asks once for each format. The default has `rgba8`, `rgba32f` and the two depth formats.
    [[nodiscard]] virtual FormatSupport supports(Format format) const;

    // The Device chooses the handle. After a failure the slot must be empty.
    virtual Status create(Texture texture, const TextureDesc& desc, std::span<const std::byte> pixels) = 0;
    virtual Status create(Buffer buffer, std::span<const std::byte> bytes) = 0;
    virtual Status create(Shader shader, const ShaderSource& source) = 0;
    virtual Status create(Target target, const TargetDesc& desc) = 0;

    /// For debuggers, of a buffer that `create` has just made. Textures and shaders bring their names along.
    virtual void set_name(Buffer /*buffer*/, std::string_view /*name*/) {}

    /// Of a shader that `create` has just made. The default lets every draw pass.
    [[nodiscard]] virtual ShaderNeeds needs(Shader /*shader*/) { return {}; }

    // Make now what the first such draw would have to make. `slots` is a power of two.
    virtual Status prepare(Shader /*shader*/, std::uint32_t /*slots*/) { return {}; }
    virtual Status prepare(const Pipeline& pipeline, std::uint32_t slots, Target /*target*/) {
        return prepare(pipeline.shader, slots);
    }

    // Called outside `begin_frame` and `end_frame`, but a texture that has moved into a page may go at any
    // time outside `execute`. The slot may be used again at once, while the GPU may still be busy.
    virtual void destroy(Texture texture) = 0;
    virtual void destroy(Buffer buffer) = 0;
    virtual void destroy(Shader shader) = 0;
    virtual void destroy(Target target) = 0;

    // Never called during `execute`, but inside or outside a frame.
    virtual Status update(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                          TextureSlice slice) = 0;
    virtual Status update(Buffer buffer, std::size_t offset, std::span<const std::byte> bytes) = 0;
    virtual Status copy(Texture from, Texture to) = 0;
    virtual Status dispatch(const Dispatch& dispatch) = 0;
    /// `image` has its size and room for its pixels.
    virtual Status read(Texture texture, Image& image) = 0;
    virtual Status wait() = 0;

    // For pages, which are `rgba8` textures without mipmaps. Only `copy_region` is needed to have them; the
    // others are for a driver that cannot always order this work with its draws.
    /// From an `rgba8` texture into another that has no mipmaps. `x` and `y` are the corner in `to`.
    virtual Status copy_region(Texture /*from*/, const Rect& /*area*/, Texture /*to*/, std::int32_t /*x*/,
                               std::int32_t /*y*/) {
        return {Error::missing_feature, "this driver cannot copy a part of a texture"};
    }
    virtual Status create_page(Texture page, Size size) { return create(page, {.size = size}, {}); }
    virtual Status update_page(Texture page, const Rect& area, std::span<const std::byte> pixels) {
        return update(page, area, pixels, {});
    }
    /// Makes `texture`, whose slot is empty, from a part of a page. It may come between `map` and `execute`,
    /// as may `copy_region`, and from a callback that asks for a native object.
    virtual Status extract(Texture page, const Rect& area, Texture texture) {
        Status status = create_page(texture, {area.width, area.height});
        if (!status.ok()) return status;
        status = copy_region(page, area, texture, 0, 0);
        if (!status.ok()) destroy(texture);
        return status;
    }
    /// False makes the texture wait for a later `Device::settle_pages`.
    [[nodiscard]] virtual bool can_copy_to_page(Texture /*texture*/) const { return true; }

    /// They alternate, and every `map` and `execute` lies between them.
    virtual Status begin_frame() = 0;
    virtual Status end_frame() = 0;
    /// Comes before each `execute`, also with a size of 0. If encoding fails, no `execute` follows.
    virtual Result<std::span<std::byte>> map(std::size_t size) = 0;
    /// Every handle in the list is live, and no list samples its own target. A texture unit that a shader
    /// declares but the list has not bound must still be safe to sample.
    virtual Result<CallCounts> execute(const CommandList& list) = 0;
    /// See `Backend::gpu_ms`. It comes at any time outside `execute`.
    virtual std::optional<double> gpu_ms(std::uint64_t /*timer*/) { return {}; }
};

/// Handles for native objects that a driver imports. It fills the slot itself, and `destroy` comes as usual.
DRAWQ_API Result<Texture> reserve_texture(Device& device, const TextureDesc& desc);
DRAWQ_API Result<Buffer> reserve_buffer(Device& device, std::size_t size);
/// The target's textures are not the device's, so only its size is known.
DRAWQ_API Result<Target> reserve_target(Device& device, Size size);

DRAWQ_API Driver& driver_of(Device& device);
/// `Error::stale_handle` unless the device made the handle and has not destroyed it.
DRAWQ_API Status check_live(Device& device, Texture texture);
DRAWQ_API Status check_live(Device& device, Buffer buffer);
DRAWQ_API Status check_live(Device& device, Target target);
/// Comes before a texture's native object is handed out, since its pixels may then change unseen. It checks
/// the handle, and gives a picture that was in a page its own texture for good.
DRAWQ_API Status expose_texture(Device& device, Texture texture);

/// The part of a target's slice that counts for one of its textures. With `TextureDesc::mipmaps` the level is
/// 0.
constexpr TextureSlice slice_in(const TextureDesc& texture, TextureSlice of_target) {
    return {texture.kind == TextureKind::plain ? 0 : of_target.layer,
            texture.levels == 1 ? 0 : of_target.level};
}

}  // namespace drawq
