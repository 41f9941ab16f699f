// Passes, their buckets, and kept draws.
#include "c/handles.hpp"

using namespace drawq;
using namespace drawq::capi;

struct drawq_kept {
    KeptDraws draws;
};

namespace {

void set_actions(const drawq_actions& actions, PassDesc& desc) {
    Clear& clear = desc.clear;
    for (size_t i = 0; i < max_colors; ++i) {
        const drawq_color_actions& color = actions.colors[i];
        if (color.clears) (i == 0 ? clear.color : clear.more_colors[i - 1]) = std::to_array(color.value);
        clear.discard_colors[i] = color.discards_before;
        desc.keep_colors[i] = !color.discards_after;
    }
    if (actions.depth.clears_depth) clear.depth = actions.depth.depth;
    if (actions.depth.clears_stencil) clear.stencil = actions.depth.stencil;
    clear.discard_depth = actions.depth.discards_before;
    desc.keep_depth = !actions.depth.discards_after;
}

std::function<Status()> pass_hook_of(drawq_hook hook, void* user) {
    if (hook == nullptr) return {};
    return [hook, user] { return call_hook(hook, user); };
}

drawq_recorded_draw recorded_for_c(const RecordedDraw& recorded) {
    const Draw& draw = recorded.draw;
    return {as<drawq_key128>(recorded.key),
            {draw.pipeline.bits, draw.material.bits, draw.geometry.bits, draw.stencil_reference,
             draw.scissor != no_scissor, as<drawq_rect>(draw.scissor)},
            recorded.data.data(),
            recorded.data.size()};
}

}  // namespace

drawq_status drawq_frame_add_pass(drawq_frame* frame, const drawq_pass_desc* desc, drawq_pass** pass,
                                  drawq_error* error) {
    return make(pass, error, DRAWQ_GIVEN(frame, desc, pass), [&]() -> Result<drawq_pass*> {
        Input in;
        Bindings room;
        const drawq_view& view = desc->view;
        const Material shared = in.material(view.shared, room);
        if (in.failed()) return in.status();
        PassDesc converted{.name = text_of(desc->name),
                           .view = {.target = as<Target>(view.target),
                                    .size = as<Size>(view.size),
                                    .viewport = as<Rect>(view.viewport),
                                    .uniforms = shared.uniforms,
                                    .textures = shared.textures,
                                    .buffers = shared.buffers,
                                    .storage = shared.storage},
                           .begin = pass_hook_of(desc->begin, desc->user),
                           .end = pass_hook_of(desc->end, desc->user)};
        set_actions(desc->actions, converted);
        return wrap(frame->frame.add_pass(converted));
    });
}

drawq_status drawq_pass_finish(drawq_pass* pass, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(pass), [&] { return unwrap(pass)->finish(); });
}

drawq_status drawq_pass_flush(drawq_pass* pass, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(pass), [&] { return unwrap(pass)->flush(); });
}

drawq_status drawq_pass_add_bucket(drawq_pass* pass, const drawq_bucket_desc* desc, drawq_bucket** bucket,
                                   drawq_error* error) {
    return make(bucket, error, DRAWQ_GIVEN(pass, bucket), [&]() -> Result<drawq_bucket*> {
        const drawq_bucket_desc given = or_zeros(desc);
        Input in;
        BucketDesc converted{.name = text_of(given.name),
                             .layout = given.layout != nullptr ? given.layout->layout.view() : LayoutView{},
                             .order = in.named<Order>(given.order, "there is no such order"),
                             .recorders = or_default(given.recorders, 1),
                             .is_2d = given.is_2d};
        if (in.failed()) return in.status();
        if (given.less != nullptr) {
            converted.less = [less = given.less, user = given.user](const RecordedDraw& a,
                                                                    const RecordedDraw& b) {
                const drawq_recorded_draw first = recorded_for_c(a);
                const drawq_recorded_draw second = recorded_for_c(b);
                return less(user, &first, &second);
            };
        }
        if (given.decode != nullptr) {
            converted.decode = [decode = given.decode, user = given.user](std::span<const uint64_t> keys,
                                                                          Recorder& out) {
                decode(user, keys.data(), keys.size(), wrap(out));
            };
        }
        return wrap(unwrap(pass)->add_bucket(converted));
    });
}

drawq_recorder* drawq_bucket_recorder(drawq_bucket* bucket, size_t index) {
    return bucket != nullptr ? wrap(unwrap(bucket)->recorder(index)) : nullptr;
}

drawq_status drawq_pass_keep(drawq_pass* pass, drawq_kept** kept, drawq_error* error) {
    return make(kept, error, DRAWQ_GIVEN(pass, kept), [&]() -> Result<drawq_kept*> {
        Result<KeptDraws> draws = unwrap(pass)->keep();
        if (!draws.ok()) return draws.status();
        return new drawq_kept{*std::move(draws)};
    });
}

drawq_status drawq_pass_add_kept(drawq_pass* pass, const drawq_kept* kept, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(pass, kept), [&] { unwrap(pass)->add_kept(kept->draws); });
}

void drawq_kept_destroy(drawq_kept* kept) {
    delete kept;
}
