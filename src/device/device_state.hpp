// What a device knows of its resources, so that it can check every use before a driver sees it.
#pragma once

#include <string>

#include "device/pages.hpp"
#include "device/registry.hpp"
#include "device/shader_needs.hpp"
#include "encode/list_state.hpp"

namespace drawq {
namespace detail {

struct TextureInfo {
    Size size;
    Format format = Format::rgba8;
};

struct BufferInfo {
    std::size_t size = 0;
};

struct ShaderInfo {
    bool is_compute = false;
    bool reads_records = false;
    ShaderNeeds needs{};
    std::string name{};
};

struct TargetInfo {
    Size size;
    TargetDesc textures;
};

inline Status stale(const char* what) {
    return {Error::stale_handle, std::string("the ") + what + " was destroyed, or never made"};
}

inline Status invalid(std::string message) {
    return {Error::invalid_argument, std::move(message)};
}

inline std::string to_text(Size size) {
    return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

Status check_pixels(Size size, Format format, std::span<const std::byte> pixels);

}  // namespace detail

struct Device::Impl {
    Impl(std::unique_ptr<detail::Driver> made, detail::TablesState& state)
        : driver(std::move(made)), capabilities(driver->capabilities()), tables(state) {}

    /// Fails inside a callback among draws, where a driver can do nothing but draw.
    [[nodiscard]] Status check_not_drawing() const;
    [[nodiscard]] Status check_texture(const TextureDesc& desc) const;
    /// Fails unless the resource is live and no open pass has queued it.
    [[nodiscard]] Status check_writable(Texture texture) const;
    [[nodiscard]] Status check_writable(Buffer buffer) const;
    /// Also gives each picture that the list binds its own texture.
    [[nodiscard]] Status check_list(const detail::ListState& list);
    Status open_driver();
    void collect();

    std::unique_ptr<detail::Driver> driver;
    Capabilities capabilities;
    detail::TablesState& tables;
    bool driver_is_open = false;
    detail::Registry<Texture, detail::TextureInfo> textures;
    detail::Registry<Buffer, detail::BufferInfo> buffers;
    detail::Registry<Shader, detail::ShaderInfo> shaders;
    detail::Registry<Target, detail::TargetInfo> targets;
    detail::Pages pages{*this, *driver};
};

}  // namespace drawq
