#include "command/options.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <vector>

#include "command/offscreen.hpp"

namespace drawq::command {
namespace {

constexpr std::uint32_t most_threads = 1024;
constexpr std::uint32_t most_frames = 1'000'000;
constexpr std::uint32_t any_count = 0xFFFF'FFFF;

/// CLI11's own conversion would read 010 as 8 and wrap -1 round.
template <class Number>
std::optional<Number> decimal(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

/// `take` stores the value, or else says what it expected.
using TakeValue = std::function<std::string(const std::string& value)>;

void add_value(CLI::App& app, const std::string& flag, const char* type, const char* help, TakeValue take) {
    const auto check = [flag, take = std::move(take)](const std::string& value) {
        const std::string expected = take(value);
        if (!expected.empty()) {
            throw CLI::ValidationError(flag, fmt::format("expected {}, not \"{}\"", expected, value));
        }
    };
    app.add_option_function<std::string>(flag, check, help)
        ->type_name(type)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

template <class Place>
TakeValue count_into(Place& place, std::uint32_t least, std::uint32_t most) {
    return [&place, least, most](const std::string& value) {
        const std::optional<std::uint32_t> count = decimal<std::uint32_t>(value);
        if (!count || *count < least || *count > most) {
            return fmt::format("a whole number from {} to {}", least, most);
        }
        const std::uint32_t accepted = *count;
        place = accepted;
        return std::string();
    };
}

/// `names` are in the order of the enumerators.
template <class Enum>
TakeValue choice_into(Enum& place, std::vector<std::string> names) {
    return [&place, names = std::move(names)](const std::string& value) {
        const auto found = std::ranges::find(names, value);
        if (found == names.end()) return fmt::format("one of {}", fmt::join(names, ", "));
        place = static_cast<Enum>(found - names.begin());
        return std::string();
    };
}

TakeValue path_into(std::string& place) {
    return [&place](const std::string& value) {
        place = value;
        return std::string(value.empty() ? "the name of a file" : "");
    };
}

TakeValue size_into(std::optional<Size>& place) {
    return [&place](std::string_view value) -> std::string {
        const std::size_t cross = value.find_first_of("xX");
        const auto width = decimal<std::int32_t>(value.substr(0, cross));
        const auto height = decimal<std::int32_t>(value.substr(cross + 1));
        if (cross == std::string_view::npos || !width || !height || !is_picture_size({*width, *height})) {
            return fmt::format("a size such as 1280x720, of {}", picture_limits());
        }
        place = Size{*width, *height};
        return {};
    };
}

TakeValue seconds_into(double& place) {
    return [&place](const std::string& value) {
        place = decimal<double>(value).value_or(-1);
        return std::string(std::isfinite(place) && place >= 0 ? "" : "seconds from 0 up, such as 1.5");
    };
}

CLI::App& add_action(CLI::App& app, Options& options, Action action, const char* name, const char* help) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.callback([&options, action] { options.action = action; });
    command
        .add_option("INPUT", options.input,
                    "A Tiled map, a glTF model, a scene file, a capture, a CSV of draws, demo:sprites, "
                    "demo:inventory or demo:city")
        ->type_name("")
        ->required();
    add_value(command, "-o,--output", "FILE", "Write the picture as a PNG", path_into(options.picture));
    add_value(command, "--backend", "NAME", "gl (default), gles, vulkan, or null to count with no GPU",
              choice_into(options.backend, {backend_names.begin(), backend_names.end()}));
    add_value(command, "--batching", "MODE", "none, adjacent or reorder (default)",
              choice_into(options.frame.batching, {"none", "adjacent", "reorder"}));
    add_value(command, "--texture-slots", "N", "Most textures in one call (default: chosen for the device)",
              count_into(options.frame.texture_slots, 1, any_count));
    add_value(command, "--max-quads", "N", "Flush after N queued quads (default: no cap)",
              count_into(options.frame.max_quads, 1, any_count));
    add_value(command, "--threads", "N", "Worker threads (default: all cores)",
              count_into(options.threads, 1, most_threads));
    add_value(command, "--size", "WxH", "Picture size (default: the input's own)", size_into(options.size));
    add_value(command, "--time", "SECONDS", "Where animations stand (default: 0)",
              seconds_into(options.time));
    add_value(command, "--frames", "N",
              action == Action::view ? "Close after N frames" : "Repeat the frame; times are medians",
              count_into(options.frames, 1, most_frames));
    add_value(command, "--stats", "FILE", "Write statistics as JSON; - is standard output",
              path_into(options.stats));
    return command;
}

void add_actions(CLI::App& app, Options& options) {
    CLI::App& render = add_action(app, options, Action::render, "render", "Draw one frame without a window");
    add_value(render, "--max-calls", "N", "Fail if the frame needs more than N calls",
              count_into(options.max_calls, 0, any_count));
    add_value(render, "--capture", "FILE", "Save the frame as a .dqc file", path_into(options.capture));

    CLI::App& explain = add_action(app, options, Action::explain, "explain",
                                   "Say why each call exists, and what would remove it");
    add_value(explain, "--html", "FILE", "Write a page with the picture and every batch",
              path_into(options.html));
    explain.add_flag("--json", options.json, "Print everything as JSON");

    add_action(app, options, Action::view, "view", "Show the scene in a window, live");

    CLI::App& record = *app.add_subcommand("record", "Save a frame of an SDL2 program as a capture");
    record.callback([&options] { options.action = Action::record; });
    record.footer("After the options: -- PROGRAM [ARGUMENT...]");
    add_value(record, "--frame", "N", "Which frame, counted by SDL_RenderPresent from 0 (default: 0)",
              count_into(options.recorded_frame, 0, any_count));
    add_value(record, "-o,--output", "FILE", "Write the capture", path_into(options.capture));
    add_value(record, "--picture", "FILE", "Write the program's own picture as a PNG",
              path_into(options.picture));
}

/// Empty for a device or a pipe, which any number of outputs may share.
std::filesystem::path file_identity(const std::string& name) {
    if (name.empty() || name == standard_output) return name;
    std::error_code ignored;  // Whoever opens the file reports what is wrong with it.
    if (std::filesystem::is_other(name, ignored)) return {};
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored);
}

Status check_files_differ(const Options& options) {
    const std::pair<const char*, std::filesystem::path> files[] = {
        {"INPUT", file_identity(options.input)},         {"-o", file_identity(options.picture)},
        {"the capture", file_identity(options.capture)}, {"--stats", file_identity(options.stats)},
        {"--html", file_identity(options.html)},         {"--json", options.json ? standard_output : ""}};
    for (const auto* one = std::begin(files); one != std::end(files); ++one) {
        for (const auto* other = one + 1; other != std::end(files); ++other) {
            if (one->second.empty() || one->second != other->second) continue;
            const std::string name = one->second.string();
            return {Error::invalid_argument,
                    fmt::format("{} and {} cannot both use {}", one->first, other->first,
                                name == standard_output ? "standard output" : name)};
        }
    }
    return {};
}

Status check_together(const Options& options) {
    if (options.action == Action::record) {
        if (options.capture.empty() || options.program.empty())
            return {Error::invalid_argument, "record needs -o FILE.dqc, then -- and the program to run"};
    } else if (options.backend != BackendKind::null) {
        if (options.action == Action::render && options.picture.empty() && options.capture.empty()) {
            return {Error::invalid_argument, "render needs -o OUT.png, or --backend null to count only"};
        }
    } else if (options.action == Action::view) {
        return {Error::invalid_argument, "--backend null draws no picture, so there is nothing to view"};
    } else if (!options.picture.empty()) {
        return {Error::invalid_argument, "--backend null draws no picture, so it takes no -o"};
    }
    return check_files_differ(options);
}

}  // namespace

Result<Options> parse_options(int count, const char* const* arguments) {
    Options options;
    CLI::App app("Sorts and batches draws into few calls that give the same picture.", "drawq");
    app.set_version_flag("--version", "drawq " DRAWQ_VERSION_TEXT, "Print the version and exit");
    app.require_subcommand(0, 1);
    add_actions(app, options);
    // The parser never sees a recorded program's arguments, so it cannot take or split any of them.
    if (count > 1 && arguments[1] == std::string_view("record")) {
        const char* const* const end = arguments + count;
        const char* const* const dashes = std::find(arguments, end, std::string_view("--"));
        if (dashes != end) options.program.assign(dashes + 1, end);
        count = static_cast<int>(dashes - arguments);
    }
    try {
        app.parse(count, arguments);
    } catch (const CLI::CallForHelp&) {
        options.action = Action::print;
        options.text = app.help();
        return options;
    } catch (const CLI::CallForVersion& version) {
        options.action = Action::print;
        options.text = fmt::format("{}\n", version.what());
        return options;
    } catch (const CLI::ParseError& error) {
        return Status(Error::invalid_argument, error.what());
    }
    if (options.action == Action::print) {
        return Status(Error::invalid_argument, "expected render, explain, view or record");
    }
    if (Status status = check_together(options); !status.ok()) return status;
    options.frame.texture_slots = std::min(options.frame.texture_slots, max_textures);
    options.frame.explain = options.action == Action::explain;
    return options;
}

}  // namespace drawq::command
