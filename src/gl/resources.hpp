// The GL objects behind a device's handles.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "drawq/driver.hpp"
#include "gl/object.hpp"
#include "gl/program.hpp"
#include "gl/record_texture.hpp"
#include "gl/surface.hpp"
#include "gl/web/geometry.hpp"

namespace drawq::gl {

struct TextureObject {
    Object object;
    Size size{};
    Format format = Format::rgba8;
    bool mipmaps = false;
    bool decodes = false;  ///< It is sRGB, on a context that cannot be kept from decoding what is sampled.
};

struct BufferObject {
    Object object;
    std::size_t size = 0;
    RecordTexture records{};  ///< Only for the data of kept draws, which never changes.
    IndexCopy indices{};      ///< Only for WebGL.
};

struct TargetObject {
    Object object;
    Framebuffer framebuffer{};
    Texture color = Texture::none;  ///< Unknown for an import.
    bool is_imported = false;
};

/// Indexed by a handle's slot. That of `none` holds an empty value, whose name is 0.
template <class Handle, class Value>
class Slots {
public:
    Value& operator[](Handle handle) { return entries_[slot_of(handle)].value; }

    /// For a handle that the device has not checked.
    [[nodiscard]] bool holds(Handle handle) const {
        const std::size_t slot = slot_of(handle);
        return handle != Handle::none && slot < entries_.size() && entries_[slot].handle == handle;
    }

    void put(Handle handle, Value value) {
        const std::size_t slot = slot_of(handle);
        if (slot >= entries_.size()) entries_.resize(slot + 1);
        entries_[slot] = {handle, std::move(value)};
    }
    void erase(Handle handle) {
        if (holds(handle)) entries_[slot_of(handle)] = {};
    }

private:
    struct Entry {
        Handle handle = Handle::none;
        Value value{};
    };
    std::vector<Entry> entries_ = std::vector<Entry>(1);
};

/// One object for each state of a `Sampler`, made on first use.
class Samplers {
public:
    /// Drops the filtering that `texture` cannot have, with which GL would sample black.
    GLuint find(const Features& features, Sampler sampler, const TextureObject& texture);

private:
    std::array<Object, 2 * 2 * 3 * 3 * 3> objects_;
};

struct Resources {
    Slots<Texture, TextureObject> textures;
    Slots<Buffer, BufferObject> buffers;
    Slots<Shader, ShaderVariants> shaders;
    Slots<Target, TargetObject> targets;
    Samplers samplers;
};

}  // namespace drawq::gl
