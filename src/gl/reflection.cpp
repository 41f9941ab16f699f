#include "gl/reflection.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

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

/// GL calls every member of a std140 block active, so the source has to tell: a member is read if a stage
/// names it again after declaring it. `path` is GL's name for it, such as "DrawqView.lights[0].color".
bool is_read(std::string_view path, const StageTexts& sources) {
    for (std::size_t at = path.find('['); at != path.npos; at = path.find('[', at + 1)) {
        if (path[at + 1] != '0') return false;  // An array counts as its first element.
    }
    path = path.substr(path.rfind('.') + 1);
    const std::string_view member = path.substr(0, path.find('['));
    return sources.vertex.count(member) > 1 || sources.fragment.count(member) > 1 ||
           sources.compute.count(member) > 1;
}

void add_block_member(ShaderNeeds& needs, GLuint program, const Variable& member) {
    GLint block = -1;
    glGetActiveUniformsiv(program, 1, &member.index, GL_UNIFORM_BLOCK_INDEX, &block);
    if (block < 0) return;
    GLint offset = 0;
    GLint point = 0;
    glGetActiveUniformsiv(program, 1, &member.index, GL_UNIFORM_OFFSET, &offset);
    glGetActiveUniformBlockiv(program, static_cast<GLuint>(block), GL_UNIFORM_BLOCK_BINDING, &point);
    const std::array<std::uint32_t*, binding::count> by_binding{
        &needs.view_bytes,     &needs.material_bytes,      &needs.range_bytes[0],     &needs.range_bytes[1],
        &needs.dispatch_bytes, &needs.pass_range_bytes[0], &needs.pass_range_bytes[1]};
    std::uint32_t& bytes = *by_binding[static_cast<std::size_t>(point)];
    bytes = std::max(
        bytes, static_cast<std::uint32_t>(offset) + std140_bytes(member.type.columns, member.type.rows));
}

/// GL may trim the array to the last unit that is used, but need not, so that unit must be in the source too.
std::uint32_t textures_read(GLint elements, const StageTexts& sources) {
    const bool may_be_untrimmed = elements == max_textures;
    for (auto count = static_cast<std::uint32_t>(elements); count > 1; --count) {
        const std::string last = "drawq_textures[" + std::to_string(count - 1) + ']';
        if (!may_be_untrimmed || sources.vertex.code().find(last) != last.npos ||
            sources.fragment.code().find(last) != last.npos)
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

void add_storage_buffers(ShaderNeeds& needs, GLuint program, const StageTexts& sources) {
    const auto property = [&](GLenum kind, GLuint index, GLenum question) {
        GLint answer = 0;
        glGetProgramResourceiv(program, kind, index, 1, &question, 1, nullptr, &answer);
        return static_cast<GLuint>(answer);
    };
    GLint members = 0;
    glGetProgramInterfaceiv(program, GL_BUFFER_VARIABLE, GL_ACTIVE_RESOURCES, &members);
    for (GLuint member = 0; member < static_cast<GLuint>(members); ++member) {
        NameBuffer name{};
        glGetProgramResourceName(program, GL_BUFFER_VARIABLE, member, static_cast<GLsizei>(name.size()),
                                 nullptr, name.data());
        if (!is_read(name.data(), sources)) continue;
        const GLuint block = property(GL_BUFFER_VARIABLE, member, GL_BLOCK_INDEX);
        const GLuint point = property(GL_SHADER_STORAGE_BLOCK, block, GL_BUFFER_BINDING);
        const bool is_of_view = !sources.is_compute() && point >= first_pass_storage;
        std::uint32_t& count = is_of_view ? needs.pass_storage_buffers : needs.storage_buffers;
        count = std::max(count, point - (is_of_view ? first_pass_storage : 0) + 1);
    }
}

/// GL tells an image's unit but not its format. That stays unknown if the text gives none, or several.
void add_image(ShaderNeeds& needs, GLuint program, const Variable& image, const GlslText& source) {
    GLint unit = 0;
    glGetUniformiv(program, glGetUniformLocation(program, image.name.c_str()), &unit);
    const auto index = static_cast<std::uint32_t>(unit);
    std::string_view qualifier;
    for (const GlslText::Call& call : source.calls_of("DRAWQ_IMAGE")) {
        if (plain_number(call.first) != index) continue;
        if (!qualifier.empty() && qualifier != call.second) return;
        qualifier = call.second;
    }
    if (index < max_images) needs.images[index] = image_format(qualifier);
}

/// GL 3.3 and ES 3.0 cannot list a program's outputs, so this asks about each name in the source.
std::uint32_t outputs_of(GLuint program, const GlslText& fragment) {
    std::uint32_t outputs = 1;
    if (fragment.count("DRAWQ_OUTPUT") + fragment.count("location") == 0) return outputs;
    const auto add = [&](const std::string& name) {
        const GLint location = glGetFragDataLocation(program, name.c_str());
        if (location >= 0 && location < static_cast<GLint>(max_colors)) outputs |= 1U << location;
        return location >= 0;
    };
    std::vector<std::string_view> words = fragment.words();
    std::ranges::sort(words);
    words.erase(std::unique(words.begin(), words.end()), words.end());
    for (const std::string_view word : words) {
        if (word.starts_with("gl_") || word[0] <= '9' || !add(std::string(word))) continue;
        for (int element = 1; add(std::string(word) + '[' + std::to_string(element) + ']');) ++element;
    }
    return outputs;
}

std::optional<SamplerType> sampler_type_of(GLenum type) {
    switch (type) {
        case GL_SAMPLER_2D: return SamplerType{TextureKind::plain, false};
        case GL_SAMPLER_2D_SHADOW: return SamplerType{TextureKind::plain, true};
        case GL_SAMPLER_2D_ARRAY: return SamplerType{TextureKind::array, false};
        case GL_SAMPLER_2D_ARRAY_SHADOW: return SamplerType{TextureKind::array, true};
        case GL_SAMPLER_CUBE: return SamplerType{TextureKind::cube, false};
        case GL_SAMPLER_CUBE_SHADOW: return SamplerType{TextureKind::cube, true};
        default: return std::nullopt;
    }
}

}  // namespace

Result<DeclaredSamplers> declared_samplers(GLuint program) {
    DeclaredSamplers declared;
    std::string unfit;
    for_each_variable(program, GL_ACTIVE_UNIFORMS, glGetActiveUniform, [&](const Variable& uniform) {
        const auto add = [&](std::string_view prefix, auto& types) {
            if (!uniform.name.starts_with(prefix)) return;
            const std::optional<std::uint32_t> index = plain_number(uniform.name.substr(prefix.size()));
            const std::optional<SamplerType> type = sampler_type_of(uniform.type.name);
            if (index && *index < types.size() && type) {
                types[*index] = type;
            } else {
                unfit = uniform.name;
            }
        };
        add(texture_prefix, declared.textures);
        add(pass_texture_prefix, declared.pass_textures);
    });
    if (unfit.empty()) return declared;
    return Status(Error::shader_failed,
                  unfit + " must be a sampler2D, sampler2DArray or samplerCube, or the Shadow form of one");
}

ShaderNeeds reflect(const Program& program, const StageTexts& sources) {
    const GLuint name = program.object.name();
    ShaderNeeds needs;
    for_each_variable(name, GL_ACTIVE_UNIFORMS, glGetActiveUniform, [&](const Variable& uniform) {
        if (uniform.name.starts_with("drawq_textures")) {
            needs.textures = textures_read(uniform.elements, sources);
        } else if (uniform.name == "drawq_words") {
            needs.records = true;
        } else if (uniform.type.name == GL_IMAGE_2D) {
            add_image(needs, name, uniform, sources.compute);
        } else if (is_read(uniform.name, sources)) {
            add_block_member(needs, name, uniform);
        }
    });
    if (const Result<DeclaredSamplers> samplers = declared_samplers(name); samplers.ok()) {
        needs.declared_textures = samplers->textures;
        needs.pass_textures = samplers->pass_textures;
    }
    if (program.may_have_storage) add_storage_buffers(needs, name, sources);
    if (sources.is_compute()) return needs;
    for_each_variable(name, GL_ACTIVE_ATTRIBUTES, glGetActiveAttrib,
                      [&](const Variable& attribute) { add_attribute(needs, name, attribute); });
    needs.outputs = outputs_of(name, sources.fragment);
    return needs;
}

}  // namespace drawq::gl
