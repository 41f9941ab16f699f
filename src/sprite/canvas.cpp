// A canvas's resources, and the passes that it draws in.
#include "drawq/sprite/canvas.hpp"

#include <array>
#include <utility>

#include "grayscale_shader.hpp"
#include "plain_shader.hpp"
#include "sprite/canvas_impl.hpp"

namespace drawq::sprite {
namespace {

std::array<float, 4> premultiplied_floats(Color color) {
    const auto unit = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
    const float alpha = unit(color.a);
    return {unit(color.r) * alpha, unit(color.g) * alpha, unit(color.b) * alpha, alpha};
}

/// Keeps a new handle, or else the first failure.
template <class Handle>
void keep_handle(const Result<Handle>& made, Handle& handle, Status& failure) {
    if (made.ok()) {
        handle = *made;
    } else if (failure.ok()) {
        failure = made.status();
    }
}

}  // namespace

Result<Sprite> create_sprite(Device& device, Image image, std::string_view name) {
    premultiply(image);
    if (image.pixels.empty()) return Status(Error::invalid_argument, "the image has no pixels");
    const Result<Texture> texture = device.create_texture({.size = image.size, .name = name, .paged = true},
                                                          std::as_bytes(std::span(image.pixels)));
    if (!texture.ok()) return texture.status();
    return Sprite{*texture, {.area = {0, 0, image.size.width, image.size.height}}};
}

Result<Canvas> Canvas::create(Device& device) {
    ShaderSource plain = plain_shader;
    plain.name = "default";
    CanvasHandles handles;
    Status failure;
    keep_handle(device.create_shader(plain), handles.plain, failure);
    keep_handle(device.create_shader(grayscale_shader), handles.grayscale, failure);
    keep_handle(device.create_texture(Image{{1, 1}, {Color{}}}, "solid colour"), handles.white, failure);
    Canvas canvas(device, handles);
    canvas.impl_->device = &device;
    if (!failure.ok()) return failure;
    return canvas;
}

Canvas::Canvas(Backend& backend, const CanvasHandles& handles)
    : impl_(std::make_unique<Impl>(backend, handles)) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

Canvas::Impl::~Impl() {
    if (device == nullptr) return;
    // These fail only for a handle that was never made.
    (void)device->destroy(handles.plain);
    (void)device->destroy(handles.grayscale);
    (void)device->destroy(handles.white);
}

void Canvas::Impl::open_layer(const Surface& surface, std::function<Status()> begin_hook) {
    const Bounds whole{0, 0, static_cast<float>(surface.size.width), static_cast<float>(surface.size.height)};
    const std::array<float, 4> pixels_to_clip{2 / std::max(whole.right, 1.0F),
                                              -2 / std::max(whole.bottom, 1.0F), -1, 1};
    PassDesc desc{
        .name = surface.name,
        .view = {.target = surface.target, .size = surface.size, .uniforms = bytes_of(pixels_to_clip)},
        .begin = std::move(begin_hook)};
    if (surface.clear) desc.clear.color = premultiplied_floats(*surface.clear);
    Pass& pass = frame->add_pass(desc);
    Bucket& bucket = pass.add_bucket({.name = "sprites", .order = Order::as_submitted, .is_2d = true});
    layer = {.pass = &pass,
             .recorder = &bucket.recorder(),
             .surface = whole,
             .camera = {},
             .clip = {.visible = whole},
             .first_clip = outer_clips.size()};
}

Pass& Canvas::begin(Frame& frame, const Surface& surface) {
    Impl& self = *impl_;
    self.states.age();
    self.frame = &frame;
    self.outer_layers.clear();
    self.outer_clips.clear();
    self.open_layer(surface, {});
    if (&frame.backend() != &self.backend) {
        self.layer.recorder->fail(
            {Error::invalid_argument, "the canvas and the frame have different back ends"});
    }
    if (std::exchange(self.drew_too_early, false)) {
        self.layer.recorder->fail({Error::misused_frame, "the canvas was drawn on before Canvas::begin"});
    }
    return *self.layer.pass;
}

void Canvas::push_surface(const Surface& surface) {
    Impl& self = *impl_;
    if (!self.has_begun()) return;
    self.outer_layers.push_back(self.layer);
    // Left to `Frame::end`, this pass would run after the one that samples its target.
    self.open_layer(surface, [&self]() -> Status {
        if (self.is_popping_surface) return {};
        return {Error::misused_frame, "Canvas::push_surface has no pop_surface"};
    });
}

void Canvas::pop_surface() {
    Impl& self = *impl_;
    if (!self.has_begun()) return;
    if (self.outer_layers.empty()) {
        self.layer.recorder->fail({Error::misused_frame, "Canvas::pop_surface has no push_surface"});
        return;
    }
    self.is_popping_surface = true;
    Status status = self.layer.pass->finish();
    self.is_popping_surface = false;
    self.outer_clips.resize(self.layer.first_clip);
    self.layer = self.outer_layers.back();
    self.outer_layers.pop_back();
    if (!status.ok()) self.layer.recorder->fail(std::move(status));
}

void Canvas::set_camera(const Transform& camera) {
    impl_->layer.camera = camera;
}

const Transform& Canvas::camera() const {
    return impl_->layer.camera;
}

Bounds Canvas::visible() const {
    return impl_->layer.clip.visible;
}

void Canvas::count_culled(std::uint64_t draws) {
    if (impl_->has_begun()) impl_->layer.recorder->count_culled(draws);
}

void Canvas::fail(Status status) {
    if (impl_->has_begun()) impl_->layer.recorder->fail(std::move(status));
}

bool Canvas::explains() const {
    return impl_->layer.recorder != nullptr && impl_->layer.recorder->explains();
}

const Effect& Canvas::grayscale() const {
    return impl_->grayscale;
}

}  // namespace drawq::sprite
