#include <algorithm>

#include "base/hash.hpp"
#include "state/checks.hpp"
#include "state/tables_state.hpp"

namespace drawq {
namespace {

using detail::mix;

// Field by field, since the padding between them holds anything. Rarely used fields are left to `==`.
std::uint64_t hash_pipeline(const Pipeline& pipeline) {
    const Blend& blend = pipeline.blend;
    return mix(0, pipeline.shader, pipeline.topology, pipeline.vertex.stride, pipeline.instance.stride,
               blend.src_color, blend.dst_color, blend.src_alpha, blend.dst_alpha, pipeline.depth.test,
               pipeline.depth.write, std::hash<float>{}(pipeline.depth.bias), pipeline.stencil.test,
               pipeline.stencil.pass, pipeline.stencil.read_mask, pipeline.stencil.write_mask, pipeline.cull,
               pipeline.front, pipeline.color_mask);
}

std::uint64_t hash_material(const Material& material) {
    std::uint64_t hash = detail::hash_of_uniforms(material);
    for (const TextureBinding& texture : material.textures) hash = mix(hash, detail::hash_of(texture));
    return hash;
}

std::uint64_t hash_geometry(const Geometry& geometry) {
    return mix(0, geometry.buffers.vertices, geometry.buffers.indices, geometry.first, geometry.count,
               geometry.base_vertex);
}

template <class Table, class Id>
Status release_from(Table& table, Id id, const detail::TablesState& tables) {
    Status status = table.release(id, tables.last_serial);
    if (tables.open_frames.empty()) table.collect(tables.oldest_open_serial());
    return status;
}

template <class Names, class Handle>
void store_name(Names& names, Handle handle, std::string_view name) {
    if (name.empty()) {
        names.erase(handle);
    } else {
        names[handle] = name;
    }
}

template <class Names, class Handle>
std::string_view stored_name(const Names& names, Handle handle) {
    const auto it = names.find(handle);
    return it == names.end() ? std::string_view() : it->second;
}

}  // namespace

Tables::Impl::Impl(std::pmr::memory_resource* resource)
    : memory(resource),
      pipelines(resource),
      materials(resource),
      geometries(resource),
      texture_names(resource),
      shader_names(resource),
      open_frames(resource) {}

void Tables::Impl::open(detail::OpenFrame& frame) {
    frame.serial = ++last_serial;
    open_frames.push_back(&frame);
}

void Tables::Impl::close(detail::OpenFrame& frame) {
    std::erase(open_frames, &frame);
    pipelines.collect(oldest_open_serial());
    materials.collect(oldest_open_serial());
    geometries.collect(oldest_open_serial());
}

std::uint64_t Tables::Impl::oldest_open_serial() const {
    return open_frames.empty() ? last_serial + 1 : open_frames.front()->serial;
}

Tables::Tables(std::pmr::memory_resource* memory) : impl_(std::make_unique<Impl>(memory)) {}
Tables::~Tables() = default;

Result<PipelineId> Tables::add(const Pipeline& pipeline) {
    if (Status status = detail::check(pipeline); !status.ok()) return status;
    return impl_->pipelines.share(pipeline, hash_pipeline(pipeline), [&] { return pipeline; });
}

Result<MaterialId> Tables::add(const Material& material) {
    if (Status status = detail::check(material); !status.ok()) return status;
    return impl_->materials.share(material, hash_material(material),
                                  [&] { return detail::StoredMaterial(material, false, impl_->memory); });
}

Result<GeometryId> Tables::add(const Geometry& geometry) {
    if (Status status = detail::check(geometry); !status.ok()) return status;
    return impl_->geometries.share(geometry, hash_geometry(geometry), [&] { return geometry; });
}

Result<MaterialId> Tables::add_mutable(const Material& material) {
    if (Status status = detail::check(material); !status.ok()) return status;
    return impl_->materials.add_unique({material, true, impl_->memory});
}

Status Tables::update(MaterialId id, const Material& material) {
    detail::StoredMaterial* const stored = impl_->materials.find(id);
    if (stored == nullptr) return {Error::stale_handle, "the material was released, or never made"};
    if (!stored->is_mutable())
        return {Error::invalid_argument, "only a material from add_mutable can change"};
    if (Status status = detail::check(material); !status.ok()) return status;
    if (impl_->any_queued([&](const detail::Queued& queued) {
            return std::ranges::binary_search(queued.materials, id.bits, {}, &MaterialId::bits);
        })) {
        return {Error::resource_queued, "the material cannot change while an open pass has queued it"};
    }
    stored->assign(material);
    return {};
}

Status Tables::release(PipelineId id) {
    return release_from(impl_->pipelines, id, *impl_);
}

Status Tables::release(MaterialId id) {
    return release_from(impl_->materials, id, *impl_);
}

Status Tables::release(GeometryId id) {
    return release_from(impl_->geometries, id, *impl_);
}

const Pipeline* Tables::find(PipelineId id) const {
    return impl_->pipelines.find(id);
}

const Material* Tables::find(MaterialId id) const {
    const detail::StoredMaterial* const stored = impl_->materials.find(id);
    return stored == nullptr ? nullptr : &stored->view();
}

const Geometry* Tables::find(GeometryId id) const {
    return impl_->geometries.find(id);
}

void Tables::set_name(Texture texture, std::string_view name) {
    store_name(impl_->texture_names, texture, name);
}

void Tables::set_name(Shader shader, std::string_view name) {
    store_name(impl_->shader_names, shader, name);
}

std::string_view Tables::name(Texture texture) const {
    return stored_name(impl_->texture_names, texture);
}

std::string_view Tables::name(Shader shader) const {
    return stored_name(impl_->shader_names, shader);
}

}  // namespace drawq
