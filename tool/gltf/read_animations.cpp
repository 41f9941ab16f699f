// Animations, and the choice of those that play.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "gltf/reader.hpp"
#include "gltf/refusal.hpp"

namespace drawq::tool::gltf {
namespace {

/// Nothing for a path that an extension defines.
std::optional<Property> property_of(std::string_view path) {
    if (path == "translation") return Property::translation;
    if (path == "rotation") return Property::rotation;
    if (path == "scale") return Property::scale;
    if (path == "weights") return Property::weights;
    return {};
}

Interpolation interpolation_of(std::string_view name) {
    if (name == "STEP") return Interpolation::step;
    return name == "CUBICSPLINE" ? Interpolation::cubic_spline : Interpolation::linear;
}

class AnimationReader {
public:
    AnimationReader(Accessors& accessors, const std::vector<Node>& nodes)
        : accessors_(accessors), nodes_(nodes) {}

    Animation read(const std::string& place, const file::Animation& written) {
        Animation animation;
        for (const file::AnimationChannel& channel : written.channels) {
            const std::size_t sampler = channel.sampler;
            if (sampler >= written.samplers.size()) {
                refuse(place + ".channels", fmt::format("sampler {} is out of range: the animation has {}",
                                                        sampler, written.samplers.size()));
            }
            const std::string sampler_place = element(place + ".samplers", sampler);
            const Numbers times = read_times(sampler_place + ".input", written.samplers[sampler].input);
            animation.duration = std::max(animation.duration, times->back());

            const std::optional<Property> property = property_of(channel.target_path);
            if (!property || channel.target_node < 0) continue;
            if (*property == Property::weights && at(nodes_, channel.target_node).weights.empty()) continue;
            Channel& added = animation.channels.emplace_back(
                Channel{static_cast<std::uint32_t>(channel.target_node),
                        *property,
                        interpolation_of(written.samplers[sampler].interpolation),
                        times,
                        {}});
            added.values = read_values(sampler_place + ".output", written.samplers[sampler].output, added);
        }
        return animation;
    }

private:
    Numbers read_times(std::string_view place, int accessor) {
        Numbers times =
            accessors_.floats(place, accessor, 1, std::max<std::size_t>(accessors_.count(accessor), 1));
        if (checked_times_.insert(accessor).second && !std::ranges::is_sorted(*times)) {
            refuse(place, fmt::format("the times in accessors[{}] go backwards", accessor));
        }
        return times;
    }

    Numbers read_values(std::string_view place, int accessor, const Channel& channel) {
        const Node& node = nodes_[channel.node];
        const std::size_t count =
            channel.times->size() * (channel.interpolation == Interpolation::cubic_spline ? 3 : 1);
        if (channel.property == Property::weights) {
            return accessors_.floats(place, accessor, 1, count * node.weights.size());
        }
        if (node.matrix) refuse(place, fmt::format("moves nodes[{}], which has a matrix", channel.node));
        return accessors_.floats(place, accessor, channel.property == Property::rotation ? 4 : 3, count);
    }

    Accessors& accessors_;
    const std::vector<Node>& nodes_;
    std::set<int> checked_times_;
};

}  // namespace

void read_animations(const Document& document, Accessors& accessors, Model& model) {
    AnimationReader reader(accessors, model.nodes);
    // glTF does not say what plays. Those that want the same property are alternatives, such as a walk and a
    // run.
    std::set<std::pair<std::uint32_t, Property>> driven;
    const auto is_driven = [&](const Channel& channel) {
        return driven.contains({channel.node, channel.property});
    };
    const std::vector<file::Animation>& written = document.parts().animations;
    for (std::size_t index = 0; index < written.size(); ++index) {
        Animation animation = reader.read(element("animations", index), written[index]);
        if (animation.channels.empty() || std::ranges::any_of(animation.channels, is_driven)) continue;
        std::erase_if(animation.channels, [&](const Channel& channel) {
            return !driven.emplace(channel.node, channel.property).second;
        });
        model.animations.push_back(std::move(animation));
    }
}

}  // namespace drawq::tool::gltf
