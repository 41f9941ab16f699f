// What a device knows of its resources, so that it can check every use before a driver sees it.
#pragma once

#include <deque>
#include <string>

#include "compile/commands.hpp"
#include "device/pages.hpp"
#include "device/registry.hpp"
#include "device/shader_needs.hpp"

namespace drawq {
namespace detail {

/// Its name is empty, since the tables keep that.
struct TextureInfo : TextureDesc {
    TextureInfo() = default;
    TextureInfo(const TextureDesc& desc, bool imported) : TextureDesc(desc), is_imported(imported) {
        name = {};
    }

    [[nodiscard]] bool is_readable() const {
        return (format == Format::rgba8 || format == Format::rgba8_srgb) && kind == TextureKind::plain &&
               samples == 1;
    }

    /// Whether it can be either end of a `PixelCopy`.
    [[nodiscard]] bool can_copy() const {
        return is_readable() && format == Format::rgba8 && !is_imported && !is_exposed;
    }

    bool is_imported = false;
    bool is_exposed = false;  ///< The caller has its native name, and may have changed how it is sampled.
};

inline SamplerType sampler_type(const TextureDesc& texture, const Sampler& sampler) {
    return {texture.kind, sampler.compare != Compare::never};
}

struct BufferInfo {
    std::size_t size = 0;
    std::string name{};
};

struct ShaderInfo {
    bool is_compute = false;
    bool reads_records = false;
    bool reads_pages = false;
    ShaderNeeds needs{};
    std::string name{};
    /// It reads only a material's uniforms and its plain textures, so two sizes say whether a material will
    /// do.
    bool has_plain_needs = true;
};

struct TargetInfo {
    Size size;
    TargetDesc textures;
};

inline Status stale(const char* what) {
    return {Error::stale_handle, std::string("the ") + what + " was destroyed, or never made by this device"};
}

inline Status invalid(std::string message) {
    return {Error::invalid_argument, std::move(message)};
}

inline Status lacking(std::string message) {
    return {Error::missing_feature, std::move(message)};
}

inline std::string to_text(Size size) {
    return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

/// Fails unless the texture takes pixels, and `given` are `needed` bytes.
Status check_pixels(const TextureDesc& texture, Size size, std::uint64_t needed,
                    std::span<const std::byte> given);

struct DeviceState {
    DeviceState(std::unique_ptr<Driver> made, TablesState& state);

    /// Fails inside a callback among draws, where a driver can do nothing but draw.
    [[nodiscard]] Status check_not_drawing() const;
    [[nodiscard]] const FormatSupport& support(Format format) const {
        return formats[static_cast<std::size_t>(format)];
    }
    /// For a message: a live or lately destroyed texture by its name or, if it has none, by its slot.
    [[nodiscard]] std::string mention(Texture texture) const;
    [[nodiscard]] Status check_texture(const TextureDesc& desc) const;
    /// Gives the target's size.
    [[nodiscard]] Result<Size> check_target(const TargetDesc& desc) const;
    [[nodiscard]] Status check_sampling(const TextureInfo& texture, const Sampler& sampler) const;
    /// `owner` is "material" or "view".
    [[nodiscard]] Status check_buffers(std::span<const BufferRange> ranges, std::span<const Buffer> storage,
                                       const char* owner) const;
    /// Compares the samplers that a shader reads with the textures that `giver` has for them. Those of the
    /// first `plain_count` that are not declared are plain. A failure ends a sentence that starts with the
    /// shader.
    [[nodiscard]] Status check_sampler_types(std::span<const std::optional<SamplerType>> declared,
                                             std::size_t plain_count, std::span<const TextureBinding> given,
                                             const char* giver) const;
    /// Fails unless the texture is live. Then runs what a canvas has drawn to it, which can run the user's
    /// code.
    [[nodiscard]] Status prepare_to_read(Texture texture) const;
    /// Fails unless the resource is live and no open pass has queued it.
    [[nodiscard]] Status check_writable(Texture texture) const;
    [[nodiscard]] Status check_writable(Buffer buffer) const;
    /// Also gives each picture that the list binds its own texture.
    [[nodiscard]] Status check_list(const Commands& list);
    Status open_driver();
    void collect();

    std::unique_ptr<Driver> driver;
    Capabilities capabilities;
    std::array<FormatSupport, format_count> formats{};
    TablesState& tables;
    bool driver_is_open = false;
    bool takes_copies = false;  ///< Its driver makes a list's `PixelCopy`s, and gains by that.
    Registry<Texture, TextureInfo> textures{tables.handle_mark};
    Registry<Buffer, BufferInfo> buffers{tables.handle_mark};
    Registry<Shader, ShaderInfo> shaders{tables.handle_mark};
    Registry<Target, TargetInfo> targets{tables.handle_mark};
    Pages pages{*this, *driver};
    /// For error messages: the last few textures that were destroyed, the oldest first, with their names.
    std::deque<std::pair<Texture, std::string>> destroyed_names;
};

}  // namespace detail
}  // namespace drawq
