#include <fmt/os.h>

#include <cmath>

#include "sort/against_peers.hpp"

namespace drawq::bench {
namespace {

constexpr double panel_width = 280;
constexpr double plot_top = 40;
constexpr double plot_height = 240;
constexpr std::array line_colors{"#d62728", "#1f77b4", "#aec7e8", "#2ca02c", "#9467bd",
                                 "#8c564b", "#ffbb78", "#ff7f0e", "#555555"};

double x_of(std::size_t size) {
    return 50 + (std::log10(static_cast<double>(size)) - 2) / 4 * (panel_width - 70);
}

// From a quarter of a nanosecond to 128.
double y_of(double nanoseconds) {
    return plot_top + plot_height * (7 - std::log2(nanoseconds)) / 9;
}

void write_panel(fmt::ostream& out, std::span<const Cell> cells, std::string_view workload) {
    out.print("<text x='50' y='24' font-weight='bold'>{}</text>\n", workload);
    for (const double time : {0.25, 1.0, 4.0, 16.0, 64.0}) {
        out.print(
            "<path d='M50 {0:.0f}H{1}' stroke='#ddd'/><text x='44' y='{0:.0f}' dy='4' "
            "text-anchor='end'>{2}</text>\n",
            y_of(time), panel_width - 20, time);
    }
    constexpr std::array size_names{"100", "1k", "10k", "100k", "1M"};
    for (std::size_t i = 0; i < sort_sizes.size(); ++i) {
        out.print("<text x='{:.0f}' y='{}' text-anchor='middle'>{}</text>\n", x_of(sort_sizes[i]),
                  plot_top + plot_height + 18, size_names[i]);
    }
    for (std::size_t line = 0; line < cells[0].timings.size(); ++line) {
        out.print("<polyline fill='none' stroke='{}' stroke-width='{}' points='", line_colors.at(line),
                  line == 0 ? 3 : 1.5);
        for (const Cell& cell : cells) {
            const double time = cell.timings[line].nanoseconds;
            if (cell.workload == workload && !std::isnan(time))
                out.print("{:.0f},{:.1f} ", x_of(cell.size), y_of(time));
        }
        out.print("'/>\n");
    }
}

}  // namespace

void write_chart(const char* path, std::span<const Cell> cells, std::span<const std::string_view> workloads) {
    const double legend = panel_width * static_cast<double>(workloads.size());
    fmt::ostream out = fmt::output_file(path);
    out.print(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='330' font-family='sans-serif' "
        "font-size='12'>\n"
        "<rect width='{0}' height='330' fill='white'/>\n"
        "<text x='50' y='322'>Nanoseconds a key against the number of keys, both on log scales. Lower is "
        "faster.</text>\n",
        legend + 140);
    for (std::size_t i = 0; i < workloads.size(); ++i) {
        out.print("<g transform='translate({} 0)'>\n", panel_width * static_cast<double>(i));
        write_panel(out, cells, workloads[i]);
        out.print("</g>\n");
    }
    for (std::size_t line = 0; line < cells[0].timings.size(); ++line) {
        const std::size_t y = 60 + 22 * line;
        out.print("<path d='M{} {}h18' stroke='{}' stroke-width='3'/><text x='{}' y='{}'>{}</text>\n", legend,
                  y, line_colors.at(line), legend + 24, y + 4, cells[0].timings[line].contender);
    }
    out.print("</svg>\n");
}

}  // namespace drawq::bench
