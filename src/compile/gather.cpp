#include "compile/gather.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/prefetch.hpp"
#include "drawq/config.h"

#ifdef DRAWQ_SSE2
#include <emmintrin.h>
#endif

namespace drawq::detail {
namespace {

// Sorted draws lie anywhere in their arenas. This many are on their way from memory at any time.
constexpr std::size_t look_ahead = 48;
constexpr std::size_t any_size = ~std::size_t{0};

// More data than this leaves the cache before anything reads it. Writing it straight to memory then saves
// fetching each line that is about to be overwritten.
constexpr std::size_t min_streamed_bytes = 16 << 20;

template <std::size_t Size, bool Streams>
void copy_data(const std::byte* from, std::byte* to) {
#ifdef DRAWQ_SSE2
    if constexpr (Streams) {
        for (std::size_t i = 0; i < Size; i += 16)
            _mm_stream_si128(reinterpret_cast<__m128i*>(to + i),
                             _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + i)));
        return;
    }
#endif
    std::memcpy(to, from, Size);
}

// Whether a draw begins a run is as good as random, so the loop always writes one and advances by 0 or 1.
template <std::size_t Size, bool Streams = false>
std::size_t gather_entries(const Entry* entries, std::size_t first, std::size_t count, std::byte* data,
                           Run* runs) {
    using Words = std::array<std::uint64_t, 2>;
    Run* run = runs;
    Words before{~0ULL, ~0ULL};
    for (std::size_t i = 0; i < count; ++i) {
        const std::byte* const coming = entries[i + look_ahead].start();
        prefetch(coming);
        const Entry entry = entries[i];
        const Header header = entry.header();
        const auto words = std::bit_cast<Words>(header);
        std::uint64_t difference = (words[0] ^ before[0]) | (words[1] ^ before[1]);
        if constexpr (Size == any_size) {
            const std::span<const std::byte> bytes = entry.data();
            data = std::copy(bytes.begin(), bytes.end(), data);
            difference |= header.size & ~max_draw_bytes;
        } else if constexpr (Size != 0) {
            if constexpr (64 % (sizeof(Header) + Size) != 0) prefetch(coming + sizeof(Header) + Size - 1);
            copy_data<Size, Streams>(entry.start() + sizeof(Header), data);
            data += Size;
        }
        run->header = header;
        run->position = static_cast<std::uint32_t>(first + i);
        run += difference != 0 ? 1 : 0;
        before = words;
    }
#ifdef DRAWQ_SSE2
    if constexpr (Streams) _mm_sfence();  // No lock or atomic orders such stores for another thread.
#endif
    return static_cast<std::size_t>(run - runs);
}

/// For data that is a whole number of 16-byte vectors.
template <std::size_t Size>
auto gather_vectors(bool streams) {
    return streams ? gather_entries<Size, true> : gather_entries<Size, false>;
}

}  // namespace

std::size_t gather(const SortedDraws& draws, std::size_t first, std::size_t count, std::byte* data,
                   Run* runs) {
    std::array<Entry, max_gather + look_ahead> room;
    Entry* const entries = room.data();
    const std::size_t known = std::min(count + look_ahead, draws.size() - first);
    draws.locate(first, {entries, known});
    std::fill(entries + known, entries + count + look_ahead, entries[0]);
    const bool streams =
        draws.data_size() >= min_streamed_bytes && reinterpret_cast<std::uintptr_t>(data) % 16 == 0;
    switch (draws.uniform_size().value_or(any_size)) {
        case 0: return gather_entries<0>(entries, first, count, data, runs);
        case 4: return gather_entries<4>(entries, first, count, data, runs);
        case 16: return gather_vectors<16>(streams)(entries, first, count, data, runs);
        case 32: return gather_vectors<32>(streams)(entries, first, count, data, runs);
        case 48: return gather_vectors<48>(streams)(entries, first, count, data, runs);
        case 64: return gather_vectors<64>(streams)(entries, first, count, data, runs);
        case 80: return gather_vectors<80>(streams)(entries, first, count, data, runs);
        default: return gather_entries<any_size>(entries, first, count, data, runs);
    }
}

std::size_t gathered_size(const SortedDraws& draws, std::size_t first, std::size_t count) {
    if (draws.uniform_size()) return count * *draws.uniform_size();
    std::array<Entry, max_gather> entries;
    draws.locate(first, {entries.data(), count});
    std::size_t size = 0;
    for (std::size_t i = 0; i < count; ++i) size += entries[i].data_size();
    return size;
}

}  // namespace drawq::detail
