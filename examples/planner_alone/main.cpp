// The 2D planner alone: bounds and numbers in, batches out, for a renderer that makes its own calls.
#include <cstdint>
#include <cstdio>
#include <drawq/plan.hpp>
#include <vector>

int main() {
    enum : std::uint32_t { bar, icon, label };
    std::vector<std::uint32_t> states;
    std::vector<drawq::Bounds> bounds;
    // A list whose rows touch. Each is a bar under an icon and a label.
    for (int row = 0; row < 20; ++row) {
        const auto top = static_cast<float>(10 * row);
        states.insert(states.end(), {bar, icon, label});
        bounds.push_back({0, top, 100, top + 10});
        bounds.push_back({1, top + 1, 9, top + 9});
        bounds.push_back({12, top + 1, 90, top + 9});
    }

    std::vector<std::uint32_t> painted;
    drawq::Planner planner;
    const drawq::Result<drawq::Plan> plan = planner.plan({.states = states, .bounds = bounds});
    if (!plan.ok()) return 1;
    for (const drawq::PlannedBatch& batch : plan->batches) {
        const auto draws = plan->order.subspan(batch.first, batch.count);
        painted.insert(painted.end(), draws.begin(), draws.end());  // Make one call for these.
    }
    std::printf("%zu draws in %zu batches\n", painted.size(), plan->batches.size());

    // All bars come first, then all icons, then all labels, and each kind from the top down.
    bool right = plan->batches.size() == 3 && painted.size() == 60;
    for (std::size_t i = 0; right && i < painted.size(); ++i) right = painted[i] == 3 * (i % 20) + i / 20;
    return right ? 0 : 1;
}
