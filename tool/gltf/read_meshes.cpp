// Meshes. All primitives are counted first, so that a model past a limit is refused before any is decoded.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "gltf/reader.hpp"
#include "gltf/refusal.hpp"
#include "gltf/vertices.hpp"

namespace drawq::tool::gltf {
namespace {

using file::Mode;

Topology topology_of(Mode mode) {
    if (mode == Mode::points) return Topology::points;
    return mode < Mode::triangles ? Topology::lines : Topology::triangles;
}

/// How many indices a list takes for what `mode` draws with `count`.
std::size_t listed_count(std::string_view place, Mode mode, std::size_t count) {
    switch (mode) {
        case Mode::points: return count;
        case Mode::line_loop: return count < 2 ? 0 : 2 * count;
        case Mode::line_strip: return count < 2 ? 0 : 2 * (count - 1);
        case Mode::triangle_strip:
        case Mode::triangle_fan: return count < 3 ? 0 : 3 * (count - 2);
        default: break;
    }
    const bool lines = mode == Mode::lines;
    if (count % (lines ? 2 : 3) != 0) {
        refuse(place, fmt::format("{} vertices do not make whole {}", count, lines ? "lines" : "triangles"));
    }
    return count;
}

/// Which of the `count` written indices stands at `position` in the list.
std::size_t written_position(Mode mode, std::size_t position, std::size_t count) {
    const std::size_t triangle = position / 3;
    const std::size_t corner = position % 3;
    switch (mode) {
        case Mode::line_loop:
        case Mode::line_strip: return (position + 1) / 2 % count;
        case Mode::triangle_strip: return triangle + (triangle % 2 == 0 ? corner : (3 - corner) % 3);
        case Mode::triangle_fan: return corner == 2 ? 0 : triangle + corner + 1;
        default: return position;
    }
}

class MeshReader {
public:
    MeshReader(const Limits& limits, Accessors& accessors, Model& model)
        : limits_(limits), accessors_(accessors), model_(model) {}

    void plan(const std::string& place, const file::Mesh& written) {
        Mesh mesh{printable(written.name), {}, written.weights};
        primitives_.spend(place, written.primitives.size());
        std::size_t targets = 0;
        for (std::size_t index = 0; index < written.primitives.size(); ++index) {
            const file::Primitive& primitive = written.primitives[index];
            targets = std::max(targets, primitive.targets.size());
            Budget(limits_.morph_targets, "morph targets in a mesh").spend(place, targets);
            const auto last_surface = static_cast<std::uint32_t>(model_.surfaces.size() - 1);
            const std::uint32_t surface = optional_index(primitive.material).value_or(last_surface);
            const VertexSource source(primitive, model_.surfaces[surface]);
            if (source.position < 0) continue;  // The specification says to skip it.
            const std::uint32_t shape = plan_shape(element(place + ".primitives", index), primitive, source);
            if (model_.shapes[shape].index_count > 0) mesh.primitives.push_back({shape, surface});
        }
        mesh.weights.resize(targets);
        model_.meshes.push_back(std::move(mesh));
    }

    void decode() {
        model_.vertices.reserve(vertices_.spent());
        model_.indices.reserve(indices_.spent());
        model_.deltas.reserve(2 * deltas_.spent());
        for (Run& run : runs_) run.morph_reach = append_vertices(run.place, *run.source, accessors_, model_);
        for (std::size_t index = 0; index < plans_.size(); ++index) {
            Shape& shape = model_.shapes[index];
            const Run& run = runs_[plans_[index].run];
            append_indices(plans_[index], shape);
            shape.morph_reach = run.morph_reach;
            measure(shape, !run.source->influences.empty());
        }
    }

private:
    struct Run {
        std::string place;
        const VertexSource* source;
        std::uint32_t first_vertex;
        Box morph_reach;
    };

    struct ShapePlan {
        std::string place;
        std::size_t run;
        int indices;
        Mode mode;
    };

    std::size_t plan_run(const std::string& place, const VertexSource& source) {
        const auto [entry, is_new] = known_runs_.try_emplace(source, runs_.size());
        if (is_new) {
            runs_.push_back({place, &entry->first, static_cast<std::uint32_t>(vertices_.spent()), {}});
            vertices_.spend(place, accessors_.count(source.position));
            deltas_.spend(place, accessors_.count(source.position) * source.targets.size());
        }
        return entry->second;
    }

    std::uint32_t plan_shape(const std::string& place, const file::Primitive& primitive,
                             const VertexSource& source) {
        const std::size_t run = plan_run(place, source);
        const auto [entry, is_new] = known_shapes_.try_emplace({run, primitive.indices, primitive.mode},
                                                               static_cast<std::uint32_t>(plans_.size()));
        if (!is_new) return entry->second;

        const std::size_t written =
            accessors_.count(primitive.indices < 0 ? source.position : primitive.indices);
        const std::size_t listed = listed_count(place, primitive.mode, written);
        Shape& shape = model_.shapes.emplace_back();
        shape.topology = topology_of(primitive.mode);
        shape.first_index = static_cast<std::uint32_t>(indices_.spent());
        indices_.spend(place, listed);
        shape.index_count = static_cast<std::uint32_t>(listed);
        shape.base_vertex = runs_[run].first_vertex;
        shape.has_normals = source.normal >= 0;
        shape.morph_targets = static_cast<std::uint32_t>(source.targets.size());
        plans_.push_back({place, run, primitive.indices, primitive.mode});
        return entry->second;
    }

    void append_indices(const ShapePlan& plan, const Shape& shape) {
        const std::size_t vertices = accessors_.count(runs_[plan.run].source->position);
        const std::string place = plan.place + ".indices";
        std::vector<std::uint32_t> written(plan.indices < 0 ? vertices : 0);
        std::iota(written.begin(), written.end(), 0U);
        if (plan.indices >= 0) written = accessors_.indices(place, plan.indices);

        for (std::size_t position = 0; position < shape.index_count; ++position) {
            const std::uint32_t index = written[written_position(plan.mode, position, written.size())];
            if (index >= vertices) {
                refuse(place,
                       fmt::format("index {} is out of range: there are {} vertices", index, vertices));
            }
            model_.indices.push_back(index);
        }
    }

    /// Goes by the indices, because primitives that share their vertices each have a centre of their own.
    void measure(Shape& shape, bool skinned) const {
        std::map<std::uint16_t, Box> joints;
        for (const std::uint32_t index : std::span(model_.indices).subspan(shape.first_index)) {
            const Vertex& vertex = model_.vertices[shape.base_vertex + index];
            shape.box.add(vertex.position);
            for (int slot = 0; skinned && slot < 4; ++slot) {
                if (vertex.weights[slot] > 0) joints[vertex.joints[slot]].add(vertex.position);
            }
        }
        for (const auto& [joint, box] : joints) shape.joints.push_back({joint, box});
    }

    const Limits& limits_;
    Accessors& accessors_;
    Model& model_;
    Budget primitives_{limits_.primitives, "primitives"};
    Budget vertices_{limits_.vertices, "vertices"};
    Budget indices_{limits_.indices, "indices"};
    Budget deltas_{limits_.morph_deltas, "morphed vertices times targets"};
    std::vector<Run> runs_;
    std::vector<ShapePlan> plans_;  // One for each of the model's shapes.
    std::map<VertexSource, std::size_t> known_runs_;
    std::map<std::tuple<std::size_t, int, Mode>, std::uint32_t> known_shapes_;
};

}  // namespace

void read_meshes(const Document& document, Accessors& accessors, Model& model) {
    MeshReader reader(document.limits(), accessors, model);
    const std::vector<file::Mesh>& meshes = document.parts().meshes;
    for (std::size_t index = 0; index < meshes.size(); ++index)
        reader.plan(element("meshes", index), meshes[index]);
    reader.decode();
}

}  // namespace drawq::tool::gltf
