#include "assets/tiled/encoding.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <new>

#include "assets/message.hpp"

namespace drawq::assets {
namespace {

constexpr std::size_t output_step = 16384;

/// Reserves what a real layer needs, while a few bytes that claim a huge one cost nothing.
std::string room_for(std::string_view compressed, std::size_t max_bytes) {
    constexpr std::size_t best_ratio = 1032;  // Of deflate.
    std::string room;
    room.reserve(std::min(compressed.size(), max_bytes / best_ratio + 1) * best_ratio);
    return room;
}

Status damaged_stream(std::string_view cause) {
    return {Error::malformed_file, std::string("the compressed data is damaged: ").append(cause)};
}

}  // namespace

Result<std::string> from_base64(std::string_view text) {
    static constexpr std::uint8_t skipped = 64;
    static constexpr std::uint8_t invalid = 65;
    static constexpr auto values = [] {
        std::array<std::uint8_t, 256> table{};
        table.fill(invalid);
        constexpr std::string_view alphabet =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        for (std::uint8_t i = 0; i < 64; ++i) table[static_cast<unsigned char>(alphabet[i])] = i;
        for (const char c : std::string_view(" \t\r\n=")) table[static_cast<unsigned char>(c)] = skipped;
        return table;
    }();

    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    std::uint32_t bits = 0;
    unsigned bit_count = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::uint8_t value = values[static_cast<unsigned char>(text[i])];
        if (value == skipped) continue;
        if (value == invalid) {
            return Status(Error::malformed_file,
                          "the data is not base64 from " + in_quotes(text.substr(i, 8)) + " on");
        }
        bits = bits << 6 | value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes += static_cast<char>(bits >> bit_count);
        }
    }
    return bytes;
}

Result<std::string> from_zlib_or_gzip(std::string_view bytes, std::size_t max_bytes) {
    z_stream stream{};
    constexpr int either_header = 32;
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_streamp)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());

    std::string output = room_for(bytes, max_bytes);
    std::array<char, output_step> step;
    for (int state = Z_OK; state != Z_STREAM_END && output.size() <= max_bytes;) {
        stream.next_out = reinterpret_cast<Bytef*>(step.data());
        stream.avail_out = output_step;
        state = inflate(&stream, Z_NO_FLUSH);
        if (state != Z_OK && state != Z_STREAM_END)
            return damaged_stream(stream.msg ? stream.msg : "it is cut short");
        output.append(step.data(), output_step - stream.avail_out);
    }
    return output;
}

Result<std::string> from_zstd(std::string_view bytes, std::size_t max_bytes) {
    const std::unique_ptr<ZSTD_DStream, std::size_t (*)(ZSTD_DStream*)> stream(ZSTD_createDStream(),
                                                                               ZSTD_freeDStream);
    if (!stream) throw std::bad_alloc();
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};

    std::string output = room_for(bytes, max_bytes);
    std::array<char, output_step> step;
    for (std::size_t wanted = 1; wanted != 0 && output.size() <= max_bytes;) {
        ZSTD_outBuffer out{step.data(), step.size(), 0};
        wanted = ZSTD_decompressStream(stream.get(), &out, &in);
        if (ZSTD_isError(wanted) != 0) return damaged_stream(ZSTD_getErrorName(wanted));
        if (wanted != 0 && out.pos == 0 && in.pos == in.size) return damaged_stream("it is cut short");
        output.append(step.data(), out.pos);
    }
    return output;
}

}  // namespace drawq::assets
