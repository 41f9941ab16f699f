#include "assets/webp.hpp"

#ifdef DRAWQ_WEBP
#include <webp/decode.h>
#endif

#include <cstdint>

namespace drawq::assets {

#ifdef DRAWQ_WEBP

Result<Size> webp_size(std::string_view bytes) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), &features) !=
        VP8_STATUS_OK) {
        return Status(Error::malformed_file, "the WebP picture's header is damaged or cut short");
    }
    if (features.has_animation != 0)
        return Status(Error::unsupported_file, "an animated WebP picture is not read");
    return Size{features.width, features.height};
}

Result<Image> decode_webp(std::string_view bytes, Size size) {
    Image image{size, std::vector<Color>(static_cast<std::size_t>(size.width) *
                                         static_cast<std::size_t>(size.height))};
    if (WebPDecodeRGBAInto(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                           reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                           image.pixels.size() * sizeof(Color),
                           size.width * static_cast<int>(sizeof(Color))) == nullptr) {
        return Status(Error::malformed_file, "the WebP picture is damaged or cut short");
    }
    return image;
}

#else

Result<Size> webp_size(std::string_view /*bytes*/) {
    return Status(Error::unsupported_file, "a WebP picture is not read: drawq was built without libwebp");
}

Result<Image> decode_webp(std::string_view bytes, Size /*size*/) {
    return webp_size(bytes).status();
}

#endif

}  // namespace drawq::assets
