// The back end for OpenGL 3.3 and later, and OpenGL ES 3.0 and later. Link drawq::gl.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "drawq/config.h"
#include "drawq/device.hpp"

namespace drawq::gl {

enum class Api { gl, gles };

/// A GL object's name: a `GLuint`.
using Name = std::uint32_t;

/// Each question that a pass asks of GL makes a threaded driver wait. With both of these off, it asks none.
struct Options {
    /// Whether each pass calls `glGetError`. If not, GL's errors in a pass stay in the context for you, and
    /// drawq reports a lost context or a lack of memory when it next makes, changes or reads a resource.
    bool check_errors = true;
    /// Whether each pass looks up your framebuffers, switches, viewport, scissor box and clip control, and
    /// puts them back. If not, `Target::none` is the framebuffer that was bound for drawing at `adopt`, a
    /// pass leaves that one bound, and attachments are looked up only at `adopt` and `import_framebuffer`.
    bool restore_state = true;
};

/// `Target::none` is the framebuffer that is bound for drawing when a pass runs, drawn the way up that a
/// window shows it. In every texture and every other target, row 0 is the top row.
///
/// The device assumes nothing about GL's state. docs/backends.md lists the state that it leaves behind.
class DRAWQ_API Device final : public drawq::Device {
public:
    /// Makes a context with no window, on a GPU if there is one. Each use of the device makes that context
    /// current on the calling thread and leaves it so; use the device from the thread that made it.
    /// Its passes ask GL nothing, as with both `Options` off, until you show that you make GL calls of your
    /// own in that context: by an import, `native`, or a pass on `Target::none`.
    static Result<std::unique_ptr<Device>> create(Api api = Api::gl);
    /// Uses the context that is current now. It must be current at each use of the device, and when the
    /// device is destroyed.
    static Result<std::unique_ptr<Device>> adopt(const Options& options = {});

    // The object stays the caller's and must outlive the handle: `destroy` only forgets it.
    /// A `GL_TEXTURE_2D`, `GL_TEXTURE_2D_ARRAY` or `GL_TEXTURE_CUBE_MAP` that `desc` describes.
    Result<Texture> import_texture(Name texture, const TextureDesc& desc);
    Result<Buffer> import_buffer(Name buffer, std::size_t size);
    Result<Target> import_framebuffer(Name framebuffer, Size size);

    /// Valid until the handle is destroyed. A texture with several samples is a renderbuffer.
    Result<Name> native(Texture texture);
    Result<Name> native(Buffer buffer);
    Result<Name> native(Target target);

private:
    explicit Device(std::unique_ptr<drawq::Driver> driver);
};

}  // namespace drawq::gl
