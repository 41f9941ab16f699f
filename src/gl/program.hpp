// Shaders: the user's GLSL behind the prelude, linked once for each number of texture slots.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "drawq/driver.hpp"
#include "gl/features.hpp"
#include "gl/object.hpp"

namespace drawq::gl {

/// The uniform buffer bindings of the prelude's blocks.
namespace binding {
inline constexpr GLuint view = 0;
inline constexpr GLuint material = 1;
inline constexpr GLuint first_range = 2;
inline constexpr GLuint dispatch = 4;
inline constexpr GLuint first_pass_range = 5;
inline constexpr GLuint count = 7;
}  // namespace binding

/// The texture unit from which shaders read records: the first after the slots.
inline constexpr GLuint record_unit = max_textures;
/// The view's textures follow it. Every context has at least 32 units.
inline constexpr GLuint first_pass_unit = record_unit + 1;
inline constexpr GLuint unit_count = first_pass_unit + max_pass_textures;

/// With a number, these name the samplers of DRAWQ_TEXTURE_n and DRAWQ_PASS_TEXTURE_n.
inline constexpr std::string_view texture_prefix = "drawq_texture_";
inline constexpr std::string_view pass_texture_prefix = "drawq_pass_texture_";

/// One of the prelude's plain uniforms. It costs a call only if the program has it and its value changes.
template <class Scalar, std::size_t Count>
class Uniform {
public:
    Uniform() = default;
    Uniform(GLuint program, const char* name) : location_(glGetUniformLocation(program, name)) {}

    /// Its program must be the current one.
    void set(const std::array<Scalar, Count>& value) {
        if (location_ < 0 || value == value_) return;
        value_ = value;
        if constexpr (std::is_same_v<Scalar, GLint>) {
            (Count == 1 ? glUniform1iv : glUniform2iv)(location_, 1, value.data());
        } else {
            (Count == 1   ? glUniform1fv
             : Count == 2 ? glUniform2fv
                          : glUniform4fv)(location_, 1, value.data());
        }
    }

private:
    GLint location_ = -1;
    std::array<Scalar, Count> value_{};
};

struct Program {
    Object object;
    /// For each binding, the bytes that GL needs bound there; 0 if the program has no such block.
    std::array<std::size_t, binding::count> block_sizes{};
    bool may_have_storage = false;  ///< Its version of GLSL has storage blocks.
    /// Hidden sRGB images come to it decoded, and the prelude encodes them again.
    bool gets_decoded = false;
    Uniform<GLfloat, 1> y_sign;
    Uniform<GLfloat, 2> tie;
    Uniform<GLfloat, 2> rows;
    Uniform<GLfloat, 4> batch_color;
    Uniform<GLint, 2> srgb;
    Uniform<GLint, 1> first_word;
};

class ShaderVariants {
public:
    ShaderVariants() = default;
    explicit ShaderVariants(const ShaderSource& source);

    /// Links the program on first use, which changes the current one. `slots` is a power of two.
    Result<Program*> program(const Features& features, std::uint32_t slots);
    /// Once the program for one slot is linked.
    [[nodiscard]] ShaderNeeds needs() const;

private:
    [[nodiscard]] Result<Program> link(const Features& features, std::uint32_t slots) const;

    std::string name_;
    std::string vertex_;
    std::string fragment_;
    std::string compute_;
    std::array<Program, 5> programs_;  ///< For 1, 2, 4, 8 and 16 slots.
};

}  // namespace drawq::gl
