#include "gl/program.hpp"

#include <algorithm>
#include <bit>

#include "gl/labels.hpp"
#include "gl/reflection.hpp"
#include "gl/stage_source.hpp"

namespace drawq::gl {
namespace {

constexpr std::array<const char*, binding::count> block_names{
    "DrawqView",     "DrawqMaterial",   "DrawqRange0",    "DrawqRange1",
    "DrawqDispatch", "DrawqPassRange0", "DrawqPassRange1"};

struct Stage {
    GLenum type;
    const char* name;
    const char* macro;
    const std::string* source;
};

std::size_t storage_blocks_in(const GlslText& text) {
    const auto declares_one = [](std::string_view word) {
        return word == "DRAWQ_STORAGE" || word.starts_with("DRAWQ_PASS_STORAGE_");
    };
    return static_cast<std::size_t>(std::ranges::count_if(text.words(), declares_one));
}

/// Where a draw's stages cannot have storage, the version stays low: the blocks may stand under an #if.
bool needs_storage_version(const Features& features, const StageTexts& texts) {
    const Capabilities& device = features.capabilities;
    return texts.is_compute() || (device.vertex_storage_buffers + device.fragment_storage_buffers > 0 &&
                                  storage_blocks_in(texts.vertex) + storage_blocks_in(texts.fragment) > 0);
}

/// The size of `drawq_textures`. A driver need not trim the array, and each element would then count against
/// the stage's textures.
std::uint32_t texture_count(const StageTexts& texts, std::uint32_t slots) {
    constexpr auto all = static_cast<std::uint32_t>(max_textures);
    return std::min(all, std::max({slots, texts.vertex.elements_named("drawq_textures").value_or(all),
                                   texts.fragment.elements_named("drawq_textures").value_or(all)}));
}

/// `EXT_texture_sRGB_decode` cannot keep `texelFetch` from decoding, and leaves all other ways of sampling
/// undefined in a shader that has one.
bool gets_decoded(const Features& features, const StageTexts& texts) {
    return !features.srgb_decode_control ||
           texts.fragment.count("drawq_fetch") + texts.fragment.count("texelFetch") > 0;
}

/// The lines that all stages of a program start with. The version is the oldest that will do, so that what
/// compiles on one device compiles on all.
std::string first_lines(const Features& features, const StageTexts& texts, std::uint32_t slots) {
    const bool buffer_texture = features.buffer_textures && texts.vertex.count("drawq_data") > 0;
    const bool storage = needs_storage_version(features, texts);
    const char* const desktop = storage ? "430 core" : "330 core";
    const char* const es = buffer_texture ? "320 es" : storage ? "310 es" : "300 es";
    std::string lines = std::string("#version ") + (features.desktop ? desktop : es) +
                        "\n#define DRAWQ_TEXTURE_SLOTS " + std::to_string(slots) +
                        "\n#define DRAWQ_DECLARED_SLOTS " + std::to_string(texture_count(texts, slots)) +
                        '\n';
    if (buffer_texture) lines += "#define DRAWQ_BUFFER_TEXTURE\n";
    if (features.clip_control) lines += "#define DRAWQ_CLIP_CONTROL\n";
    if (!features.turns_fill_rule) lines += "#define DRAWQ_MOVES_TIES\n";
    if (texts.fragment.count("drawq_fetch") > 0) lines += "#define DRAWQ_FETCHES\n";
    if (!features.srgb_write_control || gets_decoded(features, texts)) lines += "#define DRAWQ_UNDOES_SRGB\n";
    return lines;
}

/// Gives a failure to compile or link its likely cause, if the text asks for more than the context has.
Status blame_missing_feature(const Features& features, const StageTexts& texts, const Status& failure) {
    const auto missing = [&](const std::string& cause) {
        return Status(Error::missing_feature, cause + ", and " + failure.message());
    };
    const auto too_many = [&](const char* stage, std::uint32_t most) {
        return missing("this device has " + std::to_string(most) + " storage buffers in the " + stage +
                       " stage");
    };
    const Capabilities& device = features.capabilities;
    if (storage_blocks_in(texts.vertex) > device.vertex_storage_buffers)
        return too_many("vertex", device.vertex_storage_buffers);
    if (storage_blocks_in(texts.fragment) > device.fragment_storage_buffers)
        return too_many("fragment", device.fragment_storage_buffers);
    for (const GlslText::Call& image : texts.compute.calls_of("DRAWQ_IMAGE")) {
        const std::optional<Format> format = image_format(image.second);
        if (format && !features.formats[index_of(*format)].storage)
            return missing("this device has no images of " + std::string(info_of(*format).name));
    }
    return failure;
}

std::string info_log(GLuint object, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint length = 0;
    get(object, GL_INFO_LOG_LENGTH, &length);
    std::string log(static_cast<std::size_t>(length), '\0');
    get_log(object, length, &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return log.erase(log.find_last_not_of('\n') + 1);
}

Status attach_stage(GLuint program, const std::string& head, const Stage& stage) {
    const std::string text = stage_source(head + "#define " + stage.macro + "\n", *stage.source);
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
}

/// Makes the program the current one.
void assign_units(GLuint program, const DeclaredSamplers& declared, std::uint32_t array_size) {
    glUseProgram(program);
    const auto assign = [&](std::string_view prefix, const auto& types, GLuint first_unit) {
        for (GLuint index = 0; index < types.size(); ++index) {
            if (!types[index]) continue;
            const std::string name = std::string(prefix) + std::to_string(index);
            glUniform1i(glGetUniformLocation(program, name.c_str()), static_cast<GLint>(first_unit + index));
        }
    };
    assign(texture_prefix, declared.textures, 0);
    assign(pass_texture_prefix, declared.pass_textures, first_pass_unit);
    glUniform1i(glGetUniformLocation(program, "drawq_words"), record_unit);

    // GL refuses to draw while samplers of two types name one unit, even if one is never read. So an element
    // of the array whose unit has another type names the first unit that has not.
    const auto is_plain = [](const std::optional<SamplerType>& type) {
        return !type || *type == SamplerType{};
    };
    const auto spare = std::ranges::find_if(declared.textures, is_plain) - declared.textures.begin();
    std::array<GLint, max_textures> units{};
    for (std::size_t index = 0; index < units.size(); ++index)
        units[index] =
            is_plain(declared.textures[index]) ? static_cast<GLint>(index) : static_cast<GLint>(spare);
    // GL ignores the values past the end of an array that it has trimmed.
    glUniform1iv(glGetUniformLocation(program, "drawq_textures"), static_cast<GLsizei>(array_size),
                 units.data());
}

Status compile_and_link(GLuint program, const std::string& head, std::initializer_list<Stage> stages) {
    for (const Stage& stage : stages) {
        if (stage.source->empty()) continue;
        if (Status status = attach_stage(program, head, stage); !status.ok()) return status;
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return {};
    return {Error::shader_failed,
            "it does not link:\n" + info_log(program, glGetProgramiv, glGetProgramInfoLog)};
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
    return reflect(programs_[0], {vertex_, fragment_, compute_});
}

Result<Program> ShaderVariants::link(const Features& features, std::uint32_t slots) const {
    if (compute_.empty() && (vertex_.empty() || fragment_.empty())) {
        return Status(Error::invalid_argument, "it has no GLSL, which this back end needs");
    }

    Program program;
    program.object = Object(glCreateProgram(), [](GLuint name) { glDeleteProgram(name); });
    const GLuint name = program.object.name();
    const StageTexts texts(vertex_, fragment_, compute_);
    const Status status = compile_and_link(name, first_lines(features, texts, slots),
                                           {{GL_VERTEX_SHADER, "vertex", "DRAWQ_VERTEX", &vertex_},
                                            {GL_FRAGMENT_SHADER, "fragment", "DRAWQ_FRAGMENT", &fragment_},
                                            {GL_COMPUTE_SHADER, "compute", "DRAWQ_COMPUTE", &compute_}});
    if (!status.ok()) return blame_missing_feature(features, texts, status);
    const Result<DeclaredSamplers> samplers = declared_samplers(name);
    if (!samplers.ok()) return samplers.status();
    set_label(features, GL_PROGRAM, name, name_);
    program.may_have_storage = needs_storage_version(features, texts);
    program.gets_decoded = gets_decoded(features, texts);
    assign_bindings(program);
    assign_units(name, *samplers, texture_count(texts, slots));
    GLint blocks = 0;
    glGetProgramiv(name, GL_ACTIVE_UNIFORM_BLOCKS, &blocks);
    if (blocks > std::ranges::count_if(program.block_sizes, [](std::size_t size) { return size != 0; }))
        return Status(Error::shader_failed,
                      "it has a uniform block that is not one of the prelude's, which nothing fills");
    return program;
}

}  // namespace drawq::gl
