#include "explain/advice.hpp"

#include <bit>
#include <map>
#include <set>

#include "explain/describe.hpp"
#include "explain/rank.hpp"
#include "explain/replanner.hpp"
#include "explain/words.hpp"

namespace drawq::explaining {
namespace {

constexpr std::size_t most_textures_named = 6;

/// An atlas cannot hold a texture that wraps round, nor one of several in a material.
std::set<Texture> unfit_for_atlas(const Trace& trace) {
    std::set<Texture> unfit{Texture::none};
    for (const auto& [id, material] : trace.materials) {
        for (const auto& [texture, sampler] : material.textures) {
            const bool wraps = sampler.wrap_u != Wrap::clamp || sampler.wrap_v != Wrap::clamp;
            if (wraps || material.textures.size() > 1) unfit.insert(texture);
        }
    }
    return unfit;
}

/// The textures that are drawn in the same way as another, the most drawn first.
std::vector<Texture> atlas_candidates(const Trace& trace, const Replanner& replanner) {
    const std::set<Texture> unfit = unfit_for_atlas(trace);
    std::map<Texture, std::uint64_t> draws;
    for (const BucketLooks& bucket : replanner.buckets_2d()) {
        std::map<std::uint32_t, std::map<Texture, std::uint64_t>> by_rest;
        for (const Look& look : bucket.looks) {
            if (!look.texture || look.rest == PlanInput::alone || unfit.contains(look.texture->texture))
                continue;
            by_rest[look.rest][look.texture->texture] += look.draws;
        }
        for (const auto& [rest, textures] : by_rest) {
            if (textures.size() < 2) continue;
            for (const auto& [texture, count] : textures) draws[texture] += count;
        }
    }
    std::vector<Texture> textures;
    textures.reserve(draws.size());
    for (const auto& [texture, count] : draws) textures.push_back(texture);
    rank(textures, [&draws](Texture texture) { return draws[texture]; });
    return textures;
}

/// The blends of the 2D draws, the most drawn first.
std::vector<Blend> blends_in_use(const Replanner& replanner) {
    using Use = std::pair<Blend, std::uint64_t>;
    std::vector<Use> uses;
    for (const BucketLooks& bucket : replanner.buckets_2d()) {
        for (const Look& look : bucket.looks) {
            if (look.rest >= PlanInput::alone) continue;
            auto use = std::ranges::find(uses, look.blend, &Use::first);
            if (use == uses.end()) use = uses.emplace(use, look.blend, 0);
            use->second += look.draws;
        }
    }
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
    Adviser(const Trace& trace, const Tables& tables) : trace_(trace), tables_(tables), replanner_(trace) {
        for (const BucketLooks& looks : replanner_.buckets_2d()) {
            slots_ = std::max(slots_, looks.bucket->options.texture_slots);
            cap_ = looks.bucket->options.max_quads;
        }
    }

    Status advise(Explanation& explanation) {
        // Where changes can stand in for each other, the earlier ones, which need no new art, are kept.
        std::vector<Proposal> proposals;
        for (const auto propose : {&Adviser::reorder, &Adviser::no_cap, &Adviser::more_slots,
                                   &Adviser::one_atlas, &Adviser::one_blend}) {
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
        return status_;
    }

private:
    std::uint64_t calls_with(const Advice& change) {
        const Result<std::uint64_t> calls = replanner_.calls_with(change);
        if (!calls.ok()) status_ = calls.status();
        return calls.ok() ? *calls : 0;
    }

    std::optional<Proposal> reorder() {
        if (trace_.batching == Batching::reorder) return std::nullopt;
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
        trial.reorder = trace_.batching == Batching::none;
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

    std::optional<Proposal> one_atlas() {
        Proposal proposal;
        proposal.advice.atlas = atlas_candidates(trace_, replanner_);
        if (proposal.advice.atlas.empty()) return std::nullopt;
        std::vector<std::string> names;
        names.reserve(proposal.advice.atlas.size());
        for (const Texture texture : proposal.advice.atlas) names.push_back(describe(texture, tables_));
        proposal.in_short = "one atlas for " + counted(names.size(), "texture");
        proposal.advice.text = "Pack these " + counted(names.size(), "texture") +
                               " into one atlas: " + listed(names, most_textures_named) + ".";
        return proposal;
    }

    std::optional<Proposal> one_blend() {
        const std::vector<Blend> blends = blends_in_use(replanner_);
        if (blends.size() < 2) return std::nullopt;
        std::vector<std::string> others;
        for (const Blend& blend : std::span(blends).subspan(1)) others.push_back(describe(blend));
        Proposal proposal{{}, "one blend mode"};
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
    const Tables& tables_;
    Replanner replanner_;
    std::uint32_t slots_ = 0;  // 0 if no bucket is 2D.
    std::uint32_t cap_ = 0;
    Status status_;
};

}  // namespace

Status advise(const Trace& trace, const Tables& tables, Explanation& explanation) {
    if (explanation.batches.size() < 2) return {};
    return Adviser(trace, tables).advise(explanation);
}

}  // namespace drawq::explaining
