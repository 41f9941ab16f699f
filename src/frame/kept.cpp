#include "frame/kept.hpp"

namespace drawq::detail {
namespace {

/// Calls `body(table, id)` for each id in a batch. The other ranges of a multi-draw need no entry any more.
template <class Body>
void for_each_id(const DrawPass& pass, TablesState& tables, const Body& body) {
    for (const Batch& batch : pass.batches) {
        if (batch.pipeline != PipelineId{}) body(tables.pipelines, batch.pipeline);
        if (batch.material != MaterialId{}) body(tables.materials, batch.material);
        if (batch.geometry != GeometryId{}) body(tables.geometries, batch.geometry);
    }
}

}  // namespace

Status Kept::take_ownership() {
    callbacks_.reserve(pass.callbacks.size());
    for (PlacedCallback& placed : pass.callbacks)
        placed.callback = &callbacks_.emplace_back(*placed.callback);
    for_each_id(pass, state_of(backend.tables()), [](auto& table, auto id) { table.hold(id); });
    holds_entries_ = true;
    vertex_count = pass.vertices;
    if (data.empty() || !backend.capabilities().kept_data) return {};
    const Result<Buffer> stored = backend.keep_data(data);
    if (!stored.ok()) return stored.status();
    buffer = *stored;
    release(data);
    return {};
}

Kept::~Kept() {
    if (backend_lifetime.expired()) return;
    if (buffer != Buffer::none) backend.drop_data(buffer);
    if (!holds_entries_) return;
    TablesState& tables = state_of(backend.tables());
    for_each_id(pass, tables, [&](auto& table, auto id) { table.let_go(id, tables.claims.newest_lease()); });
    tables.collect();
}

}  // namespace drawq::detail
