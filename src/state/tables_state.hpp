// The tables of one back end, and the frames that are open on it.
#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>

#include "base/access.hpp"
#include "state/stored_material.hpp"
#include "state/table.hpp"

namespace drawq {
namespace detail {

/// What the draws that wait in open passes refer to.
struct Queued {
    explicit Queued(std::pmr::memory_resource* memory) : materials(memory), geometries(memory) {}

    std::pmr::vector<MaterialId> materials;
    std::pmr::vector<GeometryId> geometries;
};

/// A frame, as the tables see it.
class OpenFrame {
public:
    /// Whether `test` holds for any of its open passes.
    virtual bool any_queued(const std::function<bool(const Queued&)>& test) = 0;

    std::uint64_t serial = 0;

protected:
    ~OpenFrame() = default;
};

}  // namespace detail

struct Tables::Impl {
    explicit Impl(std::pmr::memory_resource* resource);

    void open(detail::OpenFrame& frame);
    /// Also removes the released entries that no open frame can have queued.
    void close(detail::OpenFrame& frame);
    /// What is released now may go once `oldest_open_serial` has passed `last_serial`.
    [[nodiscard]] std::uint64_t oldest_open_serial() const;

    template <class Test>
    bool any_queued(const Test& test) {
        // What a hook changes has a clear place in the order: it holds for every pass yet to run. Other
        // threads may be recording another frame meanwhile, so that one must not even be read.
        if (passes_handing_over > 0 && !executing) return false;
        return std::ranges::any_of(
            open_frames, [&](detail::OpenFrame* frame) { return frame->any_queued(std::cref(test)); });
    }

    std::pmr::memory_resource* memory;
    detail::Table<Pipeline> pipelines;
    detail::Table<Material, detail::StoredMaterial> materials;
    detail::Table<Geometry> geometries;
    std::pmr::unordered_map<Texture, std::pmr::string> texture_names;
    std::pmr::unordered_map<Shader, std::pmr::string> shader_names;

    std::pmr::vector<detail::OpenFrame*> open_frames;  // Oldest first.
    std::uint64_t last_serial = 0;
    int passes_handing_over = 0;  // Of all frames.
    bool executing = false;       // From `Backend::map` until `Backend::execute` returns.
};

}  // namespace drawq
