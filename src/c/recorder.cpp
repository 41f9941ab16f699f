#include "c/handles.hpp"

using namespace drawq;
using namespace drawq::capi;

namespace {

Draw draw_of(const drawq_draw& given) {
    return {{given.pipeline},
            {given.material},
            {given.geometry},
            given.has_scissor ? as<Rect>(given.scissor) : no_scissor,
            given.stencil_reference};
}

Bounds bounds_or_all(const drawq_bounds* given) {
    return given != nullptr ? as<Bounds>(*given) : Bounds{};
}

/// C++ callers know the size of their data when they compile, and so copy it with a few moves. This gives
/// `submit` a constant too, for the usual sizes.
template <class Submit>
DRAWQ_ALWAYS_INLINE inline void with_constant_size(size_t size, const Submit& submit) {
    switch (size) {
        case 4: return submit(std::integral_constant<size_t, 4>{});
        case 16: return submit(std::integral_constant<size_t, 16>{});
        case 32: return submit(std::integral_constant<size_t, 32>{});
        case 48: return submit(std::integral_constant<size_t, 48>{});
        case 64: return submit(std::integral_constant<size_t, 64>{});
        default: return submit(size);
    }
}

/// The usual draw has no clip, and takes the recorder's inline path.
template <class Size>
DRAWQ_ALWAYS_INLINE inline void submit_usual(Recorder& out, uint64_t key, const drawq_draw& draw,
                                             const std::byte* data, Size size) {
    if (draw.has_scissor || draw.stencil_reference != 0) [[unlikely]] {
        return out.submit(key, draw_of(draw), {data, size}, Bounds{});
    }
    out.submit(key, {{draw.pipeline}, {draw.material}, {draw.geometry}}, {data, size});
}

Fault submit_all(Recorder& out, const drawq_submissions given) {
    if (given.count == 0) return {};
    if ((given.keys == nullptr) == (given.keys128 == nullptr)) return invalid("give either keys or keys128");
    if (given.draws == nullptr) return invalid("the draws are null");
    if (given.data == nullptr && (given.data_size != 0 || given.data_stride != 0))
        return invalid("the data is null, but has a size");
    if (given.borrows && given.keys == nullptr) return invalid("borrowed data needs 64-bit keys");

    const std::byte* const data = pointer_as<std::byte>(given.data);
    const size_t stride = or_default(given.data_stride, given.data_size);
    const size_t draw_step = given.shares_draw ? 0 : 1;
    if (given.keys != nullptr && given.bounds == nullptr && !given.borrows) {
        with_constant_size(given.data_size, [&](auto size) {
            for (size_t i = 0; i < given.count; ++i)
                submit_usual(out, given.keys[i], given.draws[i * draw_step], data + i * stride, size);
        });
        return {};
    }
    for (size_t i = 0; i < given.count; ++i) {
        const Draw draw = draw_of(given.draws[i * draw_step]);
        const std::span bytes(data + i * stride, given.data_size);
        const Bounds bounds = bounds_or_all(given.bounds != nullptr ? given.bounds + i : nullptr);
        if (given.keys == nullptr) {
            out.submit(as<Key128>(given.keys128[i]), draw, bytes, bounds);
        } else if (given.borrows) {
            out.submit_borrowed(given.keys[i], draw, bytes, bounds);
        } else {
            out.submit(given.keys[i], draw, bytes, bounds);
        }
    }
    return {};
}

}  // namespace

DRAWQ_INLINE_CALLS drawq_status drawq_submit(drawq_recorder* recorder, uint64_t key, const drawq_draw* draw,
                                             const void* data, size_t size) {
    Recorder* const out = unwrap(recorder);
    return guard_draw(out, DRAWQ_GIVEN(recorder, draw), [&] {
        if (data == nullptr && size != 0) return invalid("the data is null, but has a size");
        with_constant_size(
            size, [&](auto known) { submit_usual(*out, key, *draw, pointer_as<std::byte>(data), known); });
        return Fault{};
    });
}

DRAWQ_INLINE_CALLS drawq_status drawq_submit_many(drawq_recorder* recorder,
                                                  const drawq_submissions* submissions) {
    return guard_draw(unwrap(recorder), DRAWQ_GIVEN(recorder, submissions),
                      [&] { return submit_all(*unwrap(recorder), *submissions); });
}

drawq_status drawq_submit_keys(drawq_recorder* recorder, const uint64_t* keys, size_t count) {
    return guard_draw(unwrap(recorder), count == 0 ? DRAWQ_GIVEN(recorder) : DRAWQ_GIVEN(recorder, keys),
                      [&] {
                          for (const uint64_t key : std::span(keys, count)) unwrap(recorder)->submit(key);
                      });
}

drawq_status drawq_submit_callback(drawq_recorder* recorder, uint64_t key, drawq_callback callback) {
    return guard_draw(unwrap(recorder), DRAWQ_GIVEN(recorder, callback.run),
                      [&] { unwrap(recorder)->submit(key, callback_of(callback)); });
}

drawq_status drawq_submit_callback128(drawq_recorder* recorder, drawq_key128 key, drawq_callback callback) {
    return guard_draw(unwrap(recorder), DRAWQ_GIVEN(recorder, callback.run),
                      [&] { unwrap(recorder)->submit(as<Key128>(key), callback_of(callback)); });
}

drawq_status drawq_label(drawq_recorder* recorder, const char* text, const drawq_bounds* bounds) {
    return guard_draw(unwrap(recorder), DRAWQ_GIVEN(recorder),
                      [&] { unwrap(recorder)->label(text_of(text), bounds_or_all(bounds)); });
}

drawq_status drawq_count_culled(drawq_recorder* recorder, uint64_t draws) {
    return guard_draw(unwrap(recorder), DRAWQ_GIVEN(recorder),
                      [&] { unwrap(recorder)->count_culled(draws); });
}

drawq_status drawq_recorder_fail(drawq_recorder* recorder, drawq_status status, const char* message) {
    return guard_draw(unwrap(recorder), DRAWQ_GIVEN(recorder, message),
                      [&] { unwrap(recorder)->fail(status_of({status, message})); });
}
