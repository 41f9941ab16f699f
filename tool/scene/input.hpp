// From the INPUT of the command line to the reader that opens it.
#pragma once

#include <string>

#include "scene/scene.hpp"

namespace drawq::tool {

enum class InputKind { capture, draw_table, map, model, scene_file, sprites_demo, inventory_demo, city_demo };

[[nodiscard]] bool names_demo(const std::string& input);

/// Goes by the extension, in any case. A .json file is a scene file if it has `nodes`, and else a map.
Result<InputKind> input_kind(const std::string& input);

OpenedScene open_scene(const std::string& input, Device& device);

}  // namespace drawq::tool
