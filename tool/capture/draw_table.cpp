#include "capture/draw_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

namespace drawq::tool {
namespace {

using Row = std::vector<std::string>;

constexpr std::size_t most_rows_above_header = 100;

void replace_all(std::string& text, std::string_view old, std::string_view with) {
    if (text.find(old) == std::string::npos) return;
    std::string result;
    std::size_t from = 0;
    for (std::size_t at = 0; (at = text.find(old, from)) != std::string::npos; from = at + old.size())
        result.append(text, from, at - from).append(with);
    text = result.append(text, from);
}

std::string trimmed(std::string cell) {
    replace_all(cell, "\xC2\xA0", " ");
    cell.erase(cell.find_last_not_of(" \t\x1A") + 1);
    return cell.erase(0, cell.find_first_not_of(" \t"));
}

/// Cuts text into rows as RFC 4180 says, with any separator and any kind of line end.
class Rows {
public:
    Rows(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// Passes over empty rows and comments. Nothing at the end.
    std::optional<Row> next() {
        while (!rest_.empty()) {
            line = lines_ended_ + 1;
            const bool is_comment = rest_.starts_with("# ") || rest_.starts_with("//");
            if (is_comment) rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_of("\r\n")));
            Row row = read_row();
            if (!std::ranges::all_of(row, &std::string::empty)) return row;
        }
        return std::nullopt;
    }

    std::size_t line = 0;  // On which the last row began.
    bool has_open_quote = false;

private:
    bool skip(char letter) {
        const bool is_next = rest_.starts_with(letter);
        rest_.remove_prefix(is_next ? 1 : 0);
        return is_next;
    }

    Row read_row() {
        Row row(1);
        bool is_blank = true;  // The cell, so far.
        while (!rest_.empty()) {
            const char letter = rest_.front();
            rest_.remove_prefix(1);
            const bool ends_line = letter == '\n' || letter == '\r';
            if (letter == '\r') skip('\n');
            lines_ended_ += ends_line ? 1 : 0;
            if (letter == '"' && (has_open_quote ? !skip('"') : is_blank)) {
                has_open_quote = !has_open_quote;
            } else if (!has_open_quote && ends_line) {
                break;
            } else if (!has_open_quote && letter == separator_) {
                row.emplace_back();
                is_blank = true;
            } else {
                row.back() += ends_line ? '\n' : letter;
                is_blank &= letter == ' ';
            }
        }
        for (std::string& cell : row) cell = trimmed(std::move(cell));
        return row;
    }

    std::string_view rest_;
    char separator_;
    std::size_t lines_ended_ = 0;
};

struct Columns {
    Row header;
    std::array<std::size_t, 4> place{};  // Left and top, then right and bottom or width and height.
    bool has_size = false;
    std::optional<std::size_t> texture{};
    std::optional<std::size_t> label{};
    std::vector<std::size_t> state{};
    std::string repeated{};
};

/// "Width (px)" is "width".
std::string plain_name(const std::string& heading) {
    std::string name;
    for (const char letter : heading.substr(0, heading.find_first_of("(["))) {
        const auto byte = static_cast<unsigned char>(letter);
        if (std::isalnum(byte) != 0) name += static_cast<char>(std::tolower(byte));
    }
    return name;
}

std::optional<Columns> columns_of(const Row& header) {
    Columns columns{header};
    Row names(header.size());
    std::ranges::transform(header, names.begin(), plain_name);
    const auto find = [&](std::initializer_list<std::string_view> spellings) -> std::optional<std::size_t> {
        for (const std::string_view spelling : spellings) {
            const auto found = std::ranges::find(names, spelling);
            if (found == names.end()) continue;
            if (std::ranges::count(names, spelling) > 1) columns.repeated = spelling;
            return static_cast<std::size_t>(found - names.begin());
        }
        return std::nullopt;
    };
    const auto left = find({"x", "left", "x0", "minx"});
    const auto top = find({"y", "top", "y0", "miny"});
    columns.has_size = find({"width", "w"}) && find({"height", "h"});
    const auto across = columns.has_size ? find({"width", "w"}) : find({"right", "x1", "maxx"});
    const auto down = columns.has_size ? find({"height", "h"}) : find({"bottom", "y1", "maxy"});
    if (!left || !top || !across || !down) return std::nullopt;
    columns.place = {*left, *top, *across, *down};
    columns.texture = find({"texture", "textureid", "texturename", "tex", "picture", "image"});
    columns.label = find({"label", "name"});
    for (const char* name : {"state", "stateid", "shader", "material", "blend", "blendmode", "filter"}) {
        if (const auto column = find({name})) columns.state.push_back(*column);
    }
    return columns;
}

Result<float> number_in(std::string text, char separator) {
    replace_all(text, "\xE2\x88\x92", "-");
    if (text.starts_with('+')) text.erase(0, 1);
    if (const std::size_t comma = text.find(','); comma != std::string::npos) {
        if (separator != ';' && comma + 4 == text.size() && !text.starts_with("0,"))
            return Status(
                Error::malformed_file,
                "may have a decimal comma or a thousands separator; write it with a point or with neither");
        text[comma] = '.';
    }
    float value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && std::isfinite(value)) return value;
    return Status(Error::malformed_file, "is not a number of pixels, such as 1200 or 12.5");
}

Result<TableDraw> draw_of(Row row, const Columns& columns, char separator) {
    while (row.size() > columns.header.size() && row.back().empty()) row.pop_back();
    if (row.size() > columns.header.size()) {
        return Status(Error::malformed_file, fmt::format("there are {} cells, but the header has {}; put "
                                                         "quotes around a cell that holds the separator",
                                                         row.size(), columns.header.size()));
    }
    row.resize(columns.header.size());
    std::array<float, 4> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::string& cell = row[columns.place[i]];
        const Result<float> number = number_in(cell, separator);
        if (!number.ok()) {
            return Status(Error::malformed_file,
                          fmt::format("{} \"{:.40}\" {}", columns.header[columns.place[i]], cell,
                                      number.status().message()));
        }
        numbers[i] = *number;
    }
    const auto [left, top, across, down] = numbers;
    const auto [low_x, high_x] = std::minmax({left, columns.has_size ? left + across : across});
    const auto [low_y, high_y] = std::minmax({top, columns.has_size ? top + down : down});
    TableDraw draw{{low_x, low_y, high_x, high_y},
                   columns.texture ? row[*columns.texture] : "",
                   "",
                   columns.label ? row[*columns.label] : ""};
    for (const std::size_t column : columns.state)
        draw.state += (column == columns.state.front() ? "" : ", ") + row[column];
    return draw;
}

Result<std::vector<TableDraw>> read_below_header(Rows& rows, const Columns& columns, char separator) {
    const auto at_line = [&](std::string_view cause) {
        return Status(Error::malformed_file, fmt::format("line {}: {}", rows.line, cause));
    };
    if (!columns.repeated.empty()) return at_line("two columns are named " + columns.repeated);
    if (!columns.texture && columns.state.empty())
        return at_line("the header has no column named texture or state");
    std::vector<TableDraw> draws;
    bool has_point = false;
    bool has_comma = false;
    while (std::optional<Row> row = rows.next()) {
        if (rows.has_open_quote) return at_line("a quote is never closed");
        if (*row == columns.header) continue;
        for (const std::size_t column : columns.place) {
            const std::string_view cell = column < row->size() ? std::string_view((*row)[column]) : "";
            has_point |= cell.find('.') != std::string_view::npos;
            has_comma |= cell.find(',') != std::string_view::npos;
        }
        if (has_point && has_comma)
            return at_line(
                "numbers have both points and commas; use one for decimals, and none for thousands");
        Result<TableDraw> draw = draw_of(*std::move(row), columns, separator);
        if (!draw.ok()) return at_line(draw.status().message());
        draws.push_back(*std::move(draw));
    }
    if (draws.empty()) return Status(Error::malformed_file, "there is no draw below the header");
    return draws;
}

}  // namespace

// The header tells the separator: it is the one with which a row names the columns.
Result<std::vector<TableDraw>> read_draw_table(std::string_view text) {
    if (text.substr(0, 4096).find('\0') != std::string_view::npos)
        return Status(Error::unsupported_file, "this is UTF-16 or not text; save it as CSV UTF-8");
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    for (const char separator : {',', ';', '\t', '|'}) {
        Rows rows(text, separator);
        for (std::size_t above = 0; above <= most_rows_above_header; ++above) {
            const std::optional<Row> row = rows.next();
            if (!row) break;
            if (const std::optional<Columns> columns = columns_of(*row))
                return read_below_header(rows, *columns, separator);
        }
    }
    return Status(Error::malformed_file,
                  "there is no header; begin with the line x,y,width,height,texture,state or "
                  "left,top,right,bottom,texture,state");
}

}  // namespace drawq::tool
