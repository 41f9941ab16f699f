#include "city/population.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <glm/geometric.hpp>

#include "city/animation.hpp"
#include "city/queues.hpp"

namespace drawq::tool::city {
namespace {

// Smaller than these, in pixels, a part has no shadow or reflection worth drawing.
constexpr float min_shadow_size = 7;
constexpr float min_mirror_size = 9;

glm::vec3 as_glm(Vec3 v) {
    return {v.x, v.y, v.z};
}

AlignedBox box_of(const MeshRange& mesh, const Instance& instance) {
    // Centred on the axis that it turns about, the centre is the same for any heading.
    const glm::vec3 reach = glm::max(-mesh.low, mesh.high) * instance.scale;
    const glm::vec2 turn = glm::abs(instance.heading);
    return {{instance.origin.x, instance.origin.y + reach.y / 2, instance.origin.z},
            {turn.x * reach.x + turn.y * reach.z, reach.y / 2, turn.x * reach.z + turn.y * reach.x}};
}

// Whether it stands high enough above what lies between it and the river.
bool shows_in_river(const AlignedBox& box) {
    const float inland = std::abs(box.center.z - river_middle) - box.half_size.z - bridge_length / 2 - 30;
    return box.center.y + box.half_size.y > inland / 9;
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
    const AlignedBox box = box_of(meshes_[part.mesh], part.instance);
    const bool is_small = part.mesh == Mesh::car || part.mesh == Mesh::bus || part.mesh == Mesh::lamp;
    const std::vector<MeshLevel>& levels = meshes_[part.mesh].levels;
    entries_.clear();
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const auto add_entry = [&](ObjectEntry entry, float least = 0) {
            entry.min_size = std::max(levels[level].min_size, least);
            if (level > 0) entry.max_size = levels[level - 1].min_size;
            if (entry.min_size < entry.max_size) entries_.push_back(entry);
        };
        const Draw color = state_.color_draw(part.surface, part.mesh, level);
        const Draw depth = state_.depth_draw(part.surface, part.mesh, level);
        const Packed<std::uint64_t> key = color_key(part.surface, color, 0);
        const auto queue = static_cast<std::uint32_t>(ColorKey::select(key.key));

        add_entry({queue, key, color});
        if (!is_small && shows_in_river(box)) add_entry({mirror_solid + queue, key, color}, min_mirror_size);
        // What is flat shades nothing, and neither do the streets.
        if (queue == solid && box.half_size.y > 1 && part.surface != Surface::street) {
            const std::size_t caster = handles_.size() * max_levels + level;
            add_entry({shadow, preset::Shadow::pack(depth.pipeline, depth.geometry, 0, caster)},
                      min_shadow_size);
        }
        // Only what hides much repays being drawn twice.
        if (part.surface <= Surface::last_facade && box.half_size.y > 12) {
            add_entry({pre_pass, preset::Opaque::pack(0, depth.pipeline, 0, depth.geometry, 0), depth, 0,
                       placement_bytes});
        }
    }

    const Result<Object> object = objects_.add_box(box, entries_, bytes_of(part.instance));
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
            outcomes[job] = objects_.move_box(handles_[route.part], box_of(meshes_[part.mesh], now),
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
        const std::size_t caster = preset::Shadow::get<"object">(key);
        const std::size_t index = caster / max_levels;
        const Part& part = town_.parts[index];
        const Result<std::span<const std::byte>> data = objects_.data(handles_[index]);
        if (!data.ok()) return out.fail(data.status());
        if (out.explains()) out.label(name(index));
        out.submit(key, state_.depth_draw(part.surface, part.mesh, caster % max_levels),
                   data->first(placement_bytes));
    }
}

void Population::label(Object object, const Camera& camera, Size size, Recorder& recorder) const {
    const Result<std::span<const std::byte>> data = objects_.data(object);
    if (!data.ok()) return recorder.fail(data.status());
    Instance now;
    std::memcpy(&now, data->data(), sizeof now);
    const AlignedBox box = box_of(meshes_[town_.parts[object.index].mesh], now);
    const glm::vec3 center = as_glm(box.center);
    const glm::vec3 half = as_glm(box.half_size);
    recorder.label(name(object.index), camera.outline(center - half, center + half, size));
}

std::string Population::name(std::size_t index) const {
    const Part& part = town_.parts[index];
    return fmt::format("{} {}", part.surface <= Surface::last_facade ? "building" : meshes_[part.mesh].name,
                       index);
}

}  // namespace drawq::tool::city
