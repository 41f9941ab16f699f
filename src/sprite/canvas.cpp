// The canvas's own part is to know which pen draws now: it keeps the surfaces that are pushed.
#include "drawq/sprite/canvas.hpp"

#include <algorithm>
#include <utility>

#include "base/jobs.hpp"
#include "drawq/config.h"
#include "sprite/layer.hpp"
#include "sprite/shapes/panels.hpp"
#include "sprite/shapes/patches.hpp"
#include "sprite/text/paragraph.hpp"

namespace drawq::sprite {

using detail::Layer;
using detail::Pen;

struct Canvas::Impl {
    explicit Impl(std::shared_ptr<detail::Toolkit> shared) : toolkit(std::move(shared)) {}

    /// Null, with an error for the frame, unless a pass is open.
    Pen* open_pen() {
        if (pen != nullptr && pen->takes_draws()) [[likely]] {
            pen->restore_masks();
            return pen;
        }
        report_closed();
        return nullptr;
    }
    DRAWQ_NEVER_INLINE void report_closed() const;
    /// For what the canvas of a job may not do.
    Pen* main_pen(const char* call);
    DRAWQ_NEVER_INLINE void draw_any(const Sprite& sprite, const Transform& transform, const Style& style);
    Pass& push_layer(const Surface& surface, bool is_pushed);

    Pen* pen = nullptr;
    std::shared_ptr<detail::Toolkit> toolkit;
    Frame* frame = nullptr;
    Pass* pass = nullptr;                      ///< Of the last `begin`.
    std::vector<std::shared_ptr<Layer>> kept;  ///< Those that nothing else holds are spare.
    std::vector<std::shared_ptr<Layer>> stack;

    struct JobCanvas {
        Canvas canvas;
        std::uint32_t branch = 0;
    };
    std::vector<JobCanvas> jobs;
    /// Closes the pens of jobs that were never joined, which only an exception leaves.
    struct JobsGuard {
        Pen& parent;
        std::span<JobCanvas> used;

        ~JobsGuard() {
            for (const JobCanvas& job : used) {
                Pen* const left = std::exchange(job.canvas.impl_->pen, nullptr);
                if (left == nullptr) continue;
                left->close();
                parent.fail(
                    {Error::misused_frame, "an exception left draw_in_parallel, so its draws were lost"});
            }
        }
    };

    detail::Tessellator tessellator{toolkit->memory};
    detail::ParagraphData text{toolkit->memory};  ///< Of the last `draw_text` that was given a string.
};

void Canvas::Impl::report_closed() const {
    if (!toolkit->has_backend()) return;
    toolkit->backend.report({Error::misused_frame,
                             "the canvas was drawn on with no Canvas::begin, after its pass finished, or "
                             "while another pass ran"});
}

Pen* Canvas::Impl::main_pen(const char* call) {
    Pen* const open = open_pen();
    if (open == nullptr || !open->is_branch()) return open;
    open->fail({Error::misused_frame, std::string("a job of draw_in_parallel cannot call ") + call});
    return nullptr;
}

Pass& Canvas::Impl::push_layer(const Surface& surface, bool is_pushed) {
    auto spare = std::ranges::find(kept, 1, &std::shared_ptr<Layer>::use_count);
    if (spare == kept.end()) spare = kept.insert(spare, std::make_shared<Layer>(toolkit));
    Layer& layer = *stack.emplace_back(*spare);
    pen = &layer.pen;
    return layer.open(*frame, surface, is_pushed);
}

Result<Sprite> create_sprite(Device& device, Image image, std::string_view name) {
    if (image.pixels.empty()) return Status(Error::invalid_argument, "the image has no pixels");
    premultiply(image);
    const Result<Texture> texture = device.create_texture({.size = image.size, .name = name, .paged = true},
                                                          std::as_bytes(std::span(image.pixels)));
    if (!texture.ok()) return texture.status();
    return Sprite{*texture, {.area = {0, 0, image.size.width, image.size.height}}};
}

Result<Canvas> Canvas::create(Device& device, const CanvasOptions& options) {
    Canvas canvas(device, {}, options);
    if (Status status = canvas.impl_->toolkit->make_handles(device, options); !status.ok()) return status;
    return canvas;
}

Canvas::Canvas(Backend& backend, const CanvasHandles& handles, const CanvasOptions& options)
    : Canvas(std::make_unique<Impl>(std::make_shared<detail::Toolkit>(backend, handles, options))) {}
Canvas::Canvas(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

Status Canvas::prepare(Target target) {
    if (impl_->pen != nullptr && impl_->pen->is_branch())
        return {Error::misused_frame, "a job of draw_in_parallel cannot call prepare"};
    return impl_->toolkit->prepare(target);
}

Pass& Canvas::begin(Frame& frame, const Surface& surface) {
    Impl& self = *impl_;
    if (self.pen != nullptr && self.pen->is_branch()) {
        self.main_pen("begin");
        return *self.pass;
    }
    detail::Toolkit& toolkit = *self.toolkit;
    Status settled;
    if (toolkit.has_backend()) {
        toolkit.states.age();
        if (toolkit.bakery != nullptr) toolkit.bakery->age();
        if (toolkit.setup.device != nullptr) settled = toolkit.device->settle_pages();
    }
    self.frame = &frame;
    self.stack.clear();
    self.pass = &self.push_layer(surface, false);
    self.pen->fail(std::move(settled));
    return *self.pass;
}

void Canvas::push_surface(const Surface& surface) {
    if (impl_->main_pen("push_surface") != nullptr) impl_->push_layer(surface, true);
}

void Canvas::pop_surface() {
    Impl& self = *impl_;
    if (self.stack.size() < 2) {
        if (Pen* const pen = self.main_pen("pop_surface")) {
            pen->fail({Error::misused_frame, "Canvas::pop_surface has no push_surface"});
        }
        return;
    }
    // The canvas is back on the surface before even if the pass throws.
    const std::shared_ptr<Layer> popped = std::move(self.stack.back());
    self.stack.pop_back();
    self.pen = &self.stack.back()->pen;
    self.pen->fail(popped->pop());
}

void Canvas::draw_in_parallel(std::size_t jobs, const std::function<void(Canvas&, std::size_t)>& draw) {
    constexpr std::size_t most_jobs = 4096;
    Impl& self = *impl_;
    Pen* const pen = self.main_pen("draw_in_parallel");
    if (pen == nullptr) return;
    if (jobs > most_jobs)
        return pen->fail({Error::limit_exceeded, "a canvas takes at most 4,096 jobs at once"});
    Layer& layer = *self.stack.back();
    while (self.jobs.size() < jobs) self.jobs.push_back({Canvas(std::make_unique<Impl>(self.toolkit))});
    const std::span used(self.jobs.data(), jobs);
    for (auto& [canvas, branch] : used) {
        std::tie(canvas.impl_->pen, branch) = layer.add_branch();
        canvas.impl_->pass = self.pass;
    }
    const Impl::JobsGuard guard{*pen, used};
    drawq::detail::run_jobs(layer.parallel_for(), jobs,
                            [&](std::size_t job) { draw(used[job].canvas, job); });
    for (auto& [canvas, branch] : used) pen->join(*std::exchange(canvas.impl_->pen, nullptr), branch);
}

void Canvas::trim() {
    Impl& self = *impl_;
    if (self.pen != nullptr && self.pen->is_branch()) return;
    if (self.pen != nullptr && !self.pen->is_open()) {
        self.pen = nullptr;
        self.stack.clear();
    }
    self.kept.clear();
    self.jobs.clear();
    self.toolkit->spare_sieves.clear();
    if (self.toolkit->chunks != nullptr && self.toolkit->has_backend()) self.toolkit->chunks->trim();
    self.tessellator = detail::Tessellator(self.toolkit->memory);
    self.text = detail::ParagraphData(self.toolkit->memory);
    if (self.pen == nullptr && self.toolkit->bakery != nullptr && self.toolkit->has_backend())
        self.toolkit->bakery->clear();
}

void Canvas::Impl::draw_any(const Sprite& sprite, const Transform& transform, const Style& style) {
    if (open_pen() == nullptr) return;
    pen->draw_sprite({sprite.texture, sprite.frame.area, sprite.frame.rotated},
                     pen->on_surface(detail::outline_of(sprite.frame, style.flip), transform), style);
}

void Canvas::draw(const Sprite& sprite, const Transform& transform, const Style& style) {
    Pen* const pen = impl_->pen;
    if (pen == nullptr || !pen->try_sprite(sprite, transform, style))
        impl_->draw_any(sprite, transform, style);
}

void Canvas::fill(const Box& box, const Transform& transform, const Style& style) {
    Pen* const pen = impl_->open_pen();
    if (pen == nullptr) return;
    pen->draw_sprite({pen->white(), detail::white_texel, false},
                     pen->on_surface(detail::corners_of(box), transform), style);
}

void Canvas::draw(std::span<const Sprite> sprites, const Crowd& crowd, const Style& style) {
    if (Pen* const pen = impl_->open_pen()) pen->draw_crowd(sprites, crowd, style);
}

void Canvas::draw(const QuadBatch& batch, const Transform& transform, const Style& style) {
    if (batch.quads_ == nullptr) return count_culled(1);
    detail::draw_chunks(*this, {*batch.quads_, 0, batch.size()}, transform, style);
}

void detail::draw_chunks(Canvas& canvas, const ChunkDraw& draw, const Transform& transform,
                         const Style& style) {
    if (Pen* const pen = canvas.impl_->open_pen()) pen->draw_chunks(draw, transform, style);
}

void Canvas::draw_triangles(const Sprite& sprite, std::span<const Vertex> vertices,
                            std::span<const std::uint32_t> indices, const Transform& transform,
                            const Style& style) {
    if (Pen* const pen = impl_->open_pen()) pen->draw_triangles(sprite, vertices, indices, transform, style);
}

void Canvas::draw_text(const Font& font, std::string_view text, const Transform& transform,
                       const Style& style) {
    if (Pen* const pen = impl_->open_pen())
        detail::draw_bitmap_text(*pen, font, text, transform, style, impl_->text);
}

void Canvas::draw_text(const Paragraph& paragraph, const Transform& transform, const Style& style) {
    Pen* const pen = impl_->open_pen();
    const detail::ParagraphData* const data = detail::data_of(paragraph);
    if (pen != nullptr && data != nullptr) detail::draw_paragraph(*pen, *data, transform, style);
}

void Canvas::fill_figure(const Figure& figure, const Transform& transform, const Style& style) {
    if (Pen* const pen = impl_->open_pen()) impl_->tessellator.fill(*pen, figure, transform, style);
}

void Canvas::stroke(const Figure& figure, float width, const Transform& transform, const Style& style) {
    if (Pen* const pen = impl_->open_pen()) impl_->tessellator.stroke(*pen, figure, width, transform, style);
}

void Canvas::draw_panel(const Sprite& sprite, const Borders& borders, const Box& box,
                        const Transform& transform, const Style& style) {
    if (Pen* const pen = impl_->open_pen())
        detail::draw_nine_slice(*pen, sprite, borders, box, transform, style);
}

void Canvas::draw_repeated(const Sprite& sprite, const Box& box, const Transform& transform,
                           const Style& style) {
    if (Pen* const pen = impl_->open_pen()) detail::draw_repeated(*pen, sprite, box, transform, style);
}

void Canvas::call_back(Callback callback) {
    if (Pen* const pen = impl_->open_pen()) pen->call_back(std::move(callback));
}

void Canvas::push_clip(const Box& box, const Transform& transform) {
    if (Pen* const pen = impl_->open_pen()) pen->push_clip(box, transform);
}

void Canvas::pop_clip() {
    if (Pen* const pen = impl_->open_pen()) pen->pop_clip();
}

void Canvas::count_culled(std::uint64_t draws) {
    if (Pen* const pen = impl_->open_pen()) pen->list.culled += draws;
}

void Canvas::fail(Status status) {
    if (Pen* const pen = impl_->open_pen()) pen->fail(std::move(status));
}

void Canvas::set_camera(const Transform& camera) {
    if (impl_->pen != nullptr) impl_->pen->set_given_camera(camera);
}

const Transform& Canvas::camera() const {
    static constexpr Transform no_camera;
    return impl_->pen != nullptr ? impl_->pen->given_camera() : no_camera;
}

Bounds Canvas::visible() const {
    if (impl_->pen == nullptr) return {0, 0, 0, 0};
    const auto [left, top, right, bottom] = impl_->pen->visible();
    const float ratio = impl_->pen->pixel_ratio();
    return {left / ratio, top / ratio, right / ratio, bottom / ratio};
}

bool Canvas::explains() const {
    return impl_->pen != nullptr && impl_->pen->explains();
}

const Effect& Canvas::grayscale() const {
    return impl_->toolkit->grayscale;
}

}  // namespace drawq::sprite
