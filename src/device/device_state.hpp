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

struct TextureInfo {
    Size size;
    Format format = Format::rgba8;
    bool is_imported = false;
};

struct BufferInfo {
    std::size_t size = 0;
};

struct ShaderInfo {
    bool is_compute = false;
    bool reads_records = false;
    bool reads_pages = false;
    ShaderNeeds needs{};
    std::string name{};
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

inline std::string to_text(Size size) {
    return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

Status check_pixels(Size size, Format format, std::span<const std::byte> pixels);

struct DeviceState {
    DeviceState(std::unique_ptr<Driver> made, TablesState& state);

    /// Fails inside a callback among draws, where a driver can do nothing but draw.
    [[nodiscard]] Status check_not_drawing() const;
    [[nodiscard]] Status check_texture(const TextureDesc& desc) const;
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
    TablesState& tables;
    bool driver_is_open = false;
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
