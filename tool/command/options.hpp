// The command line.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drawq/frame.hpp"

namespace drawq::command {

enum class Action { print, render, explain, view, record };
enum class BackendKind { gl, gles, vulkan, null };
inline constexpr std::array backend_names{"gl", "gles", "vulkan", "null"};

/// In place of the name of an output file.
inline constexpr std::string_view standard_output = "-";

struct Options {
    Action action = Action::print;
    std::string text;  // What `Action::print` prints: the help or the version.

    std::string input;
    BackendKind backend = BackendKind::gl;
    FrameOptions frame;
    std::optional<std::uint32_t> threads;
    std::optional<Size> size;
    double time = 0;
    std::optional<std::uint32_t> frames;
    std::optional<std::uint32_t> max_calls;

    std::vector<std::string> program;  // What `Action::record` runs, and its arguments.
    std::uint32_t recorded_frame = 0;

    // Empty where that output is not wanted.
    std::string picture;
    std::string capture;
    std::string stats;
    std::string html;
    bool json = false;
};

/// A failure is a wrong command line. No file is opened.
Result<Options> parse_options(int count, const char* const* arguments);

}  // namespace drawq::command
