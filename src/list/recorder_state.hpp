// What lies behind a `Recorder`.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "base/scratch.hpp"
#include "list/entry.hpp"

namespace drawq::detail {

/// What a list asks of its recorders.
struct RecorderMode {
    bool wide_keys = false;
    bool keys_only = false;
    bool keeps_bounds = false;
    bool explains = false;
};

struct Label {
    std::string_view text;
    Bounds bounds;
};

/// A recorder appends keys to one array and entries to another, its *arena*. The inline path of
/// `Recorder::submit` fills the same two arrays.
///
/// Only its own thread writes to it. It publishes each entry by moving the arena's end, which is atomic, so
/// the frame's thread may read the published entries at any time, to learn what they use. The two threads
/// wait for each other only if the arena has to move at that very moment.
class RecorderState final : public Recorder {
public:
    explicit RecorderState(std::pmr::memory_resource* memory);

    /// Forgets everything and takes draws.
    void open(const RecorderMode& new_mode);
    /// Keeps its draws, and refuses more.
    void close();
    void reserve(std::size_t draws, std::size_t data_size);

    // These two may be called while another thread records.

    /// Adds what the entries read that were published since the last call, or all of them.
    void add_reads(const TablesState& tables, bool from_start, ResourceSet& reads);
    [[nodiscard]] bool has_entries();

    /// Draws and callbacks.
    [[nodiscard]] std::size_t count() const {
        return mode.wide_keys ? wide_keys.size() : static_cast<std::size_t>(next_key_ - keys.data());
    }
    /// The bytes of all the draws' instances and quads.
    [[nodiscard]] std::uint64_t data_size() const;
    /// Set if every entry is a header with no flag, followed by this many bytes.
    [[nodiscard]] std::optional<std::size_t> uniform_size() const;
    [[nodiscard]] Label label_of(std::size_t draw) const;

    template <class Key>
    void add_draw(const Packed<Key>& key, const Draw& draw, std::span<const std::byte> data,
                  const Bounds& area, bool borrows);
    template <class Key>
    void add_callback(const Packed<Key>& key, Callback&& callback);
    void add_bare_key(const Packed<std::uint64_t>& key);
    void add_label(std::string_view text, const Bounds& area);

    RecorderMode mode;
    bool is_open = false;
    bool is_shared = false;     // It stands in for recorders that do not exist, so nothing may write to it.
    bool has_odd_size = false;  // The data of some draw is no multiple of 16 bytes.
    std::uint64_t culled = 0;
    Status error;

    Scratch<std::uint64_t> keys;
    List<Key128> wide_keys;
    Scratch<std::byte> arena;
    List<Bounds> bounds;
    std::pmr::vector<Callback> callbacks;

private:
    struct StoredLabel {
        std::size_t draw;
        std::size_t first;  // In `label_text_`.
        std::size_t size;
        Bounds bounds;
    };

    template <class Key>
    bool accepts(const Packed<Key>& key, bool is_bare);
    void refuse_key(const char* overflow, bool is_wide, bool is_bare);
    void add_key(std::uint64_t key);
    void add_key(const Key128& key) { wide_keys.push_back(key); }
    void add_entry(const Header& header, const Clip& clip, std::span<const std::byte> body);
    void grow_arena(std::size_t size);
    [[nodiscard]] std::size_t arena_size() const {
        return static_cast<std::size_t>(next_byte_.load(std::memory_order_acquire) - arena.data());
    }

    bool is_mixed_ = false;
    std::size_t overhead_ = 0;  // The bytes of clips and pointees in the arena.
    std::uint64_t borrowed_size_ =
        0;                      ///< Draws may borrow the same bytes, so it can outgrow the address space.
    List<StoredLabel> labels_;  // In the order of their draws.
    List<char> label_text_;
    std::atomic<bool> arena_is_pinned_ = false;
    std::size_t read_size_ = 0;  // How much of the arena `add_reads` has seen.
};

}  // namespace drawq::detail
