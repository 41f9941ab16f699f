// The GL objects behind a device's handles.
#pragma once

#include <array>
#include <cstddef>
#include <unordered_map>
#include <vector>

#include "drawq/driver.hpp"
#include "gl/object.hpp"
#include "gl/program.hpp"
#include "gl/record_texture.hpp"
#include "gl/surface.hpp"
#include "gl/web/geometry.hpp"

namespace drawq::gl {

struct TextureObject {
    TextureObject() = default;
    TextureObject(Object made, const TextureDesc& described) : object(std::move(made)), desc(described) {
        desc.name = {};
    }

    Object object;     ///< A renderbuffer if it has several samples.
    TextureDesc desc;  ///< Without its name, which is only a view.
    /// It is an sRGB image that was imported as `rgba8`, and so is to give its values as they are stored.
    bool hides_srgb = false;
};

struct BufferObject {
    Object object;
    std::size_t size = 0;
    std::size_t given_size = 0;   ///< Without the padding that `size` may include.
    bool is_shared = false;       ///< The caller has its name, and may use it in any way.
    bool was_dispatched = false;  ///< A dispatch may have written to it.
    RecordTexture records{};      ///< Only for the data of kept draws, which never changes.
    IndexCopy indices{};          ///< Only for WebGL.
};

struct TargetObject {
    Object object;
    Framebuffer framebuffer{};
    TargetDesc desc{};                          ///< Empty for an import.
    std::array<Object, max_colors> resolves{};  ///< A framebuffer for each of `desc.resolves`.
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
    /// Drops the filtering that `texture` cannot have, with which GL would sample black. Unless it
    /// `may_decode`, the sampler gives a hidden sRGB image's stored values, where the context allows that.
    GLuint find(const Features& features, const Sampler& sampler, const TextureObject& texture,
                bool may_decode);

private:
    std::unordered_map<std::size_t, Object> objects_;
};

struct Resources {
    Slots<Texture, TextureObject> textures;
    Slots<Buffer, BufferObject> buffers;
    Slots<Shader, ShaderVariants> shaders;
    Slots<Target, TargetObject> targets;
    Samplers samplers;
};

}  // namespace drawq::gl
