#include "objects/object_recording.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <string>

#include "base/jobs.hpp"
#include "cull/sweep.hpp"
#include "drawq/detail/field_codes.hpp"

namespace drawq::detail {
namespace {

// Jobs take whole runs, so that views which share a bucket interleave alike for any number of jobs.
std::size_t run_count(const ObjectStore& store) {
    return divide_up(store.slot_count(), slots_per_run);
}

bool is_masked_out(std::span<const std::uint32_t> mask, std::uint32_t index) {
    return index / 32 < mask.size() && (mask[index / 32] >> (index % 32) & 1) == 0;
}

// Inlined into a loop, GCC works out all three encodings ahead of it, with branches on the depth's sign.
DRAWQ_NEVER_INLINE std::uint64_t depth_code(const Field& field, float depth) {
    return directed(field, float_code(field, depth));
}

}  // namespace

void ObjectRecording::make_room() {
    sightings_.room(most_views_ * store_.bounds().district_count());
    rooms_.room(most_views_ * store_.bounds().room_for_view());
}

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
    shares_a_bucket_ = views_share_a_bucket();
    most_views_ = std::max(most_views_, views.size());
    make_room();
    if (jobs_ == 0) return {};

    store_.bounds().tend();
    // With no list to make, looking is too little work to wake threads for.
    const ParallelFor on_this_thread;
    run_jobs(store_.bounds().can_list() ? parallel_for : on_this_thread, jobs_,
             [this](std::size_t job) { look(job); });
    run_jobs(parallel_for, jobs_, [this](std::size_t job) { run_job(job); });
    count_culled();
    return {};
}

Status ObjectRecording::add_outlet(const ObjectBucket& target) {
    Outlet& outlet = outlets_.emplace_back();
    if (target.bucket == nullptr) return {};
    const LayoutView& layout = target.bucket->layout();
    outlet.bucket = target.bucket;
    outlet.is_key_only = target.bucket->is_key_only();
    outlet.is_wide = layout.bits > 64;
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

bool ObjectRecording::views_share_a_bucket() {
    buckets_.clear();
    for (const ObjectView& view : views_) {
        for (const ObjectBucket& target : view.buckets) {
            if (target.bucket != nullptr) buckets_.push_back(target.bucket);
        }
    }
    std::sort(buckets_.begin(), buckets_.end(), std::less<>());
    return std::adjacent_find(buckets_.begin(), buckets_.end()) != buckets_.end();
}

void ObjectRecording::look(std::size_t job) {
    const ObjectBounds& bounds = store_.bounds();
    for (std::size_t i = job; i < bounds.district_count() * views_.size(); i += jobs_) {
        const std::size_t view = i % views_.size();
        std::uint32_t* const room = rooms_.data() + view * bounds.room_for_view();
        sightings_[i] = bounds.look(i / views_.size(), views_[view].frustum, room);
    }
}

void ObjectRecording::run_job(std::size_t job) {
    const Spheres spheres = store_.bounds().spheres();
    const std::size_t runs = run_count(store_);
    const std::size_t end = runs * (job + 1) / jobs_;
    std::array<std::uint32_t, slots_per_run> swept;
    for (std::size_t run = runs * job / jobs_; run < end;) {
        const std::span<const Sighting> sightings(&sightings_[run / runs_per_district * views_.size()],
                                                  views_.size());
        // Views take turns run by run if their draws could tie, or if one sweeps, which brings the run into
        // the cache for the next. Otherwise each does the rest of the district at once.
        const bool takes_turns = shares_a_bucket_ || std::ranges::any_of(sightings, [](const Sighting& each) {
                                     return each.indices == nullptr;
                                 });
        const std::size_t within = run % runs_per_district;
        const std::size_t step = takes_turns ? 1 : std::min(end - run, runs_per_district - within);

        Outlet* outlets = &outlets_[job * outlets_per_job_];
        for (std::size_t i = 0; i < views_.size(); ++i) {
            const ObjectView& view = views_[i];
            if (sightings[i].indices != nullptr) {
                append_scattered(view, outlets, sightings[i].in_runs(within, within + step));
            } else {
                const std::size_t first = run * slots_per_run;
                const std::size_t last = std::min(first + slots_per_run, spheres.x.size());
                const std::size_t count = sweep(spheres, first, last, view.frustum, swept.data());
                for (std::size_t seen = 0; seen < count; ++seen) append(view, outlets, swept[seen]);
            }
            outlets += view.buckets.size();
        }
        run += step;
    }
}

// Objects that lie far apart in memory are fetched ahead, first their places and then their blocks, while
// earlier ones are appended. A few are asked for at a time, since a fetch from a new page holds the processor
// up, and only those close together overlap.
void ObjectRecording::append_scattered(const ObjectView& view, Outlet* outlets,
                                       std::span<const std::uint32_t> seen) const {
    constexpr std::size_t ahead = 16;
    constexpr std::size_t step = 4;
    const auto part = [&](std::size_t first, std::size_t count) {
        first = std::min(first, seen.size());
        return seen.subspan(first, std::min(count, seen.size() - first));
    };
    for (const std::uint32_t index : part(0, 2 * ahead)) store_.fetch_place(index);
    for (const std::uint32_t index : part(0, ahead)) store_.fetch_block(index);
    for (std::size_t first = 0; first < seen.size(); first += step) {
        for (const std::uint32_t index : part(first + 2 * ahead, step)) store_.fetch_place(index);
        for (const std::uint32_t index : part(first + ahead, step)) store_.fetch_block(index);
        for (const std::uint32_t index : part(first, step)) append(view, outlets, index);
    }
}

DRAWQ_ALWAYS_INLINE inline void ObjectRecording::append(const ObjectView& view, Outlet* outlets,
                                                        std::uint32_t index) const {
    const ObjectHead& head = store_.head(index);
    float size = 0;
    if (!head.is_plain() || !view.mask.empty()) {
        if (head.is_hidden || is_masked_out(view.mask, index)) return;
        if (head.is_box && !view.frustum.sees_box({head.sphere.center, head.half_size})) return;
        if (head.has_levels) size = view.detail.size(head.sphere);
    }
    const float depth = view.depth.depth(head.sphere.center);
    const std::byte* const object_data = head.data().data();
    for (const StoredEntry& entry : head.entries()) {
        if (entry.bucket >= view.buckets.size() || outlets[entry.bucket].recorder == nullptr) continue;
        if (head.has_levels && (size < entry.min_size || size >= entry.max_size)) continue;
        Outlet& outlet = outlets[entry.bucket];
        Recorder& recorder = *outlet.recorder;
        const std::span<const std::byte> data(object_data + entry.data_offset, entry.data_size);
        ++outlet.submitted;
        if (recorder.explains() && view.label && !outlet.is_key_only)
            view.label(store_.object(index), recorder);
        // A key of the wrong width is left for the recorder to report.
        if (entry.is_wide) {
            recorder.submit(with_depth(outlet, entry.key, depth), entry.draw(), data);
            continue;
        }
        const std::uint64_t key = outlet.is_wide ? entry.key.low : with_depth(outlet, entry.key.low, depth);
        if (outlet.is_key_only) {
            recorder.submit(key);
        } else if (entry.is_clipped) {
            recorder.submit(key, entry.draw(), data, {});
        } else {
            recorder.submit(key, {entry.pipeline, entry.material, entry.geometry}, data);
        }
    }
}

template <class Key>
DRAWQ_ALWAYS_INLINE inline Key ObjectRecording::with_depth(const Outlet& outlet, Key key, float depth) const {
    const Field* field = depth_fields_.data() + outlet.first_field;
    const Field* const end = field + outlet.field_count;
    if (outlet.selector != nullptr) {
        const std::uint64_t selected = extract_code(key, *outlet.selector);
        while (field != end && field->selected_by != selected) ++field;
    }
    if (field == end) return key;
    clear_code(key, *field);
    insert_code(key, *field, depth_code(*field, depth));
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
