#include "command/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include "drawq/assets/file.hpp"
#include "support/expect.hpp"

namespace drawq::test {
namespace {

/// Three squares in a pile, so three calls unless they share a blend mode, and one that is out of sight.
constexpr const char* pile_scene = R"({"size": [64, 48], "clear": [0, 0, 0, 0], "nodes": [
    {"size": [20, 20], "color": [255, 0, 0, 128]},
    {"size": [20, 20], "position": [10, 10], "color": [0, 255, 0, 255], "blend": "none"},
    {"size": [20, 20], "position": [25, 25], "color": [0, 0, 255, 255]},
    {"size": [20, 20], "position": [-5000, 0]}]})";

}  // namespace

Process::Process(const Words& words, const std::filesystem::path& folder, std::filesystem::path log)
    : log_(std::move(log)) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, (log_.string() + ".out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, (log_.string() + ".err").c_str(), O_WRONLY | O_CREAT, 0600);
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = const_cast<char*>(words[i].c_str());
    EXPECT_EQ(posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ), 0) << words[0];
    posix_spawn_file_actions_destroy(&actions);
}

Process::~Process() {
    if (id_ <= 0) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

std::string Process::output_so_far() const {
    return must(assets::read_file(log_.string() + ".out"));
}

Outcome Process::wait() {
    int status = 0;
    if (id_ <= 0 || !eventually([&] { return waitpid(id_, &status, WNOHANG) == id_; })) return {};
    id_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output_so_far(),
            must(assets::read_file(log_.string() + ".err"))};
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

testing::AssertionResult contains(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text.substr(0, 2000);
}

CommandTest::CommandTest() {
    std::string name = std::filesystem::temp_directory_path() / "drawq-command-XXXXXX";
    EXPECT_NE(mkdtemp(name.data()), nullptr);
    root_ = name;
    create_directory(path(""));
    write("pile.json", pile_scene);
}

CommandTest::~CommandTest() {
    std::error_code ignored;
    remove_all(root_, ignored);
}

std::unique_ptr<Process> CommandTest::start(const Words& words) {
    return std::make_unique<Process>(words, path(""), root_ / std::to_string(++processes_));
}

Words CommandTest::drawq_words(const std::string& line, const std::string& environment) {
    Words words{"env"};
    const auto add = [&words](const std::string& text) {
        std::istringstream stream(text);
        for (std::string word; stream >> word;) words.push_back(word);
    };
    add(environment);
    words.emplace_back(DRAWQ_COMMAND);
    add(line);
    return words;
}

Outcome CommandTest::drawq(const std::string& line, const std::string& environment) {
    return run(drawq_words(line, environment));
}

bool CommandTest::is_installed(const std::string& program) {
    return run({"sh", "-c", "command -v \"$0\"", program}).status == 0;
}

void CommandTest::write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string CommandTest::read(const std::string& name) const {
    return must(assets::read_file(path(name)));
}

Image CommandTest::picture(const std::string& name) const {
    return must(assets::read_image(path(name)));
}

std::set<std::string> CommandTest::files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path(""))) {
        names.insert(entry.path().filename());
    }
    return names;
}

}  // namespace drawq::test
