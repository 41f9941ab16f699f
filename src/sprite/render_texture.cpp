#include "drawq/sprite/render_texture.hpp"

#include <utility>

namespace drawq::sprite {

struct RenderTexture::Impl {
    struct Handles {
        TargetDesc textures{};
        Target target = Target::none;
    };

    Impl(Device& owner, RenderTextureOptions given)
        : device(owner), lifetime(owner.lifetime()), options(std::move(given)) {}
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl() {
        if (!lifetime.expired()) destroy(handles);
    }

    Status make(Size wanted, Handles& made) {
        const Result<Texture> color = device.create_texture({.size = wanted, .name = options.name});
        if (!color.ok()) return color.status();
        made.textures.color = *color;
        if (options.stencil) {
            const Result<Texture> depth =
                device.create_texture({.size = wanted, .format = Format::depth_stencil});
            if (!depth.ok()) return depth.status();
            made.textures.depth = *depth;
        }
        const Result<Target> target = device.create_target(made.textures);
        if (target.ok()) made.target = *target;
        return target.status();
    }

    // These fail only for a handle that was never made.
    void destroy(const Handles& old) {
        (void)device.destroy(old.target);
        (void)device.destroy(old.textures.color);
        (void)device.destroy(old.textures.depth);
    }

    Device& device;
    std::weak_ptr<const void> lifetime;
    RenderTextureOptions options;
    Handles handles;
    Size size;
};

RenderTexture::RenderTexture(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
RenderTexture::RenderTexture(RenderTexture&&) noexcept = default;
RenderTexture& RenderTexture::operator=(RenderTexture&&) noexcept = default;
RenderTexture::~RenderTexture() = default;

Result<RenderTexture> RenderTexture::create(Device& device, Size size, RenderTextureOptions options) {
    RenderTexture made(std::make_unique<Impl>(device, std::move(options)));
    if (Status status = made.resize(size); !status.ok()) return status;
    return made;
}

Status RenderTexture::resize(Size size) {
    Impl& self = *impl_;
    if (self.lifetime.expired()) return {Error::no_device, "the render texture's device was destroyed"};
    if (size == self.size && self.handles.target != Target::none) return {};
    Impl::Handles handles;
    Status status = self.make(size, handles);
    if (status.ok()) {
        std::swap(handles, self.handles);
        self.size = size;
    }
    self.destroy(handles);
    return status;
}

Size RenderTexture::size() const {
    return impl_->size;
}

Sprite RenderTexture::sprite() const {
    return {impl_->handles.textures.color, {.area = {0, 0, impl_->size.width, impl_->size.height}}};
}

Surface RenderTexture::surface(std::optional<Color> clear) const {
    return {impl_->options.name, impl_->handles.target, impl_->size, clear};
}

}  // namespace drawq::sprite
