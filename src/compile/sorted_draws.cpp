#include "compile/sorted_draws.hpp"

#include <algorithm>
#include <bit>

#include "base/jobs.hpp"

namespace drawq::detail {
namespace {

// Below this, handing a copy to other threads costs more than the copy.
constexpr std::size_t min_parallel_join = 32768;

template <class Body>
void for_each_source(const ParallelFor& parallel_for, std::size_t draws, std::size_t sources,
                     const Body& body) {
    run_jobs(
        draws >= min_parallel_join && parallel_for ? ParallelFor(std::cref(parallel_for)) : ParallelFor(),
        sources, body);
}

}  // namespace

SortedDraws::SortedDraws(std::pmr::memory_resource* memory)
    : sources_(memory),
      pages_(memory),
      entries_(memory),
      keys_(memory),
      wide_keys_(memory),
      own_sorter_({}, memory),
      order_(memory) {}

Status SortedDraws::join(const DrawList& list, const ParallelFor& parallel_for) {
    sources_.clear();
    data_size_ = size_ = 0;
    order_.clear();
    uniform_size_ = 0;
    has_odd_size_ = false;
    for (const auto& recorder : list.recorders()) {
        if (recorder->count() == 0) continue;
        if (sources_.empty()) uniform_size_ = recorder->uniform_size();
        if (uniform_size_ != recorder->uniform_size()) uniform_size_.reset();
        has_odd_size_ |= recorder->has_odd_size;
        sources_.push_back({size_, size_ + recorder->count(), recorder->arena.data(), recorder.get()});
        size_ += recorder->count();
        data_size_ += recorder->data_size();
    }
    if (size_ > Sorter::max_keys) return {Error::too_many_keys, "a bucket holds at most 4,294,967,295 draws"};
    build_pages(list.recorders().size());
    if (!uniform_size_) find_entries(parallel_for);
    return {};
}

void SortedDraws::build_pages(std::size_t recorders) {
    if (size_ == 0) return;
    page_bits_ = static_cast<int>(std::bit_width(size_ / (64 * sources_.size())));
    const std::size_t page_count = ((size_ - 1) >> page_bits_) + 1;
    std::uint16_t* const pages = pages_.room(64 * recorders + 1);
    std::uint16_t source = 0;
    for (std::size_t page = 0; page < page_count; ++page) {
        while (page << page_bits_ >= sources_[source].last) ++source;
        pages[page] = source;
    }
}

void SortedDraws::find_entries(const ParallelFor& parallel_for) {
    entries_.room(size_);
    for_each_source(parallel_for, size_, sources_.size(), [&](std::size_t job) {
        const Source& source = sources_[job];
        Entry next(source.arena);
        for (std::size_t index = source.first; index < source.last; ++index, next = next.next()) {
            entries_[index] = next;
        }
    });
}

template <class Key, class KeysOf>
std::span<const Key> SortedDraws::joined_keys(Scratch<Key>& room, const ParallelFor& parallel_for,
                                              const KeysOf& keys_of) {
    if (sources_.size() == 1) return {keys_of(*sources_[0].recorder), size_};
    Key* const keys = room.room(size_);
    for_each_source(parallel_for, size_, sources_.size(), [&](std::size_t job) {
        const Source& source = sources_[job];
        std::copy_n(keys_of(*source.recorder), source.last - source.first, keys + source.first);
    });
    return {keys, size_};
}

void SortedDraws::sort_by_key(const LayoutView& layout, const FrameOptions& options,
                              const ParallelFor& parallel_for, Sorter& sorter) {
    Sorter& chosen = options.reuse_order ? own_sorter_ : sorter;
    chosen.options() = {options.sort_method, options.reuse_order,
                        parallel_for ? ParallelFor(std::cref(parallel_for)) : ParallelFor()};
    order_.resize(size_);
    const std::span order(order_.data(), size_);
    const auto wide_keys_of = [](const RecorderState& recorder) { return recorder.wide_keys.data(); };
    const auto keys_of = [](const RecorderState& recorder) { return recorder.keys.data(); };
    [[maybe_unused]] const Status sorted =
        layout.bits == 128
            ? chosen.sort_into(order, joined_keys(wide_keys_, parallel_for, wide_keys_of), layout.sorted_bits)
            : chosen.sort_into(order, joined_keys(keys_, parallel_for, keys_of), layout.sorted_bits.low);
    DRAWQ_ASSERT(sorted.ok());
}

void SortedDraws::sort_by(const std::function<bool(const RecordedDraw&, const RecordedDraw&)>& less,
                          Sorter& sorter) {
    const auto recorded = [&](std::size_t index) {
        if (sources_[0].recorder->mode.keys_only) return RecordedDraw{key(index), {}, {}};
        return RecordedDraw{key(index), entry(index).draw(), entry(index).data()};
    };
    const std::span<const std::uint32_t> order = sorter.sort_by(
        size_, [&](std::uint32_t a, std::uint32_t b) { return less(recorded(a), recorded(b)); });
    order_.resize(size_);
    std::ranges::copy(order, order_.begin());
}

Entry SortedDraws::entry(std::size_t index) const {
    if (!uniform_size_) return entries_[index];
    const Source& source = source_of(index);
    return Entry(source.arena + (index - source.first) * (sizeof(Header) + *uniform_size_));
}

void SortedDraws::locate(std::size_t first, std::span<Entry> entries) const {
    if (!uniform_size_ || order_.empty()) {
        for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = entry(index_at(first + i));
        return;
    }
    // Vector units multiply 32 bits by 32 in one step.
    const auto step = static_cast<std::uint32_t>(sizeof(Header) + *uniform_size_);
    const std::uint32_t* const order = order_.data() + first;
    if (sources_.size() == 1) {
        const std::byte* const arena = sources_[0].arena;
        for (std::size_t i = 0; i < entries.size(); ++i)
            entries[i] = Entry(arena + std::size_t{order[i]} * step);
        return;
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Source& source = source_of(order[i]);
        entries[i] = Entry(source.arena + (order[i] - source.first) * step);
    }
}

Key128 SortedDraws::key(std::size_t index) const {
    const Source& source = source_of(index);
    const RecorderState& recorder = *source.recorder;
    index -= source.first;
    return recorder.mode.wide_keys ? recorder.wide_keys[index] : Key128{0, recorder.keys[index]};
}

Label SortedDraws::label(std::size_t index) const {
    const Source& source = source_of(index);
    return source.recorder->label_of(index - source.first);
}

}  // namespace drawq::detail
