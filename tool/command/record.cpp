#include "command/record.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "command/outputs.hpp"
#include "drawq/assets/file.hpp"
#include "drawq/capture.hpp"
#include "record/handover.hpp"

namespace drawq::command {
namespace {

using std::filesystem::path;

Result<path> find_shim() {
#ifdef DRAWQ_SHIM_FOLDER
    std::error_code ignored;
    const path own = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    for (const path& folder : {own, own / DRAWQ_SHIM_FOLDER}) {
        if (exists(folder / "libdrawq_record.so", ignored)) return folder / "libdrawq_record.so";
    }
    return Status(Error::unreadable_file, fmt::format("libdrawq_record.so is missing from {}",
                                                      (own / DRAWQ_SHIM_FOLDER).lexically_normal().string()));
#else
    return Status(Error::missing_feature,
                  "this drawq was built without `record`, which needs Linux and SDL2");
#endif
}

/// A folder that only this user can enter, and that goes with its contents.
struct Handover {
    Handover() {
        // LD_PRELOAD cannot name a file whose path has a space or a colon.
        std::error_code ignored;
        std::string name = std::filesystem::temp_directory_path(ignored).string();
        if (!name.starts_with('/') || name.find_first_of(" :") != std::string::npos) name = P_tmpdir;
        name += "/drawq-XXXXXX";
        if (mkdtemp(name.data()) != nullptr) folder = name;
    }
    Handover(const Handover&) = delete;
    Handover& operator=(const Handover&) = delete;
    ~Handover() {
        std::error_code ignored;
        remove_all(folder, ignored);
    }

    [[nodiscard]] bool has(const char* file) const { return access((folder / file).c_str(), F_OK) == 0; }
    [[nodiscard]] Result<std::string> read(const char* file) const {
        return assets::read_file(folder / file, capture::max_bytes);
    }

    path folder;
};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_for(const Options& options, const path& folder, const path& shim) {
    std::vector<std::string> variables{"LD_PRELOAD=" + shim.string(),
                                       fmt::format("{}={}", record::frame_variable, options.recorded_frame),
                                       fmt::format("{}={}", record::folder_variable, folder.string())};
    for (char** each = environ; *each != nullptr; ++each) {
        const std::string_view variable = *each;
        if (variable.starts_with("LD_PRELOAD=")) {
            variables[0] = fmt::format("{}:{}", variable, shim.string());
        } else if (!variable.starts_with("DRAWQ_RECORD_")) {
            variables.emplace_back(variable);
        }
    }
    return variables;
}

volatile std::sig_atomic_t was_interrupted = 0;

/// Gives how the program ended, in words.
Result<std::string> run_until_frame(const Options& options, const Handover& handover, const path& shim) {
    std::vector<std::string> words = options.program;
    std::vector<std::string> variables = environment_for(options, handover.folder, shim);
    // A handler, unlike an ignored signal, does not pass on to the program.
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int) {});
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int) { was_interrupted = 1; });
    pid_t child = 0;
    const int error = posix_spawnp(&child, words[0].c_str(), nullptr, nullptr, pointers_to(words).data(),
                                   pointers_to(variables).data());
    if (error != 0)
        return Status(Error::unreadable_file, "cannot run it: " + std::generic_category().message(error));

    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        // The shim ends the process that draws, but a launch script may go on.
        if (was_interrupted != 0 || handover.has(record::capture_file) || handover.has(record::refusal_file))
            kill(child, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    if (was_interrupted != 0) return std::string("was interrupted");
    return WIFEXITED(status) ? fmt::format("ended with status {}", WEXITSTATUS(status))
                             : fmt::format("was ended by signal {}", WTERMSIG(status));
}

std::string why_no_frame(const Options& options, const Handover& handover, const std::string& ending) {
    if (const Result<std::string> refusal = handover.read(record::refusal_file); refusal.ok())
        return *refusal;
    const Result<std::string> progress = handover.read(record::progress_file);
    if (!progress.ok()) {
        return fmt::format(
            "it {} without using SDL's renderer; only a program that is linked to the shared "
            "SDL2 library and calls SDL_RenderPresent can be recorded",
            ending);
    }
    return fmt::format("it {} after {} frame{}, before frame {}, which counts from 0", ending,
                       progress->size(), progress->size() == 1 ? "" : "s", options.recorded_frame);
}

Result<std::string> png_of_window(const Handover& handover, Size size) {
    const Result<std::string> bytes = handover.read(record::picture_file);
    Image image{size, std::vector<Color>(static_cast<std::size_t>(size.width) *
                                         static_cast<std::size_t>(size.height))};
    if (!bytes.ok() || bytes->size() != image.pixels.size() * sizeof(Color))
        return Status(Error::missing_feature, "SDL could not read back its window for --picture");
    std::memcpy(static_cast<void*>(image.pixels.data()), bytes->data(), bytes->size());
    return encode_png(std::move(image));
}

}  // namespace

Status run_record(const Options& options) {
    const auto about_program = [&](const Status& failure) {
        return Status(failure.error(), options.program[0] + ": " + failure.message());
    };
    const Result<path> shim = find_shim();
    if (!shim.ok()) return shim.status();
    const Handover handover;
    const path link = handover.folder / shim->filename();
    if (handover.folder.empty() || symlink(shim->c_str(), link.c_str()) != 0)
        return Status(Error::unreadable_file,
                      "cannot make a temporary folder: " + std::generic_category().message(errno));

    const Result<std::string> ending = run_until_frame(options, handover, link);
    if (!ending.ok()) return about_program(ending.status());
    if (!handover.has(record::capture_file))
        return about_program({Error::invalid_argument, why_no_frame(options, handover, *ending)});
    Result<std::string> file = handover.read(record::capture_file);
    if (!file.ok()) return about_program(file.status());
    const Result<capture::Capture> capture = capture::decode(*file);
    if (!capture.ok()) return about_program(capture.status());

    std::vector<Output> outputs{{options.capture, *std::move(file)}};
    if (!options.picture.empty()) {
        Result<std::string> png = png_of_window(handover, capture->size);
        if (!png.ok()) return about_program(png.status());
        outputs.push_back({options.picture, *std::move(png)});
    }
    print_notes(capture->notes);
    return write_outputs(outputs);
}

}  // namespace drawq::command
