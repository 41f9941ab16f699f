#include "gl/features.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "base/software_renderers.hpp"
#include "gl/formats.hpp"
#include "gl/object.hpp"
#include "gl/version.hpp"

namespace drawq::gl {
namespace {

std::string gl_string(GLenum parameter) {
    const GLubyte* text = glGetString(parameter);
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::uint64_t large_integer(GLenum parameter) {
    GLint64 value = 0;
    glGetInteger64v(parameter, &value);
    return static_cast<std::uint64_t>(value);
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
    if (version.at_least(40, 32)) off({GL_SAMPLE_SHADING});
    if (features.srgb_write_control) off({GL_FRAMEBUFFER_SRGB});
    if (!version.desktop) return switches;

    switches.push_back({GL_PROGRAM_POINT_SIZE, true});
    switches.push_back({GL_MULTISAMPLE, std::nullopt});
    switches.push_back({GL_TEXTURE_CUBE_MAP_SEAMLESS, std::nullopt});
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
}

std::uint32_t limit_of(GLenum parameter) {
    return static_cast<std::uint32_t>(integer(parameter));
}

void query_texture_limits(const Version& version, Capabilities& capabilities) {
    capabilities.color_attachments = std::min(
        {limit_of(GL_MAX_COLOR_ATTACHMENTS), limit_of(GL_MAX_DRAW_BUFFERS), std::uint32_t{max_colors}});
    capabilities.max_texture_layers = limit_of(GL_MAX_ARRAY_TEXTURE_LAYERS);
    capabilities.max_cube_size = integer(GL_MAX_CUBE_MAP_TEXTURE_SIZE);
    if (version.has(46, no_version, "GL_ARB_texture_filter_anisotropic") ||
        version.has("GL_EXT_texture_filter_anisotropic")) {
        GLfloat most = 1;
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &most);
        capabilities.max_anisotropy = static_cast<std::uint32_t>(std::clamp(most, 1.0F, 16.0F));
    }
}

/// ES promises only four bindings, and no storage block at all in the stages of a draw.
void query_storage(Features& features) {
    features.max_storage_bytes = static_cast<std::size_t>(large_integer(GL_MAX_SHADER_STORAGE_BLOCK_SIZE));
    features.storage_bindings =
        std::min(limit_of(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS), storage_binding_count);
    if (features.storage_bindings < storage_binding_count) return;
    const std::uint32_t most =
        std::min(limit_of(GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS), storage_binding_count);
    Capabilities& capabilities = features.capabilities;
    capabilities.vertex_storage_buffers = std::min(limit_of(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS), most);
    capabilities.fragment_storage_buffers = std::min(limit_of(GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS), most);
}

void query_timers(const Version& version, Features& features) {
    if (!version.has(33, no_version, nullptr, "GL_EXT_disjoint_timer_query")) return;
    const auto bits_of = [](GLenum kind) {
        GLint bits = 0;
        glGetQueryiv(kind, GL_QUERY_COUNTER_BITS, &bits);
        return std::min(bits, 64);
    };
    features.timestamp_bits = bits_of(GL_TIMESTAMP);
    features.capabilities.gpu_times = features.timestamp_bits > 0 || bits_of(GL_TIME_ELAPSED) > 0;
    features.query_buffers = version.has(44, no_version, "GL_ARB_query_buffer_object");
}

std::optional<Features::Debug> query_debug(const Version& version) {
    if (!version.has(43, 32, "GL_KHR_debug", "GL_KHR_debug")) return std::nullopt;
    return Features::Debug{!version.at_least(33, 32), limit_of(GL_MAX_LABEL_LENGTH),
                           limit_of(GL_MAX_DEBUG_MESSAGE_LENGTH), integer(GL_MAX_DEBUG_GROUP_STACK_DEPTH)};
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
    features.quick_copies = renderer.starts_with("llvmpipe") && features.copy_image &&
                            version.has(44, no_version, "GL_ARB_clear_texture", "GL_EXT_clear_texture");
    features.clip_control = version.has(45, no_version, "GL_ARB_clip_control", "GL_EXT_clip_control");
    // GL leaves the rule to the driver. llvmpipe turns it and zink does not; others are taken not to, which
    // is safe.
    features.turns_fill_rule = features.clip_control && renderer.starts_with("llvmpipe");
    features.srgb_write_control = version.has(33, no_version, nullptr, "GL_EXT_sRGB_write_control");
    features.srgb_decode_control = version.has("GL_EXT_texture_sRGB_decode");
    features.reset_status = version.has(45, 32, "GL_KHR_robustness", "GL_KHR_robustness");
    features.texture_queries = version.at_least(33, 31);
    features.texture_storage = version.at_least(42, 30);
    features.block_pixel_store = version.has(42, no_version, "GL_ARB_compressed_texture_pixel_storage");
    features.debug = query_debug(version);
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
        .preferred_texture_slots = drawq::detail::is_software(renderer) ? std::min(slots, 2U) : slots,
        .instancing = true,
        .multi_draw = features.base_instance &&
                      version.has(43, no_version, "GL_ARB_multi_draw_indirect", "GL_EXT_multi_draw_indirect"),
        .compute = version.at_least(43, 31),
        .max_texture_size = integer(GL_MAX_TEXTURE_SIZE),
        .records = true,
        .slow_pixels = drawq::detail::is_software(renderer),
        .kept_data = true,
        .indirect = version.has(40, 31, "GL_ARB_draw_indirect"),
    };
    query_limits(version, features);
    query_texture_limits(version, features.capabilities);
    if (features.capabilities.compute) query_storage(features);
    query_timers(version, features);
    features.formats = query_formats(version, features.capabilities.compute);
    features.switches = switches_of(version, features);
    return features;
}

}  // namespace drawq::gl
