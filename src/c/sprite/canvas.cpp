// A canvas, its surfaces, camera and clips. drawing.cpp has its draws.
#include <algorithm>

#include "c/sprite/handles.hpp"

using namespace drawq;
using namespace drawq::capi;

namespace {

sprite::Surface surface_of(const drawq_surface& given) {
    return {.name = text_of(given.name),
            .target = as<Target>(given.target),
            .size = as<Size>(given.size),
            .clear = given.clears ? std::optional(as<Color>(given.clear)) : std::nullopt,
            .pixel_ratio = or_default(given.pixel_ratio, 1),
            .snap = given.snap};
}

void lend_memory(const drawq_canvas& canvas, drawq_frame& frame) {
    if (canvas.memory == nullptr || !canvas.memory->is_users()) return;
    auto& kept = frame.canvas_memories;
    if (std::ranges::find(kept, canvas.memory) == kept.end()) kept.push_back(canvas.memory);
}

}  // namespace

drawq_status drawq_canvas_create(drawq_backend* backend, const drawq_canvas_options* options,
                                 drawq_canvas** canvas, drawq_error* error) {
    return make(canvas, error, DRAWQ_GIVEN(backend, canvas), [&]() -> Result<drawq_canvas*> {
        const drawq_canvas_options given = or_zeros(options);
        Input in;
        in.require(given.handles != nullptr || backend->kind != drawq_backend::Kind::own,
                   "a canvas on a back end of your own needs handles");
        auto made = std::make_unique<drawq_canvas>();
        made->memory = std::make_shared<Memory>(in.allocator(&given.allocator));
        if (in.failed()) return in.status();

        sprite::CanvasOptions converted{.memory = made->memory->resource()};
        if (given.slow_pixels != nullptr) converted.slow_pixels = *given.slow_pixels;
        converted.baked_bytes = or_default(given.baked_bytes, converted.baked_bytes);
        if (given.handles != nullptr) {
            made->owned.emplace(*backend->backend, as<sprite::CanvasHandles>(*given.handles), converted);
        } else {
            Result<sprite::Canvas> created = sprite::Canvas::create(backend->device(), converted);
            if (!created.ok()) return created.status();
            made->owned.emplace(*std::move(created));
        }
        made->canvas = &*made->owned;
        return made.release();
    });
}

void drawq_canvas_destroy(drawq_canvas* canvas) {
    if (canvas != nullptr && canvas->owned) delete canvas;
}

drawq_status drawq_canvas_prepare(drawq_canvas* canvas, drawq_target target, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(canvas), [&] { return canvas->canvas->prepare(as<Target>(target)); });
}

drawq_status drawq_canvas_trim(drawq_canvas* canvas, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(canvas), [&] { canvas->canvas->trim(); });
}

drawq_status drawq_canvas_grayscale(const drawq_canvas* canvas, drawq_effect* effect, drawq_error* error) {
    return make(effect, error, DRAWQ_GIVEN(canvas, effect), [&] {
        drawq_effect gray{};
        gray.shader = as<drawq_shader>(canvas->canvas->grayscale().shader);
        return gray;
    });
}

drawq_status drawq_canvas_begin(drawq_canvas* canvas, drawq_frame* frame, const drawq_surface* surface,
                                drawq_pass** pass, drawq_error* error) {
    drawq_pass* unused = nullptr;
    return make(pass != nullptr ? pass : &unused, error, DRAWQ_GIVEN(canvas, frame, surface), [&] {
        lend_memory(*canvas, *frame);
        canvas->interruption = DRAWQ_OK;
        return wrap(canvas->canvas->begin(frame->frame, surface_of(*surface)));
    });
}

drawq_status drawq_canvas_visible(const drawq_canvas* canvas, drawq_bounds* visible, drawq_error* error) {
    return make(visible, error, DRAWQ_GIVEN(canvas, visible), [&] { return canvas->canvas->visible(); });
}

drawq_status drawq_canvas_set_camera(drawq_canvas* canvas, const drawq_transform* camera) {
    return guard_canvas(canvas, DRAWQ_GIVEN(canvas),
                        [&] { canvas->canvas->set_camera(transform_of(camera)); });
}

drawq_status drawq_canvas_push_clip(drawq_canvas* canvas, const drawq_box* box,
                                    const drawq_transform* transform) {
    return guard_canvas(canvas, DRAWQ_GIVEN(canvas, box),
                        [&] { canvas->canvas->push_clip(as<sprite::Box>(*box), transform_of(transform)); });
}

drawq_status drawq_canvas_pop_clip(drawq_canvas* canvas) {
    return guard_canvas(canvas, DRAWQ_GIVEN(canvas), [&] { canvas->canvas->pop_clip(); });
}

drawq_status drawq_canvas_push_surface(drawq_canvas* canvas, const drawq_surface* surface) {
    return guard_canvas(canvas, DRAWQ_GIVEN(canvas, surface),
                        [&] { canvas->canvas->push_surface(surface_of(*surface)); });
}

drawq_status drawq_canvas_pop_surface(drawq_canvas* canvas) {
    // An interruption also drops the draws that follow, so the surface before must learn of it.
    return guard_draw(canvas, DRAWQ_GIVEN(canvas), [&] {
        canvas->canvas->pop_surface();
        return Fault{canvas->interruption, "a draw on a pushed surface was lost"};
    });
}

drawq_status drawq_canvas_call_back(drawq_canvas* canvas, drawq_callback callback) {
    return guard_canvas(canvas, DRAWQ_GIVEN(canvas, callback.run),
                        [&] { canvas->canvas->call_back(callback_of(callback)); });
}

drawq_status drawq_canvas_draw_in_parallel(drawq_canvas* canvas, size_t jobs,
                                           void (*draw)(void* user, drawq_canvas* canvas, size_t job),
                                           void* user) {
    return guard_canvas(canvas, DRAWQ_GIVEN(canvas, draw), [&] {
        canvas->canvas->draw_in_parallel(jobs, [draw, user](sprite::Canvas& own, size_t job) {
            drawq_canvas handle{&own};
            draw(user, &handle, job);
        });
    });
}
