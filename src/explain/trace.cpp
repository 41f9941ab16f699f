#include "explain/trace.hpp"

#include <numeric>

namespace drawq::detail {
namespace {

/// Gives a bucket that kept its order the batches that begin at `firsts`, as if it had been planned.
void set_batches(TracedBucket& bucket, std::span<const std::uint32_t> firsts) {
    bucket.order.resize(bucket.draws.size());
    std::iota(bucket.order.begin(), bucket.order.end(), 0U);
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        const auto last =
            i + 1 < firsts.size() ? firsts[i + 1] : static_cast<std::uint32_t>(bucket.draws.size());
        bucket.batches.push_back({firsts[i], last - firsts[i]});
    }
}

}  // namespace

void Trace::start_list(std::string_view pass, const View& view) {
    pass_ = pass;
    view_ = {view.target, view.size, view.viewport};
    ++lists_;
    mutable_materials_.clear();
}

TracedBucket& Trace::add_bucket(std::string_view name, EncoderLog log) {
    return buckets.emplace_back(TracedBucket{
        std::move(log), pass_, std::string(name), lists_ - 1, view_, {}, false, false, false, {}});
}

Draw Trace::copy(const Header& ids, const Clip& clip) {
    const auto copied = [this](auto& copies, auto id, const auto& add) {
        const auto [place, is_new] = copies.try_emplace(id.bits);
        if (is_new && id.bits != 0) {
            const auto added = add();
            if (added.ok()) place->second = *added;
            if (!added.ok()) failure = added.status();
        }
        return place->second;
    };
    const StoredMaterial& stored = names.materials[ids.material];
    const MaterialId material = copied(
        stored.is_mutable() ? mutable_materials_ : materials_, ids.material,
        [&] { return stored.is_mutable() ? tables.add_mutable(stored.view()) : tables.add(stored.view()); });
    users_ids_.try_emplace(material.bits, ids.material);
    return {copied(pipelines_, ids.pipeline, [&] { return tables.add(names.pipelines[ids.pipeline]); }),
            material,
            copied(geometries_, ids.geometry, [&] { return tables.add(names.geometries[ids.geometry]); }),
            cut_to(view_.viewport, clip).scissor, static_cast<std::uint8_t>(clip.stencil_reference)};
}

void Trace::add(std::string_view name, const LayoutView& layout, bool is_2d, const SortedDraws& draws,
                EncoderLog log) {
    if (draws.size() == 0) return;
    TracedBucket& bucket = add_bucket(name, std::move(log));
    bucket.layout = layout;
    bucket.is_2d = is_2d;
    bucket.draws.reserve(draws.size());
    std::vector<std::uint32_t> firsts;
    for (std::size_t position = 0; position < draws.size(); ++position) {
        const std::size_t index = draws.index_at(position);
        const Entry entry = draws.entry(index);
        const Label label = draws.label(index);
        TracedDraw draw{draws.key(index),
                        {},
                        std::string(label.text),
                        label.bounds,
                        is_2d ? draws.bounds(index) : Bounds{},
                        entry.data_size(),
                        0,
                        entry.is_callback()};
        if (!draw.is_callback) {
            const Header ids = entry.header();
            draw.count = unit_count(draw.data_size,
                                    unit_size(names.pipelines[ids.pipeline], names.geometries[ids.geometry]));
            if (draw.count == 0) continue;
            draw.draw = copy(entry.header(), is_2d ? bucket.clips[bucket.draws.size()] : entry.clip());
        }
        if (firsts.size() < bucket.starts.size() && bucket.starts[firsts.size()] == position) {
            firsts.push_back(static_cast<std::uint32_t>(bucket.draws.size()));
        }
        bucket.draws.push_back(std::move(draw));
    }
    if (!is_2d) set_batches(bucket, firsts);
}

void Trace::add_kept(const Section& section) {
    TracedBucket& bucket = add_bucket(section.name, {});
    bucket.is_kept = true;
    std::vector<std::uint32_t> firsts;
    for (std::size_t index = section.first; index < section.last; ++index) {
        const Batch& batch = section.pass->batches[index];
        firsts.push_back(static_cast<std::uint32_t>(bucket.draws.size()));
        TracedDraw& draw = bucket.draws.emplace_back();
        draw.is_callback = batch.is_callback();
        draw.draw =
            copy({batch.pipeline, batch.material, batch.geometry, 0}, section.pass->clips[batch.clip]);
        for (const Call& call : section.pass->calls_of(index, index + 1)) draw.count += call.instance_count;
    }
    set_batches(bucket, firsts);
}

DrawState Trace::state_of_draw(const Draw& draw, bool is_2d, bool has_slots) const {
    return {state(),
            {capabilities, is_2d, has_slots, options.texture_slots == 1},
            {draw.pipeline, draw.material, draw.geometry, 0},
            {draw.scissor, draw.stencil_reference}};
}

MaterialId Trace::users_id(MaterialId material) const {
    return users_ids_.find(material.bits)->second;
}

}  // namespace drawq::detail
