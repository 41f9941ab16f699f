// Shaders: the user's GLSL behind the prelude, linked once for each number of texture slots.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "drawq/device.hpp"
#include "gl/features.hpp"
#include "gl/object.hpp"

namespace drawq::gl {

/// The uniform buffer bindings of the prelude's blocks.
namespace binding {
inline constexpr GLuint view = 0;
inline constexpr GLuint material = 1;
inline constexpr GLuint first_range = 2;
inline constexpr GLuint dispatch = 4;
inline constexpr GLuint count = 5;
}  // namespace binding

/// The texture unit from which shaders read records: the first after the slots.
inline constexpr GLuint record_unit = max_textures;

struct Program {
    Object object;
    /// For each binding, the bytes that GL needs bound there; 0 if the program has no such block.
    std::array<std::size_t, binding::count> block_sizes{};
    GLint y_sign_location = -1;
    GLint batch_color_location = -1;
    GLint rows_location = -1;
    GLint first_word_location = -1;
    // The values that those uniforms hold.
    float y_sign = 0;
    Color batch_color{0, 0, 0, 0};
    std::array<float, 2> rows{};
    GLint first_word = 0;
};

class ShaderVariants {
public:
    ShaderVariants() = default;
    explicit ShaderVariants(const ShaderSource& source);

    /// Links the program on first use, which changes the current one. `slots` is a power of two.
    Result<Program*> program(const Features& features, std::uint32_t slots);

private:
    [[nodiscard]] Result<Program> link(const Features& features, std::uint32_t slots) const;

    std::string name_;
    std::string vertex_;
    std::string fragment_;
    std::string compute_;
    std::array<Program, 5> programs_;  ///< For 1, 2, 4, 8 and 16 slots.
};

}  // namespace drawq::gl
