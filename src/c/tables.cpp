#include "c/handles.hpp"

using namespace drawq;
using namespace drawq::capi;

namespace {

/// Gives `use` the material, unless that cannot be converted.
template <class Use>
auto with_material(const drawq_material& given, const Use& use) -> decltype(use(Material{})) {
    Input in;
    Bindings room;
    const Material material = in.material(given, room);
    if (in.failed()) return in.status();
    return use(material);
}

}  // namespace

const drawq_blend* drawq_blend_of(drawq_blend_mode mode) {
    switch (mode) {
        case DRAWQ_BLEND_NONE: return pointer_as<drawq_blend>(&blend::none);
        case DRAWQ_BLEND_ALPHA: return pointer_as<drawq_blend>(&blend::alpha);
        case DRAWQ_BLEND_ADDITIVE: return pointer_as<drawq_blend>(&blend::additive);
        case DRAWQ_BLEND_PREMULTIPLIED: return pointer_as<drawq_blend>(&blend::premultiplied);
        case DRAWQ_BLEND_MULTIPLY: return pointer_as<drawq_blend>(&blend::multiply);
        case DRAWQ_BLEND_SCREEN: return pointer_as<drawq_blend>(&blend::screen);
        default: return nullptr;
    }
}

drawq_pipeline drawq_pipeline_default() {
    return as<drawq_pipeline>(Pipeline{});
}

drawq_status drawq_add_pipeline(drawq_backend* backend, const drawq_pipeline* pipeline, drawq_pipeline_id* id,
                                drawq_error* error) {
    return make(id, error, DRAWQ_GIVEN(backend, pipeline, id), [&]() -> Result<PipelineId> {
        Input in;
        const Pipeline converted = in.pipeline(*pipeline);
        if (in.failed()) return in.status();
        return backend->backend->tables().add(converted);
    });
}

drawq_status drawq_add_material(drawq_backend* backend, const drawq_material* material, drawq_material_id* id,
                                drawq_error* error) {
    return make(id, error, DRAWQ_GIVEN(backend, material, id), [&] {
        return with_material(
            *material, [&](const Material& converted) { return backend->backend->tables().add(converted); });
    });
}

drawq_status drawq_add_geometry(drawq_backend* backend, const drawq_geometry* geometry, drawq_geometry_id* id,
                                drawq_error* error) {
    return make(id, error, DRAWQ_GIVEN(backend, geometry, id), [&] {
        const drawq_geometry_buffers& buffers = geometry->buffers;
        auto indirect = as<Indirect>(geometry->indirect);
        indirect.count = or_default(indirect.count, Indirect{}.count);
        return backend->backend->tables().add(
            Geometry{.buffers = {as<Buffer>(buffers.vertices), as<Buffer>(buffers.indices),
                                 buffers.uint16_indices ? IndexType::uint16 : IndexType::uint32},
                     .first = geometry->first,
                     .count = geometry->count,
                     .base_vertex = geometry->base_vertex,
                     .indirect = geometry->indirect.calls != 0 ? indirect : Indirect{}});
    });
}

drawq_status drawq_add_mutable_material(drawq_backend* backend, const drawq_material* material,
                                        drawq_material_id* id, drawq_error* error) {
    return make(id, error, DRAWQ_GIVEN(backend, material, id), [&] {
        return with_material(*material, [&](const Material& converted) {
            return backend->backend->tables().add_mutable(converted);
        });
    });
}

drawq_status drawq_update_material(drawq_backend* backend, drawq_material_id id,
                                   const drawq_material* material, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(backend, material), [&] {
        return with_material(*material, [&](const Material& converted) {
            return backend->backend->tables().update(MaterialId{id}, converted);
        });
    });
}

drawq_status drawq_release_pipeline(drawq_backend* backend, drawq_pipeline_id id, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(backend),
                 [&] { return backend->backend->tables().release(PipelineId{id}); });
}

drawq_status drawq_release_material(drawq_backend* backend, drawq_material_id id, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(backend),
                 [&] { return backend->backend->tables().release(MaterialId{id}); });
}

drawq_status drawq_release_geometry(drawq_backend* backend, drawq_geometry_id id, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(backend),
                 [&] { return backend->backend->tables().release(GeometryId{id}); });
}

drawq_status drawq_name_material(drawq_backend* backend, drawq_material_id id, const char* name,
                                 drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(backend),
                 [&] { backend->backend->tables().set_name(MaterialId{id}, text_of(name)); });
}

drawq_status drawq_name_texture(drawq_backend* backend, drawq_texture texture, const char* name,
                                drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(backend),
                 [&] { backend->backend->tables().set_name(as<Texture>(texture), text_of(name)); });
}

drawq_status drawq_name_shader(drawq_backend* backend, drawq_shader shader, const char* name,
                               drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(backend),
                 [&] { backend->backend->tables().set_name(as<Shader>(shader), text_of(name)); });
}
