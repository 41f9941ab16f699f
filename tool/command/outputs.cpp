#include "command/outputs.hpp"

#include <fmt/core.h>
#include <stb_image_write.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <list>
#include <random>
#include <vector>

#include "command/options.hpp"

namespace drawq::command {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

Status write_outcome(const std::string& path, std::error_code error) {
    if (!error) return {};
    return {Error::invalid_argument,
            fmt::format("{}: cannot write: {}", path == standard_output ? "standard output" : path,
                        error.message())};
}

std::error_code write_stream(std::FILE* stream, const std::string& bytes) {
    const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
    return whole && std::fflush(stream) == 0 ? std::error_code() : last_error();
}

std::error_code write_file(const fs::path& path, const char* mode, const std::string& bytes) {
    std::FILE* const file = std::fopen(path.c_str(), mode);
    if (file == nullptr) return last_error();
    const std::error_code error = write_stream(file, bytes);
    return std::fclose(file) != 0 && !error ? last_error() : error;
}

/// A file under a temporary name, which is removed unless it was moved to its place.
class StagedFile {
public:
    explicit StagedFile(const Output& output) : output_(output) {}
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile() {
        std::error_code ignored;
        fs::remove(temporary_, ignored);
    }

    Status write() { return write_outcome(output_.path, write_beside()); }

    Status move_into_place() {
        std::error_code error;
        fs::rename(temporary_, place_, error);
        return write_outcome(output_.path, error);
    }

private:
    std::error_code write_beside() {
        std::error_code error;
        place_ = fs::weakly_canonical(output_.path, error);
        if (error) return error;
        const fs::file_status old = fs::status(place_, error);
        if (is_directory(old)) return std::make_error_code(std::errc::is_a_directory);
        // Renaming asks only for the folder's permission, and would replace a file that is read-only.
        if (exists(old) && access(place_.c_str(), W_OK) != 0) return last_error();

        temporary_ = place_.parent_path() / fmt::format(".drawq-{:08x}.tmp", std::random_device()());
        error = write_file(temporary_, "wbx", output_.bytes);
        if (!error && exists(old)) fs::permissions(temporary_, old.permissions(), error);
        return error;
    }

    const Output& output_;
    fs::path place_;
    fs::path temporary_;
};

}  // namespace

Status write_outputs(std::span<const Output> outputs) {
    std::list<StagedFile> files;
    std::vector<const Output*> streams;
    for (const Output& output : outputs) {
        std::error_code ignored;
        if (output.path == standard_output || fs::is_other(output.path, ignored)) {
            streams.push_back(&output);
        } else if (Status status = files.emplace_back(output).write(); !status.ok()) {
            return status;
        }
    }
    for (const Output* output : streams) {
        const std::error_code error = output->path == standard_output
                                          ? write_stream(stdout, output->bytes)
                                          : write_file(output->path, "wb", output->bytes);
        if (error) return write_outcome(output->path, error);
    }
    for (StagedFile& file : files) {
        if (Status status = file.move_into_place(); !status.ok()) return status;
    }
    return {};
}

std::string for_terminal(std::string_view text, bool on_one_line) {
    std::string shown;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const bool is_c1 = i > 0 && text[i - 1] == '\xC2' && byte >= 0x80 && byte < 0xA0;
        if (is_c1) shown.pop_back();
        const bool is_control =
            is_c1 || byte == 0x7F || (byte < ' ' && (on_one_line || (byte != '\n' && byte != '\t')));
        shown += is_control ? fmt::format("\\x{:02x}", byte) : std::string(1, text[i]);
    }
    return shown;
}

void print_message(std::string_view message) {
    std::fprintf(stderr, "drawq: %s\n", for_terminal(message).c_str());
}

void print_notes(std::span<const std::string> notes) {
    for (const std::string& note : notes) print_message("note: " + note);
}

Result<std::string> encode_png(Image premultiplied) {
    Image image = std::move(premultiplied);
    unpremultiply(image);
    std::string bytes;
    const auto append = [](void* into, void* data, int size) {
        static_cast<std::string*>(into)->append(static_cast<const char*>(data),
                                                static_cast<std::size_t>(size));
    };
    const auto [width, height] = image.size;
    if (stbi_write_png_to_func(append, &bytes, width, height, 4, image.pixels.data(), 4 * width) == 0) {
        return Status(Error::limit_exceeded, fmt::format("out of memory for a PNG of {}x{}", width, height));
    }
    return bytes;
}

}  // namespace drawq::command
