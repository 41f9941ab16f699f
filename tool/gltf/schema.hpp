// The checks that a glTF file's JSON passes before anything reads it.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace drawq::tool::gltf {

/// Refuses another version of glTF, a required extension that is not read, and any value that the reader uses
/// if it is missing, of the wrong type or an index out of range. Rewrites 2.0 as 2 where an integer is due.
void check_schema(nlohmann::json& root);

}  // namespace drawq::tool::gltf
