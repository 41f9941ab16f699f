#include <algorithm>
#include <map>

#include "drawq/explain.hpp"
#include "explain/rank.hpp"
#include "explain/words.hpp"

namespace drawq::explaining {
namespace {

constexpr std::size_t most_buckets_shown = 8;

std::string column(std::uint64_t number) {
    constexpr std::size_t width = 7;
    const std::string text = grouped(number);
    return std::string(width - std::min(width, text.size()), ' ').append(text).append("  ");
}

std::string draw_name(const Explanation& explanation, std::uint32_t draw) {
    const std::string& label = explanation.draws[draw].label;
    return label.empty() ? "draw " + std::to_string(draw) : std::string("\"") + printable(label) + "\"";
}

std::string headline(const Explanation& explanation) {
    const std::size_t calls = explanation.batches.size();
    std::string text = counted(explanation.draws.size(), "draw") + " in " + counted(calls, "call") + ".";
    if (explanation.lower_bound && calls > 1) {
        text += *explanation.lower_bound == calls
                    ? " With these textures and states, no order can take fewer."
                    : " With these textures and states, no order can take fewer than " +
                          grouped(*explanation.lower_bound) + ".";
    }
    return text + "\n";
}

std::string advice_section(const Explanation& explanation) {
    const std::size_t calls = explanation.batches.size();
    if (explanation.advice.empty() && !explanation.together && !explanation.at_best) {
        return calls > 1 ? "No atlas, texture slot, blend mode or batching option would save a call.\n" : "";
    }
    std::string text = "\n  saves   leaves  what to change\n";
    const auto add_row = [&](const Advice& advice) {
        text += column(calls - advice.calls) + column(advice.calls) + printable(advice.text) + "\n";
    };
    for (const Advice& advice : explanation.advice) add_row(advice);
    if (explanation.together) add_row(*explanation.together);
    if (explanation.at_best) add_row(*explanation.at_best);
    return text;
}

/// The earliest of the batches whose two values are the commonest, preferring one with a blocker.
std::uint32_t typical_batch(const Explanation& explanation, const std::vector<std::uint32_t>& batches) {
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> counts;
    const auto count_of = [&](std::uint32_t batch) -> std::size_t& {
        const Difference& why = explanation.batches[batch].differences.front();
        return counts[{why.before, why.after}];
    };
    for (const std::uint32_t batch : batches) ++count_of(batch);
    return *std::ranges::max_element(batches, {}, [&](std::uint32_t batch) {
        return std::pair(count_of(batch), explanation.batches[batch].blocker.has_value());
    });
}

std::string cause_rows(const Explanation& explanation, const std::vector<std::uint32_t>& batches) {
    const std::uint32_t example = typical_batch(explanation, batches);
    const ExplainedBatch& batch = explanation.batches[example];
    const Difference& why = batch.differences.front();
    constexpr std::size_t cause_width = 12;
    std::string cause(name(why.cause));
    cause.resize(cause_width, ' ');

    std::string text = column(batches.size()) + cause + "call " + std::to_string(example) + ", at " +
                       draw_name(explanation, batch.first) + ": ";
    if (!why.before.empty()) text += printable(why.before) + " -> ";
    text += printable(why.after) + "\n";
    if (batch.blocker) {
        text.append(column(0).size() + cause_width, ' ');
        text += "it would join call " + std::to_string(batch.blocker->would_join) + ", but overlaps " +
                draw_name(explanation, batch.blocker->draw) + " of call " +
                std::to_string(explanation.draws[batch.blocker->draw].batch) + "\n";
    }
    return text;
}

std::string causes_section(const Explanation& explanation) {
    std::vector<std::vector<std::uint32_t>> by_cause;
    for (std::uint32_t batch = 0; batch < explanation.batches.size(); ++batch) {
        const auto cause = static_cast<std::size_t>(explanation.batches[batch].differences.front().cause);
        if (cause >= by_cause.size()) by_cause.resize(cause + 1);
        by_cause[cause].push_back(batch);
    }
    rank(by_cause, [](const auto& batches) { return batches.size(); });

    std::string text = by_cause.empty() ? "" : "\n  calls  begun by    for example\n";
    for (const std::vector<std::uint32_t>& batches : by_cause) {
        if (!batches.empty()) text += cause_rows(explanation, batches);
    }
    return text;
}

std::string buckets_section(const Explanation& explanation) {
    if (explanation.buckets.size() < 2) return "";
    std::vector<ExplainedBucket> buckets = explanation.buckets;
    rank(buckets, &ExplainedBucket::calls);

    std::string text = "\n  calls  pass / bucket\n";
    std::uint64_t other_calls = 0;
    for (std::size_t i = 0; i < buckets.size(); ++i) {
        if (i >= most_buckets_shown) {
            other_calls += buckets[i].calls;
        } else {
            text += column(buckets[i].calls) + printable(buckets[i].pass + " / " + buckets[i].name) + "\n";
        }
    }
    if (buckets.size() <= most_buckets_shown) return text;
    return text + column(other_calls) + counted(buckets.size() - most_buckets_shown, "other bucket") + "\n";
}

}  // namespace
}  // namespace drawq::explaining

std::string drawq::to_text(const Explanation& explanation) {
    return explaining::headline(explanation) + explaining::advice_section(explanation) +
           explaining::causes_section(explanation) + explaining::buckets_section(explanation);
}
