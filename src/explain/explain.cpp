#include "drawq/explain.hpp"

#include <array>
#include <set>

#include "explain/advice.hpp"
#include "explain/causes.hpp"
#include "explain/describe.hpp"
#include "explain/overlaps.hpp"

namespace drawq {
namespace explaining {
namespace {

std::uint32_t index_after(const auto& list) {
    return static_cast<std::uint32_t>(list.size());
}

ExplainedDraw explained_draw(const TracedBucket& bucket, std::uint32_t index, std::uint32_t batch) {
    const TracedDraw& draw = bucket.draws[index];
    ExplainedDraw explained{draw.label, std::nullopt, draw.count, batch};
    const Bounds viewport = detail::edges_of(bucket.view.viewport);
    if (draw.label_bounds != Bounds{}) {
        explained.bounds = detail::clamp_to(viewport, draw.label_bounds);
    } else if (bucket.is_2d) {
        const bool may_be_anywhere = bucket.bounds[index] == Bounds{};
        explained.bounds =
            may_be_anywhere ? viewport : detail::clamp_to(detail::edges_of(draw.draw.scissor), draw.bounds);
    }
    return explained;
}

/// Takes a trace's buckets in turn.
class Explainer {
public:
    Explainer(const Trace& trace, Explanation& out) : trace_(trace), out_(out) {}

    void add(const TracedBucket& bucket) {
        ExplainedBucket explained{
            bucket.pass.empty() ? "pass " + std::to_string(bucket.list) : bucket.pass,
            bucket.name.empty() ? "bucket " + std::to_string(out_.buckets.size()) : bucket.name,
            bucket.view.target, bucket.is_2d};
        const std::vector<std::optional<Obstacle>> obstacles = find_obstacles(bucket);
        for (std::size_t i = 0; i < bucket.batches.size(); ++i) {
            if (bucket.is_callback(i)) continue;
            ExplainedBatch& batch = add_batch(bucket, i);
            batch.differences = explained.calls++ == 0 ? std::vector{cause_of_first(bucket, explained)}
                                                       : causes_within(trace_, bucket, i);
            // No callback lies between a batch and its obstacle, so distances hold in the frame's numbers
            // too.
            if (const std::optional<Obstacle>& obstacle = obstacles[i]) {
                const auto batches_back = static_cast<std::uint32_t>(i) - obstacle->would_join;
                batch.blocker = Blocker{batch.first - (bucket.batches[i].first - obstacle->position),
                                        index_after(out_.batches) - 1 - batches_back};
            }
        }
        if (explained.calls == 0) return;
        out_.buckets.push_back(std::move(explained));
        last_list_ = bucket.list;
        only_2d_ = only_2d_ && bucket.is_2d;
    }

    [[nodiscard]] bool only_2d() const { return only_2d_; }

private:
    ExplainedBatch& add_batch(const TracedBucket& bucket, std::size_t index) {
        const std::span<const std::uint32_t> draws = bucket.members(index);
        const std::uint32_t number = index_after(out_.batches);
        ExplainedBatch& batch = out_.batches.emplace_back();
        batch.bucket = index_after(out_.buckets);
        batch.first = index_after(out_.draws);
        batch.count = index_after(draws);
        batch.key = drawq::describe(bucket.layout, bucket.draws[draws.front()].key);
        batch.color = detail::batch_color(number, trace_.options.batch_colors);
        std::set<Texture> named;
        for (const std::uint32_t draw : draws) {
            out_.draws.push_back(explained_draw(bucket, draw, number));
            const MaterialId material = bucket.draws[draw].draw.material;
            for (const TextureBinding& binding : trace_.state().materials[material].view().textures) {
                if (named.insert(binding.texture).second)
                    batch.textures.push_back(describe(binding.texture, trace_.names));
            }
        }
        return batch;
    }

    [[nodiscard]] Difference cause_of_first(const TracedBucket& bucket,
                                            const ExplainedBucket& explained) const {
        if (out_.buckets.empty()) return {Cause::pass, "", explained.pass};
        const ExplainedBucket& before = out_.buckets.back();
        if (bucket.list != last_list_) return {Cause::pass, before.pass, explained.pass};
        return {Cause::bucket, before.name, explained.name};
    }

    const Trace& trace_;
    Explanation& out_;
    std::uint32_t last_list_ = 0;
    bool only_2d_ = true;
};

}  // namespace
}  // namespace explaining

std::string_view name(Cause cause) {
    switch (cause) {
        case Cause::pass: return "pass";
        case Cause::bucket: return "bucket";
        case Cause::callback: return "callback";
        case Cause::cap: return "cap";
        case Cause::unbatched: return "unbatched";
        case Cause::pipeline: return "pipeline";
        case Cause::blend: return "blend";
        case Cause::texture: return "texture";
        case Cause::uniforms: return "uniforms";
        case Cause::clip: return "clip";
        case Cause::geometry: return "geometry";
        case Cause::slots_full: return "slots_full";
    }
    return "unknown";
}

Result<Explanation> explaining::explain(Trace& trace) {
    if (!trace.failure.ok()) return trace.failure;
    Explanation explanation;
    explanation.handle_mark = trace.names.handle_mark;
    Explainer explainer(trace, explanation);
    for (const TracedBucket& bucket : trace.buckets) explainer.add(bucket);
    if (explainer.only_2d()) {
        explanation.lower_bound = 0;
        for (const TracedBucket& bucket : trace.buckets) {
            if (bucket.is_2d) *explanation.lower_bound += fewest_calls(bucket);
        }
    }
    if (Status status = advise(trace, explanation); !status.ok()) return status;
    return explanation;
}

}  // namespace drawq
