// Materials, geometry, and the tables that turn state into the small ids that draws carry.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

#include "drawq/config.h"
#include "drawq/handles.hpp"
#include "drawq/pipeline.hpp"
#include "drawq/status.hpp"

namespace drawq {

/// The bytes of one value, for uniforms and instances. It is a view, and lasts only as long as the value.
template <class T>
    requires std::is_trivially_copyable_v<T>
std::span<const std::byte, sizeof(T)> bytes_of(const T& value) {
    return std::as_bytes(std::span<const T, 1>(&value, 1));
}

enum class Filter : std::uint8_t {
    nearest,
    linear,
    /// Only for a `sprite::Style`: linear, from a reduced copy where a picture is shown smaller than it is.
    /// A sampler has `MipFilter` instead.
    mipmap,
};
enum class MipFilter : std::uint8_t { none, nearest, linear };
enum class Wrap : std::uint8_t { clamp, repeat, mirror };

struct Sampler {
    Filter magnify = Filter::nearest;
    Filter minify = Filter::nearest;
    MipFilter mip = MipFilter::none;
    Wrap wrap_u = Wrap::clamp;
    Wrap wrap_v = Wrap::clamp;
    /// Unless `never`, it is a shadow sampler for a `depth` texture. It gives the share of the filtered
    /// texels for which the shader's depth compares so with the texel's.
    Compare compare = Compare::never;
    /// From 1 to `Capabilities::max_anisotropy`. Above 1 it needs linear filters and `MipFilter::linear`.
    std::uint8_t anisotropy = 1;
    bool operator==(const Sampler&) const = default;
};

struct TextureBinding {
    Texture texture = Texture::none;
    Sampler sampler{};
    /// If set, this is the texture that is bound, and `texture` only names the picture that lies in it.
    /// Pictures with one page and one sampler share calls, unless `FrameOptions::texture_slots` is 1.
    Texture page = Texture::none;
    bool operator==(const TextureBinding&) const = default;
};

/// Part of a buffer, bound as a uniform block. The offset is a multiple of 256.
struct BufferRange {
    Buffer buffer = Buffer::none;
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    bool operator==(const BufferRange&) const = default;
};

inline constexpr std::size_t max_uniform_bytes = 16384;
inline constexpr std::size_t max_buffer_ranges = 2;
inline constexpr std::size_t max_storage_buffers = 4;

/// The table copies what the spans hold. Only materials with one texture share a call through slots.
struct Material {
    std::span<const TextureBinding> textures{};  ///< For units 0 and up; at most `max_textures`.
    std::span<const std::byte> uniforms{};  ///< In std140 layout. Every byte counts: leave no padding unset.
    std::span<const BufferRange> buffers{};
    std::span<const Buffer> storage{};  ///< Read only; at most `max_storage_buffers`.
};

enum class IndexType : std::uint8_t { uint16, uint32 };

struct GeometryBuffers {
    Buffer vertices = Buffer::none;
    Buffer indices = Buffer::none;  ///< `none` draws the vertices in order.
    IndexType index_type = IndexType::uint32;
    bool operator==(const GeometryBuffers&) const = default;
};

/// Calls that lie in a buffer, where a dispatch may have written them. Needs `Capabilities::indirect`.
///
/// Each is the 20 bytes of a `Call`. Nothing can check them, so they must stay within the buffers, and their
/// `first_instance` must be 0 on a device without `Capabilities::multi_draw`.
struct Indirect {
    Buffer calls = Buffer::none;
    std::uint32_t offset = 0;         ///< In bytes; a multiple of 4.
    std::uint32_t count = 1;          ///< From 1 to 65,535.
    Buffer instances = Buffer::none;  ///< In the pipeline's `instance` format, if that has a stride.
    bool operator==(const Indirect&) const = default;
};

/// Ranges of the same buffers can share a multi-draw call.
struct Geometry {
    GeometryBuffers buffers{};
    std::uint32_t first = 0;  ///< In indices, or in vertices if there are none.
    std::uint32_t count = 0;
    std::int32_t base_vertex = 0;  ///< Added to each index; not negative.
    /// With `calls`, it takes the place of the range, which stays 0. The geometry needs indices, and a draw
    /// of it has no data, lies in a bucket that is not 2D, and shares its call with no other.
    Indirect indirect{};
    bool operator==(const Geometry&) const = default;

    [[nodiscard]] constexpr bool is_indirect() const { return indirect.calls != Buffer::none; }
};

class Tables;

namespace detail {
struct TablesState;
DRAWQ_API TablesState& state_of(const Tables& tables);
}  // namespace detail

/// Every back end owns one set of tables. Equal contents give the same id and count as one more use of it.
///
/// They are for the thread of that back end's frames. Recorders never touch them, so that thread may use
/// them while others record.
class DRAWQ_API Tables {
public:
    /// `memory` must outlive the tables.
    explicit Tables(std::pmr::memory_resource* memory);
    ~Tables();

    Result<PipelineId> add(const Pipeline& pipeline);
    Result<MaterialId> add(const Material& material);
    Result<GeometryId> add(const Geometry& geometry);

    /// A material with an identity of its own, for `update`. It never shares a call with another material.
    Result<MaterialId> add_mutable(const Material& material);
    /// `Error::resource_queued` if an open pass has queued it, except from a pass hook.
    Status update(MaterialId id, const Material& material);

    /// Ends one use. After the last, the entry stays until the frames that are open now have ended.
    Status release(PipelineId id);
    Status release(MaterialId id);
    Status release(GeometryId id);

    /// Null for a stale id. The pointer is valid until the table next changes.
    [[nodiscard]] const Pipeline* find(PipelineId id) const;
    [[nodiscard]] const Material* find(MaterialId id) const;
    [[nodiscard]] const Geometry* find(GeometryId id) const;

    /// What explanations call a texture, a shader or a material. An empty name removes it.
    void set_name(Texture texture, std::string_view name);
    void set_name(Shader shader, std::string_view name);
    void set_name(MaterialId material, std::string_view name);
    [[nodiscard]] std::string_view name(MaterialId material) const;
    [[nodiscard]] std::string_view name(Texture texture) const;
    [[nodiscard]] std::string_view name(Shader shader) const;

private:
    friend DRAWQ_API detail::TablesState& detail::state_of(const Tables& tables);
    std::unique_ptr<detail::TablesState> state_;
};

}  // namespace drawq
