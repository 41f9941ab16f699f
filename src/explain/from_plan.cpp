// Explains the planner's own input, by writing the trace that a frame with those draws would have left.
#include <cmath>
#include <map>

#include "explain/trace.hpp"

namespace drawq {
namespace explaining {
namespace {

Bounds bounds_at(const PlanInput& input, std::size_t draw) {
    if (input.bounds.empty()) return {};
    const Bounds& given = input.bounds[draw];
    return std::isnan(given.left) || std::isnan(given.top) || std::isnan(given.right) ||
                   std::isnan(given.bottom)
               ? Bounds{}
               : given;
}

/// The whole pixels around every finite edge.
Rect area_around(const PlanInput& input) {
    constexpr float furthest = 1 << 24;
    Bounds all{0, 0, 1, 1};
    const auto include = [](float edge, float& low, float& high) {
        if (!(std::abs(edge) <= furthest)) return;
        low = std::min(low, std::floor(edge));
        high = std::max(high, std::ceil(edge));
    };
    for (const Bounds& each : input.bounds) {
        for (const float edge : {each.left, each.right}) include(edge, all.left, all.right);
        for (const float edge : {each.top, each.bottom}) include(edge, all.top, all.bottom);
    }
    const auto whole = [](float edge) { return static_cast<std::int32_t>(edge); };
    return {whole(all.left), whole(all.top), whole(all.right) - whole(all.left),
            whole(all.bottom) - whole(all.top)};
}

std::string name_of(std::span<const std::string_view> names, std::uint32_t number, const char* noun) {
    return number < names.size() ? std::string(names[number]) : noun + std::to_string(number);
}

/// A state becomes a pipeline and a texture a material, each named as the user knows it.
class StandIns {
public:
    StandIns(Trace& trace, Tables& names, const PlanNames& given)
        : trace_(trace), names_(names), given_(given) {}

    PipelineId state(std::uint32_t number) {
        PipelineId& id = pipelines_[number];
        if (id.bits != 0) return id;
        const Shader shader{std::uint64_t{number} + 1};
        const bool is_alone = number == PlanInput::alone;
        names_.set_name(shader, is_alone ? "alone" : name_of(given_.states, number, "state "));
        return id = kept(trace_.tables.add(Pipeline{.shader = shader,
                                                    .feed = Feed::quads,
                                                    .vertex = {.stride = 4},
                                                    .merges = {.adjacent = !is_alone, .reorder = true},
                                                    .texture_slots = max_textures}));
    }

    MaterialId texture(std::uint32_t number) {
        MaterialId& id = materials_[number];
        if (id.bits != 0) return id;
        const TextureBinding binding{Texture{std::uint64_t{number} + 1}};
        names_.set_name(binding.texture, name_of(given_.textures, number, "texture "));
        return id = kept(trace_.tables.add(Material{{&binding, 1}}));
    }

private:
    template <class Id>
    Id kept(const Result<Id>& added) {
        if (!added.ok()) trace_.failure = added.status();
        return added.ok() ? *added : Id{};
    }

    Trace& trace_;
    Tables& names_;
    const PlanNames& given_;
    std::map<std::uint32_t, PipelineId> pipelines_;
    std::map<std::uint32_t, MaterialId> materials_;
};

}  // namespace
}  // namespace explaining

Result<Explanation> explain(const PlanInput& input, const PlanOptions& options, const PlanNames& names) {
    using namespace explaining;
    Planner planner;
    const Result<Plan> plan = planner.plan(input, options);
    if (!plan.ok()) return plan.status();

    Tables named(std::pmr::get_default_resource());
    Trace trace(detail::state_of(named), {.texture_slots = max_textures},
                {options.batching, options.texture_slots, options.max_quads});
    trace.plan_input = &input;
    TracedBucket& bucket = trace.buckets.emplace_back();
    bucket.pass = "plan";
    bucket.name = "draws";
    bucket.is_2d = true;
    bucket.view.viewport = area_around(input);
    bucket.options = options;
    bucket.batches.assign(plan->batches.begin(), plan->batches.end());

    StandIns stand_ins(trace, named, names);
    std::vector<std::uint32_t> index_among_shown(input.states.size());
    for (std::uint32_t i = 0; i < input.states.size(); ++i) {
        if (std::ranges::binary_search(plan->hidden, i)) continue;
        index_among_shown[i] = static_cast<std::uint32_t>(bucket.draws.size());
        bucket.groups.push_back(input.states[i]);
        bucket.textures.push_back(input.textures.empty() ? 0 : input.textures[i]);
        bucket.bounds.push_back(bounds_at(input, i));
        TracedDraw& draw = bucket.draws.emplace_back();
        draw.label = name_of(names.draws, i, "draw ");
        draw.bounds = bucket.bounds.back();
        draw.count = input.quads.empty() ? 1 : input.quads[i];
        draw.is_callback = input.states[i] == PlanInput::barrier;
        if (draw.is_callback) continue;
        draw.draw = {stand_ins.state(input.states[i]),
                     stand_ins.texture(bucket.textures.back()),
                     {},
                     bucket.view.viewport};
    }
    for (const std::uint32_t draw : plan->order) bucket.order.push_back(index_among_shown[draw]);
    return explain(trace);
}

}  // namespace drawq
