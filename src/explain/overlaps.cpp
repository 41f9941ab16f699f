#include "explain/overlaps.hpp"

#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace drawq::explaining {
namespace {

bool bounds_overlap(const Bounds& a, const Bounds& b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/// The latest batch, since the last callback or flush, that has a place for each group and texture.
class OpenBatches {
public:
    explicit OpenBatches(const TracedBucket& bucket) : bucket_(&bucket) {}

    void add(std::uint32_t batch) {
        const std::uint32_t state = bucket_->groups[bucket_->members(batch).front()];
        if (state == PlanInput::alone) return;
        std::uint32_t textures = 0;
        for (const std::uint32_t draw : bucket_->members(batch)) {
            const auto [entry, is_new] = with_texture_.try_emplace({state, bucket_->textures[draw]}, batch);
            if (is_new || entry->second != batch) ++textures;
            entry->second = batch;
        }
        if (textures < bucket_->options.texture_slots) with_room_[state] = batch;
    }

    [[nodiscard]] std::optional<std::uint32_t> latest_for(std::uint32_t draw) const {
        std::optional<std::uint32_t> latest;
        const std::uint32_t state = bucket_->groups[draw];
        if (const auto found = with_room_.find(state); found != with_room_.end()) latest = found->second;
        const auto found = with_texture_.find({state, bucket_->textures[draw]});
        return found == with_texture_.end() ? latest : std::max(latest.value_or(0), found->second);
    }

private:
    const TracedBucket* bucket_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> with_texture_;
    std::map<std::uint32_t, std::uint32_t> with_room_;
};

/// Finds the draws that are in the way of batches. It looks backwards through the order, and skips each
/// stretch of draws whose bounds, taken together, are out of the way. It gives up on a batch rather than take
/// more than linear time in all.
class ObstacleSearch {
public:
    explicit ObstacleSearch(const TracedBucket& bucket) : bucket_(bucket) {
        for (const std::uint32_t draw : bucket.order) {
            const Bounds& own = bucket.bounds[draw];
            if (bounds_.size() % stretch == 0) stretches_.push_back(own);
            bounds_.push_back(own);
            Bounds& all = stretches_.back();
            all = {std::min(all.left, own.left), std::min(all.top, own.top), std::max(all.right, own.right),
                   std::max(all.bottom, own.bottom)};
        }
    }

    /// The last draw between two batches that the later one's first draw must follow.
    std::optional<Obstacle> between(std::uint32_t earlier, std::uint32_t batch) {
        const std::uint32_t own = bucket_.batches[batch].first;
        steps_left_ += 256 * std::uint64_t{bucket_.batches[batch].count};
        for (std::uint32_t position = own; position > bucket_.batches[earlier + 1].first && steps_left_ > 0;
             --steps_left_) {
            --position;
            if (!bounds_overlap(bounds_[own], stretches_[position / stretch])) {
                position -= position % stretch;
            } else if (bounds_overlap(bounds_[own], bounds_[position]) &&
                       bucket_.order[position] < bucket_.order[own]) {
                return Obstacle{position, earlier};
            }
        }
        return std::nullopt;
    }

private:
    static constexpr std::uint32_t stretch = 128;

    const TracedBucket& bucket_;
    std::vector<Bounds> bounds_;  // In the order of `bucket_.order`.
    std::vector<Bounds> stretches_;
    std::uint64_t steps_left_ = 1 << 22;
};

/// Pixel centres at even steps over the viewport, each remembering the last draw that covered it. Two draws
/// that cover one point surely overlap, so every chain found through the points is a real one. The steps
/// widen with the area drawn, which bounds the work and can only miss chains.
class Chains {
public:
    explicit Chains(const TracedBucket& bucket)
        : bucket_(bucket), viewport_(detail::edges_of(bucket.view.viewport)), lengths_(bucket.draws.size()) {
        constexpr double most_visits = 16e6;
        const auto area = [](const Bounds& of) { return double{of.right - of.left} * (of.bottom - of.top); };
        double visits = 4 * area(viewport_);
        for (const Bounds& bounds : bucket.bounds) visits += area(detail::clamp_to(viewport_, bounds));
        step_ = std::max(1.0, std::ceil(std::sqrt(visits / most_visits)));
        columns_ = points_before(viewport_.right - viewport_.left);
        last_draws_.resize(columns_ * points_before(viewport_.bottom - viewport_.top), no_draw);
    }

    /// The most calls that a chain of overlapping draws from `first` on must take to reach `draw`.
    std::uint32_t add(std::uint32_t draw, std::uint32_t first) {
        const Bounds bounds = detail::clamp_to(viewport_, bucket_.bounds[draw]);
        const std::size_t left = points_up_to(bounds.left - viewport_.left);
        const std::size_t right = points_before(bounds.right - viewport_.left);
        const std::size_t bottom = points_before(bounds.bottom - viewport_.top);
        std::uint32_t length = 1;
        for (std::size_t y = points_up_to(bounds.top - viewport_.top); y < bottom; ++y) {
            for (std::size_t x = left; x < right; ++x) {
                const std::uint32_t below = std::exchange(last_draws_[y * columns_ + x], draw);
                if (below == no_draw || below < first) continue;
                length = std::max(length, lengths_[below] + (may_share(below, draw) ? 0U : 1U));
            }
        }
        return lengths_[draw] = length;
    }

private:
    static constexpr std::uint32_t no_draw = 0xFFFF'FFFF;

    // A point that lies on an edge counts as outside.
    [[nodiscard]] std::size_t points_before(double edge) const {
        return static_cast<std::size_t>(std::max(0.0, std::ceil((edge - 0.5) / step_)));
    }
    [[nodiscard]] std::size_t points_up_to(double edge) const {
        return static_cast<std::size_t>(std::floor((edge - 0.5) / step_) + 1);
    }

    [[nodiscard]] bool may_share(std::uint32_t a, std::uint32_t b) const {
        return bucket_.groups[a] == bucket_.groups[b] && bucket_.groups[a] != PlanInput::alone &&
               (bucket_.options.texture_slots > 1 || bucket_.textures[a] == bucket_.textures[b]);
    }

    const TracedBucket& bucket_;
    Bounds viewport_;
    std::vector<std::uint32_t> lengths_;
    double step_ = 1;
    std::size_t columns_ = 0;
    std::vector<std::uint32_t> last_draws_;
};

/// The calls that the draws from `first` to before `last` would take if none overlapped.
std::uint64_t calls_for_states(const TracedBucket& bucket, std::uint32_t first, std::uint32_t last) {
    std::uint64_t calls = 0;
    std::map<std::uint32_t, std::set<std::uint32_t>> textures_by_state;
    for (std::uint32_t draw = first; draw < last; ++draw) {
        if (bucket.groups[draw] == PlanInput::alone) {
            ++calls;
        } else {
            textures_by_state[bucket.groups[draw]].insert(bucket.textures[draw]);
        }
    }
    const std::uint32_t slots = bucket.options.texture_slots;
    for (const auto& [state, textures] : textures_by_state) calls += (textures.size() + slots - 1) / slots;
    return calls;
}

}  // namespace

std::vector<std::optional<Obstacle>> find_obstacles(const TracedBucket& bucket) {
    std::vector<std::optional<Obstacle>> obstacles(bucket.batches.size());
    if (!bucket.is_2d || bucket.options.batching != Batching::reorder) return obstacles;
    ObstacleSearch search(bucket);
    OpenBatches open(bucket);
    for (std::uint32_t batch = 0; batch < bucket.batches.size(); ++batch) {
        const bool is_barrier = bucket.is_callback(batch);
        if (is_barrier || bucket.batches[batch].reason == Reason::cap) open = OpenBatches(bucket);
        if (is_barrier) continue;
        if (const std::optional<std::uint32_t> earlier = open.latest_for(bucket.members(batch).front())) {
            obstacles[batch] = search.between(*earlier, batch);
        }
        open.add(batch);
    }
    return obstacles;
}

std::uint64_t fewest_calls(const TracedBucket& bucket) {
    Chains chains(bucket);
    std::uint64_t calls = 0;
    for (std::uint32_t draw = 0; draw < bucket.draws.size(); ++draw) {
        // Nothing crosses a callback, so each stretch between two has a bound of its own.
        const std::uint32_t first = draw;
        std::uint64_t longest = 0;
        for (; draw < bucket.draws.size() && !bucket.draws[draw].is_callback; ++draw) {
            longest = std::max<std::uint64_t>(longest, chains.add(draw, first));
        }
        calls += std::max(longest, calls_for_states(bucket, first, draw));
    }
    return calls;
}

}  // namespace drawq::explaining
