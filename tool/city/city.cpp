// demo:city. One sweep over the objects fills the shadow, reflection and scene passes; each goes to the
// device as soon as it is complete.
#include <fmt/core.h>

#include <future>
#include <optional>

#include "city/animation.hpp"
#include "city/population.hpp"
#include "city/queues.hpp"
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
    City(Device& device, sprite::Canvas canvas) : device_(device), canvas_(std::move(canvas)) {}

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
    [[nodiscard]] std::optional<Enlargement> enlargement() const override {
        if (!targets_) return {};
        return Enlargement{targets_->scene, static_cast<float>(targets_->factor)};
    }

private:
    Status fit_targets(Size size);
    Status draw_world(Frame& frame, const Shot& shot);
    Pass& add_shadow_pass(Frame& frame, const Camera& sun);
    Pass& add_scene_pass(Frame& frame, const Camera& eye);
    Status light_the_rooms(double time);
    void submit_sky(const Router<ColorKey>& router, const Camera& camera, double time) const;
    void submit_river(const Router<ColorKey>& router) const;
    void draw_overlay(Frame& frame, const Shot& shot);

    Device& device_;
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
    if (Status status = draw_world(frame, shot); !status.ok()) return status;

    Pass& resolve = frame.add_pass({.name = "resolve", .view = {shot.target, shot.size}});
    Recorder& recorder = resolve.add_bucket({.name = "resolve"}).recorder();
    recorder.label("scene");
    recorder.submit(0, state_.draw(state_.resolve, targets_->resolve_material, Mesh::screen));
    if (Status status = resolve.finish(); !status.ok()) return status;

    draw_overlay(frame, shot);
    return {};
}

Status City::fit_targets(Size size) {
    if (!targets_ || targets_->picture_size != size || !targets_->owner.status().ok())
        targets_.emplace(state_, size);
    return targets_->owner.status();
}

Status City::draw_world(Frame& frame, const Shot& shot) {
    const ParallelFor& parallel_for = frame.options().parallel_for;
    poses_ = std::async(parallel_for ? std::launch::async : std::launch::deferred, pose_wheel, shot.time);
    if (Status status = population_.advance(shot.time, parallel_for); !status.ok()) return status;

    const Cameras cameras = aim_cameras(shot);
    Pass& shadow_pass = add_shadow_pass(frame, cameras.sun);
    Pass& mirror_pass = frame.add_pass(
        {.name = "reflection",
         .view = {targets_->mirror, targets_->mirror_size, {}, bytes_of(cameras.mirror.uniforms)},
         .clear = {.depth = 1},
         .keep_depth = false,
         .begin = [this, time = shot.time] { return light_the_rooms(time); }});
    Pass& scene_pass = add_scene_pass(frame, cameras.eye);

    ViewBuckets for_sun{}, for_mirror{}, for_eye{};
    for_sun[shadow] = {
        &shadow_pass.add_bucket({.name = "casters",
                                 .layout = preset::Shadow::view(),
                                 .recorders = job_count,
                                 .decode = [this](std::span<const std::uint64_t> keys, Recorder& out) {
                                     population_.draw_shadows(keys, out);
                                 }})};
    for_eye[pre_pass] = {&scene_pass.add_bucket(
        {.name = "depth pre-pass", .layout = preset::Opaque::view(), .recorders = job_count})};
    submit_sky(add_color_buckets(mirror_pass, std::span(for_mirror).subspan(mirror_solid)), cameras.mirror,
               shot.time);
    const Router<ColorKey> scene_router = add_color_buckets(scene_pass, for_eye);
    submit_sky(scene_router, cameras.eye, shot.time);
    submit_river(scene_router);

    const auto view = [this](const Camera& camera, const ViewBuckets& buckets, const Pass& pass) {
        return ObjectView{camera.frustum(), camera.depth, buckets,
                          [this, &camera, &pass](Object object, Recorder& recorder) {
                              population_.label(object, camera, pass.view().size, recorder);
                          }};
    };
    const std::array views{view(cameras.sun, for_sun, shadow_pass),
                           view(cameras.mirror, for_mirror, mirror_pass),
                           view(cameras.eye, for_eye, scene_pass)};
    Status status = population_.objects().record(views, parallel_for);
    for (Pass* pass : {&shadow_pass, &mirror_pass, &scene_pass}) {
        if (status.ok()) status = pass->finish();
    }
    return status;
}

// The first pass to need the wheel's joints waits for them. Culling and sorting have not had to.
Pass& City::add_shadow_pass(Frame& frame, const Camera& sun) {
    return frame.add_pass(
        {.name = "shadow",
         .view = {state_.shadow_target, state_.shadow_size, {}, bytes_of(sun.uniforms)},
         .clear = {.depth = 1},
         .begin = [this] { return device_.update(state_.poses, 0, bytes_of(poses_.get())); }});
}

Pass& City::add_scene_pass(Frame& frame, const Camera& eye) {
    return frame.add_pass({.name = "scene",
                           .view = {targets_->scene, targets_->scene_size, {}, bytes_of(eye.uniforms)},
                           .clear = {.depth = 1},
                           .keep_depth = false});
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
    const Draw sky = state_.draw(state_.sky, state_.plain_material, Mesh::screen);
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
}  // namespace drawq::tool::city

drawq::tool::OpenedScene drawq::tool::open_city_demo(Device& device) {
    Result<sprite::Canvas> canvas = sprite::Canvas::create(device);
    if (!canvas.ok()) return canvas.status();
    auto scene = std::make_unique<city::City>(device, *std::move(canvas));
    if (Status status = scene->open(); !status.ok()) return status;
    return std::unique_ptr<Scene>(std::move(scene));
}
