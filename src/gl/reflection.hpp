// What a linked program reads of its inputs.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "drawq/driver.hpp"
#include "gl/glsl_text.hpp"
#include "gl/program.hpp"

namespace drawq::gl {

/// The user's part of each stage.
struct StageTexts {
    StageTexts(std::string_view vertex_source, std::string_view fragment_source,
               std::string_view compute_source)
        : vertex(vertex_source), fragment(fragment_source), compute(compute_source) {}

    [[nodiscard]] bool is_compute() const { return !compute.code().empty(); }

    GlslText vertex;
    GlslText fragment;
    GlslText compute;
};

/// The samplers of DRAWQ_TEXTURE_n and DRAWQ_PASS_TEXTURE_n that a program reads.
struct DeclaredSamplers {
    std::array<std::optional<SamplerType>, max_textures> textures{};
    std::array<std::optional<SamplerType>, max_pass_textures> pass_textures{};
};

/// It fails for a type of sampler that fits none of drawq's textures.
Result<DeclaredSamplers> declared_samplers(GLuint program);

/// For a program with one texture slot, whose uniform blocks have their bindings.
ShaderNeeds reflect(const Program& program, const StageTexts& sources);

}  // namespace drawq::gl
