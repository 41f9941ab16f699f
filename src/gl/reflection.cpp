#include "gl/reflection.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "gl/program.hpp"

namespace drawq::gl {
namespace {

enum class Number { real, unsigned_integer, other };

struct GlslType {
    GLenum name;
    Number number;
    std::uint32_t columns;
    std::uint32_t rows;
};

GlslType glsl_type(GLenum name) {
    using enum Number;
    // clang-format off
    static constexpr std::array<GlslType, 23> types{{
        {GL_FLOAT, real, 1, 1}, {GL_FLOAT_VEC2, real, 1, 2}, {GL_FLOAT_VEC3, real, 1, 3}, {GL_FLOAT_VEC4, real, 1, 4},
        {GL_FLOAT_MAT2, real, 2, 2}, {GL_FLOAT_MAT2x3, real, 2, 3}, {GL_FLOAT_MAT2x4, real, 2, 4},
        {GL_FLOAT_MAT3x2, real, 3, 2}, {GL_FLOAT_MAT3, real, 3, 3}, {GL_FLOAT_MAT3x4, real, 3, 4},
        {GL_FLOAT_MAT4x2, real, 4, 2}, {GL_FLOAT_MAT4x3, real, 4, 3}, {GL_FLOAT_MAT4, real, 4, 4},
        {GL_UNSIGNED_INT, unsigned_integer, 1, 1}, {GL_UNSIGNED_INT_VEC2, unsigned_integer, 1, 2},
        {GL_UNSIGNED_INT_VEC3, unsigned_integer, 1, 3}, {GL_UNSIGNED_INT_VEC4, unsigned_integer, 1, 4},
        {GL_INT_VEC2, other, 1, 2}, {GL_INT_VEC3, other, 1, 3}, {GL_INT_VEC4, other, 1, 4},
        {GL_BOOL_VEC2, other, 1, 2}, {GL_BOOL_VEC3, other, 1, 3}, {GL_BOOL_VEC4, other, 1, 4}}};
    // clang-format on
    const auto found = std::ranges::find(types, name, &GlslType::name);
    return found != types.end() ? *found : GlslType{name, other, 1, 1};
}

using NameBuffer = std::array<char, 1024>;

/// An attribute or a uniform.
struct Variable {
    GLuint index = 0;
    std::string name;
    GlslType type{};
    GLint elements = 0;
};

template <class Visit>
void for_each_variable(GLuint program, GLenum counter, PFNGLGETACTIVEUNIFORMPROC describe,
                       const Visit& visit) {
    GLint count = 0;
    glGetProgramiv(program, counter, &count);
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        NameBuffer name{};
        GLint elements = 0;
        GLenum type = GL_NONE;
        describe(program, index, static_cast<GLsizei>(name.size()), nullptr, &elements, &type, name.data());
        visit(Variable{index, name.data(), glsl_type(type), elements});
    }
}

/// How often `word` stands in the source, outside comments.
int count_word(std::string_view source, std::string_view word) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    int count = 0;
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view rest = source.substr(at);
        const std::size_t length = rest.starts_with("//")   ? rest.find('\n')
                                   : rest.starts_with("/*") ? rest.find("*/", 2)
                                                            : rest.find_first_not_of(letters);
        count += rest.substr(0, length) == word ? 1 : 0;
        at += std::clamp<std::size_t>(length, 1, rest.size());
    }
    return count;
}

/// GL calls every member of a std140 block active, so the source has to tell: a member is read if a stage
/// names it again after declaring it. `path` is GL's name for it, such as "DrawqView.lights[0].color".
bool is_read(std::string_view path, const StageSources& sources) {
    for (std::size_t at = path.find('['); at != path.npos; at = path.find('[', at + 1)) {
        if (path[at + 1] != '0') return false;  // An array counts as its first element.
    }
    path = path.substr(path.rfind('.') + 1);
    const std::string_view member = path.substr(0, path.find('['));
    return std::ranges::any_of(std::array{sources.vertex, sources.fragment, sources.compute},
                               [&](std::string_view source) { return count_word(source, member) > 1; });
}

void add_block_member(ShaderNeeds& needs, GLuint program, const Variable& member) {
    GLint block = -1;
    glGetActiveUniformsiv(program, 1, &member.index, GL_UNIFORM_BLOCK_INDEX, &block);
    if (block < 0) return;
    GLint offset = 0;
    GLint point = 0;
    glGetActiveUniformsiv(program, 1, &member.index, GL_UNIFORM_OFFSET, &offset);
    glGetActiveUniformBlockiv(program, static_cast<GLuint>(block), GL_UNIFORM_BLOCK_BINDING, &point);
    const std::array<std::uint32_t*, binding::count> by_binding{&needs.view_bytes, &needs.material_bytes,
                                                                &needs.range_bytes[0], &needs.range_bytes[1],
                                                                &needs.dispatch_bytes};
    std::uint32_t& bytes = *by_binding[static_cast<std::size_t>(point)];
    bytes = std::max(
        bytes, static_cast<std::uint32_t>(offset) + std140_bytes(member.type.columns, member.type.rows));
}

/// GL may trim the array to the last unit that is used, but need not, so that unit must be in the source too.
std::uint32_t textures_read(GLint elements, const StageSources& sources) {
    const bool may_be_untrimmed = elements == max_textures;
    for (auto count = static_cast<std::uint32_t>(elements); count > 1; --count) {
        const std::string last = "drawq_textures[" + std::to_string(count - 1) + ']';
        if (!may_be_untrimmed || sources.vertex.find(last) != last.npos ||
            sources.fragment.find(last) != last.npos)
            return count;
    }
    return 1;
}

void add_attribute(ShaderNeeds& needs, GLuint program, const Variable& attribute) {
    const GLint first = glGetAttribLocation(program, attribute.name.c_str());
    if (first < 0) return;  // It is built in.
    const auto count = std::min(attribute.type.columns * static_cast<std::uint32_t>(attribute.elements), 32U);
    const auto bits = static_cast<std::uint32_t>(((std::uint64_t{1} << count) - 1) << std::min(first, 31));
    needs.attributes |= bits;
    if (attribute.type.number == Number::real) needs.float_attributes |= bits;
    if (attribute.type.number == Number::unsigned_integer) needs.unsigned_attributes |= bits;
}

std::uint32_t storage_buffers_used(GLuint program, const StageSources& sources) {
    const auto property = [&](GLenum kind, GLuint index, GLenum question) {
        GLint answer = 0;
        glGetProgramResourceiv(program, kind, index, 1, &question, 1, nullptr, &answer);
        return static_cast<GLuint>(answer);
    };
    GLint members = 0;
    glGetProgramInterfaceiv(program, GL_BUFFER_VARIABLE, GL_ACTIVE_RESOURCES, &members);
    std::uint32_t count = 0;
    for (GLuint member = 0; member < static_cast<GLuint>(members); ++member) {
        NameBuffer name{};
        glGetProgramResourceName(program, GL_BUFFER_VARIABLE, member, static_cast<GLsizei>(name.size()),
                                 nullptr, name.data());
        if (!is_read(name.data(), sources)) continue;
        const GLuint block = property(GL_BUFFER_VARIABLE, member, GL_BLOCK_INDEX);
        count = std::max(count, property(GL_SHADER_STORAGE_BLOCK, block, GL_BUFFER_BINDING) + 1);
    }
    return count;
}

}  // namespace

ShaderNeeds reflect(GLuint program, const StageSources& sources) {
    ShaderNeeds needs;
    for_each_variable(program, GL_ACTIVE_UNIFORMS, glGetActiveUniform, [&](const Variable& uniform) {
        if (uniform.name.starts_with("drawq_textures")) {
            needs.textures = textures_read(uniform.elements, sources);
        } else if (uniform.name == "drawq_words") {
            needs.records = true;
        } else if (is_read(uniform.name, sources)) {
            add_block_member(needs, program, uniform);
        }
    });
    if (sources.compute.empty()) {
        for_each_variable(program, GL_ACTIVE_ATTRIBUTES, glGetActiveAttrib,
                          [&](const Variable& attribute) { add_attribute(needs, program, attribute); });
    } else {
        needs.storage_buffers = storage_buffers_used(program, sources);
    }
    return needs;
}

}  // namespace drawq::gl
