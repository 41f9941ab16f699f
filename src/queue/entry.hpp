// A draw as it lies in a recorder's arena: a header, a clip if it has one, then its data.
#pragma once

#include <cstring>
#include <span>

#include "support/access.hpp"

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

    [[nodiscard]] Entry next() const { return Entry(data().data() + data().size()); }

private:
    const std::byte* start_;
};

}  // namespace drawq::detail
