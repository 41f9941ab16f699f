// What lies behind a `Bucket`.
#pragma once

#include <atomic>
#include <string>

#include "compile/compiler.hpp"
#include "drawq/frame.hpp"

namespace drawq::detail {

/// A draw list with the description that says how to sort it. One that holds `kept` stands for those instead,
/// and takes no draws.
class BucketState final : public Bucket {
public:
    explicit BucketState(std::pmr::memory_resource* memory);

    void start(const BucketDesc& given, bool explains);
    /// Empties it, and lets its recorders take draws.
    void open();
    /// Has the source, if any, submit its draws. They are counted in `counts`.
    void call_source();
    /// Tells the source, if any, and lets go of it and of `kept`.
    void retire();
    void reserve(std::size_t draws, std::size_t bytes, Sorter& sorter);

    /// The first error of the bucket itself or of a recorder, by index.
    [[nodiscard]] Status error() const;
    /// Fills `sorted`. The list must be closed.
    Status sort(const FrameOptions& options, const ParallelFor& parallel_for, Sorter& sorter);
    /// The list that `sorted` orders.
    [[nodiscard]] const DrawList& draws() const { return desc.decode ? decoded_ : list; }
    [[nodiscard]] std::uint64_t culled() const { return list.culled() + decoded_.culled(); }

    // These two may be called while other threads record.
    void add_reads(const TablesState& tables, bool from_start, ResourceSet& reads);
    [[nodiscard]] bool has_draws() const;

    /// Takes, and refuses, the draws for an index that is out of range. Any number of threads may use it.
    Recorder& stray_recorder();

    std::pmr::string name;
    BucketDesc desc;
    DrawList list;
    SortedDraws sorted;
    std::optional<SourceCounts> counts;
    std::shared_ptr<const Kept> kept;

private:
    Status decode(const ParallelFor& parallel_for);

    bool explains_ = false;
    bool kept_is_read_ = false;
    Status failure_;
    List<std::uint64_t> sorted_keys_;
    DrawList decoded_;
    std::atomic<bool> has_stray_ = false;
    RecorderState stray_;
};

}  // namespace drawq::detail
