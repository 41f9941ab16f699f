// Boxes that are covered with parts of one frame.
#pragma once

#include "sprite/pen.hpp"

namespace drawq::sprite::detail {

void draw_nine_slice(Pen& pen, const Sprite& sprite, const Borders& borders, const Box& box,
                     const Transform& transform, const Style& style);
void draw_repeated(Pen& pen, const Sprite& sprite, const Box& box, const Transform& transform,
                   const Style& style);

}  // namespace drawq::sprite::detail
