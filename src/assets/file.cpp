#include "drawq/assets/file.hpp"

#include <algorithm>
#include <fstream>
#include <system_error>

#include "assets/message.hpp"

namespace drawq::assets {
namespace {

/// Whether the text starts with a URL scheme. One letter before the colon is a Windows drive.
bool has_scheme(std::string_view text) {
    const std::size_t colon = text.find_first_of(":/");
    if (colon == std::string_view::npos || colon < 2 || text[colon] != ':') return false;
    return text.substr(colon).starts_with(":/") || text.starts_with("data:");
}

}  // namespace

Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    const auto unreadable = [&](std::string_view cause) {
        return failure_at(text_of(path), Error::unreadable_file, cause);
    };
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error) return unreadable(error.message());
    if (!std::filesystem::is_regular_file(status)) return unreadable("not a regular file");
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return unreadable(error.message());
    if (size > max_bytes) {
        return failure_at(text_of(path), Error::limit_exceeded,
                          std::to_string(size) + " bytes is past the limit of " + std::to_string(max_bytes));
    }

    std::ifstream in(path, std::ios::binary);
    if (!in) return unreadable("cannot be opened for reading");
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (!in.read(bytes.data(), static_cast<std::streamsize>(size)))
        return unreadable("cannot be read to its end");
    return bytes;
}

Result<std::filesystem::path> resolve_path(const std::filesystem::path& file, std::string_view written) {
    std::string text(written);
    std::ranges::replace(text, '\\', '/');
    if (text.empty() || text.find('\0') != std::string::npos) {
        return Status(Error::malformed_file, in_quotes(written) + " is not the name of a file");
    }
    if (has_scheme(text) || text.starts_with("//")) {
        return Status(Error::unsupported_file,
                      in_quotes(written) + " is a URL or a network share; only local files are read");
    }
    try {
        return file.parent_path() / std::u8string(text.begin(), text.end());
    } catch (const std::system_error&) {  // Where paths are UTF-16.
        return Status(Error::malformed_file, in_quotes(written) + " is not UTF-8");
    }
}

}  // namespace drawq::assets
