#include <algorithm>

#include "queue/bucket_state.hpp"

namespace drawq {
namespace {

constexpr std::uint32_t max_recorders = 4096;

Status check_bucket(const BucketDesc& desc) {
    if (desc.recorders < 1 || desc.recorders > max_recorders) {
        return {Error::limit_exceeded, "a bucket has 1 to 4,096 recorders"};
    }
    if (desc.layout.bits != 64 && desc.layout.bits != 128) {
        return {Error::invalid_argument, "a layout has 64 or 128 bits"};
    }
    if ((desc.order == Order::by_comparator) != static_cast<bool>(desc.less)) {
        return {Error::invalid_argument, "Order::by_comparator and a comparator come together"};
    }
    if (desc.decode && desc.layout.bits != 64) {
        return {Error::invalid_argument, "a bucket with a decode loop takes 64-bit keys"};
    }
    return {};
}

}  // namespace

Bucket::Impl::Impl(Bucket& /*owner*/, std::pmr::memory_resource* resource)
    : memory(resource),
      name(resource),
      draws(resource),
      recorders(resource),
      sorted_keys_(resource),
      decoded_(resource),
      stray_(Access::make<Recorder>(resource)) {
    Access::state(*stray_).is_shared = true;
}

void Bucket::Impl::start(const BucketDesc& given, bool explains) {
    name = given.name;
    desc = given;
    desc.name = name;
    explains_ = explains;
    failure_ = check_bucket(desc);
    has_stray_ = false;
    recorders.give_back_all();
    for (std::uint32_t i = 0; i < std::clamp(desc.recorders, 1U, max_recorders); ++i) recorders.take(memory);
    open();
}

void Bucket::Impl::open() {
    const bool keys_only = static_cast<bool>(desc.decode);
    detail::RecorderMode mode{0, desc.layout.bits == 128, keys_only, desc.is_2d && !keys_only,
                              explains_ && !keys_only};
    for (const auto& recorder : recorders.used()) {
        Access::state(*recorder).open(mode);
        ++mode.index;
    }
    decoded_.give_back_all();
}

void Bucket::Impl::close() {
    for (const auto& recorder : recorders.used()) Access::state(*recorder).close();
}

void Bucket::Impl::reserve(std::size_t draw_count, std::size_t bytes, detail::List<Call>& idle) {
    for (const auto& recorder : recorders.used()) Access::state(*recorder).reserve(draw_count, bytes);
    draws.reserve(draw_count * recorders.used().size(), desc.order, idle);
}

Recorder& Bucket::Impl::stray_recorder() {
    has_stray_.store(true, std::memory_order_relaxed);
    return *stray_;
}

Status Bucket::Impl::error() const {
    if (!failure_.ok()) return failure_;
    if (has_stray_.load(std::memory_order_relaxed)) {
        return {Error::misused_recorder,
                "a recorder was asked for past the bucket's " + std::to_string(recorders.used().size())};
    }
    for (const auto list : {recorders.used(), decoded_.used()}) {
        for (const auto& recorder : list) {
            if (const Status& kept = Access::state(*recorder).error; !kept.ok()) return kept;
        }
    }
    return {};
}

Status Bucket::Impl::sort(const FrameOptions& options, const ParallelFor& parallel_for,
                          detail::List<Call>& idle) {
    if (Status status = error(); !status.ok()) return status;
    if (Status status = draws.join(recorders.used(), parallel_for); !status.ok()) return status;
    if (desc.order == Order::by_key) draws.sort_by_key(desc.layout, options, parallel_for, idle);
    if (desc.order == Order::by_comparator) draws.sort_by(desc.less);
    return desc.decode ? decode(parallel_for) : Status();
}

Status Bucket::Impl::decode(const ParallelFor& parallel_for) {
    sorted_keys_.resize(draws.size());
    for (std::size_t i = 0; i < draws.size(); ++i) sorted_keys_[i] = draws.key(draws.index_at(i)).low;
    Recorder& out = decoded_.take(memory);
    Access::state(out).open({.keeps_bounds = desc.is_2d, .explains = explains_});
    desc.decode({sorted_keys_.data(), sorted_keys_.size()}, out);
    Access::state(out).close();
    if (Status status = error(); !status.ok()) return status;
    return draws.join(decoded_.used(), parallel_for);
}

std::uint64_t Bucket::Impl::culled() const {
    std::uint64_t total = 0;
    for (const auto list : {recorders.used(), decoded_.used()}) {
        for (const auto& recorder : list) total += Access::state(*recorder).culled;
    }
    return total;
}

void Bucket::Impl::list_new_draws(detail::Queued& queued) {
    const auto note = [](auto& ids, auto id) {
        if (id.bits != 0 && (ids.empty() || ids.back() != id)) ids.push_back(id);
    };
    const auto list_from = [&](detail::RecorderState& recorder) {
        while (recorder.listed_size < recorder.arena_size()) {
            const detail::Entry entry(recorder.arena.data() + recorder.listed_size);
            note(queued.materials, entry.draw().material);
            note(queued.geometries, entry.draw().geometry);
            recorder.listed_size += static_cast<std::size_t>(entry.next().start() - entry.start());
        }
    };
    for (const auto list : {recorders.used(), decoded_.used()}) {
        for (const auto& recorder : list) list_from(Access::state(*recorder));
    }
}

Bucket::Bucket() = default;
Bucket::~Bucket() = default;

Recorder& Bucket::recorder(std::size_t index) {
    return index < recorder_count() ? *impl_->recorders.used()[index] : impl_->stray_recorder();
}

std::size_t Bucket::recorder_count() const {
    return impl_->recorders.used().size();
}

const LayoutView& Bucket::layout() const {
    return impl_->desc.layout;
}

bool Bucket::is_key_only() const {
    return static_cast<bool>(impl_->desc.decode);
}

}  // namespace drawq
