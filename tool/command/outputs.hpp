// What a run writes: all of it or none of it.
#pragma once

#include <span>
#include <string>

#include "drawq/pixels.hpp"
#include "drawq/status.hpp"

namespace drawq::command {

struct Output {
    std::string path;  // Or `standard_output`.
    std::string bytes;
};

/// Each file is written beside its place, and all are moved there only when all are whole. So after a
/// failure existing files are as they were. A link is followed; a pipe or a device is written directly.
Status write_outputs(std::span<const Output> outputs);

/// Text that quotes names from files, whose control characters must not reach the terminal.
[[nodiscard]] std::string for_terminal(std::string_view text, bool on_one_line = false);
/// These two write to standard error.
void print_message(std::string_view message);
void print_notes(std::span<const std::string> notes);

/// The bytes of a PNG file with straight alpha.
Result<std::string> encode_png(Image premultiplied);

}  // namespace drawq::command
