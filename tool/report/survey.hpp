// What a report learns by drawing the frame again in other ways.
#pragma once

#include <nlohmann/json.hpp>

#include "command/renderer.hpp"
#include "drawq/explain.hpp"

namespace drawq::command {

/// The frame without drawq, beside the frame that was explained.
struct Comparison {
    /// The area of the bounds of the submitted draws that have one label.
    struct Share {
        std::string label;
        double pixels = 0;
    };

    FrameStats drawn;
    FrameStats unbatched;
    double pixels = 0;                  // Of the picture, or 0 unless all of the frame is 2D.
    std::uint64_t neighbour_calls = 0;  // With one texture a call and no reordering.
    Explanation each_draw;              // Of the unbatched frame.
    std::vector<Share> shares;          // The greatest first; none in 3D.

    /// All that was shaded, on any target, for each pixel of the picture.
    [[nodiscard]] double overdraw(const FrameStats& of) const {
        return pixels == 0 ? 0 : static_cast<double>(of.shaded_pixels) / pixels;
    }
};

/// Draws a scene's frame again and again. The renderer's options are as before after each use.
class Survey {
public:
    Survey(Renderer& renderer, Size size, double time) : renderer_(renderer), size_(size), time_(time) {}

    /// `drawn` is of the frame with the renderer's own options.
    Result<Comparison> compare(const FrameStats& drawn);
    Result<Image> picture_by_batch(const Explanation& explanation, const Explanation& each_draw);
    /// For each pixel, the call of the unbatched frame that gave it most of its colour. That is its number
    /// plus 2, with red as the lowest byte; 0 where nothing was drawn, and 1 where no call gave most. Calls
    /// with no colour are looked through.
    Result<Image> painters(const Explanation& each_draw);

private:
    Result<Measurement> draw_with(const std::function<void(FrameOptions&)>& change);
    Result<Image> picture_with(std::span<const Color> colors);

    Renderer& renderer_;
    Size size_;
    double time_;
};

/// How many bounds of the draws into `target` lie on each pixel, in the colours of the page's legend.
[[nodiscard]] Image overdraw_picture(const Explanation& explanation, Target target, Size size);

/// The lines that open a report.
[[nodiscard]] std::string opening_text(const Comparison& comparison);
/// A table of where the pixels go.
[[nodiscard]] std::string shares_text(const Comparison& comparison);
[[nodiscard]] nlohmann::ordered_json comparison_json(const Comparison& comparison);

}  // namespace drawq::command
