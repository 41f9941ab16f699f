// Many programs draw to a texture and then show that. A report looks through the last step, at the draws.
#pragma once

#include "drawq/device.hpp"
#include "drawq/explain.hpp"

namespace drawq::command {

/// A target whose contents appear in the picture.
struct Stage {
    Target target = Target::none;
    Size size;
    Bounds place;         // In the picture.
    std::string texture;  // The name of its colour.
};

/// The first target that a draw of the unbatched frame spreads over at least half of the picture.
[[nodiscard]] std::optional<Stage> find_stage(const Explanation& each_draw, const Device& device,
                                              Target picture, Size size);

/// Takes what was drawn on the stage for drawn where the picture shows it, so that the page can outline it.
/// The calls that show the stage lose their colour, and their draws lose their bounds.
void move_to_picture(Explanation& explanation, const Stage& stage, Target picture);

/// For each call of the unbatched frame, the colour of the call that has its draw in `explanation`.
[[nodiscard]] std::vector<Color> colors_by_batch(const Explanation& each_draw,
                                                 const Explanation& explanation);

}  // namespace drawq::command
