#include <stb_image.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "assets/foreign.hpp"
#include "assets/message.hpp"
#include "assets/webp.hpp"
#include "drawq/assets/file.hpp"

namespace drawq::assets {
namespace {

/// Given memory, stb_image makes up the missing part of a BMP, GIF or TGA. Through this, that shows.
struct PictureStream {
    std::string_view rest;
    char* read_ahead = nullptr;  // stb_image's own buffer, which it fills first and need not fill whole.
    bool overrun = false;

    static int read(void* user, char* into, int wanted) {
        auto& stream = *static_cast<PictureStream*>(user);
        if (stream.read_ahead == nullptr) stream.read_ahead = into;
        const auto got = static_cast<int>(stream.rest.copy(into, static_cast<std::size_t>(wanted)));
        skip(user, got);
        if (into == stream.read_ahead ? got == 0 : got < wanted) stream.overrun = true;
        return got;
    }
    static void skip(void* user, int count) {
        std::string_view& rest = static_cast<PictureStream*>(user)->rest;
        rest.remove_prefix(std::min(static_cast<std::size_t>(count), rest.size()));
    }
    static int at_end(void* user) { return static_cast<PictureStream*>(user)->rest.empty() ? 1 : 0; }
};

template <class T>
Result<T> naming(std::string_view name, Result<T> result) {
    if (result.ok()) return result;
    return failure_at(name, result.status().error(), result.status().message());
}

/// The height is negative for a BMP that is stored top row first.
Result<Size> size_in_header(std::string_view bytes, std::string_view name) {
    if (is_webp(bytes)) return webp_size(bytes);
    Size size;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &size.width, &size.height, nullptr) != 0) {
        return size;
    }
    const std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
    if (Status foreign = check_not_foreign(bytes, extension); !foreign.ok()) return foreign;
    return Status(Error::unsupported_file,
                  "not a PNG, JPEG, BMP, GIF, TGA or WebP picture, or its header is damaged or states a size "
                  "far past the limit of " +
                      std::to_string(max_image_side) + " pixels a side");
}

}  // namespace

Result<Size> stated_size(std::string_view bytes, std::string_view name) {
    if (bytes.size() > max_file_bytes) {
        return failure_at(name, Error::limit_exceeded,
                          "a picture may take at most " + std::to_string(max_file_bytes) + " bytes");
    }
    const Result<Size> size = naming(name, size_in_header(bytes, name));
    if (!size.ok()) return size.status();
    const auto [width, height] = *size;
    if (width > max_image_side || height > max_image_side || height < -max_image_side) {
        return failure_at(name, Error::limit_exceeded,
                          std::to_string(width) + "x" + std::to_string(height) + " is past the limit of " +
                              std::to_string(max_image_side) + " pixels a side");
    }
    if (width <= 0 || height == 0)
        return failure_at(name, Error::malformed_file, "the picture has no pixels");
    return Size{width, std::abs(height)};
}

Result<Image> decode_image(std::string_view bytes, std::string_view name) {
    const Result<Size> size = stated_size(bytes, name);
    if (!size.ok()) return size.status();

    if (is_webp(bytes)) return naming(name, decode_webp(bytes, *size));

    PictureStream stream{bytes};
    const stbi_io_callbacks callbacks{PictureStream::read, PictureStream::skip, PictureStream::at_end};
    Image image;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_callbacks(&callbacks, &stream, &image.size.width, &image.size.height, nullptr,
                                 STBI_rgb_alpha),
        stbi_image_free);
    if (stream.overrun) return failure_at(name, Error::malformed_file, "the picture is cut short");
    if (!pixels || image.size != *size) {
        const char* reason = pixels ? "its header states another size" : stbi_failure_reason();
        return failure_at(
            name, Error::malformed_file,
            "the picture is damaged or cut short: " + in_quotes(reason != nullptr ? reason : ""));
    }
    image.pixels.resize(static_cast<std::size_t>(size->width) * static_cast<std::size_t>(size->height));
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * sizeof(Color));
    return image;
}

Result<Image> read_image(const std::filesystem::path& path) {
    const Result<std::string> bytes = read_file(path);
    if (!bytes.ok()) return bytes.status();
    return decode_image(*bytes, text_of(path));
}

}  // namespace drawq::assets
