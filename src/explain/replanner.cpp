#include "explain/replanner.hpp"

#include <array>
#include <bit>
#include <map>
#include <set>

#include "encode/draw_rules.hpp"

namespace drawq::explaining {
namespace {

/// Numbers values from 0 in order of first sight.
template <class Value>
class Numbers {
public:
    std::uint32_t of(const Value& value) {
        return numbers_.try_emplace(value, static_cast<std::uint32_t>(numbers_.size())).first->second;
    }

private:
    std::map<Value, std::uint32_t> numbers_;
};

/// For values that are few and have no order.
template <class Value>
std::uint32_t place_in(std::vector<Value>& values, const Value& value) {
    const auto place = static_cast<std::size_t>(std::ranges::find(values, value) - values.begin());
    if (place == values.size()) values.push_back(value);
    return static_cast<std::uint32_t>(place);
}

using DrawIdentity = std::array<std::int64_t, 8>;

DrawIdentity identity_of(const Draw& draw, std::int64_t pipeline, std::int64_t material) {
    const auto [x, y, width, height] = draw.scissor;
    return {pipeline, material, draw.geometry.bits, x, y, width, height, draw.stencil_reference};
}

/// Takes the blend and the plain texture out of draws, and numbers what is left.
class LookMaker {
public:
    explicit LookMaker(const Trace& trace) : trace_(trace) {}

    BucketLooks looks_of(const TracedBucket& bucket) {
        BucketLooks made;
        made.bucket = &bucket;
        Numbers<DrawIdentity> identities;
        for (std::size_t i = 0; i < bucket.draws.size(); ++i) {
            const Draw& draw = bucket.draws[i].draw;
            const std::uint32_t look =
                identities.of(identity_of(draw, draw.pipeline.bits, draw.material.bits));
            if (look == made.looks.size()) made.looks.push_back(look_of(draw, bucket.states[i]));
            ++made.looks[look].draws;
            made.of_draws.push_back(look);
            made.bounds.push_back(bucket.draws[i].bounds);
        }
        return made;
    }

private:
    Look look_of(const Draw& draw, std::uint32_t state) {
        Look look;
        look.rest = state;
        if (state == PlanInput::barrier) return look;

        const Pipeline& pipeline = pipeline_of(trace_, draw);
        const TracedMaterial& material = material_of(trace_, draw);
        look.blend = pipeline.blend;
        std::int64_t material_number = draw.material.bits;
        if (has_plain_texture(material)) {
            look.texture = material.textures.front();
            look.slots = pipeline.texture_slots;
            material_number = -1 - std::int64_t{uniforms_number(material)};
        }
        if (state == PlanInput::alone) return look;
        look.rest = rests_.of(identity_of(draw, unblended_number(draw.pipeline, pipeline), material_number));
        return look;
    }

    std::uint32_t unblended_number(PipelineId id, Pipeline pipeline) {
        const auto [entry, is_new] = unblended_numbers_.try_emplace(id.bits);
        pipeline.blend = {};
        if (is_new) entry->second = place_in(unblended_, pipeline);
        return entry->second;
    }

    std::uint32_t uniforms_number(const TracedMaterial& material) {
        std::vector<std::uint64_t> ranges;
        for (const BufferRange& range : material.buffers) {
            ranges.insert(ranges.end(), {static_cast<std::uint64_t>(range.buffer), range.offset, range.size});
        }
        const std::string_view bytes(reinterpret_cast<const char*>(material.uniforms.data()),
                                     material.uniforms.size());
        return uniforms_.of({bytes, ranges});
    }

    const Trace& trace_;
    std::vector<Pipeline> unblended_;
    std::map<std::uint32_t, std::uint32_t> unblended_numbers_;
    Numbers<std::pair<std::string_view, std::vector<std::uint64_t>>> uniforms_;
    Numbers<DrawIdentity> rests_;
};

bool neighbours_merge(const Trace& trace, const TracedDraw& before, const TracedDraw& after) {
    Draw moved = before.draw;
    moved.geometry = after.draw.geometry;
    if (before.is_callback || moved != after.draw) return false;
    return (before.draw == after.draw && detail::can_extend(pipeline_of(trace, moved), trace.capabilities)) ||
           share_multi_draw(trace, before.draw, after.draw);
}

std::uint64_t callbacks_in(const TracedBucket& bucket) {
    return static_cast<std::uint64_t>(std::ranges::count_if(bucket.draws, &TracedDraw::is_callback));
}

}  // namespace

Replanner::Replanner(const Trace& trace) : trace_(trace) {
    LookMaker maker(trace);
    for (const TracedBucket& bucket : trace.buckets) {
        if (bucket.is_2d) {
            buckets_2d_.push_back(maker.looks_of(bucket));
            continue;
        }
        calls_3d_ += bucket.batches.size() - callbacks_in(bucket);
        for (std::size_t i = 0; i < bucket.draws.size(); ++i) {
            const TracedDraw& draw = bucket.draws[i];
            if (draw.is_callback || (i > 0 && neighbours_merge(trace, bucket.draws[i - 1], draw))) continue;
            ++merged_calls_3d_;
        }
    }
}

Result<std::uint64_t> Replanner::calls_with(const Advice& change) {
    std::uint64_t calls = change.reorder ? merged_calls_3d_ : calls_3d_;
    for (const BucketLooks& looks : buckets_2d_) {
        const Result<std::uint64_t> planned = plan_bucket(looks, change);
        if (!planned.ok()) return planned.status();
        calls += *planned;
    }
    return calls;
}

Result<std::uint64_t> Replanner::plan_bucket(const BucketLooks& looks, const Advice& change) {
    const std::set<Texture> atlas(change.atlas.begin(), change.atlas.end());
    Numbers<std::pair<Texture, std::array<std::uint8_t, sizeof(Sampler)>>> bindings;
    Numbers<std::array<std::uint32_t, 3>> states;
    std::vector<Blend> blends;
    std::uint32_t most_slots = std::clamp(trace_.capabilities.texture_slots, 1U, max_textures);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> states_and_textures;
    for (const Look& look : looks.looks) {
        const auto [texture, sampler] = look.texture.value_or(TextureBinding{});
        const std::uint32_t binding =
            bindings.of({atlas.contains(texture) ? *atlas.begin() : texture,
                         std::bit_cast<std::array<std::uint8_t, sizeof(Sampler)>>(sampler)});
        const bool has_slots = look.slots > 1;
        if (has_slots) most_slots = std::min(most_slots, look.slots);
        const std::uint32_t blend = change.blend ? 0 : place_in(blends, look.blend);
        const bool merges = look.rest < PlanInput::alone;
        states_and_textures.emplace_back(
            merges ? states.of({look.rest, blend, has_slots ? 0 : binding}) : look.rest,
            has_slots ? binding : 0);
    }

    std::vector<std::uint32_t> draw_states;
    std::vector<std::uint32_t> draw_textures;
    for (const std::uint32_t look : looks.of_draws) {
        draw_states.push_back(states_and_textures[look].first);
        draw_textures.push_back(states_and_textures[look].second);
    }
    PlanOptions options = looks.bucket->options;
    if (change.reorder) options.batching = Batching::reorder;
    if (change.lift_cap) options.max_quads = 0;
    if (change.texture_slots != 0) options.texture_slots = std::min(change.texture_slots, most_slots);
    const Result<Plan> plan =
        planner_.plan({draw_states, looks.bounds, draw_textures, looks.bucket->quads}, options);
    if (!plan.ok()) return plan.status();
    return plan->batches.size() - callbacks_in(*looks.bucket);
}

}  // namespace drawq::explaining
