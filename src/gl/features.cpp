#include "gl/features.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "gl/object.hpp"

namespace drawq::gl {
namespace {

constexpr int no_version = 1000;

struct Version {
    bool desktop = is_desktop_gl();
    int number = gl_version();  ///< 33 for 3.3.

    [[nodiscard]] bool at_least(int gl, int es) const { return number >= (desktop ? gl : es); }
    [[nodiscard]] bool has(int gl, int es, const char* gl_extension,
                           const char* es_extension = nullptr) const {
        const char* extension = desktop ? gl_extension : es_extension;
        return at_least(gl, es) || (extension != nullptr && has_extension(extension));
    }
};

std::string gl_string(GLenum parameter) {
    const GLubyte* text = glGetString(parameter);
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::uint64_t large_integer(GLenum parameter) {
    GLint64 value = 0;
    glGetInteger64v(parameter, &value);
    return static_cast<std::uint64_t>(value);
}

bool is_software(std::string_view renderer) {
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"},
                               [&](const char* name) { return renderer.find(name) != renderer.npos; });
}

std::vector<Switch> switches_of(const Version& version, const Features& features) {
    std::vector<Switch> switches{{GL_SCISSOR_TEST, true}};
    const auto off = [&](std::initializer_list<GLenum> names) {
        for (const GLenum name : names) switches.push_back({name, false});
    };
    off({GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL, GL_DITHER,
         GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE});
    // WebGL has no such switch, and always restarts.
    if (version.has(43, 30, "GL_ARB_ES3_compatibility") && !is_webgl) off({GL_PRIMITIVE_RESTART_FIXED_INDEX});
    if (version.at_least(33, 31)) off({GL_SAMPLE_MASK});
    if (features.srgb_write_control) off({GL_FRAMEBUFFER_SRGB});
    if (!version.desktop) return switches;

    switches.push_back({GL_PROGRAM_POINT_SIZE, true});
    off({GL_COLOR_LOGIC_OP, GL_DEPTH_CLAMP, GL_PRIMITIVE_RESTART, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH,
         GL_SAMPLE_ALPHA_TO_ONE});
    const auto planes = static_cast<GLenum>(std::min(integer(GL_MAX_CLIP_DISTANCES), 32));
    for (GLenum plane = 0; plane < planes; ++plane) off({GL_CLIP_DISTANCE0 + plane});
    if ((integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0) {
        off({GL_ALPHA_TEST, GL_POLYGON_STIPPLE, GL_LINE_STIPPLE, GL_POINT_SMOOTH});
    }
    return switches;
}

void query_limits(const Version& version, Features& features) {
    features.uniform_alignment = static_cast<std::size_t>(integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT));
    if (version.has(43, 30, "GL_ARB_ES3_compatibility"))
        features.max_index = large_integer(GL_MAX_ELEMENT_INDEX);
    // A step finer than 8 bits would be lost in the rounding of a float.
    features.subpixel_step = 1.0F / static_cast<float>(1 << std::min(integer(GL_SUBPIXEL_BITS), 8));
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    features.max_viewport = {viewport[0], viewport[1]};
    if (features.capabilities.compute) {
        features.max_storage_bytes =
            static_cast<std::size_t>(large_integer(GL_MAX_SHADER_STORAGE_BLOCK_SIZE));
    }
}

}  // namespace

Result<Features> Features::query() {
    const Version version;
    const std::string renderer = gl_string(renderer_parameter());
    Features features;
    features.name = renderer + (version.desktop ? ", OpenGL " : ", ") + gl_string(GL_VERSION);
    if (!version.at_least(33, 30)) {
        return Status(Error::missing_feature,
                      "drawq needs OpenGL 3.3 or OpenGL ES 3.0, and the context is " + features.name);
    }

    features.desktop = version.desktop;
    features.base_vertex = version.has(33, 32, nullptr, "GL_OES_draw_elements_base_vertex");
    features.base_instance =
        features.base_vertex && version.has(42, no_version, "GL_ARB_base_instance", "GL_EXT_base_instance");
    features.persistent_mapping =
        version.has(44, no_version, "GL_ARB_buffer_storage", "GL_EXT_buffer_storage");
    features.vertex_bindings = version.at_least(43, 31);
    features.invalidation = version.at_least(43, 30);
    features.copy_image = version.has(43, 32, "GL_ARB_copy_image");
    features.clip_control = version.has(45, no_version, "GL_ARB_clip_control", "GL_EXT_clip_control");
    // GL leaves the rule to the driver. llvmpipe turns it and zink does not; others are taken not to, which
    // is safe.
    features.turns_fill_rule = features.clip_control && renderer.starts_with("llvmpipe");
    features.srgb_write_control = version.has(33, no_version, nullptr, "GL_EXT_sRGB_write_control");
    features.srgb_decode_control = has_extension("GL_EXT_texture_sRGB_decode");
    features.reset_status = version.has(45, 32, "GL_KHR_robustness", "GL_KHR_robustness");
    features.texture_queries = version.at_least(33, 31);
    features.buffer_textures =
        version.at_least(33, 32) && large_integer(GL_MAX_TEXTURE_BUFFER_SIZE) >= largest_block_size / 16;

    // The vertex stage may ask every slot for its size, and needs one more unit for records.
    const auto units = static_cast<std::uint32_t>(
        std::min(integer(GL_MAX_TEXTURE_IMAGE_UNITS), integer(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS) - 1));
    const std::uint32_t slots = std::min(max_textures, std::bit_floor(units));
    features.capabilities = {
        .texture_slots = slots,
        // A software renderer runs every branch of the shader's switch, so each slot costs it time. On
        // llvmpipe, more than two cost more than the calls that they save.
        .preferred_texture_slots = is_software(renderer) ? std::min(slots, 2U) : slots,
        .instancing = true,
        .multi_draw = features.base_instance &&
                      version.has(43, no_version, "GL_ARB_multi_draw_indirect", "GL_EXT_multi_draw_indirect"),
        .compute = version.at_least(43, 31),
        .max_texture_size = integer(GL_MAX_TEXTURE_SIZE),
        .records = true,
        .slow_pixels = is_software(renderer),
        .kept_data = true,
    };
    query_limits(version, features);
    features.switches = switches_of(version, features);
    return features;
}

}  // namespace drawq::gl
