#include "gl/driver.hpp"

#include <limits>

#include "gl/framebuffers.hpp"
#include "gl/labels.hpp"
#include "gl/textures.hpp"

namespace drawq::gl {

Result<std::unique_ptr<Driver>> Driver::open(std::unique_ptr<HeadlessContext> headless,
                                             const Options& options) {
    Result<Features> features = Features::query();
    if (!features.ok()) return features.status();
    auto driver = std::make_unique<Driver>(Context(std::move(headless), *std::move(features), options));
    driver->workspace_.home = find_bound_framebuffer(driver->features());
    return driver;
}

Driver::~Driver() {
    // The members delete their objects next, and a lost context takes that as well as a sound one.
    static_cast<void>(context().enter_pass());
}

Status Driver::create(Texture texture, const TextureDesc& desc, std::span<const std::byte> pixels) {
    constexpr std::string_view doing = "making a texture";
    return fill(resources().textures, texture, doing, [&](TextureObject& made) {
        made = allocate_texture(features(), desc);
        Status status = context().check(doing);
        if (!status.ok()) return status;
        const bool takes_pixels = desc.samples == 1 && !info_of(desc.format).is_depth;
        takes_pixels ? fill_texture(features(), made, pixels) : clear_texture(made);
        return status;
    });
}

Status Driver::create(Buffer buffer, std::span<const std::byte> bytes) {
    return fill(resources().buffers, buffer, "making a buffer", [&](BufferObject& made) {
        // Drivers round the size of a uniform block up to that of a vec4.
        made = {Object::buffer(), (bytes.size() + 15) / 16 * 16, bytes.size()};
        glBindBuffer(GL_COPY_WRITE_BUFFER, made.object.name());
        glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(made.size), nullptr, GL_STATIC_DRAW);
        glBufferSubData(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), bytes.data());
        glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
    });
}

Status Driver::create(Shader shader, const ShaderSource& source) {
    return fill(resources().shaders, shader, "making a shader", [&](ShaderVariants& made) {
        made = ShaderVariants(source);
        Status status = made.program(features(), 1).status();
        glUseProgram(0);
        return status;
    });
}

Status Driver::create(Target target, const TargetDesc& desc) {
    return fill(resources().targets, target, "making a target",
                [&](TargetObject& made) { return make_target(features(), resources(), desc, made); });
}

// `create` has just entered the context.
void Driver::set_name(Buffer buffer, std::string_view name) {
    set_label(features(), GL_BUFFER, resources().buffers[buffer].object.name(), name);
}

Status Driver::prepare(Shader shader, std::uint32_t slots) {
    return perform("preparing a shader", [&] {
        Status status = resources().shaders[shader].program(features(), slots).status();
        glUseProgram(0);
        return status;
    });
}

Status Driver::update(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                      TextureSlice slice) {
    return perform("updating a texture",
                   [&] { write_texture(features(), resources().textures[texture], slice, area, pixels); });
}

Status Driver::update(Buffer buffer, std::size_t offset, std::span<const std::byte> bytes) {
    return perform("updating a buffer", [&] {
        glBindBuffer(GL_COPY_WRITE_BUFFER, resources().buffers[buffer].object.name());
        glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset),
                        static_cast<GLsizeiptr>(bytes.size()), bytes.data());
        glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
        if constexpr (is_webgl) resources().buffers[buffer].indices.update(offset, bytes);
    });
}

Status Driver::copy(Texture from, Texture to) {
    return perform("copying a texture", [&] {
        const TextureObject& target = resources().textures[to];
        copy_texels(features(), resources().textures[from],
                    {0, 0, target.desc.size.width, target.desc.size.height}, target, 0, 0);
        update_mipmaps(target);
    });
}

Status Driver::dispatch(const Dispatch& dispatch) {
    return perform("dispatching", [&] { return dispatcher_.run(features(), resources(), dispatch); });
}

Status Driver::read(Texture texture, Image& image) {
    return perform("reading a texture", [&] {
        read_texels(features(), resources().textures[texture], {0, 0, image.size.width, image.size.height},
                    image.pixels.data());
    });
}

Status Driver::wait() {
    return perform("waiting for the device", [&] {
        glFinish();
        workspace_.timers.mark_finished();
        workspace_.stream.mark_finished();
    });
}

Status Driver::end_frame() {
    if (Status status = context().enter_pass(); !status.ok()) return status;
    glFlush();
    return context().check_pass("ending a frame");
}

Result<std::span<std::byte>> Driver::map(std::size_t size) {
    if (Status status = context().enter_pass(); !status.ok()) return status;
    workspace_.stream.retire();
    const Result<Stream::Room> room = workspace_.stream.reserve(size);
    if (!room.ok()) return room.status();
    data_ = *room;
    if (data_.memory != nullptr) return std::span(data_.memory, size);

    const std::size_t needed = (size + sizeof(Staging) - 1) / sizeof(Staging);
    if (staging_.size() < needed) staging_.resize(needed);
    return std::as_writable_bytes(std::span(staging_)).first(size);
}

Result<CallCounts> Driver::execute(const CommandList& list) {
    Status status = context().enter_pass();
    if (status.ok() && data_.memory == nullptr && !is_webgl)
        status = workspace_.stream.fill(data_, list.data(), list.data().size());
    if (!status.ok()) return status;
    Result<CallCounts> counts = execute_list(workspace_, list, data_.location);
    // The fences then go to the GPU together with the work that they follow.
    if (counts.ok()) workspace_.stream.retire();
    return counts;
}

std::optional<double> Driver::gpu_ms(std::uint64_t timer) {
    // Errors that are in the context stay there, for the next call that can report them.
    if (!context().make_usable().ok()) return std::numeric_limits<double>::quiet_NaN();
    return workspace_.timers.ms(features(), timer);
}

}  // namespace drawq::gl
