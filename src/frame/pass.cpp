// The life of a pass, and the steps of a hand-over.
#include "base/on_unwind.hpp"
#include "base/stopwatch.hpp"
#include "frame/frame_state.hpp"
#include "frame/kept.hpp"
#include "state/checks.hpp"

namespace drawq {
namespace detail {
namespace {

bool is_minimised(const PassDesc& desc) {
    return desc.in_call_order && std::min(desc.view.size.width, desc.view.size.height) == 0;
}

}  // namespace

/// Marks the pass, its frame and the back end during a hand-over. The user's code may throw meanwhile, and a
/// mark that stayed would refuse every later frame. Unless the pass has gone back to recording, this also
/// closes it.
class PassState::HandOver {
public:
    explicit HandOver(PassState& pass) : pass_(pass) {
        pass_.stage_ = Stage::handing_over;
        ++pass_.frame.hand_overs;
        ++pass_.frame.tables.claims.hand_overs;
    }
    HandOver(const HandOver&) = delete;
    HandOver& operator=(const HandOver&) = delete;
    ~HandOver() {
        pass_.frame.tables.claims.is_drawing = false;
        if (!pass_.is_recording()) pass_.close();
        --pass_.frame.hand_overs;
        --pass_.frame.tables.claims.hand_overs;
    }

private:
    PassState& pass_;
};

PassState::PassState(FrameState& parent)
    : frame(parent),
      buckets(parent.memory),
      name_(parent.memory),
      uniforms_(parent.memory),
      view_textures_(parent.memory),
      view_buffers_(parent.memory),
      view_storage_(parent.memory),
      declared_(parent.memory),
      reads_(parent.memory),
      expected_(parent.memory),
      waits_(parent.memory) {}

void PassState::start(const PassDesc& given, std::size_t index) {
    DRAWQ_ASSERT(stage_ == Stage::finished);
    name_ = given.name;
    desc = given;
    desc.name = name_;
    desc.view.uniforms = keep_copy(desc.view.uniforms, uniforms_);
    desc.view.textures = keep_copy(desc.view.textures, view_textures_);
    desc.view.buffers = keep_copy(desc.view.buffers, view_buffers_);
    desc.view.storage = keep_copy(desc.view.storage, view_storage_);
    if (desc.view.viewport == Rect{}) {
        desc.view.viewport = {0, 0, desc.view.size.width, desc.view.size.height};
    }
    failure_ = frame.begin_failure;
    if (failure_.ok() && !is_minimised(desc)) failure_ = in_context(check(desc.view));
    if (failure_.ok() && frame.options.gpu_times && frame.has_backend() &&
        !frame.backend.capabilities().gpu_times)
        failure_ = in_context({Error::missing_feature, "this back end cannot time passes on the GPU"});
    has_begun_ = has_drawn_ = is_in_turn_ = false;
    index_ = index;
    buckets.give_back_all();
    if (!frame.is_open || !frame.has_backend()) return;
    start_turn();
    frame.tables.claims.add(*this);
    frame.tables.claims.in_call_order += desc.in_call_order ? 1 : 0;
    stage_ = Stage::recording;
    take_place_in_order();
}

void PassState::start_turn() {
    turn_ = ++frame.tables.claims.turns;
    has_declared_ = false;
    for (ResourceSet* set : {&declared_, &reads_, &expected_}) set->clear();
    reads_version_ = frame.tables.updates_by_hooks;
    waits_.clear();
}

void PassState::close() {
    if (std::exchange(stage_, Stage::finished) == Stage::finished) return;
    if (frame.has_backend()) {
        frame.tables.claims.remove(*this);
        frame.tables.claims.in_call_order -= desc.in_call_order ? 1 : 0;
    }
    for (std::size_t i = 0; i < buckets.size(); ++i) buckets[i].retire();
}

BucketState& PassState::new_bucket(const BucketDesc& given) {
    // A pass that lost a bucket must not run. The message is short enough to need no memory.
    OnUnwind lost([&] { failure_ = {Error::misused_frame, "no memory"}; });
    BucketState& bucket = buckets.take(frame.memory);
    // A bucket that runs out of memory here is half made, so it leaves the pass.
    OnUnwind undo([&] {
        bucket.desc.source = nullptr;
        buckets.give_back_last();
    });
    bucket.start(given, frame.options.explain);
    undo.dismiss();
    lost.dismiss();
    if (!is_recording()) {
        bucket.recorder().fail({Error::misused_frame, "a bucket was added while or after its pass finished"});
        bucket.retire();
    }
    return bucket;
}

void PassState::add(const KeptDraws& draws) {
    if (draws.kept_ == nullptr) return;
    BucketState& bucket = new_bucket({.order = Order::as_submitted});
    if (!draws.kept_->belongs_to(frame.backend)) {
        bucket.recorder().fail({Error::stale_handle, "the kept draws are those of another back end"});
    } else if (is_recording()) {
        if (desc.in_call_order) declare_all(draws.kept_->pass);
        bucket.kept = draws.kept_;
    }
}

Status PassState::in_context(const Status& status, const BucketState* bucket) const {
    if (status.ok()) return status;
    std::string place;
    if (!name_.empty()) place.append("pass \"").append(name_).append("\": ");
    if (bucket != nullptr && !bucket->name.empty())
        place.append("bucket \"").append(bucket->name).append("\": ");
    return {status.error(), place + status.message()};
}

Status PassState::recorder_error() const {
    for (const auto& bucket : buckets.used()) {
        if (const Status status = bucket->error(); !status.ok()) return in_context(status, bucket.get());
    }
    return {};
}

bool PassState::reads(Resource resource) {
    const bool from_start = reads_version_ != frame.tables.updates_by_hooks;
    reads_version_ = frame.tables.updates_by_hooks;
    if (from_start) reads_.clear();
    for (const TextureBinding& binding : desc.view.textures) reads_.number(binding.texture);
    for (const BufferRange& range : desc.view.buffers) reads_.number(range.buffer);
    for (const Buffer buffer : desc.view.storage) reads_.number(buffer);
    for (const auto& bucket : buckets.used()) bucket->add_reads(frame.tables, from_start, reads_);
    return declared_.contains(resource) || reads_.contains(resource);
}

Status PassState::check_can_hand_over() const {
    if (!frame.has_backend()) return lost_backend();
    if (is_recording() && !frame.tables.claims.is_drawing) return {};
    return in_context({Error::misused_frame, is_recording()
                                                 ? "a callback cannot finish, flush or draw in a pass"
                                                 : "the pass has finished, or its frame is not open"});
}

Status PassState::hand_over(bool is_last) {
    if (Status status = check_can_hand_over(); !status.ok()) return frame.note(std::move(status));
    const HandOver mark(*this);
#if defined(__cpp_exceptions)
    try {
#endif
        if (Status status = run(is_last); failure_.ok()) failure_ = std::move(status);
#if defined(__cpp_exceptions)
    } catch (...) {
        static_cast<void>(frame.note(in_context({Error::misused_frame, "an exception ended the pass"})));
        static_cast<void>(call_end_hook());
        throw;
    }
#endif
    if (is_last) {
        if (Status status = call_end_hook(); failure_.ok()) failure_ = std::move(status);
    }
    if (failure_.ok()) failure_ = recorder_error();  // A hook or callback may have submitted.
    if (!is_last) {
        for (const auto& bucket : buckets.used()) bucket->open();
        start_turn();
        stage_ = Stage::recording;
    }
    return frame.note(failure_);
}

// The `begin` hook comes after the sort, so that whatever it waits for has had that long to finish.
Status PassState::run(bool is_last) {
    if (const PassState* const blocker = flush_awaited(); blocker != nullptr && failure_.ok()) {
        failure_ = out_of_turn(*blocker);
    }
    if (Status status = sort_buckets(); !status.ok()) return status;
    if (!has_begun_ && desc.begin) {
        if (Status status = desc.begin(); !status.ok()) return in_context(status);
    }
    has_begun_ = true;
    if (is_minimised(desc)) {
        for (const auto& bucket : buckets.used()) frame.stats.culled += bucket->culled();
        return {};
    }
    if (Status status = check_order(); !status.ok()) return status;
    frame.tables.claims.is_drawing = true;
    Status status = draw(is_last);
    frame.tables.claims.is_drawing = false;
    return status;
}

Status PassState::sort_buckets() {
    Stopwatch watch;
    copies = {};
    // By index, since the user's code may add buckets, which is then reported.
    for (std::size_t i = 0; i < buckets.size(); ++i) buckets[i].call_source();
    for (const auto& bucket : buckets.used()) bucket->list.close();
    frame.stats.batch_ms += watch.lap();
    if (!failure_.ok()) return failure_;
    for (std::size_t i = 0; i < buckets.size(); ++i) {
        const Status status =
            buckets[i].sort(frame.options, frame.next_options.parallel_for, frame.work->compiler.sorter);
        if (!status.ok()) return in_context(status, &buckets[i]);
    }
    frame.stats.sort_ms += watch.lap();
    return {};
}

Status PassState::call_end_hook() {
    frame.tables.claims.is_drawing = false;
    return std::exchange(has_begun_, false) && desc.end ? in_context(desc.end()) : Status();
}

Result<KeptDraws> PassState::compile_to_keep() {
    if (Status status = check_can_hand_over(); !status.ok()) return frame.note(std::move(status));
    // Its front end may refer to places that later move, as a canvas does in its texture pages.
    if (desc.in_call_order)
        return frame.note(
            {Error::invalid_argument, "a pass in call order, such as a canvas's, cannot be kept"});
    const HandOver mark(*this);
    const auto kept = std::make_shared<Kept>(frame.backend);
    Status status = sort_buckets();
    if (status.ok()) status = compile_into(*kept);
    if (Status ended = call_end_hook(); status.ok()) status = std::move(ended);  // Due only after a flush.
    if (!status.ok()) return frame.note(std::move(status));
    KeptDraws draws;
    draws.kept_ = kept;
    return draws;
}

}  // namespace detail

Bucket& Pass::add_bucket(const BucketDesc& desc) {
    return static_cast<detail::PassState&>(*this).new_bucket(desc);
}

void Pass::add_kept(const KeptDraws& kept) {
    static_cast<detail::PassState&>(*this).add(kept);
}

const View& Pass::view() const {
    return static_cast<const detail::PassState&>(*this).desc.view;
}

const FrameOptions& Pass::options() const {
    return static_cast<const detail::PassState&>(*this).frame.options;
}

Status Pass::declare(Texture sampled) {
    return static_cast<detail::PassState&>(*this).declare_draw(sampled);
}

Status Pass::finish() {
    return static_cast<detail::PassState&>(*this).hand_over(true);
}

Status Pass::flush() {
    return static_cast<detail::PassState&>(*this).hand_over(false);
}

Result<KeptDraws> Pass::keep() {
    return static_cast<detail::PassState&>(*this).compile_to_keep();
}

}  // namespace drawq
