#include "explain/advice.hpp"

#include <bit>
#include <map>
#include <set>

#include "explain/describe.hpp"
#include "explain/rank.hpp"
#include "explain/recompiler.hpp"
#include "explain/restructuring.hpp"
#include "explain/words.hpp"

namespace drawq::explaining {
namespace {

constexpr std::size_t most_textures_named = 6;

/// Calls `body(bucket, draw)` for the 2D draws that can share a call at all.
template <class Body>
void for_each_merging_draw(const Trace& trace, const Body& body) {
    for (const TracedBucket& bucket : trace.buckets) {
        for (std::size_t i = 0; i < bucket.groups.size(); ++i) {
            if (bucket.groups[i] < PlanInput::alone) body(bucket, bucket.draws[i].draw);
        }
    }
}

/// An atlas cannot hold a texture that wraps round, nor one of several in a material. A picture in a page
/// needs none, unless the frame keeps pictures apart.
std::set<Texture> unfit_for_atlas(const Trace& trace) {
    std::set<Texture> unfit{Texture::none};
    for (const TracedBucket& bucket : trace.buckets) {
        for (const TracedDraw& draw : bucket.draws) {
            const Material& material = trace.state().materials[draw.draw.material].view();
            for (const auto& [texture, sampler, page] : material.textures) {
                const bool wraps = sampler.wrap_u != Wrap::clamp || sampler.wrap_v != Wrap::clamp;
                const bool is_paged = page != Texture::none && trace.options.texture_slots != 1;
                if (wraps || is_paged || material.textures.size() > 1) unfit.insert(texture);
            }
        }
    }
    return unfit;
}

/// The textures of draws that would merge with another's but for their textures and blends, the most drawn
/// first.
std::vector<Texture> atlas_candidates(const Trace& trace, Recompiler& recompiler) {
    struct Group {
        Texture first;
        bool has_others;
    };
    const std::set<Texture> unfit = unfit_for_atlas(trace);
    std::map<std::uint32_t, PipelineId> unblended;
    detail::MergeGroups numbers(std::pmr::get_default_resource());
    const TracedBucket* current = nullptr;
    std::vector<Group> groups;
    std::size_t first_group = 0;  // Of the current bucket.
    std::vector<std::pair<std::size_t, Texture>> members;
    for_each_merging_draw(trace, [&](const TracedBucket& bucket, Draw draw) {
        if (std::exchange(current, &bucket) != &bucket) {
            numbers.clear();
            first_group = groups.size();
        }
        const detail::StoredMaterial& material = trace.state().materials[draw.material];
        if (!material.has_plain_texture() || unfit.contains(material.view().textures[0].texture)) return;
        const auto [pipeline, is_new] = unblended.try_emplace(draw.pipeline.bits);
        if (is_new) pipeline->second = recompiler.with_blend(draw.pipeline, {});
        draw.pipeline = pipeline->second;
        detail::DrawState state = trace.state_of_draw(draw, true, true);
        state.takes_slot = true;
        state.set_material(material);
        const std::size_t group = first_group + numbers.number(state).value_or(0);
        const Texture texture = material.view().textures[0].texture;
        if (group == groups.size()) groups.push_back({texture, false});
        groups[group].has_others |= texture != groups[group].first;
        members.emplace_back(group, texture);
    });
    std::map<Texture, std::uint64_t> draws;
    for (const auto& [group, texture] : members) {
        if (groups[group].has_others) ++draws[texture];
    }
    std::vector<Texture> textures;
    textures.reserve(draws.size());
    for (const auto& [texture, count] : draws) textures.push_back(texture);
    rank(textures, [&draws](Texture texture) { return draws[texture]; });
    return textures;
}

/// The blends of the 2D draws, the most drawn first.
std::vector<Blend> blends_in_use(const Trace& trace) {
    using Use = std::pair<Blend, std::uint64_t>;
    std::vector<Use> uses;
    for_each_merging_draw(trace, [&](const TracedBucket& bucket, const Draw& draw) {
        const Blend& blend = trace.state().pipelines[draw.pipeline].blend;
        if (bucket.drops_blending && blend == blend::none) return;
        auto use = std::ranges::find(uses, blend, &Use::first);
        if (use == uses.end()) use = uses.emplace(use, blend, 0);
        ++use->second;
    });
    rank(uses, &Use::second);
    std::vector<Blend> blends(uses.size());
    std::ranges::transform(uses, blends.begin(), &Use::first);
    return blends;
}

/// One change, with a few words for it to stand among others.
struct Proposal {
    Advice advice;
    std::string in_short;
};

class Adviser {
public:
    explicit Adviser(Trace& trace) : trace_(trace), recompiler_(trace) {
        for (const TracedBucket& bucket : trace.buckets) {
            if (!bucket.is_2d) continue;
            slots_ = std::max(slots_, bucket.options.texture_slots);
            cap_ = bucket.options.max_quads;
        }
    }

    Status advise(Explanation& explanation) {
        // Where changes can stand in for each other, the earlier ones, which need no new art, are kept.
        std::vector<Proposal> proposals;
        for (const auto propose :
             {&Adviser::reorder, &Adviser::no_cap, &Adviser::more_slots, &Adviser::state_first,
              &Adviser::no_uniforms, &Adviser::one_atlas, &Adviser::one_blend}) {
            if (std::optional<Proposal> proposal = (this->*propose)())
                proposals.push_back(*std::move(proposal));
        }
        std::uint64_t best = explanation.batches.size();
        for (const Proposal& proposal : proposals) {
            Advice advice = proposal.advice;
            advice.calls = calls_with(advice);
            best = std::min(best, advice.calls);
            if (advice.calls < explanation.batches.size()) explanation.advice.push_back(std::move(advice));
        }
        rank(explanation.advice,
             [&](const Advice& advice) { return explanation.batches.size() - advice.calls; });
        if (proposals.size() > 1 && best > 1) {
            Advice together = fewest_needed(std::move(proposals));
            if (together.calls < best) explanation.together = std::move(together);
        }
        explanation.at_best = finer_draws(explanation.batches.size());
        return status_;
    }

private:
    std::uint64_t calls_with(const Advice& change) {
        const Result<std::uint64_t> calls = recompiler_.calls_with(change);
        if (!calls.ok()) status_ = calls.status();
        return calls.ok() ? *calls : 0;
    }

    std::optional<Proposal> reorder() {
        if (trace_.options.batching == Batching::reorder) return std::nullopt;
        Proposal proposal{{}, "batching set to reorder"};
        proposal.advice.reorder = true;
        proposal.advice.text = "Set batching to reorder. The picture stays the same.";
        return proposal;
    }

    std::optional<Proposal> no_cap() {
        if (cap_ == 0) return std::nullopt;
        Proposal proposal{{}, "no cap on quads"};
        proposal.advice.lift_cap = true;
        proposal.advice.text = "Lift the cap of " + counted(cap_, "quad") + ". The picture stays the same.";
        return proposal;
    }

    /// Each slot costs the shader time, so this asks for no more than help: alone if they help alone, and
    /// else in a frame that is reordered.
    std::optional<Proposal> more_slots() {
        const std::uint32_t most = std::min(trace_.capabilities.texture_slots, max_textures);
        if (slots_ == 0 || slots_ >= most) return std::nullopt;
        Advice trial;
        trial.reorder = trace_.options.batching == Batching::none;
        trial.texture_slots = most;
        const std::uint64_t fewest = calls_with(trial);
        trial.texture_slots = std::bit_ceil(slots_ + 1);
        while (trial.texture_slots < most && calls_with(trial) > fewest) trial.texture_slots *= 2;

        const std::uint32_t slots = std::min(trial.texture_slots, most);
        Proposal proposal{{}, counted(slots, "texture slot")};
        proposal.advice.texture_slots = slots;
        proposal.advice.text = "Raise the texture slots (the textures that one call can use) from " +
                               grouped(slots_) + " to " + grouped(slots) + ".";
        return proposal;
    }

    std::optional<Proposal> state_first() {
        std::vector<std::string> names;
        for (const TracedBucket& bucket : trace_.buckets) {
            if (bucket.batches.size() < 2 || !may_be_sorted(trace_, bucket)) continue;
            const std::string name = bucket.name.empty() ? "a bucket with no name" : '"' + bucket.name + '"';
            if (std::ranges::find(names, name) == names.end()) names.push_back(name);
        }
        if (names.empty()) return std::nullopt;
        Proposal proposal{{}, "keys that sort by state"};
        proposal.advice.sort_by_state = true;
        proposal.advice.text = "Put pipeline, material and geometry above depth in the keys of " +
                               listed(names, 3) +
                               ". The draws are opaque, but more hidden pixels may be shaded.";
        return proposal;
    }

    std::optional<Proposal> no_uniforms() {
        std::set<std::uint32_t> materials;
        for (const TracedBucket& bucket : trace_.buckets) {
            if (bucket.is_2d || bucket.is_kept) continue;
            for (const TracedDraw& draw : bucket.draws) {
                if (!trace_.state().materials[draw.draw.material].view().uniforms.empty())
                    materials.insert(draw.draw.material.bits);
            }
        }
        if (materials.size() < 2) return std::nullopt;
        Proposal proposal{{}, "uniforms as instance data"};
        proposal.advice.instance_uniforms = true;
        proposal.advice.text = "Move the uniforms of " + counted(materials.size(), "material") +
                               " into instance data, so that draws which differ only in them share a call.";
        return proposal;
    }

    std::optional<Advice> finer_draws(std::uint64_t calls) {
        if (trace_.options.batching != Batching::reorder) return std::nullopt;
        const std::vector<std::string> names = coarse_draw_names(trace_);
        if (names.empty()) return std::nullopt;
        Advice advice{
            .text = "At best: split the draws of many quads, whose bounds keep others from passing: " +
                    listed(names, 3) + ".",
            .split_draws = true};
        advice.calls = calls_with(advice);
        return advice.calls < calls ? std::optional(advice) : std::nullopt;
    }

    std::optional<Proposal> one_atlas() {
        Proposal proposal;
        proposal.advice.atlas = atlas_candidates(trace_, recompiler_);
        if (proposal.advice.atlas.empty()) return std::nullopt;
        std::vector<std::string> names;
        names.reserve(proposal.advice.atlas.size());
        for (const Texture texture : proposal.advice.atlas) names.push_back(describe(texture, trace_.names));
        proposal.in_short = "one atlas for " + counted(names.size(), "texture");
        proposal.advice.text = "Pack these " + counted(names.size(), "texture") +
                               " into one atlas: " + listed(names, most_textures_named) + ".";
        return proposal;
    }

    std::optional<Proposal> one_blend() {
        const std::vector<Blend> blends = blends_in_use(trace_);
        if (blends.size() < 2) return std::nullopt;
        std::vector<std::string> others;
        for (const Blend& blend : std::span(blends).subspan(1)) others.push_back(describe(blend));
        Proposal proposal{{}, "one blend mode (" + describe(blends.front()) + ", which changes the picture)"};
        proposal.advice.blend = blends.front();
        proposal.advice.text = "Use one blend mode, " + describe(blends.front()) + ", in place of " +
                               listed(others, 3) + ". The art must be made for it.";
        return proposal;
    }

    Advice all_of(std::span<const Proposal> proposals) {
        Advice all;
        std::vector<std::string> parts;
        for (const auto& [advice, in_short] : proposals) {
            all.reorder |= advice.reorder;
            all.lift_cap |= advice.lift_cap;
            all.sort_by_state |= advice.sort_by_state;
            all.instance_uniforms |= advice.instance_uniforms;
            all.texture_slots = std::max(all.texture_slots, advice.texture_slots);
            if (!advice.atlas.empty()) all.atlas = advice.atlas;
            if (advice.blend) all.blend = advice.blend;
            parts.push_back(in_short);
        }
        all.text = "Together: " + listed(parts, parts.size()) + ".";
        all.calls = calls_with(all);
        return all;
    }

    /// All of the proposals, less those that add nothing to the others.
    Advice fewest_needed(std::vector<Proposal> proposals) {
        Advice best = all_of(proposals);
        for (std::size_t i = proposals.size(); i-- > 0 && proposals.size() > 1;) {
            std::vector<Proposal> fewer = proposals;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
            Advice trial = all_of(fewer);
            if (trial.calls > best.calls) continue;
            best = std::move(trial);
            proposals = std::move(fewer);
        }
        return best;
    }

    const Trace& trace_;
    Recompiler recompiler_;
    std::uint32_t slots_ = 0;  // 0 if no bucket is 2D.
    std::uint32_t cap_ = 0;
    Status status_;
};

}  // namespace

Status advise(Trace& trace, Explanation& explanation) {
    if (explanation.batches.size() < 2) return {};
    return Adviser(trace).advise(explanation);
}

}  // namespace drawq::explaining
