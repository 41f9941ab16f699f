// A capture to and from the bytes of a file: a signature, a version and one zstd frame with a checksum.
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "capture/check.hpp"
#include "capture/layout.hpp"

namespace drawq::capture {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

constexpr std::string_view signature = "drawqcap";
constexpr std::uint32_t file_version = 2;
constexpr std::size_t header_bytes = signature.size() + sizeof file_version;

Status too_large() {
    return {Error::limit_exceeded, "the capture takes over 1 GiB unpacked"};
}

Status unknown_value(const char* what, unsigned value) {
    return {Error::unsupported_file,
            "the capture format has no " + std::string(what) + ' ' + std::to_string(value)};
}

class Writer {
public:
    void operator()(const auto&... values) { (put(values), ...); }

    static constexpr std::uint32_t version = file_version;
    std::string body;
    Status failure;

private:
    void put_bytes(const void* from, std::size_t count) {
        if (count > max_bytes - body.size()) failure = too_large();
        if (failure.ok() && count != 0) body.append(static_cast<const char*>(from), count);
    }

    template <class T>
    void put(const T& value) {
        if constexpr (layout::Number<T>) {
            put_bytes(&value, sizeof value);
        } else if constexpr (layout::Choice<T>) {
            const auto byte = static_cast<std::uint8_t>(value);
            if (byte > layout::known(value).last) failure = unknown_value(layout::known(value).what, byte);
            put(byte);
        } else if constexpr (layout::Handle<T>) {
            put(static_cast<std::uint32_t>(value));
        } else if constexpr (layout::Flat<T>) {
            put(static_cast<std::uint32_t>(value.size()));
            put_bytes(value.data(), value.size() * sizeof value[0]);
        } else if constexpr (requires { value.begin(); }) {
            if constexpr (requires { value.capacity(); }) put(static_cast<std::uint32_t>(value.size()));
            for (const auto& element : value) put(element);
        } else if constexpr (requires { value.has_value(); }) {
            put(value.has_value());
            if (value) put(*value);
        } else if constexpr (std::same_as<T, Step>) {
            put(static_cast<std::uint8_t>(value.index()));
            std::visit([this](const auto& step) { this->put(step); }, value);
        } else {
            layout::fields(*this, value);
        }
    }
};

/// Unpacks only as far as it has read, and takes memory only for what has arrived. So a count that lies costs
/// nothing, and a fault near the start of a huge file is found at once. After a failure it reads zeros.
class Reader {
public:
    Reader(std::string_view packed, std::uint32_t of_file)
        : version(of_file), packed_{packed.data(), packed.size(), 0} {}

    void operator()(auto&... values) { (get(values), ...); }

    /// The checksum is tested only when the frame ends.
    Status finish() {
        if (!unread_.empty() || unpack_more() || packed_.pos != packed_.size)
            fail({Error::malformed_file, "there are bytes after the end of the capture"});
        return failure_;
    }

    const std::uint32_t version;

private:
    void fail(Status status) {
        if (failure_.ok()) failure_ = std::move(status);
    }

    bool unpack_more() {
        ZSTD_outBuffer out{buffer_.data(), buffer_.size(), 0};
        while (out.pos == 0 && !has_ended_ && failure_.ok()) {
            const std::size_t left = ZSTD_decompressStream(stream_.get(), &out, &packed_);
            has_ended_ = left == 0;
            if (ZSTD_isError(left) != 0) {
                fail({Error::malformed_file, std::string("the file is damaged: ") + ZSTD_getErrorName(left)});
            } else if (!has_ended_ && out.pos == 0 && packed_.pos == packed_.size) {
                fail({Error::malformed_file, "the file is cut short"});
            }
        }
        unread_ = {buffer_.data(), out.pos};
        return out.pos != 0;
    }

    void get_bytes(void* into, std::size_t count) {
        for (char* next = static_cast<char*>(into); count != 0 && failure_.ok();) {
            if (unread_.empty() && !unpack_more())
                fail({Error::malformed_file, "the capture ends too early"});
            const std::size_t copied = unread_.copy(next, count);
            unread_.remove_prefix(copied);
            next += copied;
            count -= copied;
        }
    }

    template <class T>
    T next() {
        T value{};
        get(value);
        return value;
    }

    /// The length of a list, which counts against the limit by the memory that the list would take.
    std::size_t next_length(std::size_t element_bytes) {
        const auto length = next<std::uint32_t>();
        memory_ += std::uint64_t{length} * element_bytes;
        if (memory_ > max_bytes) fail(too_large());
        return failure_.ok() ? length : 0;
    }

    template <class T>
    void get(T& value) {
        if constexpr (layout::Number<T>) {
            get_bytes(&value, sizeof value);
        } else if constexpr (layout::Choice<T>) {
            const auto byte = next<std::uint8_t>();
            if (byte > layout::known(T{}).last) return fail(unknown_value(layout::known(T{}).what, byte));
            value = static_cast<T>(byte);
        } else if constexpr (layout::Handle<T>) {
            value = static_cast<T>(next<std::uint32_t>());
        } else if constexpr (layout::Flat<T>) {
            const std::size_t length = next_length(sizeof value[0]);
            for (std::size_t done = 0; done < length && failure_.ok(); done = value.size()) {
                value.resize(std::min(length, done + buffer_.size()));
                get_bytes(&value[done], (value.size() - done) * sizeof value[0]);
            }
        } else if constexpr (requires { value.capacity(); }) {
            const std::size_t length = next_length(sizeof value[0]);
            while (value.size() < length && failure_.ok()) get(value.emplace_back());
        } else if constexpr (requires { value.begin(); }) {
            for (auto& element : value) get(element);
        } else if constexpr (requires { value.has_value(); }) {
            if (next<bool>()) value = next<typename T::value_type>();
        } else if constexpr (std::same_as<T, Step>) {
            const auto kind = next<std::uint8_t>();
            if (kind == 0) return get(value.template emplace<0>());
            if (kind == 1) return get(value.template emplace<1>());
            if (kind == 2) return get(value.template emplace<2>());
            if (kind == 3) return get(value.template emplace<3>());
            fail(unknown_value("kind of step", kind));
        } else {
            layout::fields(*this, value);
        }
    }

    std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> stream_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    ZSTD_inBuffer packed_;
    std::string buffer_ = std::string(std::size_t{1} << 16, '\0');
    std::string_view unread_;
    bool has_ended_ = false;
    std::uint64_t memory_ = 0;
    Status failure_;
};

/// Bit 2 of a zstd frame's fifth byte says that it ends with a checksum.
bool starts_checked_frame(std::string_view packed) {
    return packed.starts_with("\x28\xB5\x2F\xFD") && (packed[4] & 4) != 0;
}

}  // namespace

Result<std::string> encode(const Capture& capture) {
    if (Status status = check(capture); !status.ok()) return status;
    Writer writer;
    writer(capture);
    if (!writer.failure.ok()) return writer.failure;

    std::string file(signature);
    file.resize(header_bytes + ZSTD_compressBound(writer.body.size()));
    std::memcpy(&file[signature.size()], &file_version, sizeof file_version);
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> packer(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
    const std::size_t size = ZSTD_compress2(packer.get(), &file[header_bytes], file.size() - header_bytes,
                                            writer.body.data(), writer.body.size());
    if (ZSTD_isError(size) != 0) return Status(Error::limit_exceeded, ZSTD_getErrorName(size));
    file.resize(header_bytes + size);
    return file;
}

Result<Capture> decode(std::string_view file) {
    if (!file.starts_with(signature)) return Status(Error::malformed_file, "this is not a drawq capture");
    if (file.size() < header_bytes + 5) return Status(Error::malformed_file, "the file is cut short");
    std::uint32_t version = 0;
    std::memcpy(&version, &file[signature.size()], sizeof version);
    if (version == 0 || version > file_version) {
        return Status(Error::unsupported_file,
                      "this is version " + std::to_string(version) +
                          " of the capture format, but this drawq reads versions 1 and 2");
    }
    const std::string_view packed = file.substr(header_bytes);
    if (!starts_checked_frame(packed))
        return Status(Error::malformed_file, "the file is damaged: it holds no zstd frame with a checksum");
    const unsigned long long stated = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (stated > max_bytes && stated < ZSTD_CONTENTSIZE_ERROR) return too_large();

    Capture capture;
    Reader reader(packed, version);
    reader(capture);
    if (Status status = reader.finish(); !status.ok()) return status;
    if (Status status = check(capture); !status.ok()) return status;
    return capture;
}

}  // namespace drawq::capture
