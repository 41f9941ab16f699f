// demo:city. One call of `Objects::record` fills the shadow, reflection and scene passes; each goes to the
// device as soon as it is complete.
#include <fmt/core.h>

#include <future>
#include <optional>

#include "city/animation.hpp"
#include "city/population.hpp"
#include "city/queues.hpp"
#include "city/targets.hpp"
#include "drawq/sprite/canvas.hpp"
#include "scene/demo_font.hpp"
#include "scene/scene.hpp"

namespace drawq::tool::city {
namespace {

using ViewBuckets = std::array<ObjectBucket, queue_count>;

// Adds the solid, masked and blended buckets at `first` and on.
Router<ColorKey> add_color_buckets(Pass& pass, std::span<ObjectBucket> first) {
    constexpr std::array<std::string_view, ColorKey::count> names{"opaque", "masked", "glass"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        first[i] = {&pass.add_bucket({.name = names[i], .layout = ColorKey::view(), .recorders = job_count})};
    }
    return Router<ColorKey>(first[solid].bucket->recorder(), first[masked].bucket->recorder(),
                            first[blended].bucket->recorder());
}

void submit_named(const Router<ColorKey>& router, std::string_view name, Packed<std::uint64_t> key,
                  const Draw& draw, std::span<const std::byte> data = {}) {
    router.recorder(key).label(name);
    router.submit(key, draw, data);
}

class City final : public Scene {
public:
    City(Device& device, Quality quality, sprite::Canvas canvas)
        : device_(device), quality_(quality), canvas_(std::move(canvas)) {}

    Status open() {
        if (!state_.owner.status().ok()) return state_.owner.status();
        Result<sprite::Font> font = create_demo_font(device_);
        if (!font.ok()) return font.status();
        font_ = *std::move(font);
        state_.owner.keep<Texture>(font_.pages[0]);
        return population_.settle(build_town());
    }

    [[nodiscard]] Size natural_size() const override { return {1280, 720}; }
    [[nodiscard]] bool is_3d() const override { return true; }
    Status record(Frame& frame, const Shot& shot) override;
    [[nodiscard]] Target inner_target() const override { return targets_ ? targets_->scene : Target::none; }

private:
    Status fit_targets(Size size);
    Status draw_world(Frame& frame, const Shot& shot, const Cameras& cameras);
    Pass& add_shadow_pass(Frame& frame, std::size_t cascade, const Camera& sun);
    Pass& add_color_pass(Frame& frame, PassDesc desc, const Camera& camera) const;
    Status map_tones(Frame& frame, const Shot& shot, const Camera& eye) const;
    Status light_the_rooms(double time);
    void submit_sky(const Router<ColorKey>& router, const Camera& camera, double time) const;
    void submit_river(const Router<ColorKey>& router) const;
    void draw_overlay(Frame& frame, const Shot& shot);

    Device& device_;
    Quality quality_;
    const Meshes meshes_ = build_meshes();
    State state_{device_, meshes_};
    Population population_{meshes_, state_};
    std::optional<Targets> targets_;
    sprite::Canvas canvas_;
    sprite::Font font_;
    std::future<Poses> poses_;
};

Status City::record(Frame& frame, const Shot& shot) {
    if (Status status = fit_targets(shot.size); !status.ok()) return status;
    // The colours of batches must reach the picture as they are, so they skip the last pass's tone mapping.
    const bool is_hdr = quality_.is_hdr && !frame.options().color_by_batch;
    const Cameras cameras = aim_cameras(shot, targets_->shadow_side, is_hdr);
    if (Status status = draw_world(frame, shot, cameras); !status.ok()) return status;
    if (Status status = map_tones(frame, shot, cameras.eye); !status.ok()) return status;
    draw_overlay(frame, shot);
    return {};
}

Status City::fit_targets(Size size) {
    if (!targets_ || targets_->picture_size != size || !targets_->owner.status().ok())
        targets_.emplace(device_, quality_, size);
    return targets_->owner.status();
}

Status City::draw_world(Frame& frame, const Shot& shot, const Cameras& cameras) {
    const ParallelFor& parallel_for = frame.options().parallel_for;
    poses_ = std::async(parallel_for ? std::launch::async : std::launch::deferred, pose_wheel, shot.time);
    if (Status status = population_.advance(shot.time, parallel_for); !status.ok()) return status;

    // Each view has a pass: the cascades, then the mirror, then the eye.
    constexpr std::size_t view_count = cascade_count + 2;
    std::array<Pass*, view_count> passes{};
    std::array<ViewBuckets, view_count> buckets{};
    std::array<ObjectView, view_count> views{};
    std::size_t count = 0;
    const auto add_view = [&](Pass& pass, const Camera& camera) -> ViewBuckets& {
        const auto label = [this, &camera, &pass](Object object, Recorder& recorder) {
            population_.label(object, camera, pass.view().size, recorder);
        };
        passes[count] = &pass;
        views[count] = {camera.frustum(), camera.depth, buckets[count], label, cameras.detail};
        return buckets[count++];
    };

    const auto draw_casters = [this](std::span<const std::uint64_t> keys, Recorder& out) {
        population_.draw_shadows(keys, out);
    };
    for (std::size_t cascade = 0; cascade < cascade_count; ++cascade) {
        Pass& pass = add_shadow_pass(frame, cascade, cameras.cascades[cascade]);
        add_view(pass,
                 cameras.cascades[cascade])[shadow] = {&pass.add_bucket({.name = "casters",
                                                                         .layout = preset::Shadow::view(),
                                                                         .recorders = job_count,
                                                                         .decode = draw_casters})};
    }

    Pass& mirror_pass = add_color_pass(frame,
                                       {.name = "reflection",
                                        .view = {targets_->mirror, targets_->mirror_size},
                                        .begin = [this, time = shot.time] { return light_the_rooms(time); }},
                                       cameras.mirror);
    const std::span for_mirror = std::span(add_view(mirror_pass, cameras.mirror)).subspan(mirror_solid);
    submit_sky(add_color_buckets(mirror_pass, for_mirror), cameras.mirror, shot.time);

    Pass& scene_pass =
        add_color_pass(frame, {.name = "scene", .view = {targets_->scene, shot.size}}, cameras.eye);
    ViewBuckets& for_eye = add_view(scene_pass, cameras.eye);
    for_eye[pre_pass] = {&scene_pass.add_bucket(
        {.name = "depth pre-pass", .layout = preset::Opaque::view(), .recorders = job_count})};
    const Router<ColorKey> scene_router = add_color_buckets(scene_pass, for_eye);
    submit_sky(scene_router, cameras.eye, shot.time);
    submit_river(scene_router);

    Status status = population_.objects().record(views, parallel_for);
    for (Pass* pass : passes) {
        if (status.ok()) status = pass->finish();
    }
    return status;
}

Pass& City::add_shadow_pass(Frame& frame, std::size_t cascade, const Camera& sun) {
    constexpr std::array<std::string_view, cascade_count> names{"near shadows", "middle shadows",
                                                                "far shadows"};
    const Size size{targets_->shadow_side, targets_->shadow_side};
    PassDesc desc{.name = names[cascade],
                  .view = {targets_->cascades[cascade], size, {}, bytes_of(sun.uniforms)},
                  .clear = {.depth = 1}};
    // The first pass to need the wheel's joints waits for them. Culling and sorting have not had to.
    if (cascade == 0) desc.begin = [this] { return device_.update(state_.poses, 0, bytes_of(poses_.get())); };
    return frame.add_pass(desc);
}

// The sky covers all that nothing else does, so no colour is loaded. Of an MSAA target, only the resolve is
// stored.
Pass& City::add_color_pass(Frame& frame, PassDesc desc, const Camera& camera) const {
    const std::array textures{targets_->shadow_map, state_.noise};
    desc.view.uniforms = bytes_of(camera.uniforms);
    desc.view.textures = textures;
    desc.clear = {.depth = 1, .discard_colors = {true}};
    desc.keep_depth = false;
    desc.keep_colors[0] = quality_.samples == 1;
    return frame.add_pass(desc);
}

Status City::map_tones(Frame& frame, const Shot& shot, const Camera& eye) const {
    Pass& pass = frame.add_pass(
        {.name = "tone mapping", .view = {shot.target, shot.size, {}, bytes_of(eye.uniforms)}});
    Recorder& recorder = pass.add_bucket({.name = "tone mapping"}).recorder();
    recorder.label("scene");
    recorder.submit(0, state_.draw(state_.tone, targets_->tone_material, Mesh::screen));
    return pass.finish();
}

Status City::light_the_rooms(double time) {
    const std::array<std::uint32_t, 4> tick{room_tick(time)};
    if (state_.light_rooms == Shader::none)
        return device_.update(state_.rooms, 0, bytes_of(light_rooms(tick[0])));
    constexpr std::uint32_t rooms_per_group = 64;
    return device_.dispatch({state_.light_rooms,
                             {std::tuple_size_v<Rooms> / rooms_per_group, 1, 1},
                             {&state_.rooms, 1},
                             bytes_of(tick)});
}

// These few draws are made afresh in each frame, and their keys say which bucket they belong in.
void City::submit_sky(const Router<ColorKey>& router, const Camera& camera, double time) const {
    const Draw sky = state_.draw(state_.sky, {}, Mesh::screen);
    submit_named(router, "sky", solid_key(sky, 0, true), sky);
    for (const Instance& envelope : drift_balloons(time)) {
        const Instance basket{envelope.origin - glm::vec3(0, 5, 0), {2.6F, 2, 2.6F}, {1, 0}, {140, 100, 64}};
        const Instance ropes{envelope.origin - glm::vec3(0, 3, 0), {2.4F, 3, 2.4F}, {1, 0}, {90, 76, 64}};
        for (const Part& part :
             {Part{Mesh::balloon, Surface::painted, envelope}, Part{Mesh::box, Surface::painted, basket},
              Part{Mesh::walls, Surface::mast, ropes}}) {
            const Draw draw = state_.color_draw(part.surface, part.mesh);
            const glm::vec3 at = part.instance.origin;
            submit_named(router, "balloon",
                         color_key(part.surface, draw, camera.depth.depth({at.x, at.y, at.z})), draw,
                         bytes_of(part.instance));
        }
    }
}

void City::submit_river(const Router<ColorKey>& router) const {
    const Draw water = state_.draw(state_.water, targets_->water_material, Mesh::box);
    const Instance river{{0, -1, river_middle}, {32'000, 1, bridge_length + 2}, {1, 0}, {34, 74, 88}};
    submit_named(router, "river", solid_key(water, 0), water, bytes_of(river));
}

void City::draw_overlay(Frame& frame, const Shot& shot) {
    const float unit = std::max(1.0F, std::floor(static_cast<float>(shot.size.height) / 360));
    const std::string text =
        fmt::format("{} objects, {} moving", population_.objects().size(), population_.moving());
    const float width = sprite::measure(font_, text).x + 12;
    canvas_.begin(frame, {.name = "overlay", .target = shot.target, .size = shot.size});
    canvas_.set_camera(sprite::translate(0, static_cast<float>(shot.size.height)) *
                       sprite::scale(unit, unit) * sprite::translate(10, -39));
    canvas_.fill({0, 0, width, 29}, {}, {.color = {14, 16, 30, 170}, .label = "panel"});
    canvas_.fill({0, 0, 1, 29}, {}, {.color = {255, 186, 104}, .label = "panel edge"});
    canvas_.draw_text(font_, "demo:city", sprite::translate(7, 5),
                      {.color = {255, 200, 130}, .label = "title"});
    canvas_.draw_text(font_, text, sprite::translate(7, 16), {.color = {232, 234, 244}, .label = "count"});
}

}  // namespace

OpenedScene open_city(Device& device, Quality quality) {
    Result<sprite::Canvas> canvas = sprite::Canvas::create(device);
    if (!canvas.ok()) return canvas.status();
    auto scene = std::make_unique<City>(device, quality, *std::move(canvas));
    if (Status status = scene->open(); !status.ok()) return status;
    return std::unique_ptr<Scene>(std::move(scene));
}

}  // namespace drawq::tool::city

drawq::tool::OpenedScene drawq::tool::open_city_demo(Device& device) {
    return city::open_city(device, city::best_quality(device));
}
