#include "report/stage.hpp"

#include <map>
#include <tuple>

namespace drawq::command {

std::optional<Stage> find_stage(const Explanation& each_draw, const Device& device, Target picture,
                                Size size) {
    std::map<std::string_view, Stage> stages;
    for (const ExplainedBucket& bucket : each_draw.buckets) {
        const Texture color = device.textures_of(bucket.target).value_or(TargetDesc{}).color;
        const std::string_view name = device.tables().name(color);
        const Result<Size> own = device.size(color);
        if (bucket.target != picture && !name.empty() && own.ok())
            stages[name] = {bucket.target, *own, {}, std::string(name)};
    }
    for (const ExplainedDraw& draw : each_draw.draws) {
        const ExplainedBatch& batch = each_draw.batches[draw.batch];
        const ExplainedBucket& bucket = each_draw.buckets[batch.bucket];
        if (bucket.target != picture || !bucket.is_2d || !draw.bounds || batch.textures.size() != 1) continue;
        const auto found = stages.find(batch.textures[0]);
        const auto [left, top, right, bottom] = *draw.bounds;
        if (found == stages.end() || 2.0 * (right - left) * (bottom - top) < 1.0 * size.width * size.height)
            continue;
        found->second.place = *draw.bounds;
        return found->second;
    }
    return std::nullopt;
}

void move_to_picture(Explanation& explanation, const Stage& stage, Target picture) {
    const Bounds& place = stage.place;
    const float across = (place.right - place.left) / static_cast<float>(stage.size.width);
    const float down = (place.bottom - place.top) / static_cast<float>(stage.size.height);
    for (ExplainedDraw& draw : explanation.draws) {
        ExplainedBatch& batch = explanation.batches[draw.batch];
        const Target target = explanation.buckets[batch.bucket].target;
        if (target == picture && batch.textures.size() == 1 && batch.textures[0] == stage.texture) {
            batch.color.a = 0;
            draw.bounds.reset();
        } else if (target == stage.target && draw.bounds) {
            const auto [left, top, right, bottom] = *draw.bounds;
            draw.bounds = {place.left + left * across, place.top + top * down, place.left + right * across,
                           place.top + bottom * down};
        }
    }
    for (ExplainedBucket& bucket : explanation.buckets) {
        if (bucket.target == stage.target) bucket.target = picture;
    }
}

// A draw that was cut, or joined to its neighbours, is found by its label alone.
std::vector<Color> colors_by_batch(const Explanation& each_draw, const Explanation& explanation) {
    const auto key_of = [](const Explanation& from, const ExplainedDraw& draw, bool with_bounds) {
        const auto [left, top, right, bottom] = with_bounds ? draw.bounds.value_or(Bounds{}) : Bounds{};
        const std::string_view pass = from.buckets[from.batches[draw.batch].bucket].pass;
        return std::tuple(pass, std::string_view(draw.label), left, top, right, bottom);
    };
    std::map<decltype(key_of(explanation, {}, true)), Color> known;
    for (const ExplainedDraw& draw : explanation.draws) {
        for (const bool with_bounds : {true, false})
            known[key_of(explanation, draw, with_bounds)] = explanation.batches[draw.batch].color;
    }
    std::vector<Color> colors;
    for (const ExplainedBatch& batch : each_draw.batches) {
        const ExplainedDraw& draw = each_draw.draws[batch.first];
        auto found = known.find(key_of(each_draw, draw, true));
        if (found == known.end()) found = known.find(key_of(each_draw, draw, false));
        colors.push_back(found != known.end() && batch.color.a != 0 ? found->second : Color{0, 0, 0, 0});
    }
    return colors;
}

}  // namespace drawq::command
