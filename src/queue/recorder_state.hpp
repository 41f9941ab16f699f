// What a recorder holds. The inline path of `Recorder::submit` fills the same arrays.
#pragma once

#include <string>
#include <vector>

#include "base/scratch.hpp"
#include "queue/entry.hpp"

namespace drawq {
namespace detail {

/// What a bucket asks of its recorders.
struct RecorderMode {
    std::uint32_t index = 0;
    bool wide_keys = false;
    bool keys_only = false;
    bool keeps_bounds = false;
    bool explains = false;
};

struct Label {
    std::size_t draw = 0;
    std::string text;
    Bounds bounds;
};

}  // namespace detail

struct Recorder::Impl {
    Impl(Recorder& owner, std::pmr::memory_resource* memory);

    /// Forgets everything and takes draws.
    void open(const detail::RecorderMode& new_mode);
    /// Keeps its draws, and refuses more.
    void close();
    void reserve(std::size_t draws, std::size_t data_size);

    /// Draws and callbacks.
    [[nodiscard]] std::size_t count() const {
        return mode.wide_keys ? wide_keys.size() : static_cast<std::size_t>(self.next_key_ - keys.data());
    }
    [[nodiscard]] std::size_t arena_size() const {
        return static_cast<std::size_t>(self.next_byte_ - arena.data());
    }
    /// Of the draws' own data, without headers and clips.
    [[nodiscard]] std::size_t data_size() const;
    /// Whether every entry is a header with no flag and `usual_size` bytes.
    [[nodiscard]] bool is_uniform() const { return !mixed; }
    [[nodiscard]] std::size_t usual_size() const { return self.usual_size_; }

    template <class Key>
    void add_draw(const Packed<Key>& key, const Draw& draw, std::span<const std::byte> data,
                  const Bounds& area);
    template <class Key>
    void add_callback(const Packed<Key>& key, Callback&& callback);
    void add_bare_key(const Packed<std::uint64_t>& key);
    void refuse(Error name, std::string message);

    Recorder& self;
    detail::RecorderMode mode;
    bool is_open = false;
    bool is_shared = false;  // It stands in for recorders that do not exist, so nothing may write to it.
    bool mixed = false;
    std::size_t listed_size = 0;  // How much of the arena the pass has listed as queued.
    std::size_t clip_count = 0;
    std::uint64_t culled = 0;
    Status error;

    detail::Scratch<std::uint64_t> keys;
    detail::List<Key128> wide_keys;
    detail::Scratch<std::byte> arena;
    detail::List<Bounds> bounds;
    std::pmr::vector<Callback> callbacks;
    std::vector<detail::Label> labels;  // In the order of their draws.

private:
    template <class Key>
    bool accepts(const Packed<Key>& key, bool is_bare);
    void refuse_key(const char* overflow, bool is_wide, bool is_bare);
    void add_key(std::uint64_t key);
    void add_key(const Key128& key) { wide_keys.push_back(key); }
    std::byte* add_bytes(std::size_t size);
    void update_inline_limit();
};

}  // namespace drawq
