#include "queue/frame_state.hpp"

namespace drawq {

Frame::Impl::Impl(Backend& target, FrameOptions given, std::pmr::memory_resource* resource)
    : backend(target),
      tables(Access::state(target.tables())),
      memory(resource),
      next_options(std::move(given)),
      passes(resource),
      list(tables, next_options.parallel_for, resource),
      encoder_2d(resource),
      encoder_3d(resource) {}

bool Frame::Impl::any_queued(const std::function<bool(const detail::Queued&)>& test) {
    return std::ranges::any_of(passes.used(), [&](const std::unique_ptr<Pass>& owner) {
        detail::PassState& pass = Access::state(*owner);
        using enum detail::PassState::Stage;
        return (pass.stage == recording || pass.stage == executing) && test(pass.queued());
    });
}

Status Frame::Impl::note(Status status) {
    if (first_error.ok() && !status.ok()) first_error = status;
    return status;
}

Status Frame::Impl::close() {
    if (!is_open) return {};
    for (const auto& pass : passes.used()) Access::state(*pass).close();
    is_open = false;
    tables.close(*this);
    return std::exchange(backend_is_open, false) ? backend.end_frame() : Status();
}

Frame::Frame(Backend& backend, FrameOptions options, std::pmr::memory_resource* memory)
    : impl_(std::make_unique<Impl>(backend, std::move(options), memory)) {}

Frame::~Frame() {
    static_cast<void>(impl_->close());
}

void Frame::begin() {
    Impl& frame = *impl_;
    if (frame.passes_handing_over != 0 || frame.tables.executing) {
        static_cast<void>(frame.note({Error::misused_frame, "a hook or callback cannot begin a frame"}));
        return;
    }
    frame.begin_failure = frame.close();
    ParallelFor hook = std::exchange(frame.next_options.parallel_for, nullptr);
    frame.options = frame.next_options;
    frame.next_options.parallel_for = std::move(hook);
    frame.passes.give_back_all();
    frame.stats = {};
    frame.list_count = 0;
    frame.trace = frame.options.explain ? std::make_unique<detail::Trace>() : nullptr;
    if (frame.trace != nullptr) {
        frame.trace->batching = frame.options.batching;
        frame.trace->capabilities = frame.backend.capabilities();
    }

    frame.is_open = true;
    frame.tables.open(frame);
    if (frame.begin_failure.ok()) frame.begin_failure = frame.backend.begin_frame();
    frame.backend_is_open = frame.begin_failure.ok();
    frame.first_error = frame.begin_failure;
}

Pass& Frame::add_pass(const PassDesc& desc) {
    Pass& pass = impl_->passes.take(*impl_);
    Access::state(pass).start(desc);
    return pass;
}

Status Frame::end() {
    Impl& frame = *impl_;
    if (!frame.is_open) return {Error::misused_frame, "the frame was ended without a begin"};
    if (frame.passes_handing_over != 0 || frame.tables.executing) {
        return frame.note({Error::misused_frame, "a hook or callback cannot end a frame"});
    }
    // By index, since a hook may add passes.
    for (std::size_t i = 0; i < frame.passes.used().size(); ++i) {
        detail::PassState& pass = Access::state(*frame.passes.used()[i]);
        if (pass.stage == detail::PassState::Stage::recording) static_cast<void>(pass.hand_over(true));
    }
    for (const auto& pass : frame.passes.used())
        static_cast<void>(frame.note(Access::state(*pass).recorder_error()));
    static_cast<void>(frame.note(frame.close()));
    return frame.first_error;
}

FrameOptions& Frame::options() {
    return impl_->next_options;
}

const FrameStats& Frame::stats() const {
    return impl_->stats;
}

Backend& Frame::backend() const {
    return impl_->backend;
}

void Frame::reserve(std::size_t draws, std::size_t bytes) {
    if (impl_->passes_handing_over != 0) return;  // Their arenas are being read.
    for (const auto& pass : impl_->passes.used()) {
        for (const auto& bucket : Access::state(*pass).buckets.used())
            Access::state(*bucket).reserve(draws, bytes, impl_->list.calls);
    }
}

void Frame::trim() {
    if (impl_->is_open) return;
    impl_->passes.trim();
    impl_->list.trim();
    impl_->encoder_2d.trim();
    impl_->encoder_3d.trim();
    impl_->trace.reset();
}

const detail::Trace* detail::trace_of(const Frame& frame) {
    return Access::state(frame).trace.get();
}

}  // namespace drawq
