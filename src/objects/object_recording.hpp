// From objects to recorders: cull a run of slots, then append the entries of what is seen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "objects/object_store.hpp"

namespace drawq::detail {

class ObjectRecording {
public:
    /// `store` must outlive it.
    ObjectRecording(const ObjectStore& store, std::pmr::memory_resource* memory)
        : store_(store), depth_fields_(memory), outlets_(memory) {}

    Status run(std::span<const ObjectView> views, const ParallelFor& parallel_for);

private:
    // What one job needs of one bucket of one view. Each has a cache line, since jobs count in them.
    struct alignas(64) Outlet {
        Bucket* bucket = nullptr;
        Recorder* recorder = nullptr;
        const Field* selector = nullptr;
        // In `depth_fields_`: one, or one for each layout that the selector chooses among.
        std::size_t first_field = 0;
        std::size_t field_count = 0;
        std::size_t submitted = 0;
        bool is_key_only = false;
    };

    Status add_outlet(const ObjectBucket& target);
    void share_among_jobs();
    void run_job(std::size_t job);
    void append(const ObjectView& view, std::span<Outlet> outlets, std::uint32_t index) const;
    [[nodiscard]] Key128 with_depth(const Outlet& outlet, Key128 key, float depth) const;
    void count_culled();

    const ObjectStore& store_;
    std::span<const ObjectView> views_;
    std::size_t jobs_ = 0;
    std::size_t outlets_per_job_ = 0;
    std::pmr::vector<Field> depth_fields_;
    std::pmr::vector<Outlet> outlets_;  // By job, then view, then bucket.
};

}  // namespace drawq::detail
