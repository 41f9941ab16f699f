#include <algorithm>
#include <type_traits>

#include "queue/recorder_state.hpp"

namespace drawq {

Recorder::Impl::Impl(Recorder& owner, std::pmr::memory_resource* memory)
    : self(owner), keys(memory), wide_keys(memory), arena(memory), bounds(memory), callbacks(memory) {}

void Recorder::Impl::open(const detail::RecorderMode& new_mode) {
    mode = new_mode;
    is_open = true;
    mixed = false;
    clip_count = listed_size = 0;
    error = {};
    wide_keys.clear();
    bounds.clear();
    callbacks.clear();
    labels.clear();
    self.next_key_ = self.key_limit_ = keys.data();
    self.next_byte_ = arena.data();
    self.usual_size_ = 0;
    culled = 0;
    self.explains_ = mode.explains;
}

void Recorder::Impl::close() {
    is_open = false;
    self.key_limit_ = self.next_key_;
}

void Recorder::Impl::reserve(std::size_t draws, std::size_t data_size) {
    if (mode.wide_keys) {
        wide_keys.reserve(draws);
    } else {
        const std::size_t used = count();
        self.next_key_ = self.key_limit_ = keys.room(draws, used) + used;
    }
    if (mode.keys_only) return;
    if (mode.keeps_bounds) bounds.reserve(draws);
    const std::size_t used = arena_size();
    self.next_byte_ = arena.room(draws * sizeof(Header) + data_size, used) + used;
}

std::size_t Recorder::Impl::data_size() const {
    return arena_size() - count() * sizeof(Header) - clip_count * sizeof(detail::Clip);
}

void Recorder::Impl::refuse(Error name, std::string message) {
    if (error.ok()) error = {name, std::move(message)};
}

template <class Key>
bool Recorder::Impl::accepts(const Packed<Key>& key, bool is_bare) {
    constexpr bool is_wide = std::is_same_v<Key, Key128>;
    if (is_open && key.overflow == nullptr && is_wide == mode.wide_keys && is_bare == mode.keys_only)
        [[likely]]
        return true;
    if (error.ok() && !is_shared) refuse_key(key.overflow, is_wide, is_bare);
    return false;
}

void Recorder::Impl::refuse_key(const char* overflow, bool is_wide, bool is_bare) {
    if (!is_open) {
        refuse(Error::misused_recorder, "a draw was submitted while or after its pass finished");
    } else if (overflow != nullptr) {
        refuse(Error::key_overflow, std::string("a value does not fit the key field \"") + overflow + '"');
    } else if (is_wide != mode.wide_keys) {
        refuse(Error::misused_recorder, is_wide ? "a 128-bit key was given to a bucket with a 64-bit layout"
                                                : "a 64-bit key was given to a bucket with a 128-bit layout");
    } else {
        refuse(Error::misused_recorder, is_bare ? "a key alone was given to a bucket with no decode loop"
                                                : "a bucket with a decode loop takes keys alone");
    }
}

void Recorder::Impl::add_key(std::uint64_t key) {
    const std::size_t used = count();
    std::uint64_t* const slot = keys.room(used + 1, used) + used;
    *slot = key;
    self.next_key_ = self.key_limit_ = slot + 1;
}

std::byte* Recorder::Impl::add_bytes(std::size_t size) {
    const std::size_t used = arena_size();
    std::byte* const start = arena.room(used + size, used) + used;
    self.next_byte_ = start + size;
    return start;
}

// The inline path checks one limit, so that limit must stand for the room in both arrays.
void Recorder::Impl::update_inline_limit() {
    const std::size_t entries = (arena.capacity() - arena_size()) / (sizeof(Header) + self.usual_size_);
    self.key_limit_ = self.next_key_ + std::min(keys.capacity() - count(), entries);
}

template <class Key>
void Recorder::Impl::add_draw(const Packed<Key>& key, const Draw& draw, std::span<const std::byte> data,
                              const Bounds& area) {
    if (!accepts(key, false)) return;
    if (data.size() > detail::max_draw_bytes) {
        return refuse(Error::limit_exceeded, "the data of one draw must be smaller than 1 GiB");
    }
    const bool has_clip = draw.scissor != no_scissor || draw.stencil_reference != 0;
    mixed |= has_clip || (data.size() != self.usual_size_ && arena_size() != 0);
    self.usual_size_ = data.size();

    const std::size_t head = sizeof(Header) + (has_clip ? sizeof(detail::Clip) : 0);
    std::byte* const entry = add_bytes(head + data.size());
    const Header header{draw.pipeline, draw.material, draw.geometry,
                        static_cast<std::uint32_t>(data.size()) | (has_clip ? detail::clip_flag : 0)};
    std::memcpy(entry, &header, sizeof header);
    if (has_clip) {
        const detail::Clip clip{draw.scissor, draw.stencil_reference};
        std::memcpy(entry + sizeof header, &clip, sizeof clip);
        ++clip_count;
    }
    detail::copy_draw_data(data, entry + head);
    add_key(key.key);
    if (mode.keeps_bounds) {
        bounds.push_back(area);
    } else if (!mode.wide_keys && !has_clip) {
        update_inline_limit();
    }
}

template <class Key>
void Recorder::Impl::add_callback(const Packed<Key>& key, Callback&& callback) {
    if (!accepts(key, false)) return;
    if (!callback) return refuse(Error::invalid_argument, "the callback is empty");
    const Header header{
        {}, {mode.index}, {static_cast<std::uint32_t>(callbacks.size())}, detail::callback_flag};
    std::memcpy(add_bytes(sizeof header), &header, sizeof header);
    callbacks.push_back(std::move(callback));
    mixed = true;
    add_key(key.key);
    if (mode.keeps_bounds) bounds.push_back({});
}

void Recorder::Impl::add_bare_key(const Packed<std::uint64_t>& key) {
    if (accepts(key, true)) add_key(key.key);
}

Recorder::Recorder() = default;
Recorder::~Recorder() = default;

void Recorder::submit(Packed<std::uint64_t> key, const Draw& draw, std::span<const std::byte> data,
                      const Bounds& bounds) {
    impl_->add_draw(key, draw, data, bounds);
}

void Recorder::submit(Packed<Key128> key, const Draw& draw, std::span<const std::byte> data,
                      const Bounds& bounds) {
    impl_->add_draw(key, draw, data, bounds);
}

void Recorder::submit(Packed<std::uint64_t> key, Callback callback) {
    impl_->add_callback(key, std::move(callback));
}

void Recorder::submit(Packed<Key128> key, Callback callback) {
    impl_->add_callback(key, std::move(callback));
}

void Recorder::submit(Packed<std::uint64_t> key) {
    impl_->add_bare_key(key);
}

void Recorder::label(std::string_view text, const Bounds& bounds) {
    if (!explains_ || !impl_->is_open) return;
    std::vector<detail::Label>& labels = impl_->labels;
    if (!labels.empty() && labels.back().draw == impl_->count()) labels.pop_back();
    labels.push_back({impl_->count(), std::string(text), bounds});
}

void Recorder::count_culled(std::uint64_t draws) {
    if (impl_->is_open) impl_->culled += draws;
}

void Recorder::fail(Status status) {
    if (impl_->error.ok() && !impl_->is_shared) impl_->error = std::move(status);
}

}  // namespace drawq
