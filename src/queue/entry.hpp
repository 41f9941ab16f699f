// A draw as it lies in a recorder's arena: a header, a clip if it has one, then its data.
#pragma once

#include <cstring>
#include <span>

#include "base/access.hpp"

namespace drawq::detail {

struct Clip {
    Rect scissor = no_scissor;
    std::uint32_t stencil_reference = 0;
    bool operator==(const Clip&) const = default;
};

// The top bits of `Header::size`.
inline constexpr std::uint32_t clip_flag = 1U << 31;
/// The header's `material` is then the index of the recorder, and its `geometry` that of the callback.
inline constexpr std::uint32_t callback_flag = 1U << 30;
inline constexpr std::uint32_t max_draw_bytes = callback_flag - 1;

/// A sprite's quad is by far the commonest size in 2D, and a copy of known size needs no call.
inline void copy_draw_data(std::span<const std::byte> data, std::byte* to) {
    constexpr std::size_t quad_size = 128;
    if (data.size() == quad_size) {
        std::memcpy(to, data.data(), quad_size);
    } else if (!data.empty()) {
        std::memcpy(to, data.data(), data.size());
    }
}

class Entry {
public:
    Entry() = default;
    explicit Entry(const std::byte* start) : start_(start) {}

    [[nodiscard]] const std::byte* start() const { return start_; }

    [[nodiscard]] Header header() const {
        Header header;
        std::memcpy(&header, start_, sizeof header);
        return header;
    }

    [[nodiscard]] bool is_callback() const { return (header().size & callback_flag) != 0; }
    [[nodiscard]] bool has_clip() const { return (header().size & clip_flag) != 0; }

    [[nodiscard]] Clip clip() const {
        Clip clip;
        if (has_clip()) std::memcpy(&clip, start_ + sizeof(Header), sizeof clip);
        return clip;
    }

    [[nodiscard]] std::span<const std::byte> data() const {
        return {start_ + sizeof(Header) + (has_clip() ? sizeof(Clip) : 0), header().size & max_draw_bytes};
    }

    [[nodiscard]] Draw draw() const {
        if (is_callback()) return {};
        return {header().pipeline, header().material, header().geometry, clip().scissor,
                static_cast<std::uint8_t>(clip().stencil_reference)};
    }

    /// Whether the two have the same header and clip.
    [[nodiscard]] bool starts_like(Entry other) const {
        return std::memcmp(start_, other.start_, sizeof(Header)) == 0 &&
               (!has_clip() ||
                std::memcmp(start_ + sizeof(Header), other.start_ + sizeof(Header), sizeof(Clip)) == 0);
    }

    [[nodiscard]] Entry next() const { return Entry(data().data() + data().size()); }

private:
    const std::byte* start_;
};

}  // namespace drawq::detail
