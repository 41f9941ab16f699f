// Files for the readers' tests, in memory or in a folder of their own.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <string>
#include <string_view>

#include "drawq/assets/file.hpp"
#include "support/expect.hpp"

namespace drawq::test {

/// A BMP that states `image.size`, whether or not it has the pixels for that.
inline std::string bmp_of(const Image& image) {
    std::string bytes = "BM";
    const auto add = [&](std::initializer_list<std::int64_t> words) {
        for (const std::int64_t word : words) {
            for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
        }
    };
    constexpr std::int64_t header = 122;
    add({header + 4 * std::ssize(image.pixels), 0, header});
    add({108, image.size.width, -image.size.height, 32 << 16 | 1, 3, 0, 0, 0, 0,
         0});  // Top row first, with masks.
    add({0xFF, 0xFF00, 0xFF0000, 0xFF000000});
    bytes.resize(header);
    for (const Color c : image.pixels) add({c.r | c.g << 8 | c.b << 16 | std::int64_t{c.a} << 24});
    return bytes;
}

/// Opaque pixels whose red counts 1, 2, 3 and so on, row by row.
inline Image numbered_image(Size size) {
    Image image{size, {}};
    for (int i = 1; i <= size.width * size.height; ++i)
        image.pixels.push_back({static_cast<std::uint8_t>(i), 0, 0, 255});
    return image;
}

struct MemoryFiles {
    std::map<std::string, std::string> bytes;

    Result<std::string> operator()(const std::filesystem::path& path) const {
        const auto file = bytes.find(path.lexically_normal().generic_string());
        if (file == bytes.end())
            return Status(Error::unreadable_file, path.generic_string() + ": no such file");
        return file->second;
    }
};

/// Its name has a space and letters that are not Latin.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directories(path_); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) {
        std::filesystem::create_directories((path_ / name).parent_path());
        std::ofstream(path_ / name, std::ios::binary) << bytes;
        return path_ / name;
    }

private:
    std::filesystem::path path_ = std::filesystem::path(testing::TempDir()) / u8"drawq карты " +=
        std::to_string(std::random_device()());
};

/// Every `from` becomes `to`. There must be one.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

inline std::string as_windows_saves(const std::string& text) {
    return replaced("\xEF\xBB\xBF" + text, "\n", "\r\n");
}

/// Whether it is that error, with each of `words` in its message.
inline testing::AssertionResult is_refusal(const Status& status, Error error,
                                           std::initializer_list<std::string_view> words) {
    bool right = status.error() == error;
    for (const std::string_view word : words)
        right = right && status.message().find(word) != std::string::npos;
    return testing::AssertionResult(right) << name(status.error()) << ": " << status.message();
}

}  // namespace drawq::test

#define EXPECT_REFUSAL(result, kind, ...) \
    EXPECT_TRUE(::drawq::test::is_refusal((result).status(), ::drawq::Error::kind, {__VA_ARGS__}))
