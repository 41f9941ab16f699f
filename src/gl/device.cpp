#include <string>

#include "device/device_state.hpp"
#include "drawq/gl.hpp"
#include "gl/driver.hpp"
#include "gl/framebuffers.hpp"
#include "gl/state.hpp"
#include "gl/textures.hpp"

namespace drawq::gl {
namespace {

/// For the functions that hand GL's names in or out.
Driver& gl_driver(Device& device) {
    auto& driver = static_cast<Driver&>(driver_of(device));
    driver.context().share();
    return driver;
}

Status refuse_import(const char* kind, Name name, const std::string& cause) {
    return {Error::invalid_argument,
            std::string("cannot import ") + kind + ' ' + std::to_string(name) + ": " + cause};
}

Status check_texture(const Features& features, const TextureObject& texture) {
    const Name name = texture.object.name();
    const TextureDesc& desc = texture.desc;
    const auto refuse = [name](const std::string& cause) { return refuse_import("texture", name, cause); };
    if (desc.samples != 1) return refuse("it has several samples; import its framebuffer instead");
    if (glIsTexture(name) == GL_FALSE) return refuse("it is not a texture");
    const BoundTexture bound(texture);
    if (!features.texture_queries) return {};
    const auto extent = [&](std::uint32_t level, GLenum parameter) {
        GLint value = 0;
        glGetTexLevelParameteriv(face_of(desc.kind, 0), static_cast<GLint>(level), parameter, &value);
        return value;
    };
    const Size real{extent(0, GL_TEXTURE_WIDTH), extent(0, GL_TEXTURE_HEIGHT)};
    if (real != desc.size)
        return refuse("it is " + std::to_string(real.width) + "x" + std::to_string(real.height));
    if (desc.kind == TextureKind::array) {
        const auto layers = static_cast<std::uint32_t>(extent(0, GL_TEXTURE_DEPTH));
        if (layers != desc.layers) return refuse("it has " + std::to_string(layers) + " layers");
    }
    if (desc.levels > 1 && extent(desc.levels - 1, GL_TEXTURE_WIDTH) == 0)
        return refuse("it has no level " + std::to_string(desc.levels - 1));
    return {};
}

bool is_hidden_srgb(const TextureObject& texture) {
    if (texture.desc.format != Format::rgba8) return false;
    const SavedFramebuffers saved;
    const Object framebuffer = bind_new_framebuffer(texture);
    return is_srgb_attachment(GL_COLOR_ATTACHMENT0);
}

Status check_buffer(Name buffer, std::size_t size) {
    if (glIsBuffer(buffer) == GL_FALSE) return refuse_import("buffer", buffer, "it is not a buffer");
    GLint64 real = 0;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &real);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
    if (static_cast<std::uint64_t>(real) >= size) return {};
    return refuse_import("buffer", buffer, "it has only " + std::to_string(real) + " bytes");
}

Status check_framebuffer(const Features& features, Name framebuffer, Framebuffer& found) {
    if (glIsFramebuffer(framebuffer) == GL_FALSE) {
        return refuse_import("framebuffer", framebuffer,
                             "it is not a framebuffer object; a window is Target::none");
    }
    const SavedFramebuffers saved;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return refuse_import("framebuffer", framebuffer, "it is incomplete");
    found = Framebuffer::query(features, framebuffer);
    return {};
}

template <class Handle, class Value>
Result<Name> name_in(Device& device, Slots<Handle, Value>& slots, Handle handle) {
    if (Status status = check_live(device, handle); !status.ok()) return status;
    return slots[handle].object.name();
}

}  // namespace

Device::Device(std::unique_ptr<drawq::Driver> driver) : drawq::Device(std::move(driver)) {
    detail::state_of(*this).takes_copies =
        static_cast<Driver&>(driver_of(*this)).context().features().quick_copies;
}

Result<std::unique_ptr<Device>> Device::create(Api api) {
    Result<std::unique_ptr<HeadlessContext>> context = HeadlessContext::create(api);
    if (!context.ok()) return context.status();
    Result<std::unique_ptr<Driver>> driver =
        Driver::open(*std::move(context), {.check_errors = false, .restore_state = false});
    if (!driver.ok()) return driver.status();
    return std::unique_ptr<Device>(new Device(*std::move(driver)));
}

Result<std::unique_ptr<Device>> Device::adopt(const Options& options) {
    if (!has_current_context()) return Status(Error::no_device, "no GL context is current on this thread");
    Result<std::unique_ptr<Driver>> driver = Driver::open(nullptr, options);
    if (!driver.ok()) return driver.status();
    return std::unique_ptr<Device>(new Device(*std::move(driver)));
}

Result<Texture> Device::import_texture(Name texture, const TextureDesc& desc) {
    Driver& driver = gl_driver(*this);
    const Features& features = driver.context().features();
    TextureObject object(Object::borrow(texture), desc);
    const char* const doing = desc.kind == TextureKind::cube    ? "importing a GL_TEXTURE_CUBE_MAP"
                              : desc.kind == TextureKind::array ? "importing a GL_TEXTURE_2D_ARRAY"
                                                                : "importing a GL_TEXTURE_2D";
    const Status status = driver.perform(doing, [&] {
        Status checked = check_texture(features, object);
        object.hides_srgb = checked.ok() && is_hidden_srgb(object);
        return checked;
    });
    if (!status.ok()) return status;
    Result<Texture> handle = reserve_texture(*this, desc);
    if (handle.ok()) driver.resources().textures.put(*handle, std::move(object));
    return handle;
}

Result<Buffer> Device::import_buffer(Name buffer, std::size_t size) {
    Driver& driver = gl_driver(*this);
    const Status status = driver.perform("importing a buffer", [&] { return check_buffer(buffer, size); });
    if (!status.ok()) return status;
    Result<Buffer> handle = reserve_buffer(*this, size);
    if (handle.ok()) driver.resources().buffers.put(*handle, {Object::borrow(buffer), size, size, true});
    return handle;
}

Result<Target> Device::import_framebuffer(Name framebuffer, Size size) {
    Driver& driver = gl_driver(*this);
    TargetObject target{.object = Object::borrow(framebuffer), .is_imported = true};
    const Status status = driver.perform("importing a framebuffer", [&] {
        return check_framebuffer(driver.context().features(), framebuffer, target.framebuffer);
    });
    if (!status.ok()) return status;
    Result<Target> handle = reserve_target(*this, size);
    if (handle.ok()) driver.resources().targets.put(*handle, std::move(target));
    return handle;
}

Result<Name> Device::native(Texture texture) {
    if (Status status = expose_texture(*this, texture); !status.ok()) return status;
    return name_in(*this, gl_driver(*this).resources().textures, texture);
}

Result<Name> Device::native(Buffer buffer) {
    if (Status status = check_live(*this, buffer); !status.ok()) return status;
    Driver& driver = gl_driver(*this);
    BufferObject& object = driver.resources().buffers[buffer];
    // The caller may be about to write to it.
    object.indices = {};
    // The barriers of earlier dispatches covered only the ways in which drawq uses a buffer.
    if (!std::exchange(object.is_shared, true) && object.was_dispatched &&
        driver.context().make_usable().ok())
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    return object.object.name();
}

Result<Name> Device::native(Target target) {
    return name_in(*this, gl_driver(*this).resources().targets, target);
}

}  // namespace drawq::gl
