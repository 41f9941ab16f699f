// A frame as a CSV file, with a row for each draw. docs/capture.md lists the columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "drawq/pixels.hpp"
#include "drawq/status.hpp"

namespace drawq::tool {

struct TableDraw {
    Bounds bounds;
    std::string texture;  // Empty for a solid fill.
    std::string state;
    std::string label;
    bool operator==(const TableDraw&) const = default;
};

/// The message of a failure begins with the line, if one is at fault.
Result<std::vector<TableDraw>> read_draw_table(std::string_view text);

}  // namespace drawq::tool
