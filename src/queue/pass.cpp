#include <algorithm>

#include "base/stopwatch.hpp"
#include "queue/frame_state.hpp"
#include "queue/tracing.hpp"

namespace drawq {
namespace {

// Offsets into a list's data have 32 bits, and Vulkan and GL take signed counts of vertices.
constexpr std::size_t max_list_bytes = 0x7FFF'FFFF;

Status check_view(const View& view) {
    if (view.size.width <= 0 || view.size.height <= 0) {
        return {Error::invalid_argument, "the view needs the size of its target"};
    }
    const Rect& port = view.viewport;
    if (port.x < 0 || port.y < 0 || port.width <= 0 || port.height <= 0 ||
        port.width > view.size.width - port.x || port.height > view.size.height - port.y) {
        return {Error::invalid_argument, "the viewport must have an area and lie within the target"};
    }
    if (view.uniforms.size() > max_uniform_bytes) {
        return {Error::limit_exceeded, "a view holds at most 16,384 bytes of uniforms"};
    }
    return {};
}

template <class Id>
void merge_new_ids(std::pmr::vector<Id>& ids, std::size_t old_count) {
    if (ids.size() == old_count) return;
    std::ranges::sort(ids, {}, &Id::bits);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

/// Marks a frame and its tables while a pass runs. The user's code may throw meanwhile, and a mark that
/// stayed would refuse every later frame.
class HandOver {
public:
    explicit HandOver(detail::FrameState& frame) : frame_(frame) {
        ++frame_.passes_handing_over;
        ++frame_.tables.passes_handing_over;
    }
    HandOver(const HandOver&) = delete;
    HandOver& operator=(const HandOver&) = delete;
    ~HandOver() {
        --frame_.passes_handing_over;
        --frame_.tables.passes_handing_over;
        frame_.tables.executing = false;
    }

private:
    detail::FrameState& frame_;
};

std::uint64_t count_vertices(const detail::ListState& list) {
    std::uint64_t vertices = 0;
    for (const Call& call : list.calls) vertices += std::uint64_t{call.count} * call.instance_count;
    return vertices;
}

}  // namespace

Pass::Impl::Impl(Pass& /*owner*/, detail::FrameState& parent)
    : frame(parent),
      name(parent.memory),
      uniforms(parent.memory),
      buckets(parent.memory),
      queued_(parent.memory) {}

void Pass::Impl::start(const PassDesc& given) {
    name = given.name;
    uniforms.assign(given.view.uniforms.begin(), given.view.uniforms.end());
    desc = given;
    desc.name = name;
    desc.view.uniforms = uniforms;
    if (desc.view.viewport == Rect{}) {
        desc.view.viewport = {0, 0, desc.view.size.width, desc.view.size.height};
    }
    stage = frame.is_open ? Stage::recording : Stage::finished;
    failure_ = frame.begin_failure.ok() ? in_context(check_view(desc.view)) : frame.begin_failure;
    has_begun_ = false;
    buckets.give_back_all();
    queued_.materials.clear();
    queued_.geometries.clear();
}

void Pass::Impl::close() {
    stage = Stage::finished;
    for (const auto& bucket : buckets.used()) Access::state(*bucket).close();
}

Status Pass::Impl::in_context(const Status& status, const detail::BucketState* bucket) const {
    if (status.ok()) return status;
    std::string place;
    if (!name.empty()) place.append("pass \"").append(name).append("\": ");
    if (bucket != nullptr && !bucket->name.empty())
        place.append("bucket \"").append(bucket->name).append("\": ");
    return {status.error(), place + status.message()};
}

Status Pass::Impl::recorder_error() const {
    for (const auto& owner : buckets.used()) {
        const detail::BucketState& bucket = Access::state(*owner);
        if (const Status status = bucket.error(); !status.ok()) return in_context(status, &bucket);
    }
    return {};
}

const detail::Queued& Pass::Impl::queued() {
    const std::size_t materials = queued_.materials.size();
    const std::size_t geometries = queued_.geometries.size();
    for (const auto& bucket : buckets.used()) Access::state(*bucket).list_new_draws(queued_);
    merge_new_ids(queued_.materials, materials);
    merge_new_ids(queued_.geometries, geometries);
    return queued_;
}

Status Pass::Impl::hand_over(bool is_last) {
    if (stage != Stage::recording || frame.tables.executing) {
        return frame.note(
            in_context({Error::misused_frame, frame.tables.executing
                                                  ? "a callback cannot finish or flush a pass"
                                                  : "the pass has finished, or its frame is not open"}));
    }
    close();
    stage = Stage::handing_over;
    if (failure_.ok()) failure_ = run(is_last);
    if (failure_.ok()) failure_ = recorder_error();  // A hook or callback may have submitted.
    stage = is_last ? Stage::finished : Stage::recording;
    if (!is_last) {
        for (const auto& bucket : buckets.used()) Access::state(*bucket).open();
        queued_.materials.clear();
        queued_.geometries.clear();
    }
    return frame.note(failure_);
}

// The begin hook comes after the sort, so that whatever it waits for has had that long to finish.
Status Pass::Impl::run(bool is_last) {
    const HandOver mark(frame);
    if (Status status = sort_buckets(); !status.ok()) return status;
    if (!has_begun_ && desc.begin) {
        if (Status status = desc.begin(); !status.ok()) return in_context(status);
    }
    stage = Stage::executing;
    frame.tables.executing = true;
    Status status = draw_buckets(is_last);
    frame.tables.executing = false;
    stage = Stage::handing_over;
    has_begun_ = true;
    if (!status.ok()) return status;
    return is_last && desc.end ? in_context(desc.end()) : Status();
}

Status Pass::Impl::sort_buckets() {
    detail::Stopwatch watch;
    for (std::size_t i = 0; i < buckets.used().size(); ++i) {
        detail::BucketState& bucket = Access::state(*buckets.used()[i]);
        const Status status = bucket.sort(frame.options, frame.next_options.parallel_for, frame.list.calls);
        if (!status.ok()) return in_context(status, &bucket);
    }
    frame.stats.sort_ms += watch.lap();
    return {};
}

Status Pass::Impl::draw_buckets(bool is_last) {
    if (Status status = recorder_error(); !status.ok()) return status;
    std::size_t size = 0;
    std::size_t draw_count = 0;
    for (const auto& bucket : buckets.used()) {
        const detail::BucketState& state = Access::state(*bucket);
        // Records may need padding before them: once in a bucket, or anywhere if its draws differ in size.
        const bool varies = state.desc.is_2d && !state.draws.uniform_size();
        if (frame.backend.capabilities().records && (varies || size != 0))
            size += 12 * (varies ? state.draws.size() : 1);
        size += state.draws.data_size();
        draw_count += state.draws.size();
    }
    if (std::max(size, draw_count) > max_list_bytes) {
        return in_context(
            {Error::limit_exceeded, "one list holds under 2 GiB of data; flush the pass in parts"});
    }
    detail::Stopwatch watch;
    const Result<std::span<std::byte>> mapped = frame.backend.map(size);
    if (!mapped.ok()) return in_context(mapped.status());
    if (mapped->size() < size)
        return in_context({Error::invalid_argument, "Backend::map gave too little memory"});
    FrameStats& stats = frame.stats;
    stats.execute_ms += watch.lap();

    detail::ListState& list = frame.list;
    list.capabilities = frame.backend.capabilities();
    list.view = desc.view;
    list.clear = has_begun_ ? Clear{} : desc.clear;
    list.keeps_depth = desc.keep_depth || !is_last;
    list.first_colored_batch = frame.options.color_by_batch ? std::optional(stats.batches) : std::nullopt;
    list.start(mapped->first(size));
    for (const auto& owner : buckets.used()) {
        const detail::BucketState& bucket = Access::state(*owner);
        if (const Status status = encode(bucket); !status.ok()) return in_context(status, &bucket);
        stats.culled += bucket.culled();
    }
    list.data = list.data.first(list.data_used);
    ++frame.list_count;
    stats.submitted += draw_count - list.callbacks.size();
    stats.batches += list.batches.size() - list.callbacks.size();
    stats.vertices += count_vertices(list);

    watch.lap();
    const Result<CallCounts> counts = frame.backend.execute(Access::list(list));
    stats.execute_ms += watch.lap();
    if (!counts.ok()) return in_context(counts.status());
    stats.draw_calls += counts->draw_calls;
    stats.pipeline_changes += counts->pipeline_changes;
    stats.texture_binds += counts->texture_binds;
    return {};
}

Status Pass::Impl::encode(const detail::BucketState& bucket) {
    if (bucket.draws.size() == 0) return {};
    const auto run_encoder = [&](detail::TracedBucket* traced, std::vector<std::uint32_t>* starts) {
        return bucket.desc.is_2d
                   ? frame.encoder_2d.encode(bucket.draws, frame.options, frame.list, frame.stats, traced)
                   : frame.encoder_3d.encode(bucket.draws, frame.options.batching, frame.list, frame.stats,
                                             starts);
    };
    if (frame.trace == nullptr) return run_encoder(nullptr, nullptr);

    detail::TracedBucket traced;
    std::vector<std::uint32_t> starts;
    if (Status status = run_encoder(&traced, &starts); !status.ok()) return status;
    traced.pass = name;
    traced.list = frame.list_count;
    detail::add_to_trace(*frame.trace, std::move(traced), bucket, frame.list, starts);
    return {};
}

Pass::Pass() = default;
Pass::~Pass() = default;

Bucket& Pass::add_bucket(const BucketDesc& desc) {
    Bucket& bucket = impl_->buckets.take(impl_->frame.memory);
    Access::state(bucket).start(desc, impl_->frame.options.explain);
    if (impl_->stage != Impl::Stage::recording) {
        Access::state(bucket).close();
        bucket.recorder().fail({Error::misused_frame, "a bucket was added while or after its pass finished"});
    }
    return bucket;
}

const View& Pass::view() const {
    return impl_->desc.view;
}

Status Pass::finish() {
    return impl_->hand_over(true);
}

Status Pass::flush() {
    return impl_->hand_over(false);
}

}  // namespace drawq
