// How a capture, which is no part of the core, learns what happens on a back end.
#pragma once

#include <span>
#include <string_view>

#include "drawq/backend.hpp"

namespace drawq {

struct Dispatch;
struct ShaderSource;

namespace detail {

struct Kept;
class SortedDraws;

/// Is told of each change to a device's resources, once it has succeeded.
class ResourceWitness {
public:
    virtual ~ResourceWitness() = default;

    virtual void made(Texture texture, const TextureDesc& desc, std::span<const std::byte> pixels) = 0;
    virtual void made(Buffer buffer, std::span<const std::byte> bytes) = 0;
    virtual void made(Shader shader, const ShaderSource& source) = 0;
    virtual void copied(Texture from, Texture to) = 0;
    virtual void changed(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                         TextureSlice slice) = 0;
    virtual void changed(Buffer buffer, std::size_t offset, std::span<const std::byte> bytes) = 0;
    /// Comes just before the driver gets it.
    virtual void dispatching(const Dispatch& dispatch) = 0;
    virtual void drawn(const TargetDesc& target) = 0;
    /// Frames that are open may still draw with the resource.
    virtual void destroyed() = 0;
};

/// Is shown each command list before the back end is asked for anything. The ids are not yet checked.
class ListWitness {
public:
    virtual ~ListWitness() = default;

    virtual void start_list(std::string_view pass, const View& view, const Clear& clear) = 0;
    virtual void add(std::string_view bucket, bool is_2d, const SortedDraws& draws) = 0;
    virtual void add(const Kept& kept) = 0;
};

}  // namespace detail
}  // namespace drawq
