#include "gltf/animation.hpp"

#include <algorithm>
#include <cmath>

namespace drawq::tool::gltf {
namespace {

/// A channel at one time. Before its first key and after its last, it holds that key's value.
class ChannelSample {
public:
    ChannelSample(const Channel& channel, float seconds)
        : values_(*channel.values), is_spline_(channel.interpolation == Interpolation::cubic_spline) {
        const std::vector<float>& times = *channel.times;
        width_ = values_.size() / times.size() / (is_spline_ ? 3 : 1);
        const auto passed =
            static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
        from_ = to_ = std::max<std::size_t>(passed, 1) - 1;
        if (passed == 0 || passed == times.size() || channel.interpolation == Interpolation::step) return;
        to_ = passed;
        span_ = times[to_] - times[from_];
        fraction_ = (seconds - times[from_]) / span_;
    }

    [[nodiscard]] float number(std::size_t part) const {
        if (!is_spline_) return std::lerp(stored(from_, part), stored(to_, part), fraction_);
        const float t = fraction_;
        const float rest = 1 - t;
        const float leaving = stored(3 * from_ + 2, part);
        const float arriving = stored(3 * to_, part);
        return std::lerp(stored(3 * from_ + 1, part), stored(3 * to_ + 1, part), t * t * (3 - 2 * t)) +
               span_ * t * rest * (rest * leaving - t * arriving);
    }

    [[nodiscard]] glm::vec3 vector() const { return {number(0), number(1), number(2)}; }

    [[nodiscard]] glm::quat rotation() const {
        if (is_spline_) return {number(3), vector()};
        const auto key = [&](std::size_t index) {
            return glm::normalize(
                glm::quat(stored(index, 3), stored(index, 0), stored(index, 1), stored(index, 2)));
        };
        return glm::slerp(key(from_), key(to_), fraction_);
    }

private:
    [[nodiscard]] float stored(std::size_t element, std::size_t part) const {
        return values_[element * width_ + part];
    }

    const std::vector<float>& values_;
    bool is_spline_;
    std::size_t width_ = 0;
    std::size_t from_ = 0;
    std::size_t to_ = 0;
    float span_ = 0;  // Seconds between the two keys.
    float fraction_ = 0;
};

}  // namespace

void animate(const Animation& animation, double seconds, std::span<NodeState> states) {
    // Compared as floats, so that asking for the time of the last key gives that key and not the first.
    const bool is_past = animation.duration > 0 && static_cast<float>(seconds) > animation.duration;
    const auto local = static_cast<float>(is_past ? std::fmod(seconds, animation.duration) : seconds);
    for (const Channel& channel : animation.channels) {
        const ChannelSample sample(channel, local);
        auto& [transform, weights] = states[channel.node];
        switch (channel.property) {
            case Property::translation: transform.translation = sample.vector(); break;
            case Property::rotation: transform.rotation = sample.rotation(); break;
            case Property::scale: transform.scale = sample.vector(); break;
            case Property::weights:
                for (std::size_t target = 0; target < weights.size(); ++target)
                    weights[target] = sample.number(target);
                break;
        }
    }
}

}  // namespace drawq::tool::gltf
