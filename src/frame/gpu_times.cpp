#include "frame/gpu_times.hpp"

#include <algorithm>
#include <utility>

namespace drawq::detail {

void GpuTimes::add(std::uint64_t timer, std::size_t pass, std::string_view name) {
    waiting_.push_back({timer, frame_, pass, name.size()});
    waiting_names_ += name;
}

void GpuTimes::collect(Backend& backend, FrameStats& stats) {
    for (std::size_t count = 0; count < waiting_.size();) {
        Waiting& list = waiting_[count++];
        if (!list.ms) list.ms = backend.gpu_ms(list.timer);
        if (!list.ms) break;
        if (count == waiting_.size() || waiting_[count].frame != list.frame) publish(std::exchange(count, 0));
    }
    stats.gpu_passes = passes_;
    stats.gpu_frames_ago = passes_.empty() ? 0 : frame_ - published_frame_;
}

void GpuTimes::publish(std::size_t count) {
    const std::span lists(waiting_.data(), count);
    std::size_t name_bytes = 0;
    for (Waiting& list : lists) list.name_start = std::exchange(name_bytes, name_bytes + list.name_size);
    pass_names_.assign(waiting_names_, 0, name_bytes);
    waiting_names_.erase(0, name_bytes);

    std::ranges::sort(lists, {}, &Waiting::pass);
    passes_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        if (i == 0 || lists[i].pass != lists[i - 1].pass)
            passes_.push_back({{pass_names_.data() + lists[i].name_start, lists[i].name_size}});
        passes_.back().gpu_ms += *lists[i].ms;
    }
    published_frame_ = lists[0].frame;
    waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(count));
}

}  // namespace drawq::detail
