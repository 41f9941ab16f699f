// A 3D engine's loop, with its own handles, renderer and jobs. Workers cull and record one frame while the
// main thread sorts and draws the one before.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <drawq/cull.hpp>
#include <drawq/frame.hpp>
#include <drawq/presets.hpp>
#include <thread>
#include <vector>

#include "engine.hpp"

namespace {

constexpr std::uint32_t job_count = 4;
constexpr std::size_t frame_count = 6;
constexpr std::size_t side = 32;  // The world is a grid of this many props each way, one unit apart.
constexpr std::size_t props_per_job = side * side / job_count;

void require(const drawq::Status& status) {
    if (status.ok()) return;
    std::printf("%s\n", status.message().c_str());
    std::abort();
}

template <class T>
T must(drawq::Result<T> result) {
    require(result.status());
    return *result;
}

struct World {
    std::vector<float> x, y, z, radius;
    std::vector<drawq::Draw> draws;
    drawq::PipelineId shadow;
    drawq::PipelineId glass;
};

World load_world(drawq::Tables& tables) {
    drawq::Pipeline pipeline{.shader = drawq::Shader{engine::lit},
                             .vertex = {12, {{{0, drawq::AttributeType::float3, 0}}}},
                             .instance = {sizeof(engine::Instance), {{{1, drawq::AttributeType::float2, 0}}}},
                             .depth = {.test = drawq::Compare::less, .write = true},
                             .merges = drawq::Merges::all};
    const drawq::PipelineId lit = must(tables.add(pipeline));

    World world;
    pipeline.shader = drawq::Shader{engine::depth_only};
    world.shadow = must(tables.add(pipeline));
    pipeline.shader = drawq::Shader{engine::glass};
    pipeline.blend = drawq::blend::alpha;
    pipeline.depth.write = false;
    world.glass = must(tables.add(pipeline));

    const drawq::GeometryBuffers buffers{drawq::Buffer{engine::all_vertices},
                                         drawq::Buffer{engine::all_indices}};
    for (std::uint32_t i = 0; i < side * side; ++i) {
        // Equal contents give the same id, so these come to 3 materials and 5 meshes.
        const std::array textures{drawq::TextureBinding{drawq::Texture{1 + i % 3}}};
        const drawq::MaterialId material = must(tables.add(drawq::Material{.textures = textures}));
        const drawq::GeometryId mesh = must(tables.add(drawq::Geometry{buffers, 36 * (i % 5), 36}));
        world.draws.push_back({i % 31 == 0 ? world.glass : lit, material, mesh});
        const std::size_t row = i / side;
        world.x.push_back(static_cast<float>(i % side));
        world.y.push_back(0);
        world.z.push_back(static_cast<float>(row));
        world.radius.push_back(0.25F);
    }
    return world;
}

struct Buckets {
    drawq::Bucket& shadow;
    drawq::Bucket& opaque;
    drawq::Bucket& glass;
};

Buckets open(drawq::Frame& frame, const std::array<float, 16>& camera) {
    frame.begin();
    drawq::Pass& light =
        frame.add_pass({.view = {drawq::Target{engine::shadow_map}, {512, 512}}, .clear = {.depth = 1.0F}});
    drawq::Pass& scene = frame.add_pass({.view = {.size = {640, 360}, .uniforms = drawq::bytes_of(camera)},
                                         .clear = {.color = {{0, 0, 0, 1}}, .depth = 1.0F}});
    return {light.add_bucket({.layout = drawq::preset::Opaque::view(), .recorders = job_count}),
            scene.add_bucket({.layout = drawq::preset::Opaque::view(), .recorders = job_count}),
            scene.add_bucket({.layout = drawq::preset::Transparent::view(), .recorders = job_count})};
}

/// Culls and records one job's share of the world. The light sees all of it.
void record(const World& world, const drawq::Frustum& camera, const Buckets& buckets, std::size_t job) {
    const std::size_t first = job * props_per_job;
    const auto share = [&](std::span<const float> all) { return all.subspan(first, props_per_job); };
    std::array<std::uint32_t, props_per_job> light_room{}, camera_room{};
    std::array<drawq::CullView, 2> views{{{drawq::Frustum{}, light_room}, {camera, camera_room}}};
    require(drawq::cull({share(world.x), share(world.y), share(world.z), share(world.radius)}, views));

    drawq::Recorder& shadow = buckets.shadow.recorder(job);
    for (const std::uint32_t seen : views[0].visible) {
        const drawq::Draw draw{.pipeline = world.shadow, .geometry = world.draws[first + seen].geometry};
        const engine::Instance instance{world.x[first + seen], world.z[first + seen]};
        shadow.submit(drawq::preset::Opaque::pack(0, draw.pipeline, 0, draw.geometry, 0.0F), draw,
                      drawq::bytes_of(instance));
    }

    drawq::Recorder& opaque = buckets.opaque.recorder(job);
    drawq::Recorder& glass = buckets.glass.recorder(job);
    opaque.count_culled(props_per_job - views[1].visible.size());
    for (const std::uint32_t seen : views[1].visible) {
        const drawq::Draw& draw = world.draws[first + seen];
        const engine::Instance instance{world.x[first + seen], world.z[first + seen]};
        const float depth = instance.z;
        if (draw.pipeline == world.glass) {
            glass.submit(drawq::preset::Transparent::pack(0, depth), draw, drawq::bytes_of(instance));
        } else {
            const auto key =
                drawq::preset::Opaque::pack(0, draw.pipeline, draw.material, draw.geometry, depth);
            opaque.submit(key, draw, drawq::bytes_of(instance));
        }
    }
}

/// Orthographic and along z. It sees 16 columns of props, and pans by one in each frame.
std::array<float, 16> camera_at(std::size_t frame) {
    const float middle = 7.5F + static_cast<float>(frame);
    return {0.125F, 0, 0, 0, 0, 0.125F, 0, 0, 0, 0, 1.0F / 64, 0, -0.125F * middle, 0, 0.25F, 1};
}

struct Outcome {
    std::vector<engine::Drawn> drawn;
    drawq::FrameStats last;
};

Outcome run(const engine::Jobs& jobs, drawq::Batching batching) {
    engine::Renderer renderer;
    const World world = load_world(renderer.tables());
    const drawq::FrameOptions options{
        .batching = batching,
        .parallel_for = [&](std::size_t count, const drawq::Job& job) { jobs.run(count, job); }};
    std::array<drawq::Frame, 2> frames{drawq::Frame(renderer, options), drawq::Frame(renderer, options)};

    for (std::size_t n = 0; n < frame_count; ++n) {
        const std::array<float, 16> camera = camera_at(n);
        const drawq::Frustum frustum = drawq::Frustum::from_matrix(camera);
        const Buckets buckets = open(frames[n % 2], camera);
        std::thread recording(
            [&] { jobs.run(job_count, [&](std::size_t job) { record(world, frustum, buckets, job); }); });
        if (n > 0) require(frames[(n - 1) % 2].end());
        recording.join();
    }
    drawq::Frame& last = frames[(frame_count - 1) % 2];
    require(last.end());
    return {renderer.drawn(), last.stats()};
}

bool is_glass_back_to_front(const std::vector<engine::Drawn>& drawn) {
    const auto is_glass = [](const engine::Drawn& one) { return one.shader == drawq::Shader{engine::glass}; };
    const auto is_wrong = [&](const engine::Drawn& a, const engine::Drawn& b) {
        return is_glass(a) && is_glass(b) && a.instance.z < b.instance.z;
    };
    return std::ranges::any_of(drawn, is_glass) && std::ranges::adjacent_find(drawn, is_wrong) == drawn.end();
}

}  // namespace

int main() {
    const Outcome plain = run({.threads = 1}, drawq::Batching::none);
    const Outcome fast = run({.threads = 3}, drawq::Batching::reorder);
    std::printf("%d draws in %d calls, %d culled\n", static_cast<int>(fast.last.submitted),
                static_cast<int>(fast.last.draw_calls), static_cast<int>(fast.last.culled));

    // Neither threads nor batching may change what is drawn, or in which order.
    const bool right = fast.drawn == plain.drawn && fast.drawn.size() == frame_count * side * (side + 16) &&
                       is_glass_back_to_front(fast.drawn) &&
                       20 * fast.last.draw_calls < plain.last.draw_calls;
    return right ? 0 : 1;
}
