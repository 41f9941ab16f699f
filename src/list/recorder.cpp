#include <algorithm>
#include <type_traits>

#include "drawq/config.h"
#include "list/recorder_state.hpp"

namespace drawq {
namespace detail {
namespace {

/// While one thread has an arena pinned, no other moves it or reads it.
class ArenaPin {
public:
    explicit ArenaPin(std::atomic<bool>& is_pinned) : is_pinned_(is_pinned) {
        while (is_pinned_.exchange(true, std::memory_order_acquire)) {
        }
    }
    ArenaPin(const ArenaPin&) = delete;
    ArenaPin& operator=(const ArenaPin&) = delete;
    ~ArenaPin() { is_pinned_.store(false, std::memory_order_release); }

private:
    std::atomic<bool>& is_pinned_;
};

RecorderState& recorder_state(Recorder& recorder) {
    return static_cast<RecorderState&>(recorder);
}

}  // namespace

RecorderState::RecorderState(std::pmr::memory_resource* memory)
    : keys(memory),
      wide_keys(memory),
      arena(memory),
      bounds(memory),
      callbacks(memory),
      labels_(memory),
      label_text_(memory) {}

void RecorderState::open(const RecorderMode& new_mode) {
    mode = new_mode;
    is_open = true;
    is_mixed_ = has_odd_size = false;
    borrowed_size_ = overhead_ = read_size_ = usual_size_ = 0;
    culled = 0;
    error = {};
    wide_keys.clear();
    bounds.clear();
    callbacks.clear();
    labels_.clear();
    label_text_.clear();
    next_key_ = key_limit_ = keys.data();
    next_byte_.store(arena.data(), std::memory_order_relaxed);
    explains_ = mode.explains;
}

void RecorderState::close() {
    is_open = false;
    key_limit_ = next_key_;
}

void RecorderState::reserve(std::size_t draws, std::size_t data_size) {
    if (mode.wide_keys) {
        wide_keys.reserve(draws);
    } else {
        const std::size_t used = count();
        next_key_ = key_limit_ = keys.room(draws, used) + used;
    }
    if (mode.keys_only) return;
    if (mode.keeps_bounds) bounds.reserve(draws);
    grow_arena(draws * sizeof(Header) + data_size);
}

void RecorderState::grow_arena(std::size_t size) {
    const ArenaPin pin(arena_is_pinned_);
    const std::size_t used = arena_size();
    next_byte_.store(arena.room(size, used) + used, std::memory_order_release);
}

void RecorderState::add_reads(const TablesState& tables, bool from_start, ResourceSet& reads) {
    const ArenaPin pin(arena_is_pinned_);
    const std::size_t published = arena_size();
    Header before{};
    for (Entry entry(arena.data() + (from_start ? 0 : read_size_)); entry.start() != arena.data() + published;
         entry = entry.next()) {
        const Header header = entry.header();
        if (header.material == before.material && header.geometry == before.geometry) continue;
        tables.add_reads(header.material, header.geometry, reads);
        before = header;
    }
    read_size_ = published;
}

bool RecorderState::has_entries() {
    const ArenaPin pin(arena_is_pinned_);
    return arena_size() != 0;
}

std::uint64_t RecorderState::data_size() const {
    return mode.keys_only ? 0 : arena_size() - count() * sizeof(Header) - overhead_ + borrowed_size_;
}

std::optional<std::size_t> RecorderState::uniform_size() const {
    return is_mixed_ ? std::nullopt : std::optional(usual_size_);
}

Label RecorderState::label_of(std::size_t draw) const {
    const StoredLabel* const label = std::ranges::lower_bound(labels_, draw, {}, &StoredLabel::draw);
    if (label == labels_.end() || label->draw != draw) return {};
    return {{label_text_.data() + label->first, label->size}, label->bounds};
}

void RecorderState::add_label(std::string_view text, const Bounds& area) {
    if (!is_open) return;
    if (!labels_.empty() && labels_.back().draw == count()) labels_.resize(labels_.size() - 1);
    labels_.push_back({count(), label_text_.size(), text.size(), area});
    label_text_.resize(label_text_.size() + text.size());
    std::ranges::copy(text, label_text_.data() + labels_.back().first);
}

template <class Key>
bool RecorderState::accepts(const Packed<Key>& key, bool is_bare) {
    constexpr bool is_wide = std::is_same_v<Key, Key128>;
    if (is_open && key.overflow == nullptr && is_wide == mode.wide_keys && is_bare == mode.keys_only)
        [[likely]]
        return true;
    if (error.ok() && !is_shared) refuse_key(key.overflow, is_wide, is_bare);
    return false;
}

void RecorderState::refuse_key(const char* overflow, bool is_wide, bool is_bare) {
    if (!is_open) {
        fail({Error::misused_recorder, "a draw was submitted while or after its pass finished"});
    } else if (overflow != nullptr) {
        fail({Error::key_overflow, std::string("a value does not fit the key field \"") + overflow + '"'});
    } else if (is_wide != mode.wide_keys) {
        fail({Error::misused_recorder, is_wide ? "a 128-bit key was given to a bucket with a 64-bit layout"
                                               : "a 64-bit key was given to a bucket with a 128-bit layout"});
    } else {
        fail({Error::misused_recorder, is_bare ? "a key alone was given to a bucket with no decode loop"
                                               : "a bucket with a decode loop takes keys alone"});
    }
}

void RecorderState::add_key(std::uint64_t key) {
    const std::size_t used = count();
    std::uint64_t* const slot = keys.room(used + 1, used) + used;
    *slot = key;
    next_key_ = key_limit_ = slot + 1;
}

DRAWQ_ALWAYS_INLINE inline void RecorderState::add_entry(const Header& header, const Clip& clip,
                                                         std::span<const std::byte> body) {
    const std::size_t clip_size = (header.size & clip_flag) != 0 ? sizeof clip : 0;
    const std::size_t used = arena_size();
    const std::size_t end = used + sizeof header + clip_size + body.size();
    if (end > arena.capacity()) grow_arena(end);
    std::byte* const entry = arena.data() + used;
    std::memcpy(entry, &header, sizeof header);
    if (clip_size != 0) std::memcpy(entry + sizeof header, &clip, sizeof clip);
    if (!body.empty()) std::memcpy(entry + sizeof header + clip_size, body.data(), body.size());
    next_byte_.store(arena.data() + end, std::memory_order_release);
    overhead_ += clip_size + ((header.size & pointer_flag) != 0 ? body.size() : 0);
    is_mixed_ |= header.size > max_draw_bytes || (body.size() != usual_size_ && used != 0);
}

template <class Key>
void RecorderState::add_draw(const Packed<Key>& key, const Draw& draw, std::span<const std::byte> data,
                             const Bounds& area, bool borrows) {
    if (!accepts(key, false)) return;
    if (data.size() > max_draw_bytes) {
        return fail({Error::limit_exceeded, "the data of one draw must be smaller than 1 GiB"});
    }
    const Clip clip{draw.scissor, draw.stencil_reference};
    Header header{draw.pipeline, draw.material, draw.geometry,
                  static_cast<std::uint32_t>(data.size()) | (clip != Clip{} ? clip_flag : 0)};
    if (borrows && !data.empty()) {
        header.size |= pointer_flag;
        add_entry(header, clip, bytes_of(Pointee{data.data()}));
        borrowed_size_ += data.size();
    } else {
        add_entry(header, clip, data);
    }
    usual_size_ = data.size();
    has_odd_size |= data.size() % 16 != 0;
    add_key(key.key);
    if (mode.keeps_bounds) {
        bounds.push_back(area);
    } else if (!mode.wide_keys && header.size <= max_draw_bytes) {
        // The inline path checks one limit, so that limit must stand for the room in both arrays.
        const std::size_t entries = (arena.capacity() - arena_size()) / (sizeof(Header) + usual_size_);
        key_limit_ = next_key_ + std::min(keys.capacity() - count(), entries);
    }
}

template <class Key>
void RecorderState::add_callback(const Packed<Key>& key, Callback&& callback) {
    if (!accepts(key, false)) return;
    if (!callback) return fail({Error::invalid_argument, "the callback is empty"});
    callbacks.push_back(std::move(callback));
    add_entry({{}, {}, {}, pointer_flag}, {}, bytes_of(Pointee{nullptr, &callbacks, callbacks.size() - 1}));
    add_key(key.key);
    if (mode.keeps_bounds) bounds.push_back({});
}

void RecorderState::add_bare_key(const Packed<std::uint64_t>& key) {
    if (accepts(key, true)) add_key(key.key);
}

}  // namespace detail

void Recorder::submit(Packed<std::uint64_t> key, const Draw& draw, std::span<const std::byte> data,
                      const Bounds& bounds) {
    detail::recorder_state(*this).add_draw(key, draw, data, bounds, false);
}

void Recorder::submit(Packed<Key128> key, const Draw& draw, std::span<const std::byte> data,
                      const Bounds& bounds) {
    detail::recorder_state(*this).add_draw(key, draw, data, bounds, false);
}

void Recorder::submit_borrowed(Packed<std::uint64_t> key, const Draw& draw, std::span<const std::byte> data,
                               const Bounds& bounds) {
    detail::recorder_state(*this).add_draw(key, draw, data, bounds, true);
}

void Recorder::submit(Packed<std::uint64_t> key, Callback callback) {
    detail::recorder_state(*this).add_callback(key, std::move(callback));
}

void Recorder::submit(Packed<Key128> key, Callback callback) {
    detail::recorder_state(*this).add_callback(key, std::move(callback));
}

void Recorder::submit(Packed<std::uint64_t> key) {
    detail::recorder_state(*this).add_bare_key(key);
}

void Recorder::label(std::string_view text, const Bounds& bounds) {
    detail::recorder_state(*this).add_label(text, bounds);
}

void Recorder::count_culled(std::uint64_t draws) {
    detail::RecorderState& state = detail::recorder_state(*this);
    if (state.is_open) state.culled += draws;
}

void Recorder::fail(Status status) {
    detail::RecorderState& state = detail::recorder_state(*this);
    if (state.error.ok() && !state.is_shared) state.error = std::move(status);
}

}  // namespace drawq
