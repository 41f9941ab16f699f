// From objects to recorders: find what each view sees, then append its entries in the order of the slots.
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
    ObjectRecording(ObjectStore& store, std::pmr::memory_resource* memory)
        : store_(store),
          depth_fields_(memory),
          outlets_(memory),
          buckets_(memory),
          sightings_(memory),
          rooms_(memory) {}

    /// Call it when the store has grown, so that `run` allocates nothing for as many views as before.
    void make_room();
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
        bool is_wide = false;  // Its keys have 128 bits.
    };

    Status add_outlet(const ObjectBucket& target);
    void share_among_jobs();
    [[nodiscard]] bool views_share_a_bucket();
    void look(std::size_t job);
    void run_job(std::size_t job);
    void append_scattered(const ObjectView& view, Outlet* outlets, std::span<const std::uint32_t> seen) const;
    void append(const ObjectView& view, Outlet* outlets, std::uint32_t index) const;
    template <class Key>
    [[nodiscard]] Key with_depth(const Outlet& outlet, Key key, float depth) const;
    void count_culled();

    ObjectStore& store_;
    std::span<const ObjectView> views_;
    std::size_t jobs_ = 0;
    std::size_t outlets_per_job_ = 0;
    std::pmr::vector<Field> depth_fields_;
    std::pmr::vector<Outlet> outlets_;  // By job, then view, then bucket.
    List<const Bucket*> buckets_;
    bool shares_a_bucket_ = false;
    std::size_t most_views_ = 0;
    Scratch<Sighting> sightings_;   // By district, then view.
    Scratch<std::uint32_t> rooms_;  // Holds the sightings' indices, by view.
};

}  // namespace drawq::detail
