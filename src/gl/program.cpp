#include "gl/program.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "gl/reflection.hpp"
#include "gl/web/slots.hpp"

namespace drawq::gl {
namespace {

constexpr const char* prelude =
#include "shader_prelude.inc"
    ;

constexpr std::array<const char*, binding::count> block_names{"DrawqView", "DrawqMaterial", "DrawqRange0",
                                                              "DrawqRange1", "DrawqDispatch"};

struct Stage {
    GLenum type;
    const char* name;
    const char* macro;
    const std::string* source;
};

/// The lines that all stages of a program start with. The version is the oldest that will do, so that what
/// compiles on one device compiles on all.
std::string first_lines(const Features& features, bool is_compute, bool reads_data, std::uint32_t slots) {
    const bool buffer_texture = reads_data && features.buffer_textures;
    const char* const desktop = is_compute ? "430 core" : "330 core";
    const char* const es = is_compute ? "310 es" : buffer_texture ? "320 es" : "300 es";
    std::string lines = std::string("#version ") + (features.desktop ? desktop : es) +
                        "\n#define DRAWQ_TEXTURE_SLOTS " + std::to_string(slots) + '\n';
    if (buffer_texture) lines += "#define DRAWQ_BUFFER_TEXTURE\n";
    if (features.clip_control) lines += "#define DRAWQ_CLIP_CONTROL\n";
    if (!features.turns_fill_rule) lines += "#define DRAWQ_MOVES_TIES\n";
    if (!features.srgb_write_control || !features.srgb_decode_control) lines += "#define DRAWQ_UNDOES_SRGB\n";
    return lines;
}

std::string info_log(GLuint object, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint length = 0;
    get(object, GL_INFO_LOG_LENGTH, &length);
    std::string log(static_cast<std::size_t>(length), '\0');
    get_log(object, length, &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return log.erase(log.find_last_not_of('\n') + 1);
}

Status attach(GLuint program, const std::string& head, const Stage& stage) {
    const std::string text = head + "#define " + stage.macro + "\n" + prelude + "#line 1\n" + *stage.source;
    const Object shader(glCreateShader(stage.type), [](GLuint name) { glDeleteShader(name); });
    const char* start = text.c_str();
    glShaderSource(shader.name(), 1, &start, nullptr);
    glCompileShader(shader.name());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        return {Error::shader_failed, std::string("its ") + stage.name + " stage does not compile:\n" +
                                          info_log(shader.name(), glGetShaderiv, glGetShaderInfoLog)};
    }
    glAttachShader(program, shader.name());
    return {};
}

/// GLSL 3.30 and ES 3.00 cannot state bindings in the source.
void assign_bindings(Program& program) {
    const GLuint name = program.object.name();
    for (GLuint index = 0; index < binding::count; ++index) {
        const GLuint block = glGetUniformBlockIndex(name, block_names[index]);
        if (block == GL_INVALID_INDEX) continue;
        glUniformBlockBinding(name, block, index);
        GLint size = 0;
        glGetActiveUniformBlockiv(name, block, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
        program.block_sizes[index] = static_cast<std::size_t>(size);
    }
    program.y_sign = {name, "drawq_y_sign"};
    program.tie = {name, "drawq_tie"};
    program.rows = {name, "drawq_rows"};
    program.batch_color = {name, "drawq_batch_color"};
    program.srgb = {name, "drawq_srgb"};
    program.first_word = {name, "drawq_first_word"};

    // GL ignores the values past the end of an array that it has trimmed.
    std::array<GLint, max_textures> units{};
    std::iota(units.begin(), units.end(), 0);
    glUseProgram(name);
    glUniform1iv(glGetUniformLocation(name, "drawq_textures"), max_textures, units.data());
    glUniform1i(glGetUniformLocation(name, "drawq_words"), record_unit);
}

}  // namespace

ShaderVariants::ShaderVariants(const ShaderSource& source)
    : name_(source.name),
      vertex_(source.vertex.glsl),
      fragment_(source.fragment.glsl),
      compute_(source.compute.glsl) {}

Result<Program*> ShaderVariants::program(const Features& features, std::uint32_t slots) {
    Program& variant = programs_[static_cast<std::size_t>(std::countr_zero(slots))];
    if (variant.object.name() == 0) {
        Result<Program> linked = link(features, slots);
        if (!linked.ok()) {
            return Status(linked.status().error(), "shader \"" + name_ + "\": " + linked.status().message());
        }
        variant = *std::move(linked);
    }
    return &variant;
}

ShaderNeeds ShaderVariants::needs() const {
    return reflect(programs_[0].object.name(), {vertex_, fragment_, compute_});
}

Result<Program> ShaderVariants::link(const Features& features, std::uint32_t slots) const {
    if (compute_.empty() && (vertex_.empty() || fragment_.empty())) {
        return Status(Error::invalid_argument, "it has no GLSL, which this back end needs");
    }

    Program program;
    program.object = Object(glCreateProgram(), [](GLuint name) { glDeleteProgram(name); });
    const GLuint name = program.object.name();
    std::string head =
        first_lines(features, !compute_.empty(), vertex_.find("drawq_data") != std::string::npos, slots);
    if constexpr (is_webgl) {
        const std::uint32_t length = std::max({slots, slots_named_in(vertex_), slots_named_in(fragment_)});
        head += "#define DRAWQ_DECLARED_SLOTS " + std::to_string(length) + '\n';
    }
    for (const Stage& stage : {Stage{GL_VERTEX_SHADER, "vertex", "DRAWQ_VERTEX", &vertex_},
                               Stage{GL_FRAGMENT_SHADER, "fragment", "DRAWQ_FRAGMENT", &fragment_},
                               Stage{GL_COMPUTE_SHADER, "compute", "DRAWQ_COMPUTE", &compute_}}) {
        if (stage.source->empty()) continue;
        if (Status status = attach(name, head, stage); !status.ok()) return status;
    }
    glLinkProgram(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        return Status(Error::shader_failed,
                      "it does not link:\n" + info_log(name, glGetProgramiv, glGetProgramInfoLog));
    }
    assign_bindings(program);
    GLint blocks = 0;
    glGetProgramiv(name, GL_ACTIVE_UNIFORM_BLOCKS, &blocks);
    if (blocks > std::ranges::count_if(program.block_sizes, [](std::size_t size) { return size != 0; }))
        return Status(Error::shader_failed,
                      "it has a uniform block that is not one of the prelude's, which nothing fills");
    return program;
}

}  // namespace drawq::gl
