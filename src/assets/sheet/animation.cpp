#include <algorithm>
#include <cmath>

#include "assets/sheet/listing.hpp"
#include "assets/warnings.hpp"

namespace drawq::assets {
namespace {

constexpr std::uint32_t default_milliseconds = 100;

using FrameNumbers = std::map<std::string_view, std::uint32_t>;

/// One pass, forwards. Frames that the sheet lacks are left out.
std::vector<std::uint32_t> frames_of(const ListedAnimation& listed, const FrameNumbers& numbers,
                                     std::size_t count, std::vector<std::string>& warnings) {
    std::vector<std::uint32_t> frames;
    for (const std::string& name : listed.frame_names) {
        if (const auto found = numbers.find(name); found != numbers.end()) {
            frames.push_back(found->second);
        } else {
            warn(warnings, listed.node, "the animation lacks " + in_quotes(name) + ", which is not a frame");
        }
    }
    if (!listed.frame_names.empty()) return frames;
    for (std::uint32_t frame = listed.first; frame <= listed.last && frame < count; ++frame)
        frames.push_back(frame);
    if (listed.last >= count || frames.empty()) {
        warn(warnings, listed.node, "the animation lacks frames: the sheet has " + std::to_string(count));
    }
    return frames;
}

}  // namespace

void add_animations(const std::vector<ListedAnimation>& listed, SheetData& data,
                    std::vector<std::string>& warnings) {
    FrameNumbers numbers;
    std::vector<AnimationStep> step_of;
    for (const std::string& name : data.order) {
        const std::uint32_t stated = data.frames[name].milliseconds;
        step_of.push_back(
            {static_cast<std::uint32_t>(step_of.size()), stated != 0 ? stated : default_milliseconds});
        numbers.emplace(name, step_of.back().frame);
    }
    std::size_t steps = 0;
    for (const ListedAnimation& entry : listed) {
        std::vector<std::uint32_t> frames = frames_of(entry, numbers, step_of.size(), warnings);
        if (frames.empty()) continue;
        if (entry.reversed) std::ranges::reverse(frames);
        Animation animation{.steps = {}, .length = std::uint64_t{entry.passes} * frames.size()};
        for (const std::uint32_t frame : frames) animation.steps.push_back(step_of[frame]);
        if (entry.ping_pong && frames.size() > 1) {  // The frame at which it turns shows once.
            for (std::size_t i = frames.size() - 2; i > 0; --i) animation.steps.push_back(step_of[frames[i]]);
            if (entry.passes != 0) animation.length -= entry.passes - 1;
        }
        steps += animation.steps.size();
        if (steps > max_animation_steps) {
            entry.node.refuse(
                "the animations are past the limit of " + std::to_string(max_animation_steps) + " steps",
                Error::limit_exceeded);
        }
        const auto [kept, is_new] = data.animations.try_emplace(entry.name, animation);
        if (!is_new && kept->second != animation) {
            warn(warnings, entry.node,
                 "an earlier animation is named " + in_quotes(entry.name) + " too, and counts");
        }
    }
}

std::uint32_t Animation::frame_at(double seconds) const {
    double period = 0;
    for (const AnimationStep& step : steps) period += step.milliseconds;
    // Rounding to microseconds keeps 0.3 s from falling short of 300 ms.
    const double time = seconds > 0 ? std::min(std::round(seconds * 1e6) / 1e3, 1e18) : 0;
    double left = std::fmod(time, period);
    const double cycles = std::round((time - left) / period);
    std::size_t step = 0;
    while (step + 1 < steps.size() && left >= steps[step].milliseconds) left -= steps[step++].milliseconds;
    const double played = cycles * static_cast<double>(steps.size()) + static_cast<double>(step);
    if (length != 0 && played >= static_cast<double>(length))
        step = static_cast<std::size_t>((length - 1) % steps.size());
    return steps[step].frame;
}

}  // namespace drawq::assets
