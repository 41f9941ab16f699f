// An input that is no file is taken for the unpacked body of one, or the checksum would stop every change.
#include "drawq/capture.hpp"

#include <zstd.h>

#include "bundle.hpp"

namespace {

std::string packed(std::string_view body, char version) {
    static ZSTD_CCtx* const packer = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(packer, ZSTD_c_checksumFlag, 1);
    std::string bytes(ZSTD_compressBound(body.size()), '\0');
    bytes.resize(ZSTD_compress2(packer, bytes.data(), bytes.size(), body.data(), body.size()));
    return std::string("drawqcap") + version + std::string(3, '\0') + bytes;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace drawq;
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    Result<capture::Capture> read = capture::decode(input.starts_with("drawqcap") ? input : packed(input, 2));
    if (!read.ok()) read = capture::decode(packed(input, 1));
    if (!read.ok()) return 0;
    fuzz::require(capture::encode(*read).ok());

    NullDevice device;
    Result<capture::Player> player = capture::Player::create(device, *read);
    if (!player.ok()) return 0;
    Frame frame(device);
    frame.begin();
    (void)player->play(frame, Target::none, read->size);  // Any outcome but a crash is right.
    (void)frame.end();
    return 0;
}
