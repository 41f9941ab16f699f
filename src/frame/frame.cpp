#include "frame/frame_state.hpp"

namespace drawq {
namespace detail {

FrameState::FrameState(Backend& target, FrameOptions given, std::pmr::memory_resource* resource)
    : backend(target),
      backend_lifetime(target.lifetime()),
      tables(state_of(target.tables())),
      memory(resource),
      next_options(std::move(given)),
      drawn(resource),
      passes(resource),
      work(std::make_unique<Workspace>(tables, next_options.parallel_for, resource)) {}

Status FrameState::note(Status status) {
    if (first_error.ok() && !status.ok()) first_error = status;
    return status;
}

Status FrameState::close() {
    if (!std::exchange(is_open, false)) return {};
    for (std::size_t i = 0; i < passes.size(); ++i) passes[i].close();
    if (!has_backend()) return lost_backend();
    tables.claims.close_lease(lease);
    tables.collect();
    return std::exchange(backend_is_open, false) ? backend.end_frame() : Status();
}

}  // namespace detail

Frame::Frame(Backend& backend, FrameOptions options, std::pmr::memory_resource* memory)
    : state_(std::make_unique<detail::FrameState>(backend, std::move(options), memory)) {}

Frame::~Frame() {
    static_cast<void>(state_->close());
}

void Frame::begin() {
    detail::FrameState& frame = *state_;
    if (frame.is_busy()) {
        static_cast<void>(frame.note({Error::misused_frame, "a hook or callback cannot begin a frame"}));
        return;
    }
    frame.begin_failure = frame.close();
    ParallelFor hook = std::exchange(frame.next_options.parallel_for, nullptr);
    frame.options = frame.next_options;
    frame.next_options.parallel_for = std::move(hook);
    frame.passes.give_back_all();
    frame.first_open = 0;
    frame.stats = {};
    frame.gpu_times.start_frame();
    frame.drawn.clear();
    frame.trace.reset();
    if (!frame.has_backend()) return;
    if (frame.options.explain) {
        frame.trace =
            std::make_unique<detail::Trace>(frame.tables, frame.backend.capabilities(), frame.options);
    }

    frame.lease = frame.tables.claims.open_lease();
    frame.is_open = true;
    if (frame.begin_failure.ok()) frame.begin_failure = frame.backend.begin_frame();
    frame.backend_is_open = frame.begin_failure.ok();
    frame.first_error = frame.begin_failure;
}

Pass& Frame::add_pass(const PassDesc& desc) {
    detail::PassState& pass = state_->passes.take(*state_);
    pass.start(desc, state_->passes.size() - 1);
    return pass;
}

Status Frame::end() {
    detail::FrameState& frame = *state_;
    if (!frame.has_backend()) {
        static_cast<void>(frame.close());
        return detail::lost_backend();
    }
    if (!frame.is_open) return {Error::misused_frame, "the frame was ended without a begin"};
    if (frame.is_busy()) return frame.note({Error::misused_frame, "a hook or callback cannot end a frame"});
    // By index, since a hook may add passes.
    for (std::size_t i = 0; i < frame.passes.size(); ++i) frame.passes[i].finish_in_turn();
    for (const auto& pass : frame.passes.used()) static_cast<void>(frame.note(pass->recorder_error()));
    static_cast<void>(frame.note(frame.close()));
    if (frame.options.gpu_times && frame.has_backend()) frame.gpu_times.collect(frame.backend, frame.stats);
    static_cast<void>(frame.note(std::exchange(frame.backend.reported_, {})));
    return frame.first_error;
}

FrameOptions& Frame::options() {
    return state_->next_options;
}

const FrameStats& Frame::stats() const {
    return state_->stats;
}

Backend& Frame::backend() const {
    return state_->backend;
}

void Frame::reserve(std::size_t draws, std::size_t bytes) {
    if (state_->hand_overs != 0) return;  // Their arenas are being read.
    for (const auto& pass : state_->passes.used()) {
        for (const auto& bucket : pass->buckets.used())
            bucket->reserve(draws, bytes, state_->work->compiler.sorter);
    }
}

void Frame::trim() {
    detail::FrameState& frame = *state_;
    if (frame.is_open) return;
    frame.passes.trim();
    frame.drawn.trim();
    frame.work = std::make_unique<detail::FrameState::Workspace>(
        frame.tables, frame.next_options.parallel_for, frame.memory);
    frame.trace.reset();
}

Result<Explanation> explain(const Frame& frame) {
    if (!frame.state_->has_backend()) return detail::lost_backend();
    if (frame.state_->trace != nullptr) return explaining::explain(*frame.state_->trace);
    return Status(Error::misused_frame, "to explain a frame, set FrameOptions::explain before it begins");
}

}  // namespace drawq
