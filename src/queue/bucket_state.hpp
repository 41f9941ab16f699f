#pragma once

#include <atomic>
#include <string>

#include "queue/pool.hpp"
#include "queue/sorted_draws.hpp"
#include "state/tables_state.hpp"

namespace drawq {

struct Bucket::Impl {
    Impl(Bucket& owner, std::pmr::memory_resource* resource);

    void start(const BucketDesc& given, bool explains);
    /// Empties the recorders and lets them take draws.
    void open();
    void close();
    void reserve(std::size_t draw_count, std::size_t bytes, detail::List<Call>& idle);

    /// The first error of the bucket itself or of a recorder, by index.
    [[nodiscard]] Status error() const;
    /// Fills `draws`. The bucket must be closed.
    Status sort(const FrameOptions& options, const ParallelFor& parallel_for, detail::List<Call>& idle);
    [[nodiscard]] std::uint64_t culled() const;
    /// Appends the ids of the draws that came since the last call.
    void list_new_draws(detail::Queued& queued);

    std::pmr::memory_resource* memory;
    std::pmr::string name;
    BucketDesc desc;
    detail::SortedDraws draws;
    detail::Pool<Recorder> recorders;
    /// Takes, and refuses, the draws for an index that is out of range. Any number of threads may use it.
    Recorder& stray_recorder();

private:
    Status decode(const ParallelFor& parallel_for);

    bool explains_ = false;
    Status failure_;
    detail::List<std::uint64_t> sorted_keys_;
    detail::Pool<Recorder> decoded_;
    std::unique_ptr<Recorder> stray_;
    std::atomic<bool> has_stray_ = false;
};

}  // namespace drawq
