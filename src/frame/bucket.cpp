#include <algorithm>

#include "frame/bucket_state.hpp"
#include "frame/kept.hpp"

namespace drawq {
namespace detail {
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

BucketState::BucketState(std::pmr::memory_resource* memory)
    : name(memory), list(memory), sorted(memory), sorted_keys_(memory), decoded_(memory), stray_(memory) {
    stray_.is_shared = true;
}

void BucketState::start(const BucketDesc& given, bool explains) {
    name = given.name;
    desc = given;
    desc.name = name;
    explains_ = explains;
    failure_ = check_bucket(desc);
    has_stray_ = false;
    open();
}

void BucketState::open() {
    const bool keys_only = static_cast<bool>(desc.decode);
    list.open(std::clamp(desc.recorders, 1U, max_recorders),
              {desc.layout.bits == 128, keys_only, desc.is_2d && !keys_only, explains_ && !keys_only});
    decoded_.open(0, {});
    counts.reset();
    kept.reset();
    kept_is_read_ = false;
}

void BucketState::call_source() {
    if (desc.source != nullptr) counts = desc.source->submit(*list.recorders()[0]);
}

void BucketState::retire() {
    list.close();
    kept.reset();
    if (const std::shared_ptr<DrawSource> source = std::exchange(desc.source, nullptr)) source->closed();
}

void BucketState::reserve(std::size_t draws, std::size_t bytes, Sorter& sorter) {
    for (const auto& recorder : list.recorders()) recorder->reserve(draws, bytes);
    if (desc.order == Order::as_submitted) return;
    sorted.reserve(draws * list.recorders().size());
    sorter.reserve(draws * list.recorders().size());
}

Recorder& BucketState::stray_recorder() {
    has_stray_.store(true, std::memory_order_relaxed);
    return stray_;
}

Status BucketState::error() const {
    if (!failure_.ok()) return failure_;
    if (has_stray_.load(std::memory_order_relaxed)) {
        return {Error::misused_recorder,
                "a recorder was asked for past the bucket's " + std::to_string(list.recorders().size())};
    }
    Status status = list.error();
    return status.ok() ? decoded_.error() : status;
}

Status BucketState::sort(const FrameOptions& options, const ParallelFor& parallel_for, Sorter& sorter) {
    if (Status status = error(); !status.ok()) return status;
    if (Status status = sorted.join(list, parallel_for); !status.ok()) return status;
    if (desc.order == Order::by_key) sorted.sort_by_key(desc.layout, options, parallel_for, sorter);
    if (desc.order == Order::by_comparator) sorted.sort_by(desc.less, sorter);
    return desc.decode ? decode(parallel_for) : Status();
}

Status BucketState::decode(const ParallelFor& parallel_for) {
    sorted_keys_.resize(sorted.size());
    for (std::size_t i = 0; i < sorted.size(); ++i) sorted_keys_[i] = sorted.key(sorted.index_at(i)).low;
    decoded_.open(1, {.keeps_bounds = desc.is_2d, .explains = explains_});
    desc.decode({sorted_keys_.data(), sorted_keys_.size()}, *decoded_.recorders()[0]);
    decoded_.close();
    if (Status status = error(); !status.ok()) return status;
    return sorted.join(decoded_, parallel_for);
}

void BucketState::add_reads(const TablesState& tables, bool from_start, ResourceSet& reads) {
    for (const auto& recorder : draws().recorders()) recorder->add_reads(tables, from_start, reads);
    if (kept == nullptr || (std::exchange(kept_is_read_, true) && !from_start)) return;
    for (const Batch& batch : kept->pass.batches) tables.add_reads(batch.material, batch.geometry, reads);
    for (const TextureBinding& binding : kept->pass.slot_textures) reads.number(binding.texture);
}

bool BucketState::has_draws() const {
    return kept != nullptr || std::ranges::any_of(list.recorders(), [](const auto& recorder) {
               return recorder->has_entries();
           });
}

}  // namespace detail

Recorder& Bucket::recorder(std::size_t index) {
    auto& bucket = static_cast<detail::BucketState&>(*this);
    return index < recorder_count() ? *bucket.list.recorders()[index] : bucket.stray_recorder();
}

std::size_t Bucket::recorder_count() const {
    return static_cast<const detail::BucketState&>(*this).list.recorders().size();
}

const LayoutView& Bucket::layout() const {
    return static_cast<const detail::BucketState&>(*this).desc.layout;
}

bool Bucket::is_key_only() const {
    return static_cast<bool>(static_cast<const detail::BucketState&>(*this).desc.decode);
}

}  // namespace drawq
