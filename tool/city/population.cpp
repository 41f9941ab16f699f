#include "city/population.hpp"

#include <fmt/core.h>

#include <cstring>
#include <glm/geometric.hpp>

#include "city/animation.hpp"
#include "city/queues.hpp"

namespace drawq::tool::city {
namespace {

struct Extent {
    glm::vec3 center;
    glm::vec3 half;  // Before the instance is turned.
};

Extent extent_of(const MeshRange& mesh, const Instance& instance) {
    // Centred on the axis that it turns about, the centre is the same for any heading.
    const glm::vec3 reach = glm::max(-mesh.low, mesh.high) * instance.scale;
    return {instance.origin + glm::vec3(0, reach.y / 2, 0), {reach.x, reach.y / 2, reach.z}};
}

Sphere sphere_of(const Extent& extent) {
    return {{extent.center.x, extent.center.y, extent.center.z}, glm::length(extent.half)};
}

// Whether it stands high enough above what lies between it and the river.
bool shows_in_river(const Extent& extent) {
    const float inland = std::abs(extent.center.z - river_middle) - extent.half.z - bridge_length / 2 - 30;
    return extent.center.y + extent.half.y > inland / 9;
}

}  // namespace

Status Population::settle(Town town) {
    town_ = std::move(town);
    for (const Part& part : town_.parts) {
        if (Status status = add(part); !status.ok()) return status;
    }
    return {};
}

Status Population::add(const Part& part) {
    const Extent extent = extent_of(meshes_[part.mesh], part.instance);
    const Draw color = state_.color_draw(part.surface, part.mesh);
    const Draw depth = state_.depth_draw(part.surface, part.mesh);
    const Packed<std::uint64_t> key = color_key(part.surface, color, 0);
    const auto queue = static_cast<std::uint32_t>(ColorKey::select(key.key));

    std::array<ObjectEntry, 4> entries{{{queue, key, color}}};
    std::size_t count = 1;
    const bool is_small = part.mesh == Mesh::car || part.mesh == Mesh::bus || part.mesh == Mesh::lamp;
    if (!is_small && shows_in_river(extent)) entries[count++] = {mirror_solid + queue, key, color};
    // What is flat shades nothing, and neither do the streets.
    if (queue == solid && extent.half.y > 1 && part.surface != Surface::street) {
        entries[count++] = {shadow, preset::Shadow::pack(depth.pipeline, depth.geometry, 0, handles_.size())};
    }
    // Only what hides much repays being drawn twice.
    if (part.surface <= Surface::last_facade && extent.half.y > 12) {
        entries[count++] = {pre_pass, preset::Opaque::pack(0, depth.pipeline, 0, depth.geometry, 0), depth, 0,
                            placement_bytes};
    }

    const Result<Object> object =
        objects_.add(sphere_of(extent), {entries.data(), count}, bytes_of(part.instance));
    if (object.ok()) handles_.push_back(*object);
    return object.status();
}

Status Population::advance(double time, const ParallelFor& parallel_for) {
    std::array<Status, job_count> outcomes;
    const auto move_share = [&](std::size_t job) {
        const std::size_t count = town_.routes.size();
        for (std::size_t i = count * job / job_count; i < count * (job + 1) / job_count && outcomes[job].ok();
             ++i) {
            const Route& route = town_.routes[i];
            const Part& part = town_.parts[route.part];
            const Instance now = travelled(part.instance, route, time);
            outcomes[job] = objects_.move(handles_[route.part], sphere_of(extent_of(meshes_[part.mesh], now)),
                                          bytes_of(now.origin));
        }
    };
    if (parallel_for) {
        parallel_for(job_count, std::ref(move_share));
    } else {
        for (std::size_t job = 0; job < job_count; ++job) move_share(job);
    }
    for (const Status& outcome : outcomes) {
        if (!outcome.ok()) return outcome;
    }
    return {};
}

void Population::draw_shadows(std::span<const std::uint64_t> keys, Recorder& out) const {
    for (const std::uint64_t key : keys) {
        const std::size_t index = preset::Shadow::get<"object">(key);
        const Part& part = town_.parts[index];
        const Result<std::span<const std::byte>> data = objects_.data(handles_[index]);
        if (!data.ok()) return out.fail(data.status());
        if (out.explains()) out.label(name(index));
        out.submit(key, state_.depth_draw(part.surface, part.mesh), data->first(placement_bytes));
    }
}

void Population::label(Object object, const Camera& camera, Size size, Recorder& recorder) const {
    const Result<std::span<const std::byte>> data = objects_.data(object);
    if (!data.ok()) return recorder.fail(data.status());
    Instance now;
    std::memcpy(&now, data->data(), sizeof now);
    const auto [center, half] = extent_of(meshes_[town_.parts[object.index].mesh], now);
    const glm::vec2 turn = glm::abs(now.heading);
    const glm::vec3 turned{turn.x * half.x + turn.y * half.z, half.y, turn.x * half.z + turn.y * half.x};
    recorder.label(name(object.index), camera.outline(center - turned, center + turned, size));
}

std::string Population::name(std::size_t index) const {
    const Part& part = town_.parts[index];
    return fmt::format("{} {}", part.surface <= Surface::last_facade ? "building" : meshes_[part.mesh].name,
                       index);
}

}  // namespace drawq::tool::city
