#pragma once

#include <memory>

#include "encode/encoder_2d.hpp"
#include "encode/encoder_3d.hpp"
#include "queue/bucket_state.hpp"
#include "queue/trace.hpp"

namespace drawq {

struct Pass::Impl {
    Impl(Pass& owner, detail::FrameState& parent);

    void start(const PassDesc& given);
    Status hand_over(bool is_last);
    void close();
    /// An error that a recorder has kept, such as one from use after the pass finished.
    [[nodiscard]] Status recorder_error() const;
    /// Up to date, with its ids in ascending order.
    const detail::Queued& queued();

    /// `handing_over` covers the hooks, and `executing` everything between them.
    enum class Stage { recording, handing_over, executing, finished };

    detail::FrameState& frame;
    Stage stage = Stage::finished;
    std::pmr::string name;
    std::pmr::vector<std::byte> uniforms;
    PassDesc desc;
    detail::Pool<Bucket> buckets;

private:
    Status run(bool is_last);
    Status sort_buckets();
    Status draw_buckets(bool is_last);
    Status encode(const detail::BucketState& bucket);
    Status in_context(const Status& status, const detail::BucketState* bucket = nullptr) const;

    Status failure_;
    bool has_begun_ = false;  // An earlier flush ran the begin hook and cleared.
    detail::Queued queued_;
};

struct Frame::Impl final : detail::OpenFrame {
    Impl(Backend& target, FrameOptions given, std::pmr::memory_resource* resource);

    bool any_queued(const std::function<bool(const detail::Queued&)>& test) override;
    /// Keeps the frame's first error.
    Status note(Status status);
    /// Leaves what is not finished undrawn.
    Status close();

    Backend& backend;
    detail::TablesState& tables;
    std::pmr::memory_resource* memory;
    FrameOptions next_options;
    FrameOptions options;  // As at `begin`, but for the hook: copying that could allocate.

    bool is_open = false;
    bool backend_is_open = false;
    int passes_handing_over = 0;
    Status begin_failure;
    Status first_error;
    FrameStats stats;
    std::unique_ptr<detail::Trace> trace;
    std::uint32_t list_count = 0;

    detail::Pool<Pass> passes;
    detail::ListState list;
    detail::Encoder2d encoder_2d;
    detail::Encoder3d encoder_3d;
};

}  // namespace drawq
