#include "report/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "command/outputs.hpp"
#include "report/stage.hpp"

namespace drawq::command {
namespace {

constexpr std::size_t most_shares = 8;
constexpr int check_bits = 6;

std::vector<Comparison::Share> shares_of(const Explanation& explanation) {
    std::map<std::string, double> by_label;
    for (const ExplainedDraw& draw : explanation.draws) {
        if (!draw.bounds) continue;
        const auto [left, top, right, bottom] = *draw.bounds;
        by_label[draw.label.empty() ? "(no label)" : draw.label] += double{right - left} * (bottom - top);
    }
    std::vector<Comparison::Share> shares;
    shares.reserve(by_label.size());
    for (const auto& [label, pixels] : by_label) shares.push_back({label, pixels});
    std::ranges::stable_sort(shares, std::greater(), &Comparison::Share::pixels);
    shares.resize(std::min(shares.size(), most_shares));
    return shares;
}

/// A call's number with a check of it, so that a mix of several numbers is seldom taken for one.
std::uint64_t code_of(std::uint64_t call) {
    return call << check_bits | (call + 1) * 0x9E37'79B9'7F4A'7C15 >> (64 - check_bits);
}

std::array<int, 3> channels_of(Color color) {
    return {color.r, color.g, color.b};
}

std::string with_commas(std::uint64_t number) {
    return number < 1000 ? std::to_string(number)
                         : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string count_of(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

}  // namespace

Result<Measurement> Survey::draw_with(const std::function<void(FrameOptions&)>& change) {
    FrameOptions& options = renderer_.frame().options();
    const FrameOptions before = options;
    change(options);
    Result<Measurement> measurement = renderer_.draw(size_, time_);
    options = before;
    return measurement;
}

Result<Comparison> Survey::compare(const FrameStats& drawn) {
    const Result<Measurement> neighbours = draw_with([](FrameOptions& options) {
        options.batching = Batching::adjacent;
        options.texture_slots = 1;
        options.max_quads = 0;
        options.explain = false;
    });
    if (!neighbours.ok()) return neighbours.status();
    const Result<Measurement> unbatched =
        draw_with([](FrameOptions& options) { options.batching = Batching::none; });
    if (!unbatched.ok()) return unbatched.status();
    Result<Explanation> each_draw = explain(renderer_.frame());
    if (!each_draw.ok()) return each_draw.status();
    Comparison comparison{drawn, unbatched->counts, 0, neighbours->counts.draw_calls, *std::move(each_draw),
                          {}};
    if (std::ranges::all_of(comparison.each_draw.buckets, &ExplainedBucket::is_2d)) {
        comparison.pixels = 1.0 * size_.width * size_.height;
        comparison.shares = shares_of(comparison.each_draw);
    }
    return comparison;
}

// A canvas may choose other shaders, and so other batches, for a frame that it colours. Each draw is then
// given the colour that it has in the explanation.
Result<Image> Survey::picture_by_batch(const Explanation& explanation, const Explanation& each_draw) {
    std::vector<Color> colors;
    colors.reserve(explanation.batches.size());
    for (const ExplainedBatch& batch : explanation.batches) colors.push_back(batch.color);
    const Result<Measurement> drawn = draw_with([&](FrameOptions& options) {
        options.color_by_batch = true;
        options.batch_colors = colors;
    });
    if (!drawn.ok()) return drawn.status();
    if (drawn->counts.batches == colors.size()) return renderer_.read();
    return picture_with(colors_by_batch(each_draw, explanation));
}

Result<Image> Survey::picture_with(std::span<const Color> colors) {
    const Result<Measurement> drawn = draw_with([colors](FrameOptions& options) {
        options.batching = Batching::none;
        options.explain = false;
        options.color_by_batch = true;
        options.batch_colors = colors;
    });
    return drawn.ok() ? renderer_.read() : drawn.status();
}

// Blending, shrinking and later passes all mix colours, so a number cannot be painted as one colour. Each
// channel of a picture therefore carries one bit of it. Against pictures with every bit off and every bit on,
// a channel shows which way most of the pixel's colour voted.
Result<Image> Survey::painters(const Explanation& each_draw) {
    const std::size_t calls = each_draw.batches.size();
    const auto picture_of_bits = [&](const std::function<std::uint64_t(std::size_t call)>& bits_of) {
        constexpr std::uint64_t on = 128;  // Leaves room for added light.
        std::vector<Color> colors;
        for (std::size_t call = 0; call < calls; ++call) {
            const auto level = [bits = bits_of(call)](int bit) {
                return static_cast<std::uint8_t>((bits >> bit & 1) * on);
            };
            colors.push_back({level(0), level(1), level(2), each_draw.batches[call].color.a});
        }
        return picture_with(colors);
    };
    Result<Image> all_off = picture_of_bits([](std::size_t) { return 0U; });
    if (!all_off.ok()) return all_off;
    Result<Image> all_on = picture_of_bits([](std::size_t) { return 7U; });
    if (!all_on.ok()) return all_on;

    std::vector<std::uint64_t> codes(all_on->pixels.size());
    for (std::size_t first = 0; first < std::bit_width(calls) + std::size_t{check_bits}; first += 3) {
        Result<Image> votes = picture_of_bits([first](std::size_t call) { return code_of(call) >> first; });
        if (!votes.ok()) return votes;
        for (std::size_t i = 0; i < codes.size(); ++i) {
            const auto off = channels_of(all_off->pixels[i]);
            const auto full = channels_of(all_on->pixels[i]);
            const auto seen = channels_of(votes->pixels[i]);
            for (std::size_t bit = 0; bit < 3; ++bit) {
                if (std::abs(seen[bit] - full[bit]) < std::abs(seen[bit] - off[bit]))
                    codes[i] |= std::uint64_t{1} << (first + bit);
            }
        }
    }
    Image image{size_, std::vector<Color>(codes.size())};
    for (std::size_t i = 0; i < codes.size(); ++i) {
        const std::uint64_t call = codes[i] >> check_bits;
        const bool is_drawn = all_on->pixels[i] != all_off->pixels[i];
        const std::uint64_t value = !is_drawn ? 0 : call < calls && code_of(call) == codes[i] ? call + 2 : 1;
        image.pixels[i] = {static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(value >> 8),
                           static_cast<std::uint8_t>(value >> 16), 255};
    }
    return image;
}

Image overdraw_picture(const Explanation& explanation, Target target, Size size) {
    // For 0, 1, 2, 3 to 4, 5 to 8, and more.
    constexpr std::array<Color, 6> heat{
        {{0, 0, 0}, {32, 64, 160}, {32, 160, 112}, {224, 208, 64}, {240, 112, 48}, {255, 255, 255}}};
    const auto width = static_cast<std::size_t>(size.width);
    const auto height = static_cast<std::size_t>(size.height);
    // Each draw marks its corners, and running sums across and down fill it in.
    std::vector<int> marks((width + 1) * (height + 1));
    for (const ExplainedDraw& draw : explanation.draws) {
        if (!draw.bounds || explanation.buckets[explanation.batches[draw.batch].bucket].target != target)
            continue;
        const auto pixel = [](float edge, std::size_t most) {
            return std::min(static_cast<std::size_t>(std::lround(std::max(edge, 0.0F))), most);
        };
        const auto mark = [&](float x, float y) -> int& {
            return marks[pixel(y, height) * (width + 1) + pixel(x, width)];
        };
        const auto [left, top, right, bottom] = *draw.bounds;
        ++mark(left, top);
        --mark(right, top);
        --mark(left, bottom);
        ++mark(right, bottom);
    }
    Image image{size, {}};
    std::vector<int> above(width);
    for (std::size_t y = 0; y < height; ++y) {
        int across = 0;
        for (std::size_t x = 0; x < width; ++x) {
            const int layers = above[x] += across += marks[y * (width + 1) + x];
            const std::size_t step =
                layers <= 0 ? 0
                            : 1 + static_cast<std::size_t>(std::bit_width(static_cast<unsigned>(layers - 1)));
            image.pixels.push_back(heat[std::min(step, heat.size() - 1)]);
        }
    }
    return image;
}

std::string opening_text(const Comparison& comparison) {
    const FrameStats& given = comparison.unbatched;
    std::string text = "As submitted: " + count_of(given.submitted + given.culled, "draw");
    if (given.culled != 0) text += fmt::format(" ({} out of sight)", with_commas(given.culled));
    text += fmt::format(", or {} if neighbours with one texture and state merge.\nWith drawq:   {}.\n",
                        count_of(comparison.neighbour_calls, "call"),
                        count_of(comparison.drawn.draw_calls, "call"));
    if (comparison.overdraw(given) == 0) return text;
    return text +
           fmt::format("Each pixel is shaded {:.2f} times as submitted, and {:.2f} times with drawq.\n",
                       comparison.overdraw(given), comparison.overdraw(comparison.drawn));
}

std::string shares_text(const Comparison& comparison) {
    std::string text = comparison.shares.empty() ? "" : "\n      pixels  submitted by\n";
    for (const auto& [label, pixels] : comparison.shares)
        text += fmt::format("{:>12}  {}\n", with_commas(static_cast<std::uint64_t>(std::llround(pixels))),
                            for_terminal(label, true));
    return text;
}

nlohmann::ordered_json comparison_json(const Comparison& comparison) {
    nlohmann::ordered_json shares = nlohmann::ordered_json::array();
    for (const Comparison::Share& share : comparison.shares)
        shares.push_back({{"label", share.label}, {"pixels", std::llround(share.pixels)}});
    return {{"draws", comparison.unbatched.submitted + comparison.unbatched.culled},
            {"calls", comparison.neighbour_calls},
            {"overdraw", comparison.overdraw(comparison.unbatched)},
            {"overdraw_with_drawq", comparison.overdraw(comparison.drawn)},
            {"hidden", comparison.drawn.hidden},
            {"pixels", std::move(shares)}};
}

}  // namespace drawq::command
