// The back end for OpenGL 3.3 and later, and OpenGL ES 3.0 and later. Link drawq::gl.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "drawq/device.hpp"

namespace drawq::gl {

enum class Api { gl, gles };

/// A GL object's name: a `GLuint`.
using Name = std::uint32_t;

/// `Target::none` is the framebuffer that is bound for drawing when a pass runs, drawn the way up that a
/// window shows it. In every texture and every other target, row 0 is the top row.
///
/// The device assumes nothing about GL's state. docs/backends.md lists the state that it leaves behind.
class Device final : public drawq::Device {
public:
    /// Makes a context with no window, on a GPU if there is one. Each use of the device makes that context
    /// current on the calling thread and leaves it so; use the device from the thread that made it.
    static Result<std::unique_ptr<Device>> create(Api api = Api::gl);
    /// Uses the context that is current now. It must be current at each use of the device, and when the
    /// device is destroyed.
    static Result<std::unique_ptr<Device>> adopt();

    // The object stays the caller's and must outlive the handle: `destroy` only forgets it.
    /// A `GL_TEXTURE_2D` that `desc` describes.
    Result<Texture> import_texture(Name texture, const TextureDesc& desc);
    Result<Buffer> import_buffer(Name buffer, std::size_t size);
    Result<Target> import_framebuffer(Name framebuffer, Size size);

    /// Valid until the handle is destroyed.
    Result<Name> native(Texture texture);
    Result<Name> native(Buffer buffer);
    Result<Name> native(Target target);

private:
    explicit Device(std::unique_ptr<detail::Driver> driver);
};

}  // namespace drawq::gl
