// Runs programs as a user does, in a folder of the test's own.
#pragma once

#include <gtest/gtest.h>
#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "drawq/pixels.hpp"

namespace drawq::test {

using Words = std::vector<std::string>;

struct Outcome {
    int status = -1;  // Above 128 after a signal.
    std::string out;
    std::string err;
};

/// One that is still running at the end of its life is stopped.
class Process {
public:
    /// Its standard output and error go to files whose names begin with `log`.
    Process(const Words& words, const std::filesystem::path& folder, std::filesystem::path log);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] std::string output_so_far() const;
    /// Stops it after two minutes.
    Outcome wait();

private:
    std::filesystem::path log_;
    pid_t id_ = 0;
};

/// Asks again until the answer is true, for at most two minutes.
bool eventually(const std::function<bool()>& condition);

testing::AssertionResult contains(const std::string& text, const std::string& part);

class CommandTest : public testing::Test {
protected:
    CommandTest();
    ~CommandTest() override;

    [[nodiscard]] std::unique_ptr<Process> start(const Words& words);
    Outcome run(const Words& words) { return start(words)->wait(); }
    /// `line` is split at spaces. Before it may stand arguments of `env`.
    Outcome drawq(const std::string& line, const std::string& environment = "");
    [[nodiscard]] static Words drawq_words(const std::string& line, const std::string& environment);
    bool is_installed(const std::string& program);

    [[nodiscard]] std::filesystem::path path(const std::string& name) const { return root_ / "work" / name; }
    void write(const std::string& name, const std::string& bytes) const;
    [[nodiscard]] std::string read(const std::string& name) const;
    [[nodiscard]] Image picture(const std::string& name) const;
    [[nodiscard]] std::set<std::string> files() const;

private:
    std::filesystem::path root_;
    int processes_ = 0;
};

inline Color pixel_at(const Image& image, int x, int y) {
    const int index = y * image.size.width + x;
    return image.pixels.at(static_cast<std::size_t>(index));
}

}  // namespace drawq::test
