#include "c/handles.hpp"

using namespace drawq;
using namespace drawq::capi;

namespace {

FrameOptions frame_options_of(const drawq_frame_options& given, Input& in) {
    return {.batching = in.batching(given.batching),
            .texture_slots = given.texture_slots,
            .max_quads = given.max_quads,
            .sort_method = in.sort_method(given.sort_method),
            .reuse_order = given.reuse_order,
            .explain = given.explain,
            .color_by_batch = given.color_by_batch,
            .parallel_for = parallel_for_of(given.jobs),
            .batch_colors = in.array<Color>(given.batch_colors, given.batch_color_count),
            .gpu_times = given.gpu_times};
}

}  // namespace

drawq_status drawq_frame_create(drawq_backend* backend, const drawq_frame_options* options,
                                const drawq_allocator* allocator, drawq_frame** frame, drawq_error* error) {
    return make(frame, error, DRAWQ_GIVEN(backend, frame), [&]() -> Result<drawq_frame*> {
        Input in;
        FrameOptions converted = frame_options_of(or_zeros(options), in);
        const drawq_allocator checked = in.allocator(allocator);
        if (in.failed()) return in.status();
        return new drawq_frame(*backend->backend, std::move(converted), checked);
    });
}

void drawq_frame_destroy(drawq_frame* frame) {
    delete frame;
}

drawq_status drawq_frame_set_options(drawq_frame* frame, const drawq_frame_options* options,
                                     drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(frame), [&] {
        Input in;
        FrameOptions converted = frame_options_of(or_zeros(options), in);
        if (in.failed()) return in.status();
        frame->frame.options() = std::move(converted);
        return Status();
    });
}

drawq_status drawq_frame_begin(drawq_frame* frame, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(frame), [&] { frame->frame.begin(); });
}

drawq_status drawq_frame_end(drawq_frame* frame, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(frame), [&] {
        Status status = frame->frame.end();
        // Only success proves that no pass is left open.
        if (status.ok()) frame->canvas_memories.clear();
        return status;
    });
}

drawq_status drawq_frame_reserve(drawq_frame* frame, size_t draws, size_t bytes, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(frame), [&] { frame->frame.reserve(draws, bytes); });
}

drawq_status drawq_frame_trim(drawq_frame* frame, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(frame), [&] { frame->frame.trim(); });
}

drawq_stats drawq_frame_stats(const drawq_frame* frame) {
    if (frame == nullptr) return {};
    const FrameStats& stats = frame->frame.stats();
    return {.submitted = stats.submitted,
            .culled = stats.culled,
            .batches = stats.batches,
            .draw_calls = stats.draw_calls,
            .vertices = stats.vertices,
            .pipeline_changes = stats.pipeline_changes,
            .texture_binds = stats.texture_binds,
            .data_bytes = stats.data_bytes,
            .hidden = stats.hidden,
            .shaded_pixels = stats.shaded_pixels,
            .view_pixels = stats.view_pixels,
            .copies = stats.copies,
            .sort_ms = stats.sort_ms,
            .batch_ms = stats.batch_ms,
            .encode_ms = stats.encode_ms,
            .execute_ms = stats.execute_ms,
            .gpu_pass_count = stats.gpu_passes.size(),
            .gpu_frames_ago = stats.gpu_frames_ago};
}

drawq_status drawq_frame_gpu_time(const drawq_frame* frame, size_t index, drawq_pass_time* time,
                                  drawq_error* error) {
    return make(time, error, DRAWQ_GIVEN(frame, time), [&]() -> Result<drawq_pass_time> {
        const std::span<const PassTime> times = frame->frame.stats().gpu_passes;
        if (index >= times.size())
            return status_of(invalid("the index is past the last pass that was timed"));
        return drawq_pass_time{times[index].name.data(), times[index].name.size(), times[index].gpu_ms};
    });
}
