// SDL's renderer as a driver. It says that it takes records, so a canvas uses pages, puts clips and added
// light into its sprites and leaves out what is hidden, as on any other device.
#include <SDL.h>
#include <SDL_opengl.h>

#include "adapters/sdl/execute.hpp"
#include "adapters/sdl/loan.hpp"
#include "base/scratch.hpp"
#include "base/software_renderers.hpp"
#include "drawq/sdl.hpp"

namespace drawq::sdl {
namespace {

/// For a renderer that states no limit.
constexpr int largest_texture = 16384;

/// The name that GL gives the hardware under the renderer, or nothing if it is not one of SDL's GL renderers.
std::string gl_renderer_of(SDL_Renderer* renderer, const SDL_RendererInfo& info) {
    if (!std::string_view(info.name).starts_with("opengl")) return {};
    // SDL makes its context current when it runs what it has queued, and the end of a loan queues something.
    {
        const Loan loan(renderer);
    }
    SDL_RenderFlush(renderer);
    const auto get_string = reinterpret_cast<decltype(&glGetString)>(SDL_GL_GetProcAddress("glGetString"));
    const GLubyte* const name = get_string != nullptr ? get_string(GL_RENDERER) : nullptr;
    return name != nullptr ? reinterpret_cast<const char*>(name) : "";
}

bool blends_premultiplied_color(SDL_Renderer* renderer) {
    const Loan loan(renderer);
    const std::optional<SDL_BlendMode> mode = blend_mode_of(blend::premultiplied);
    return mode && SDL_SetRenderDrawBlendMode(renderer, *mode) == 0;
}

template <class Handle, class Value>
void put(std::vector<Value>& slots, Handle handle, Value value) {
    if (slot_of(handle) >= slots.size()) slots.resize(slot_of(handle) + std::size_t{1});
    slots[slot_of(handle)] = value;
}

class SdlDriver final : public Driver {
public:
    SdlDriver(SDL_Renderer* renderer, const SDL_RendererInfo& info) : workshop_(renderer) {
        workshop_.draws_itself =
            (info.flags & SDL_RENDERER_SOFTWARE) != 0 || !blends_premultiplied_color(renderer);
        const std::string hardware = gl_renderer_of(renderer, info);
        name_ = "SDL " + std::string(info.name) + (hardware.empty() ? "" : " on " + hardware);
        const int limit = std::min(info.max_texture_width, info.max_texture_height);
        capabilities_.max_texture_size = limit > 0 ? std::min(limit, largest_texture) : largest_texture;
        capabilities_.records = true;
        capabilities_.slow_pixels = workshop_.draws_itself || detail::is_software(hardware);
        capabilities_.shaders = false;
        has_targets_ = (info.flags & SDL_RENDERER_TARGETTEXTURE) != 0;
    }

    [[nodiscard]] std::string name() const override { return name_; }
    [[nodiscard]] Capabilities capabilities() const override { return capabilities_; }
    [[nodiscard]] FormatSupport supports(Format format) const override {
        if (format != Format::rgba8) return {};
        return {
            .sampled = true, .filtered = true, .target = has_targets_, .blended = true, .sample_counts = 1};
    }
    [[nodiscard]] Textures& textures() { return workshop_.textures; }

    Status create(Texture texture, const TextureDesc& desc, std::span<const std::byte> pixels) override {
        if (desc.mipmaps || desc.levels != 1)
            return lacks("mipmaps; a canvas makes its own for Filter::mipmap");
        textures().create(texture, desc.size, pixels);
        return {};
    }
    Status create(Buffer /*buffer*/, std::span<const std::byte> /*bytes*/) override {
        return lacks("buffers");
    }
    Status create(Shader shader, const ShaderSource& source) override {
        const sprite::detail::StockShader kind = sprite::detail::stock_shader_of(source);
        if (kind == sprite::detail::StockShader::none) return lacks("shaders");
        put(workshop_.shaders, shader, kind);
        return {};
    }
    Status create(Target target, const TargetDesc& desc) override {
        put(colors_, target, desc.color);
        return textures().make_target(desc.color);
    }
    using Driver::prepare;
    Status prepare(const Pipeline& pipeline, std::uint32_t /*slots*/, Target /*target*/) override {
        return check_pipeline(workshop_, pipeline);
    }

    void destroy(Texture texture) override {
        if (slot_of(texture) == slot_of(last_drawn_)) last_drawn_ = Texture::none;
        textures().destroy(texture);
    }
    void destroy(Buffer /*buffer*/) override {}
    void destroy(Shader /*shader*/) override {}
    void destroy(Target /*target*/) override {}

    Status update(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                  TextureSlice /*slice*/) override {
        return textures().update(texture, area, pixels.data(), 4 * area.width);
    }
    Status update(Buffer /*buffer*/, std::size_t /*offset*/, std::span<const std::byte> /*bytes*/) override {
        return lacks("buffers");
    }
    Status copy(Texture from, Texture to) override {
        const Size size = textures().size(from);
        return copy_region(from, {0, 0, size.width, size.height}, to, 0, 0);
    }
    Status copy_region(Texture from, const Rect& area, Texture to, std::int32_t x, std::int32_t y) override {
        return textures().copy(from, area, to, x, y);
    }
    Status dispatch(const Dispatch& /*dispatch*/) override { return lacks("shaders"); }
    Status read(Texture texture, Image& image) override {
        textures().distrust_imports();
        const Result<const Image*> pixels = textures().pixels(texture);
        if (pixels.ok()) image.pixels = (*pixels)->pixels;
        return pixels.status();
    }

    // SDL has no call that waits, but it cannot give a pixel before that is drawn.
    Status wait() override {
        Loan loan(workshop_.renderer);
        const Result<SDL_Texture*> target =
            last_drawn_ == Texture::none ? loan.callers_target() : textures().native(last_drawn_);
        const Status status = target.ok() ? loan.enter(*target) : target.status();
        return status.ok() ? read_target(workshop_.renderer, one_pixel_) : status;
    }

    Status begin_frame() override { return {}; }
    Status end_frame() override { return {}; }
    Result<std::span<std::byte>> map(std::size_t size) override { return std::span(data_.room(size), size); }
    Result<CallCounts> execute(const CommandList& list) override {
        const Target target = list.view().target;
        last_drawn_ = target == Target::none ? Texture::none : colors_[slot_of(target)];
        return execute_list(workshop_, list, last_drawn_);
    }

private:
    Workshop workshop_;
    std::string name_;
    Capabilities capabilities_;
    bool has_targets_ = false;
    std::vector<Texture> colors_;  // Of each target.
    Texture last_drawn_ = Texture::none;
    Image one_pixel_{{1, 1}, {Color{}}};
    detail::Scratch<std::byte> data_{std::pmr::get_default_resource()};
};

}  // namespace

Device::Device(std::unique_ptr<drawq::Driver> driver) : drawq::Device(std::move(driver)) {}

Result<std::unique_ptr<Device>> Device::adopt(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    if (Status status =
            checked(SDL_GetRendererInfo(renderer, &info), "describe the renderer", Error::no_device);
        !status.ok())
        return status;
    return std::unique_ptr<Device>(new Device(std::make_unique<SdlDriver>(renderer, info)));
}

Result<Texture> Device::import_texture(SDL_Texture* texture) {
    Size size;
    const int code = SDL_QueryTexture(texture, nullptr, nullptr, &size.width, &size.height);
    if (code != 0) return checked(code, "describe the texture", Error::invalid_argument);
    Result<Texture> handle = reserve_texture(*this, {.size = size});
    if (handle.ok()) static_cast<SdlDriver&>(driver_of(*this)).textures().add_import(*handle, size, texture);
    return handle;
}

}  // namespace drawq::sdl
