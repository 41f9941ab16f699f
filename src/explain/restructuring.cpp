#include "explain/restructuring.hpp"

#include <map>

#include "explain/rank.hpp"

namespace drawq::explaining {

bool may_be_sorted(const Trace& trace, const TracedBucket& bucket) {
    const auto is_solid = [&](const TracedDraw& draw) {
        if (draw.is_callback) return false;
        const Pipeline& pipeline = trace.state().pipelines[draw.draw.pipeline];
        const Compare test = pipeline.depth.test;
        const bool keeps_nearest = test == Compare::less || test == Compare::less_equal ||
                                   test == Compare::greater || test == Compare::greater_equal;
        return pipeline.blend == blend::none && pipeline.depth.write && keeps_nearest &&
               pipeline.stencil == Stencil{} && !pipeline.reads_target;
    };
    return !bucket.is_2d && !bucket.is_kept && std::ranges::all_of(bucket.draws, is_solid);
}

std::vector<std::string> coarse_draw_names(const Trace& trace) {
    std::map<std::string, std::uint64_t> quads;
    for (const TracedBucket& bucket : trace.buckets) {
        for (std::size_t i = 0; i < bucket.draws.size(); ++i) {
            const TracedDraw& draw = bucket.draws[i];
            if (is_coarse(bucket, i))
                quads[draw.label.empty() ? "draws with no label" : '"' + draw.label + '"'] += draw.count;
        }
    }
    std::vector<std::string> names;
    names.reserve(quads.size());
    for (const auto& [name, count] : quads) names.push_back(name);
    rank(names, [&](const std::string& name) { return quads[name]; });
    return names;
}

bool is_coarse(const TracedBucket& bucket, std::size_t draw) {
    return bucket.is_2d && bucket.draws[draw].count >= fewest_coarse_quads &&
           bucket.groups[draw] < PlanInput::alone && bucket.bounds[draw] != Bounds{};
}

}  // namespace drawq::explaining
