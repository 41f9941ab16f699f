#include "objects/object_recording.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/jobs.hpp"
#include "cull/sweep.hpp"
#include "drawq/detail/field_codes.hpp"

namespace drawq::detail {
namespace {

// Jobs take whole runs, so that views which share a bucket interleave alike for any number of jobs.
constexpr std::size_t slots_per_run = 256;

std::size_t run_count(const ObjectStore& store) {
    return divide_up(store.spheres().x.size(), slots_per_run);
}

}  // namespace

Status ObjectRecording::run(std::span<const ObjectView> views, const ParallelFor& parallel_for) {
    views_ = views;
    depth_fields_.clear();
    outlets_.clear();
    for (const ObjectView& view : views) {
        for (const ObjectBucket& target : view.buckets) {
            if (Status status = add_outlet(target); !status.ok()) return status;
        }
    }
    share_among_jobs();
    run_jobs(parallel_for, jobs_, [this](std::size_t job) { run_job(job); });
    if (jobs_ > 0) count_culled();
    return {};
}

Status ObjectRecording::add_outlet(const ObjectBucket& target) {
    Outlet& outlet = outlets_.emplace_back();
    if (target.bucket == nullptr) return {};
    const LayoutView& layout = target.bucket->layout();
    outlet.bucket = target.bucket;
    outlet.is_key_only = target.bucket->is_key_only();
    if (target.depth_field.empty()) return {};

    outlet.selector = layout.selector;
    outlet.first_field = depth_fields_.size();
    for (const Field& field : layout.fields) {
        if (field.name == target.depth_field && holds_float(field.encoding)) depth_fields_.push_back(field);
    }
    outlet.field_count = depth_fields_.size() - outlet.first_field;
    if (outlet.field_count > 0) return {};
    return {Error::invalid_argument, "a bucket's layout has no float or quantised field '" +
                                         std::string(target.depth_field) +
                                         "'; set depth_field to the one for depth, or to \"\" for none"};
}

void ObjectRecording::share_among_jobs() {
    jobs_ = run_count(store_);
    outlets_per_job_ = outlets_.size();
    bool has_bucket = false;
    for (const Outlet& outlet : outlets_) {
        if (outlet.bucket == nullptr) continue;
        has_bucket = true;
        jobs_ = std::min(jobs_, outlet.bucket->recorder_count());
    }
    if (!has_bucket) jobs_ = 0;

    outlets_.resize(jobs_ * outlets_per_job_);
    for (std::size_t i = 0; i < outlets_.size(); ++i) {
        Outlet& outlet = outlets_[i];
        outlet = outlets_[i % outlets_per_job_];
        if (outlet.bucket != nullptr) outlet.recorder = &outlet.bucket->recorder(i / outlets_per_job_);
    }
}

void ObjectRecording::run_job(std::size_t job) {
    const Spheres spheres = store_.spheres();
    const std::size_t runs = run_count(store_);
    std::array<std::uint32_t, slots_per_run> seen;
    for (std::size_t run = runs * job / jobs_; run < runs * (job + 1) / jobs_; ++run) {
        const std::size_t first = run * slots_per_run;
        const std::size_t last = std::min(first + slots_per_run, spheres.x.size());
        Outlet* outlets = &outlets_[job * outlets_per_job_];
        for (const ObjectView& view : views_) {
            const std::size_t count = sweep(spheres, first, last, view.frustum, seen.data());
            for (std::size_t i = 0; i < count; ++i) append(view, {outlets, view.buckets.size()}, seen[i]);
            outlets += view.buckets.size();
        }
    }
}

inline void ObjectRecording::append(const ObjectView& view, std::span<Outlet> outlets,
                                    std::uint32_t index) const {
    const Spheres spheres = store_.spheres();
    const float depth = view.depth.depth({spheres.x[index], spheres.y[index], spheres.z[index]});
    const std::span<const std::byte> object_data = store_.data(index);
    for (const StoredEntry& entry : store_.entries(index)) {
        if (entry.bucket >= outlets.size() || outlets[entry.bucket].recorder == nullptr) continue;
        Outlet& outlet = outlets[entry.bucket];
        Recorder& recorder = *outlet.recorder;
        const Key128 key = with_depth(outlet, entry.key, depth);
        const std::span<const std::byte> data = object_data.subspan(entry.data_offset, entry.data_size);
        ++outlet.submitted;
        if (recorder.explains() && view.label && !outlet.is_key_only)
            view.label(store_.object(index), recorder);
        // A key of the wrong width is left for the recorder to report.
        if (entry.is_wide) {
            recorder.submit(key, entry.draw, data);
        } else if (outlet.is_key_only) {
            recorder.submit(key.low);
        } else {
            recorder.submit(key.low, entry.draw, data);
        }
    }
}

inline Key128 ObjectRecording::with_depth(const Outlet& outlet, Key128 key, float depth) const {
    const std::uint64_t selected = outlet.selector != nullptr ? extract_code(key, *outlet.selector) : 0;
    for (const Field& field : std::span(depth_fields_).subspan(outlet.first_field, outlet.field_count)) {
        if (field.selected_by != selected) continue;
        clear_code(key, field);
        insert_code(key, field, directed(field, float_code(field, depth)));
    }
    return key;
}

void ObjectRecording::count_culled() {
    std::size_t position = 0;
    for (const ObjectView& view : views_) {
        for (std::size_t bucket = 0; bucket < view.buckets.size(); ++bucket, ++position) {
            if (outlets_[position].recorder == nullptr || bucket >= ObjectEntry::max_buckets) continue;
            std::size_t culled = store_.entries_for(bucket);
            for (std::size_t job = 0; job < jobs_; ++job) {
                culled -= outlets_[job * outlets_per_job_ + position].submitted;
            }
            outlets_[position].recorder->count_culled(culled);
        }
    }
}

}  // namespace drawq::detail
