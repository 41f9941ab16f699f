#include "drawq/cull.hpp"

#include <algorithm>

#include "c/input.hpp"

using namespace drawq;
using namespace drawq::capi;

drawq_status drawq_frustum_from_matrix(const float* clip_from_world, drawq_clip_depth depth,
                                       drawq_frustum* frustum, drawq_error* error) {
    return make(frustum, error, DRAWQ_GIVEN(clip_from_world, frustum), [&]() -> Result<Frustum> {
        Input in;
        const auto range = in.named<ClipDepth>(depth, "there is no such range of depth");
        if (in.failed()) return in.status();
        return Frustum::from_matrix(std::span<const float, 16>(clip_from_world, 16), range);
    });
}

drawq_status drawq_cull(const drawq_spheres* spheres, drawq_cull_view* views, size_t view_count,
                        drawq_error* error) {
    return guard(error, view_count == 0 ? DRAWQ_GIVEN(spheres) : DRAWQ_GIVEN(spheres, views), [&] {
        Input in;
        const size_t count = spheres->count;
        const Spheres arrays{in.array<float>(spheres->x, count), in.array<float>(spheres->y, count),
                             in.array<float>(spheres->z, count), in.array<float>(spheres->radius, count)};
        for (drawq_cull_view& view : std::span(views, view_count)) {
            in.array<uint32_t>(view.visible, count);
            view.visible_count = 0;
        }
        if (in.failed()) return in.status();

        // The views are converted on the stack, a few for each sweep.
        std::array<CullView, 8> some;
        for (size_t first = 0; first < view_count; first += some.size()) {
            const std::span given(views + first, std::min(some.size(), view_count - first));
            for (size_t i = 0; i < given.size(); ++i)
                some[i] = {as<Frustum>(given[i].frustum), {given[i].visible, count}};
            if (Status status = cull(arrays, std::span(some).first(given.size())); !status.ok())
                return status;
            for (size_t i = 0; i < given.size(); ++i) given[i].visible_count = some[i].visible.size();
        }
        return Status();
    });
}
