#include "command/statistics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <vector>

namespace drawq::command {

std::array<std::pair<const char*, std::uint64_t>, 7> named_counts(const FrameStats& counts) {
    return {{{"submitted", counts.submitted},
             {"culled", counts.culled},
             {"batches", counts.batches},
             {"draw_calls", counts.draw_calls},
             {"vertices", counts.vertices},
             {"pipeline_changes", counts.pipeline_changes},
             {"texture_binds", counts.texture_binds}}};
}

Measurement measurement_of(const FrameStats& counts, double frame_ms, double wait_ms) {
    // A scene finishes its early passes while it records, so recording is what the other stages leave over.
    const double record_ms =
        std::max(0.0, frame_ms - counts.sort_ms - counts.batch_ms - counts.encode_ms - counts.execute_ms);
    return {counts,
            {record_ms, counts.sort_ms, counts.batch_ms, counts.encode_ms, counts.execute_ms, wait_ms,
             frame_ms + wait_ms}};
}

Measurement median_of(std::span<const Measurement> frames) {
    Measurement median = frames.back();
    std::vector<double> times(frames.size());
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
        std::ranges::transform(frames, times.begin(),
                               [stage](const Measurement& frame) { return frame.ms[stage]; });
        std::ranges::sort(times);
        median.ms[stage] = (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
    }
    return median;
}

std::string statistics_table(const Measurement& measurement, const std::string& device) {
    std::string table = fmt::format("{:<18}{}\n", "device", device);
    for (const auto& [name, count] : named_counts(measurement.counts)) {
        table += fmt::format("{:<18}{}\n", name, count);
    }
    table += fmt::format("{:<16}", "ms");
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
        table += fmt::format("  {} {:.2f}", stage_names[stage], measurement.ms[stage]);
    }
    return table + '\n';
}

std::string statistics_json(const Measurement& measurement, const std::string& device) {
    nlohmann::ordered_json json;
    for (const auto& [name, count] : named_counts(measurement.counts)) json[name] = count;
    json["device"] = device;
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
        json["ms"][stage_names[stage]] = std::round(measurement.ms[stage] * 1e6) / 1e6;
    }
    return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

}  // namespace drawq::command
