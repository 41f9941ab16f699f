#include "gltf/vertices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "gltf/refusal.hpp"

namespace drawq::tool::gltf {
namespace {

/// Sets of four. Exporters write one or two, and a bound keeps the time in step with the vertices.
constexpr int most_influence_sets = 8;

int find_attribute(const std::map<std::string, int>& attributes, const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? -1 : found->second;
}

glm::u16vec4 to_unorm16(const glm::vec4& value) {
    return {glm::clamp(value, 0.0F, 1.0F) * float{Vertex::full} + 0.5F};
}

class VertexReader {
public:
    VertexReader(const std::string& place, Accessors& accessors, std::span<Vertex> vertices)
        : place_(place), accessors_(accessors), vertices_(vertices) {}

    /// Calls `use(vertex, value)` for each vertex, unless there is no accessor. A missing fourth number is 1.
    template <class Use>
    void read(std::string_view name, int accessor, std::size_t width, Use use) {
        if (accessor < 0) return;
        const Numbers numbers = floats(name, accessor, width);
        const float* next = numbers->data();
        for (Vertex& vertex : vertices_) {
            glm::vec4 value(0, 0, 0, 1);
            for (int part = 0; part < static_cast<int>(width); ++part) value[part] = *next++;
            use(vertex, value);
        }
    }

    /// Keeps each vertex's four strongest joints, with weights that add up to 1.
    void read_influences(std::span<const std::array<int, 2>> sets) {
        if (sets.empty()) return;
        std::vector<std::pair<Numbers, Numbers>> numbers;
        for (const auto& [joints, weights] : sets) {
            const std::string set = std::to_string(numbers.size());
            if (weights < 0) refuse(place_, fmt::format("has JOINTS_{0} but no WEIGHTS_{0}", set));
            numbers.emplace_back(floats("attributes.JOINTS_" + set, joints, 4),
                                 floats("attributes.WEIGHTS_" + set, weights, 4));
        }
        std::vector<Influence> influences;
        for (std::size_t index = 0; index < vertices_.size(); ++index) {
            influences.clear();
            for (const auto& [joints, weights] : numbers) {
                for (std::size_t slot = 4 * index; slot < 4 * index + 4; ++slot) {
                    influences.push_back({std::max((*weights)[slot], 0.0F), (*joints)[slot]});
                }
            }
            keep_strongest(influences, vertices_[index]);
        }
    }

    Box read_targets(std::span<const std::array<int, 2>> targets, std::vector<glm::vec4>& deltas) {
        for (Vertex& vertex : vertices_) {
            vertex.first_delta = static_cast<std::uint32_t>(deltas.size());
            deltas.resize(deltas.size() + 2 * targets.size(), glm::vec4(0));
        }
        Box reach{glm::vec3(0), glm::vec3(0)};
        for (std::size_t target = 0; target < targets.size(); ++target) {
            const std::string name = element("targets", target);
            read(name + ".POSITION", targets[target][0], 3,
                 [&](const Vertex& vertex, const glm::vec4& offset) {
                     deltas[vertex.first_delta + 2 * target] = offset;
                     reach.add(glm::vec3(offset));
                 });
            read(name + ".NORMAL", targets[target][1], 3, [&](const Vertex& vertex, const glm::vec4& offset) {
                deltas[vertex.first_delta + 2 * target + 1] = offset;
            });
        }
        return reach;
    }

private:
    struct Influence {
        float weight;
        float joint;
    };

    Numbers floats(std::string_view name, int accessor, std::size_t width) {
        return accessors_.floats(fmt::format("{}.{}", place_, name), accessor, width, vertices_.size());
    }

    void keep_strongest(std::vector<Influence>& influences, Vertex& vertex) const {
        std::ranges::sort(influences, std::greater(), &Influence::weight);
        const float strongest = influences[0].weight;
        if (strongest == 0) return;  // It follows joint 0.
        glm::vec4 weights(0);
        for (int slot = 0; slot < 4; ++slot) {
            const auto [weight, joint] = at(influences, slot);
            if (weight == 0) break;  // Exporters leave any joint in an unused slot.
            if (joint < 0 || joint > Vertex::full)
                refuse(place_, fmt::format("joint {} is out of range", joint));
            vertex.joints[slot] = static_cast<std::uint16_t>(joint);
            weights[slot] = weight / strongest;
        }
        vertex.weights = to_unorm16(weights / glm::dot(weights, glm::vec4(1)));
        // The shader reads a joint even if its weight has rounded to 0, but only the others are checked.
        for (int slot = 0; slot < 4; ++slot) {
            if (vertex.weights[slot] == 0) vertex.joints[slot] = 0;
        }
    }

    const std::string& place_;
    Accessors& accessors_;
    std::span<Vertex> vertices_;
};

}  // namespace

VertexSource::VertexSource(const file::Primitive& primitive, const Surface& surface)
    : position(find_attribute(primitive.attributes, "POSITION")),
      normal(find_attribute(primitive.attributes, "NORMAL")),
      color(find_attribute(primitive.attributes, "COLOR_0")) {
    const auto numbered = [&](std::string_view name, int set) {
        return find_attribute(primitive.attributes, fmt::format("{}_{}", name, set));
    };
    uvs = {numbered("TEXCOORD", surface.base_texture.uv_set),
           numbered("TEXCOORD", surface.emissive_texture.uv_set)};
    for (int set = 0; set < most_influence_sets && numbered("JOINTS", set) >= 0; ++set) {
        influences.push_back({numbered("JOINTS", set), numbered("WEIGHTS", set)});
    }
    for (const std::map<std::string, int>& target : primitive.targets) {
        // Offsets of normals mean nothing where the faces give the normals.
        targets.push_back(
            {find_attribute(target, "POSITION"), normal < 0 ? -1 : find_attribute(target, "NORMAL")});
    }
}

Box append_vertices(const std::string& place, const VertexSource& source, Accessors& accessors,
                    Model& model) {
    const std::size_t first = model.vertices.size();
    model.vertices.resize(first + accessors.count(source.position));
    VertexReader reader(place, accessors, std::span(model.vertices).subspan(first));

    reader.read("attributes.POSITION", source.position, 3,
                [](Vertex& vertex, const glm::vec4& value) { vertex.position = value; });
    reader.read("attributes.NORMAL", source.normal, 3,
                [](Vertex& vertex, const glm::vec4& value) { vertex.normal = value; });
    const bool has_alpha = source.color >= 0 && accessors.width(source.color) == 4;
    reader.read("attributes.COLOR_0", source.color, has_alpha ? 4 : 3,
                [](Vertex& vertex, const glm::vec4& value) { vertex.color = to_unorm16(value); });
    reader.read("attributes.TEXCOORD", source.uvs[0], 2,
                [](Vertex& vertex, const glm::vec4& value) { vertex.uv = {value.x, value.y, 0, 0}; });
    reader.read("attributes.TEXCOORD", source.uvs[1], 2, [](Vertex& vertex, const glm::vec4& value) {
        vertex.uv.z = value.x;
        vertex.uv.w = value.y;
    });
    reader.read_influences(source.influences);
    return reader.read_targets(source.targets, model.deltas);
}

}  // namespace drawq::tool::gltf
