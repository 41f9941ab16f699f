// Custom properties and classes, in each of the forms that Tiled has written.
#pragma once

#include <cstddef>
#include <string>

#include "assets/document.hpp"
#include "drawq/assets/properties.hpp"

namespace drawq::assets {

/// Those of a map, layer, tileset, tile or object.
Properties properties_of(const Node& owner);

/// JSON from before Tiled 1.2 has an object of values, and perhaps another with their types.
Properties properties_from_members(const Node& values, const Node& types);

/// The class of a tile or an object. Tiled 1.9 alone calls it "class" there.
std::string class_of(const Node& owner);

/// `own`, and those of `inherited` that it does not name.
Properties overriding(Properties own, const Properties& inherited);

/// About how much memory a copy takes.
std::size_t bytes_in(const Properties& properties);

}  // namespace drawq::assets
