#include "explain/recompiler.hpp"

#include <set>
#include <tuple>

#include "explain/restructuring.hpp"

namespace drawq::explaining {

PipelineId Recompiler::with_blend(PipelineId id, const Blend& blend) {
    Pipeline pipeline = trace_.state().pipelines[id];
    pipeline.blend = blend;
    const Result<PipelineId> edited = trace_.tables.add(pipeline);
    if (!edited.ok()) failure_ = edited.status();
    return edited.ok() ? *edited : id;
}

void Recompiler::prepare_edits(const Advice& change) {
    const std::set<Texture> atlas(change.atlas.begin(), change.atlas.end());
    const auto in_atlas = [&](MaterialId id) {
        Material material = trace_.state().materials[id].view();
        if (!trace_.state().materials[id].has_plain_texture() ||
            !atlas.contains(material.textures[0].texture))
            return id;
        const TextureBinding binding{change.atlas.front(), material.textures[0].sampler};
        material.textures = {&binding, 1};
        const Result<MaterialId> edited = trace_.tables.add(material);
        if (!edited.ok()) failure_ = edited.status();
        return edited.ok() ? *edited : id;
    };
    const auto edit_once = [](auto& edits, auto id, const auto& edit) {
        if (id.index() >= edits.size()) edits.resize(id.index() + 1);
        if (edits[id.index()].bits == 0) edits[id.index()] = edit(id);
    };
    pipelines_.clear();
    materials_.clear();
    for (const TracedBucket& bucket : trace_.buckets) {
        for (const TracedDraw& traced : bucket.draws) {
            if (!bucket.is_2d || traced.is_callback) continue;
            edit_once(pipelines_, traced.draw.pipeline,
                      [&](PipelineId id) { return change.blend ? with_blend(id, *change.blend) : id; });
            edit_once(materials_, traced.draw.material, in_atlas);
        }
    }
}

MaterialId Recompiler::without_uniforms(MaterialId id) {
    Material material = trace_.state().materials[id].view();
    if (material.uniforms.empty()) return id;
    material.uniforms = {};
    const Result<MaterialId> edited = trace_.tables.add(material);
    if (!edited.ok()) failure_ = edited.status();
    return edited.ok() ? *edited : id;
}

std::vector<std::pair<Draw, std::size_t>> Recompiler::edited_draws(const TracedBucket& bucket,
                                                                   const Advice& change) {
    std::vector<std::pair<Draw, std::size_t>> draws;
    for (const TracedDraw& traced : bucket.draws) {
        Draw& draw = draws.emplace_back(traced.draw, draws.size()).first;
        if (traced.is_callback) continue;
        if (bucket.is_2d) {
            draw.pipeline = pipelines_[draw.pipeline.index()];
            draw.material = materials_[draw.material.index()];
        } else if (change.instance_uniforms) {
            draw.material = without_uniforms(draw.material);
        }
    }
    if (change.sort_by_state && may_be_sorted(trace_, bucket)) {
        std::ranges::sort(draws, {}, [&](const auto& each) {
            const Draw& draw = each.first;
            const GeometryBuffers& buffers = trace_.state().geometries[draw.geometry].buffers;
            return std::tuple(draw.pipeline.bits, draw.material.bits, buffers.vertices, buffers.indices,
                              draw.geometry.bits, each.second);
        });
    }
    return draws;
}

Result<std::uint64_t> Recompiler::plan(const FrameOptions& options, const Advice& change) const {
    PlanInput input = *trace_.plan_input;
    const std::set<Texture> atlas(change.atlas.begin(), change.atlas.end());
    std::vector<std::uint32_t> textures(input.textures.begin(), input.textures.end());
    for (std::uint32_t& texture : textures) {
        if (atlas.contains(Texture{std::uint64_t{texture} + 1}))
            texture = static_cast<std::uint32_t>(static_cast<std::uint64_t>(change.atlas.front()) - 1);
    }
    std::vector<Bounds> bounds(input.bounds.begin(), input.bounds.end());
    for (std::size_t i = 0; change.split_draws && i < std::min(bounds.size(), input.quads.size()); ++i) {
        if (input.quads[i] >= fewest_coarse_quads) bounds[i] = PlanInput::no_area;
    }
    input.textures = textures;
    input.bounds = bounds;
    Planner planner;
    const Result<Plan> plan =
        planner.plan(input, {options.batching, options.texture_slots, options.max_quads});
    if (!plan.ok()) return plan.status();
    return plan->batches.size() -
           static_cast<std::size_t>(std::ranges::count(input.states, PlanInput::barrier));
}

std::uint64_t Recompiler::compile(const TracedBucket& bucket, const FrameOptions& options,
                                  const Advice& change) {
    for (const TracedDraw& traced : bucket.draws)
        zeros_.resize(std::max<std::size_t>(zeros_.size(), traced.data_size));
    list_.open(1, {.keeps_bounds = bucket.is_2d});
    Recorder& recorder = *list_.recorders()[0];
    for (const auto& [draw, index] : edited_draws(bucket, change)) {
        const TracedDraw& traced = bucket.draws[index];
        if (traced.is_callback) {
            recorder.submit(0, [] {});
            continue;
        }
        const bool is_split = change.split_draws && is_coarse(bucket, index);
        recorder.submit_borrowed(0, draw, std::span(zeros_).first(traced.data_size),
                                 is_split ? PlanInput::no_area : traced.bounds);
    }
    Status status = sorted_.join(list_, options.parallel_for);
    output_.resize(static_cast<std::size_t>(detail::Compiler::room_for(sorted_, 0, trace_.capabilities)));
    const detail::CompileSettings settings{trace_.state(), trace_.capabilities, options, options.parallel_for,
                                           bucket.view.viewport};
    detail::PassWriter writer(pass_, output_, settings);
    FrameStats unused;
    if (status.ok()) status = compiler_.encode(sorted_, bucket.is_2d, writer, unused, nullptr);
    if (!status.ok()) failure_ = status;
    return pass_.batches.size() - pass_.callbacks.size();
}

Result<std::uint64_t> Recompiler::calls_with(const Advice& change) {
    FrameOptions options = trace_.options;
    if (change.reorder) options.batching = Batching::reorder;
    if (change.lift_cap) options.max_quads = 0;
    if (change.texture_slots != 0) options.texture_slots = change.texture_slots;
    if (trace_.plan_input != nullptr) return plan(options, change);
    prepare_edits(change);
    // Outside 2D buckets, slots matter only by whether pages count.
    const bool changes_all = change.reorder || change.sort_by_state || change.instance_uniforms ||
                             (trace_.options.texture_slots == 1 && change.texture_slots != 0);
    std::uint64_t calls = 0;
    for (const TracedBucket& bucket : trace_.buckets) {
        const auto callbacks =
            static_cast<std::size_t>(std::ranges::count_if(bucket.draws, &TracedDraw::is_callback));
        const bool can_change = bucket.is_2d || (changes_all && !bucket.is_kept);
        calls += can_change ? compile(bucket, options, change) : bucket.batches.size() - callbacks;
    }
    if (!failure_.ok()) return failure_;
    return calls;
}

}  // namespace drawq::explaining
