// The merge rule says what keeps two draws apart. This file only puts that into words.
#include "explain/causes.hpp"

#include "explain/describe.hpp"
#include "explain/words.hpp"

namespace drawq::explaining {
namespace {

namespace obstacle = detail::obstacle;

/// The last draw of one batch, or the first of the next.
struct Side {
    Side(const Trace& trace, const TracedBucket& bucket, std::uint32_t index)
        : draw(bucket.draws[index].draw),
          state(trace.state_of_draw(draw, bucket.is_2d, bucket.is_2d && bucket.options.texture_slots > 1)),
          pipeline(trace.state().pipelines[draw.pipeline]),
          material(state.material->view()),
          clip{draw.scissor, bucket.view.viewport, pipeline.stencil, draw.stencil_reference} {}

    const Draw& draw;
    detail::DrawState state;
    const Pipeline& pipeline;
    const Material& material;
    ClipState clip;
};

void add_differences(const Trace& trace, const Side& before, const Side& after,
                     std::vector<Difference>& list) {
    const detail::Obstacles obstacles = why_apart(before.state, after.state);
    const auto add = [&](detail::Obstacles concerned, Cause cause, const auto& words) {
        if ((obstacles & concerned) == 0) return;
        Difference difference{cause, words(before, after), words(after, before)};
        if (!difference.before.empty() || !difference.after.empty()) list.push_back(std::move(difference));
    };
    add(obstacle::pipeline, Cause::pipeline,
        [&](auto& one, auto& other) { return contrast(one.pipeline, other.pipeline, trace.names); });
    add(obstacle::pipeline, Cause::blend, [](auto& one, auto& other) {
        return one.pipeline.blend == other.pipeline.blend ? "" : describe(one.pipeline.blend);
    });
    add(obstacle::texture, Cause::texture, [&](auto& one, auto& other) {
        return contrast(one.material.textures, other.material.textures, trace.names);
    });
    add(obstacle::uniforms, Cause::uniforms, [&](auto& one, auto& other) {
        const MaterialId id = trace.users_id(one.draw.material);
        if (const std::string_view name = trace.names.name_of(id); !name.empty()) return std::string(name);
        if (!detail::same_uniforms(one.material, other.material))
            return contrast_uniforms(one.material, other.material, trace.names);
        return (one.state.material->is_mutable() ? "mutable material " : "material ") +
               std::to_string(id.index());
    });
    add(obstacle::clip | obstacle::pipeline, Cause::clip,
        [](auto& one, auto& other) { return contrast(one.clip, other.clip); });
    add(obstacle::geometry, Cause::geometry, [&](auto& one, auto& /*other*/) {
        return one.pipeline.feed == Feed::instances ? describe(*one.state.geometry, trace.names)
               : one.pipeline.feed == Feed::quads   ? "quads"
                                                    : "records";
    });
    for (const auto& [refusal, words] :
         {std::pair(obstacle::indirect, "its calls lie in a buffer"),
          std::pair(obstacle::reads_target, "its shader reads the target"),
          std::pair(obstacle::not_allowed, "its pipeline does not allow merges.adjacent"),
          std::pair(obstacle::no_instancing, "the back end has no instancing")}) {
        if ((obstacles & refusal) != 0) return list.push_back({Cause::unbatched, "", words});
    }
}

Difference full_slots(const Trace& trace, const TracedBucket& bucket, std::size_t batch) {
    const auto texture_name = [&](std::uint32_t draw) {
        return describe(trace.state().materials[bucket.draws[draw].draw.material].view().textures[0].texture,
                        trace.names);
    };
    std::vector<std::uint32_t> seen;
    std::vector<std::string> names;
    for (const std::uint32_t draw : bucket.members(batch - 1)) {
        if (std::ranges::find(seen, bucket.textures[draw]) != seen.end()) continue;
        seen.push_back(bucket.textures[draw]);
        names.push_back(texture_name(draw));
    }
    return {Cause::slots_full, listed(names, max_textures), texture_name(bucket.members(batch).front())};
}

}  // namespace

std::vector<Difference> causes_within(const Trace& trace, const TracedBucket& bucket, std::size_t batch) {
    if (bucket.is_callback(batch - 1)) {
        const std::string& label = bucket.draws[bucket.members(batch - 1).front()].label;
        return {{Cause::callback, "", label.empty() ? "after a callback" : "after the callback " + label}};
    }
    std::vector<Difference> list;
    if (trace.options.batching == Batching::none && !bucket.is_kept) {
        list.push_back({Cause::unbatched, "", "batching is off"});
    } else if (bucket.batches[batch].reason == Reason::cap) {
        list.push_back({Cause::cap, "", "the cap is " + counted(bucket.options.max_quads, "quad")});
    }
    const Side after(trace, bucket, bucket.members(batch).front());
    add_differences(trace, Side(trace, bucket, bucket.members(batch - 1).back()), after, list);
    if (!list.empty()) return list;
    if (after.state.takes_slot) return {full_slots(trace, bucket, batch)};
    return {{Cause::unbatched, "",
             bucket.is_kept ? "it was kept as a call of its own" : "the plan left it apart"}};
}

}  // namespace drawq::explaining
