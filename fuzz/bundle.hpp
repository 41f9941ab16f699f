// One input as several files, so that links between files are fuzzed too and no real file is ever opened.
//
// A line "== NAME" begins each file, and the first is the one to read. Any other name that ends in .png is a
// picture of 32x32.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>

#include "drawq/assets/file.hpp"

namespace drawq::fuzz {

/// A TGA of 32x32 grey pixels. Pictures are told apart by their content, so it may have any name.
inline std::string grey_picture() {
    return std::string("\0\0\3\0\0\0\0\0\0\0\0\0\x20\0\x20\0\x08\0", 18) +
           std::string(std::size_t{32} * 32, 'x');
}

class Bundle {
public:
    Bundle(const std::uint8_t* data, std::size_t size) {
        std::string_view rest(reinterpret_cast<const char*>(data), size);
        while (rest.starts_with("== ") && rest.find('\n') != std::string_view::npos) {
            const std::string name(rest.substr(3, rest.find('\n') - 3));
            rest.remove_prefix(3 + name.size());
            const std::string_view body = rest.substr(0, rest.find("\n== "));
            rest.remove_prefix(std::min(body.size() + 1, rest.size()));
            if (files_.empty()) first_ = name;
            files_[name] = body.empty() ? body : body.substr(1);
        }
    }

    [[nodiscard]] const std::string& first() const { return first_; }

    Result<std::string> operator()(const std::filesystem::path& path) const {
        if (const auto file = files_.find(path.string()); file != files_.end())
            return std::string(file->second);
        if (path.extension() != ".png") return Status(Error::unreadable_file, "no such file");
        return grey_picture();
    }

private:
    std::string first_;
    std::map<std::string, std::string_view> files_;
};

/// Stops the fuzzer where a reader has broken a promise of its header.
inline void require(bool promise) {
    if (!promise) std::abort();
}

inline bool is_inside(const Rect& area, const Image& image) {
    return area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
           area.x + area.width <= image.size.width && area.y + area.height <= image.size.height;
}

}  // namespace drawq::fuzz
