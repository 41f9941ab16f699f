// What a linked program reads of its inputs.
#pragma once

#include <string_view>

#include "drawq/driver.hpp"
#include "gl/api.hpp"

namespace drawq::gl {

/// The user's part of each stage.
struct StageSources {
    std::string_view vertex;
    std::string_view fragment;
    std::string_view compute;
};

/// For a program with one texture slot, whose uniform blocks have their bindings.
ShaderNeeds reflect(GLuint program, const StageSources& sources);

}  // namespace drawq::gl
