// Whole frames from `Objects` into a device with no GPU: what the rest of the world adds to what is in view.
#include "drawq/objects.hpp"

#include <numeric>
#include <random>

#include "drawq/device.hpp"
#include "drawq/presets.hpp"
#include "frame/sections.hpp"
#include "support/race.hpp"

namespace drawq::bench {
namespace {

struct Placed {
    Sphere bounds;
    std::size_t look;  // Chooses its material and mesh.
};

/// Objects over 12 pipelines, 200 materials and 64 meshes, with 48 bytes each.
class ObjectWorld {
public:
    explicit ObjectWorld(std::vector<Placed> placed) : placed_(std::move(placed)) {
        const std::vector<std::byte> bytes(65536);
        const GeometryBuffers buffers{value_of(device_.create_buffer(bytes)),
                                      value_of(device_.create_buffer(bytes))};
        Tables& tables = device_.tables();
        std::array<PipelineId, 12> pipelines;
        std::array<MaterialId, 200> materials;
        std::array<GeometryId, 64> geometries;
        for (PipelineId& id : pipelines) {
            const Shader shader = value_of(device_.create_shader({.vertex = {"-"}, .fragment = {"-"}}));
            id = value_of(tables.add(Pipeline{
                .shader = shader, .vertex = {12}, .instance = {sizeof(Instance)}, .merges = Merges::all}));
        }
        for (MaterialId& id : materials) {
            const TextureBinding texture{value_of(device_.create_texture(TextureDesc{.size = {4, 4}}))};
            id = value_of(tables.add(Material{.textures = {&texture, 1}}));
        }
        for (std::uint32_t i = 0; i < geometries.size(); ++i)
            geometries[i] = value_of(tables.add(Geometry{buffers, 36 * i, 36}));

        for (const Placed& each : placed_) {
            const std::size_t material = each.look % materials.size();
            const Draw draw{pipelines[material % pipelines.size()], materials[material],
                            geometries[each.look / materials.size() % geometries.size()]};
            const ObjectEntry entry{
                0, preset::Opaque::pack(0, draw.pipeline, draw.material, draw.geometry, 0.0F), draw};
            handles_.push_back(value_of(objects_.add(each.bounds, {&entry, 1}, bytes_of(Instance{}))));
        }
    }

    /// Moves every `stride`th object first, or none if that is 0. Gives the number of draws.
    std::uint64_t draw(const Frustum& frustum, std::size_t stride) {
        for (std::size_t i = 0; stride > 0 && i < placed_.size(); i += stride) {
            const Instance instance{placed_[i].bounds.center.x};
            require(objects_.move(handles_[i], placed_[i].bounds, bytes_of(instance)).ok(), "a move failed");
        }
        frame_.begin();
        Pass& pass = frame_.add_pass({.view = {.size = {1920, 1080}}});
        const ObjectBucket bucket{&pass.add_bucket({.layout = preset::Opaque::view()})};
        const ObjectView view{frustum, {.axis = {0, 0, -1}}, {&bucket, 1}};
        require(objects_.record({&view, 1}));
        require(frame_.end());
        return placed_.size() - frame_.stats().culled;
    }

private:
    using Instance = std::array<float, 12>;

    std::vector<Placed> placed_;
    NullDevice device_;
    Frame frame_{device_};
    Objects objects_;
    std::vector<Object> handles_;
};

// Looks down -z from the origin with a field of view of 90 degrees.
Frustum looking_as_far_as(float far) {
    const float scale = far / (1 - far);
    return Frustum::from_matrix(
        std::array<float, 16>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, scale, -1, 0, 0, scale, 0});
}

// In random order, over a square of 2,000 by 2,000 units around the origin.
std::vector<Placed> strewn(std::size_t count, float height) {
    std::mt19937 random(1);
    std::uniform_real_distribution unit(-1.0F, 1.0F);
    std::vector<Placed> placed(count);
    for (Placed& each : placed) {
        each = {{{1000 * unit(random), height / 2 * unit(random), 1000 * unit(random)}, 1}, random()};
    }
    return placed;
}

void race_among_many(std::string_view name, const std::vector<Placed>& placed, const Frustum& frustum,
                     std::size_t stride) {
    std::vector<Placed> seen;
    std::ranges::copy_if(placed, std::back_inserter(seen),
                         [&](const Placed& each) { return frustum.sees(each.bounds); });
    ObjectWorld alone(seen);
    ObjectWorld among(placed);
    const auto contender = [&](ObjectWorld& world) {
        return [&] { require(world.draw(frustum, stride) == seen.size(), "the draws differ"); };
    };
    const std::vector<double> times = race({contender(alone), contender(among)}, 1000, 101);
    fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.2f}x |\n", name, seen.size(), times[0], times[1],
               times[1] / times[0]);
}

}  // namespace

void race_objects() {
    fmt::print(
        "\n## Objects in view among 1,000,000, in microseconds a frame\n\n"
        "| World | In view | Alone | Among all | Ratio |\n|---|--:|--:|--:|--:|\n");
    std::vector<Placed> plain = strewn(1'000'000, 10);
    race_among_many("a plain, added in random order", plain, looking_as_far_as(200), 0);
    race_among_many("the same, and 1 in 1,000 moves", plain, looking_as_far_as(200), 1000);
    std::ranges::sort(plain, {}, [](const Placed& each) { return each.bounds.center.z; });
    race_among_many("a plain, added in rows", plain, looking_as_far_as(200), 0);
    race_among_many("a cube, added in random order", strewn(1'000'000, 2000), looking_as_far_as(390), 0);

    fmt::print(
        "\n## Frames of objects, in nanoseconds an object\n\n"
        "| Objects | All in view, still | All in view, moving | 1 in 100 in view, all moving |\n"
        "|--:|--:|--:|--:|\n");
    for (const std::size_t count : {10'000U, 200'000U}) {
        ObjectWorld still(strewn(count, 10));
        ObjectWorld moving(strewn(count, 10));
        const std::vector<double> times =
            race({[&] { require(still.draw({}, 0) == count, "the draws differ"); },
                  [&] { require(moving.draw({}, 1) == count, "the draws differ"); },
                  [&] { moving.draw(looking_as_far_as(200), 1); }},
                 count, 21);
        fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} |\n", count, times[0], times[1], times[2]);
    }
}

}  // namespace drawq::bench
