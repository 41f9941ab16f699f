#include "record/shim/session.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>

#include "record/handover.hpp"

namespace drawq::record {
namespace {

/// A splash screen may come before the renderer, but not for this long.
constexpr int most_frames_without_renderer = 120;

/// SDL's renderer is for one thread, so this needs no lock.
struct Session {
    static std::string variable(const char* name) {
        const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
        return value != nullptr ? value : "";
    }

    std::string folder = variable(folder_variable);
    std::uint64_t frames_to_skip = std::strtoull(variable(frame_variable).c_str(), nullptr, 10);
    std::map<SDL_Renderer*, Notebook> notebooks;
    std::vector<std::string> notes;
    bool has_renderer = false;
    int frames_without_renderer = 0;

    [[nodiscard]] bool is_recording() const { return frames_to_skip == 0 && !folder.empty(); }
};

// It is never destroyed, since a program may call SDL from its own destructors.
Session& session() {
    static auto* const only = new Session;
    return *only;
}

bool hand_over(const char* name, std::string_view bytes) {
    const std::string path = session().folder + '/' + name;
    std::ofstream file(path + ".part", std::ios::binary);
    file << bytes;
    file.close();
    return file.good() && std::rename((path + ".part").c_str(), path.c_str()) == 0;
}

void add_progress(const char* bytes) {
    if (!session().folder.empty())
        std::ofstream(session().folder + '/' + progress_file, std::ios::app) << bytes;
}

/// The program is in the middle of its work, so its exit handlers do not run and it saves nothing.
[[noreturn]] void end_program(const std::string& refusal = {}) {
    if (!refusal.empty()) hand_over(refusal_file, refusal);
    std::fflush(stdout);
    _exit(0);
}

}  // namespace

Notebook* notebook_of(SDL_Renderer* renderer) {
    if (!session().is_recording() || renderer == nullptr) return nullptr;
    return &session().notebooks.try_emplace(renderer, renderer).first->second;
}

void forget(SDL_Texture* texture) {
    for (auto& [renderer, notebook] : session().notebooks) notebook.forget(texture);
}

void note(const char* text) {
    if (session().is_recording()) session().notes.emplace_back(text);
}

void renderer_was_made() {
    if (!std::exchange(session().has_renderer, true)) add_progress("");
}

void renderer_will_go(SDL_Renderer* renderer) {
    session().notebooks.erase(renderer);
}

void will_present(SDL_Renderer* renderer) {
    session().has_renderer = true;
    Notebook* const notebook = notebook_of(renderer);
    if (notebook == nullptr) {
        add_progress(".");
        if (session().frames_to_skip != 0) --session().frames_to_skip;
        return;
    }
    if (session().notebooks.size() > 1) note("the draws of another renderer are left out");
    for (const std::string& text : session().notes) notebook->note(text);
    const capture::Capture capture = notebook->finish();
    const Result<std::string> file = capture::encode(capture);
    if (!file.ok()) end_program("the frame cannot be saved: " + file.status().message());
    const capture::Bytes picture = pixels_of(renderer, nullptr, capture.size);
    const bool is_written =
        hand_over(picture_file, {reinterpret_cast<const char*>(picture.data()), picture.size()}) &&
        hand_over(capture_file, *file);
    end_program(is_written ? "" : "there is no room for the frame in " + session().folder);
}

void showed_without_renderer(const char* call) {
    Session& state = session();
    if (state.folder.empty() || state.has_renderer) return;
    if (++state.frames_without_renderer == most_frames_without_renderer)
        end_program(std::string("it shows its frames with ") + call + " and does not use SDL's renderer");
}

}  // namespace drawq::record
