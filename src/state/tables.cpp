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
    const detail::Fingerprint fingerprint(material);
    return mix(0, fingerprint.uniforms, fingerprint.pictures);
}

std::uint64_t hash_geometry(const Geometry& geometry) {
    return mix(0, geometry.buffers.vertices, geometry.buffers.indices, geometry.first, geometry.count,
               geometry.base_vertex, geometry.indirect.calls, geometry.indirect.offset);
}

template <class Table, class Id>
Status release_from(Table& table, Id id, const detail::TablesState& tables) {
    Status status = table.release(id, tables.claims.newest_lease());
    table.collect(tables.claims.oldest_lease());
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

namespace detail {

TablesState::TablesState(std::pmr::memory_resource* resource)
    : memory(resource),
      pipelines(resource),
      materials(resource),
      geometries(resource),
      texture_names(resource),
      shader_names(resource),
      claims(resource) {}

void TablesState::collect() {
    pipelines.collect(claims.oldest_lease());
    materials.collect(claims.oldest_lease());
    geometries.collect(claims.oldest_lease());
}

void TablesState::add_reads(MaterialId material, GeometryId geometry, ResourceSet& reads) const {
    if (const Geometry* const range = geometries.find(geometry)) {
        reads.number(range->buffers.vertices);
        reads.number(range->buffers.indices);
        if (range->is_indirect()) {
            reads.number(range->indirect.calls);
            reads.number(range->indirect.instances);
        }
    }
    const StoredMaterial* const stored = materials.find(material);
    if (stored == nullptr || reads.contains(material)) return;
    reads.number(material);
    for (const BufferRange& range : stored->view().buffers) reads.number(range.buffer);
    for (const Buffer buffer : stored->view().storage) reads.number(buffer);
    for (const TextureBinding& binding : stored->view().textures) {
        reads.number(binding.texture);
        reads.number(binding.page);
    }
}

TablesState& state_of(const Tables& tables) {
    return *tables.state_;
}

}  // namespace detail

Tables::Tables(std::pmr::memory_resource* memory) : state_(std::make_unique<detail::TablesState>(memory)) {}
Tables::~Tables() = default;

Result<PipelineId> Tables::add(const Pipeline& pipeline) {
    if (Status status = detail::check(pipeline); !status.ok()) return status;
    return state_->pipelines.share(pipeline, hash_pipeline(pipeline),
                                   [&](Pipeline& stored) { stored = pipeline; });
}

Result<MaterialId> Tables::add(const Material& material) {
    if (Status status = detail::check(material); !status.ok()) return status;
    return state_->materials.share(
        material, hash_material(material),
        [this, copy = material](detail::StoredMaterial& stored) { stored.assign(copy, {}, state_->memory); });
}

Result<GeometryId> Tables::add(const Geometry& geometry) {
    if (Status status = detail::check(geometry); !status.ok()) return status;
    state_->furthest_range_end =
        std::max<std::size_t>(state_->furthest_range_end, geometry.first + geometry.count);
    return state_->geometries.share(geometry, hash_geometry(geometry), [&](detail::StoredGeometry& stored) {
        stored = {geometry, state_->families.number(geometry)};
    });
}

Result<MaterialId> Tables::add_mutable(const Material& material) {
    if (Status status = detail::check(material); !status.ok()) return status;
    const Material copy = material;  // It may be an entry of the table, which is about to grow.
    Result<MaterialId> id = state_->materials.add_unique();
    if (id.ok()) state_->materials.find(*id)->assign(copy, *id, state_->memory);
    return id;
}

Status Tables::update(MaterialId id, const Material& material) {
    detail::StoredMaterial* const stored = state_->materials.find(id);
    if (stored == nullptr) return {Error::stale_handle, "the material was released, or never made"};
    if (!stored->is_mutable())
        return {Error::invalid_argument, "only a material from add_mutable can change"};
    if (Status status = detail::check(material); !status.ok()) return status;
    if (state_->claims.forbid_changing(id)) {
        return {Error::resource_queued, "the material cannot change while an open pass has queued it"};
    }
    if (state_->claims.is_in_hook() && !(std::ranges::equal(stored->view().textures, material.textures) &&
                                         std::ranges::equal(stored->view().buffers, material.buffers) &&
                                         std::ranges::equal(stored->view().storage, material.storage))) {
        ++state_->updates_by_hooks;
    }
    stored->assign(material, id, state_->memory);
    return {};
}

Status Tables::release(PipelineId id) {
    return release_from(state_->pipelines, id, *state_);
}

Status Tables::release(MaterialId id) {
    return release_from(state_->materials, id, *state_);
}

Status Tables::release(GeometryId id) {
    return release_from(state_->geometries, id, *state_);
}

const Pipeline* Tables::find(PipelineId id) const {
    return state_->pipelines.find(id);
}

const Material* Tables::find(MaterialId id) const {
    const detail::StoredMaterial* const stored = state_->materials.find(id);
    return stored == nullptr ? nullptr : &stored->view();
}

const Geometry* Tables::find(GeometryId id) const {
    return state_->geometries.find(id);
}

void Tables::set_name(Texture texture, std::string_view name) {
    store_name(state_->texture_names, texture, name);
}

void Tables::set_name(Shader shader, std::string_view name) {
    store_name(state_->shader_names, shader, name);
}

void Tables::set_name(MaterialId material, std::string_view name) {
    auto& [named, text] = state_->material_names[material.index()];
    named = material;
    text = name;
}

std::string_view detail::TablesState::name_of(MaterialId material) const {
    const auto found = material_names.find(material.index());
    if (found == material_names.end() || found->second.first != material) return {};
    return found->second.second;
}

std::string_view Tables::name(MaterialId material) const {
    return state_->name_of(material);
}

std::string_view Tables::name(Texture texture) const {
    return stored_name(state_->texture_names, texture);
}

std::string_view Tables::name(Shader shader) const {
    return stored_name(state_->shader_names, shader);
}

}  // namespace drawq
