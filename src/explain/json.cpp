#include "drawq/explain.hpp"
#include "explain/describe.hpp"
#include "explain/words.hpp"

namespace drawq::explaining {
namespace {

struct Member {
    std::string_view name;
    std::string value;  // As JSON.
};

std::string json_object(std::initializer_list<Member> members, std::string_view separator = ", ") {
    std::string json = "{";
    for (const Member& member : members) {
        if (json.size() > 1) json += separator;
        json.append("\"").append(member.name).append("\": ").append(member.value);
    }
    json += '}';
    return json;
}

template <class Items, class Write>
std::string json_array(const Items& items, Write write, std::string_view indent = "") {
    std::string json = "[";
    for (const auto& item : items) {
        if (json.size() > 1) json += indent.empty() ? ", " : ",";
        json.append(indent).append(write(item));
    }
    json += ']';
    return json;
}

std::string json_flag(bool value) {
    return value ? "true" : "false";
}

/// As a string, because many readers of JSON keep only 53 bits of a number.
template <class Handle>
std::string json_handle(Handle handle, std::uint64_t mark) {
    return json_string(handle_words(static_cast<std::uint64_t>(handle), mark));
}

std::string advice_json(const Advice& advice, std::uint64_t calls_now, std::uint64_t mark) {
    return json_object(
        {{"text", json_string(advice.text)},
         {"saves", std::to_string(calls_now - advice.calls)},
         {"calls", std::to_string(advice.calls)},
         {"reorder", json_flag(advice.reorder)},
         {"lift_cap", json_flag(advice.lift_cap)},
         {"texture_slots", advice.texture_slots != 0 ? std::to_string(advice.texture_slots) : "null"},
         {"atlas", json_array(advice.atlas, [&](Texture texture) { return json_handle(texture, mark); })},
         {"blend", advice.blend ? json_string(describe(*advice.blend)) : "null"},
         {"sort_by_state", json_flag(advice.sort_by_state)},
         {"instance_uniforms", json_flag(advice.instance_uniforms)},
         {"split_draws", json_flag(advice.split_draws)}});
}

std::string bucket_json(const ExplainedBucket& bucket, std::uint64_t mark) {
    return json_object({{"pass", json_string(bucket.pass)},
                        {"name", json_string(bucket.name)},
                        {"target", json_handle(bucket.target, mark)},
                        {"is_2d", json_flag(bucket.is_2d)},
                        {"calls", std::to_string(bucket.calls)}});
}

std::string difference_json(const Difference& difference) {
    return json_object({{"cause", json_string(name(difference.cause))},
                        {"before", json_string(difference.before)},
                        {"after", json_string(difference.after)}});
}

std::string blocker_json(const Blocker& blocker) {
    return json_object(
        {{"draw", std::to_string(blocker.draw)}, {"would_join", std::to_string(blocker.would_join)}});
}

std::string batch_json(const ExplainedBatch& batch) {
    const std::array<int, 3> color{batch.color.r, batch.color.g, batch.color.b};
    return json_object({{"bucket", std::to_string(batch.bucket)},
                        {"first", std::to_string(batch.first)},
                        {"count", std::to_string(batch.count)},
                        {"key", json_string(batch.key)},
                        {"differences", json_array(batch.differences, difference_json)},
                        {"blocker", batch.blocker ? blocker_json(*batch.blocker) : "null"},
                        {"textures", json_array(batch.textures, json_string)},
                        {"color", json_array(color, [](int channel) { return std::to_string(channel); })}});
}

std::string draw_json(const ExplainedDraw& draw) {
    const Bounds bounds = draw.bounds.value_or(Bounds{});
    const std::array edges{bounds.left, bounds.top, bounds.right, bounds.bottom};
    return json_object({{"label", json_string(draw.label)},
                        {"bounds", draw.bounds ? json_array(edges, shortest) : "null"},
                        {"count", std::to_string(draw.count)},
                        {"batch", std::to_string(draw.batch)}});
}

std::string explanation_json(const Explanation& explanation) {
    const std::uint64_t calls = explanation.batches.size();
    const auto write_advice = [&](const Advice& advice) {
        return advice_json(advice, calls, explanation.handle_mark);
    };
    const auto write_bucket = [&](const ExplainedBucket& bucket) {
        return bucket_json(bucket, explanation.handle_mark);
    };
    constexpr std::string_view one_a_line = "\n  ";
    return json_object(
        {{"calls", std::to_string(calls)},
         {"lower_bound", explanation.lower_bound ? std::to_string(*explanation.lower_bound) : "null"},
         {"advice", json_array(explanation.advice, write_advice, one_a_line)},
         {"together", explanation.together ? write_advice(*explanation.together) : "null"},
         {"at_best", explanation.at_best ? write_advice(*explanation.at_best) : "null"},
         {"buckets", json_array(explanation.buckets, write_bucket, one_a_line)},
         {"batches", json_array(explanation.batches, batch_json, one_a_line)},
         {"draws", json_array(explanation.draws, draw_json, one_a_line)}},
        ",\n ");
}

}  // namespace
}  // namespace drawq::explaining

std::string drawq::to_json(const Explanation& explanation) {
    return explaining::explanation_json(explanation) + "\n";
}
