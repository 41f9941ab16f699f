// One draw or callback as it lies in a recorder's arena: a header, a clip if it has one, and then either its
// data or a pointer to what it stands for.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "state/merge_rule.hpp"

namespace drawq::detail {

static_assert(sizeof(Header) == 16, "with a transform of 48 bytes, a draw is one cache line");

// The top bits of `Header::size`.
inline constexpr std::uint32_t clip_flag = 1U << 31;
/// A `Pointee` takes the place of the data. With a size the draw borrows its data; with none it is a
/// callback.
inline constexpr std::uint32_t pointer_flag = 1U << 30;
inline constexpr std::uint32_t max_draw_bytes = pointer_flag - 1;

struct Pointee {
    const std::byte* borrowed = nullptr;
    const std::pmr::vector<Callback>* callbacks = nullptr;
    std::size_t callback = 0;  // In `callbacks`, whose elements move as it grows.
};

class Entry {
public:
    Entry() = default;
    explicit Entry(const std::byte* start) : start_(start) {}

    [[nodiscard]] const std::byte* start() const { return start_; }
    [[nodiscard]] Header header() const { return load<Header>(start_); }
    [[nodiscard]] bool is_callback() const { return header().size == pointer_flag; }
    [[nodiscard]] bool has_clip() const { return (header().size & clip_flag) != 0; }
    [[nodiscard]] Clip clip() const { return has_clip() ? load<Clip>(start_ + sizeof(Header)) : Clip{}; }
    [[nodiscard]] std::uint32_t data_size() const { return header().size & max_draw_bytes; }

    [[nodiscard]] std::span<const std::byte> data() const {
        return {points() ? load<Pointee>(body()).borrowed : body(), data_size()};
    }

    [[nodiscard]] const Callback& callback() const {
        DRAWQ_ASSERT(is_callback());
        const auto pointee = load<Pointee>(body());
        return (*pointee.callbacks)[pointee.callback];
    }

    [[nodiscard]] Draw draw() const {
        return {header().pipeline, header().material, header().geometry, clip().scissor,
                static_cast<std::uint8_t>(clip().stencil_reference)};
    }

    /// Whether the two have the same header and clip.
    [[nodiscard]] bool starts_like(Entry other) const {
        return std::memcmp(start_, other.start_, sizeof(Header)) == 0 &&
               (!has_clip() || clip() == other.clip());
    }

    [[nodiscard]] Entry next() const { return Entry(body() + (points() ? sizeof(Pointee) : data_size())); }

private:
    // Entries are not aligned.
    template <class T>
    static T load(const std::byte* from) {
        T value;
        std::memcpy(&value, from, sizeof value);
        return value;
    }

    [[nodiscard]] bool points() const { return (header().size & pointer_flag) != 0; }
    [[nodiscard]] const std::byte* body() const {
        return start_ + sizeof(Header) + (has_clip() ? sizeof(Clip) : 0);
    }

    const std::byte* start_;
};

}  // namespace drawq::detail
