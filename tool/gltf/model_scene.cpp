// A glTF model as a scene: each frame culls the stage's objects and submits those in view.
#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "drawq/cull.hpp"
#include "drawq/presets.hpp"
#include "gltf/resources.hpp"
#include "gltf/viewpoint.hpp"
#include "scene/scene.hpp"

namespace drawq::tool {
namespace gltf {
namespace {

class ModelScene final : public Scene {
public:
    ModelScene(Model model, Device& device)
        : model_(std::move(model)),
          stage_(model_),
          framed_(framing_box(model_, stage_)),
          resources_(device),
          visible_(stage_.objects().size()) {}

    Status upload() {
        Status status = resources_.create(model_, stage_);
        // The device has its own copies now.
        model_.vertices = std::vector<Vertex>();
        model_.indices = std::vector<std::uint32_t>();
        model_.deltas = std::vector<glm::vec4>();
        model_.pictures.clear();
        return status;
    }

    [[nodiscard]] Size natural_size() const override { return {1280, 720}; }
    [[nodiscard]] bool is_3d() const override { return true; }

    Status record(Frame& frame, const Shot& shot) override {
        if (stage_.set_time(shot.time)) pose_is_uploaded_ = false;
        const Viewpoint viewpoint = viewpoint_of(model_, stage_, framed_, shot);
        const ViewUniforms uniforms = view_uniforms(viewpoint);
        Pass& pass = frame.add_pass(
            {.name = "model",
             .view = {.target = shot.target, .size = shot.size, .uniforms = bytes_of(uniforms)},
             .clear = {.color = std::array<float, 4>{}, .depth = 1.0F},
             .keep_depth = false,
             .begin = [this] { return upload_pose(); }});

        const auto jobs = static_cast<std::uint32_t>(visible_.size() / objects_per_job + 1);
        const glm::mat4 clip_from_world = viewpoint.clip_from_world();
        const Recording recording{
            viewpoint,
            shot.size,
            Frustum::from_matrix(std::span<const float, 16>(glm::value_ptr(clip_from_world), 16)),
            viewpoint.depth_rule(),
            {&pass.add_bucket({.name = "opaque", .layout = preset::Opaque::view(), .recorders = jobs}),
             &pass.add_bucket({.name = "masked", .layout = preset::Opaque::view(), .recorders = jobs}),
             &pass.add_bucket(
                 {.name = "transparent", .layout = preset::Transparent::view(), .recorders = jobs})}};
        const Job job = [this, &recording](std::size_t index) { record_job(recording, index); };
        if (const ParallelFor& parallel_for = frame.options().parallel_for; parallel_for && jobs > 1) {
            parallel_for(jobs, job);
        } else {
            for (std::size_t index = 0; index < jobs; ++index) job(index);
        }
        return {};
    }

private:
    static constexpr std::size_t objects_per_job = 8192;

    struct Recording {
        Viewpoint viewpoint;
        Size size;
        Frustum frustum;
        DepthRule depth_rule;
        std::array<Bucket*, 3> buckets;  // For each `AlphaMode`.
    };

    Status upload_pose() {
        if (pose_is_uploaded_) return {};
        Status status = resources_.upload_pose(stage_.pose());
        pose_is_uploaded_ = status.ok();
        return status;
    }

    /// With no sun, the light comes from over the viewer's left shoulder.
    [[nodiscard]] ViewUniforms view_uniforms(const Viewpoint& viewpoint) const {
        glm::vec4 to_light(-0.4F, 0.6F, 0.7F, 0);
        if (model_.sun) {
            const glm::vec4 to_sun = viewpoint.view_from_world * stage_.world_from_node(model_.sun->node)[2];
            if (glm::length(to_sun) > 0) to_light = to_sun;
        }
        return {viewpoint.view_from_world, viewpoint.clip_from_view, glm::normalize(to_light),
                glm::vec4(model_.sun ? model_.sun->color : glm::vec3(1), 0)};
    }

    void record_job(const Recording& recording, std::size_t job) {
        const std::size_t first = job * objects_per_job;
        const std::size_t count = std::min(objects_per_job, visible_.size() - first);
        std::array<Recorder*, 3> recorders{};
        std::ranges::transform(recording.buckets, recorders.begin(),
                               [job](Bucket* bucket) { return &bucket->recorder(job); });

        CullView view{.frustum = recording.frustum, .room = std::span(visible_).subspan(first, count)};
        if (Status status = cull(stage_.spheres(first, count), {&view, 1}); !status.ok()) {
            recorders[0]->fail(std::move(status));
        }
        recorders[0]->count_culled(count - view.visible.size());

        for (const std::uint32_t index : view.visible) {
            const Object& object = stage_.objects()[first + index];
            const PartState& state = resources_.state(object.part);
            Recorder& recorder = *recorders[static_cast<std::size_t>(state.alpha_mode)];
            const glm::vec3 centre = object.box.centre();
            const float depth = recording.depth_rule.depth({centre.x, centre.y, centre.z});
            const auto submit = [&](const std::array<PipelineId, 2>& pipelines) {
                if (recorder.explains()) {
                    recorder.label(label_of(object), recording.viewpoint.outline(object.box, recording.size));
                }
                const Draw draw{pipelines[object.mirrored ? 1 : 0], state.material, state.geometry};
                recorder.submit(
                    state.alpha_mode == AlphaMode::blend
                        ? preset::Transparent::pack(0, depth)
                        : preset::Opaque::pack(0, draw.pipeline, draw.material, draw.geometry, depth),
                    draw, bytes_of(object.instance).first(state.instance_bytes));
            };
            if (state.far_side) submit(*state.far_side);  // Equal keys keep their order.
            submit(state.pipelines);
        }
    }

    [[nodiscard]] std::string label_of(const Object& object) const {
        const Part& part = stage_.parts()[object.part];
        const Node& node = model_.nodes[part.node];
        const Mesh& mesh = model_.meshes[*node.mesh];
        std::string label = node.name.empty() ? mesh.name : node.name;
        if (label.empty()) label = fmt::format("node {}", part.node);
        if (mesh.primitives.size() > 1) label += fmt::format(", primitive {}", part.number);
        if (!node.instances.empty()) label += fmt::format(", instance {}", object.copy);
        return label;
    }

    Model model_;
    Stage stage_;
    Box framed_;
    Resources resources_;
    std::vector<std::uint32_t> visible_;  // Each job has its own stretch.
    bool pose_is_uploaded_ = true;
};

}  // namespace
}  // namespace gltf

OpenedScene open_model(const std::filesystem::path& path, Device& device) {
    Result<gltf::Model> model = gltf::read_model(path);
    if (!model.ok()) return model.status();
    auto scene = std::make_unique<gltf::ModelScene>(*std::move(model), device);
    if (const Status status = scene->upload(); !status.ok()) {
        return Status(status.error(), path.string() + ": " + status.message());
    }
    return {std::move(scene)};
}

}  // namespace drawq::tool
