#include "gl/formats.hpp"

#include <bit>

#include "gl/object.hpp"
#include "gl/state.hpp"

namespace drawq::gl {
namespace {

/// A renderbuffer of one pixel, for the questions that GL answers only by trying.
class TrialBuffer {
public:
    TrialBuffer(GLenum internal, GLsizei samples) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer_.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, internal, 1, 1);
    }
    TrialBuffer(const TrialBuffer&) = delete;
    TrialBuffer& operator=(const TrialBuffer&) = delete;
    ~TrialBuffer() { glBindRenderbuffer(GL_RENDERBUFFER, before_); }

    /// GL may give more than it was asked for.
    [[nodiscard]] GLint samples() const {
        GLint count = 0;
        glBindRenderbuffer(GL_RENDERBUFFER, buffer_.name());
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &count);
        return count;
    }
    [[nodiscard]] bool can_be_color() const {
        const SavedFramebuffers saved;
        const Object framebuffer = Object::framebuffer();
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffer_.name());
        return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }

private:
    GLuint before_ = static_cast<GLuint>(integer(GL_RENDERBUFFER_BINDING));
    Object buffer_ = Object::renderbuffer();
};

std::uint32_t sample_counts_of(const Version& version, GLenum internal) {
    std::array<GLint, 32> counts{};
    if (version.at_least(42, 30)) {
        // WebGL has only the list, and not its length.
        GLint listed = 1;
        if (!is_webgl) glGetInternalformativ(GL_RENDERBUFFER, internal, GL_NUM_SAMPLE_COUNTS, 1, &listed);
        if (listed > 0) {
            glGetInternalformativ(GL_RENDERBUFFER, internal, GL_SAMPLES, static_cast<GLsizei>(counts.size()),
                                  counts.data());
        }
    } else {
        const GLint most = integer(GL_MAX_SAMPLES);
        for (std::size_t power = 1; power < 8 && (1 << power) <= most; ++power)
            counts[power] = TrialBuffer(internal, 1 << power).samples();
    }
    std::uint32_t sum = 1;
    for (const GLint count : counts) {
        if (const auto bit = static_cast<std::uint32_t>(count); std::has_single_bit(bit)) sum |= bit;
    }
    return sum;
}

bool has_compression(const Version& version, Format format) {
    const auto is_within = [format](Format first, Format last) { return format >= first && format <= last; };
    if (is_within(Format::bc1, Format::bc3_srgb)) {
        return version.has("GL_EXT_texture_compression_s3tc") &&
               (!info_of(format).is_srgb || version.has(no_version, no_version, "GL_EXT_texture_sRGB",
                                                        "GL_EXT_texture_compression_s3tc_srgb"));
    }
    if (is_within(Format::bc4, Format::bc5))
        return version.has(33, no_version, nullptr, "GL_EXT_texture_compression_rgtc");
    if (is_within(Format::bc6h, Format::bc7_srgb)) {
        return version.has(42, no_version, "GL_ARB_texture_compression_bptc",
                           "GL_EXT_texture_compression_bptc");
    }
    if (is_within(Format::etc2_rgb, Format::eac_rg)) {
        // WebGL leaves them out of its ES 3.0.
        return is_webgl ? version.has("GL_ANGLE_compressed_texture_etc")
                        : version.has(43, 30, "GL_ARB_ES3_compatibility");
    }
    return version.at_least(no_version, 32) || version.has("GL_KHR_texture_compression_astc_ldr");
}

/// For a format that is not compressed.
bool is_renderable(const Version& version, Format format) {
    if (format == Format::rgba32f) return false;
    const PixelFormat& pixels = pixel_format(format);
    const bool is_half = pixels.type == GL_HALF_FLOAT;
    if (!is_half && format != Format::r32f && format != Format::rg11b10f) return true;
    if (version.has(33, 32, nullptr, "GL_EXT_color_buffer_float")) return true;
    // This extension promises only that one of its formats works.
    return is_half && version.has("GL_EXT_color_buffer_half_float") &&
           TrialBuffer(pixels.internal, 0).can_be_color();
}

bool is_image_format(const Version& version, Format format) {
    if (version.desktop) return !info_of(format).is_depth && !info_of(format).is_srgb;
    return format == Format::rgba8 || format == Format::rgba16f || format == Format::rgba32f ||
           format == Format::r32f;
}

FormatSupport query_format(const Version& version, Format format, bool has_images) {
    const FormatInfo& info = info_of(format);
    FormatSupport support;
    if (info.is_compressed()) {
        support.sampled = support.filtered = has_compression(version, format);
        return support;
    }
    const bool is_full_float = format == Format::r32f || format == Format::rgba32f;
    support.sampled = format != Format::depth_stencil;
    support.filtered = !info.is_depth && !is_full_float;
    support.target = is_renderable(version, format);
    support.blended = support.target && !info.is_depth &&
                      (!is_full_float || version.has(33, no_version, nullptr, "GL_EXT_float_blend"));
    support.storage = has_images && is_image_format(version, format);
    if (support.target) support.sample_counts = sample_counts_of(version, pixel_format(format).internal);
    return support;
}

}  // namespace

const PixelFormat& pixel_format(Format format) {
    static constexpr auto formats = std::to_array<PixelFormat>({
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT},
        {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
        {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
        {GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
        {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_R16F, GL_RED, GL_HALF_FLOAT},
        {GL_RG16F, GL_RG, GL_HALF_FLOAT},
        {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
        {GL_R32F, GL_RED, GL_FLOAT},
        {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV},
        {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
        {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT},
        {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT},
        {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT},
        {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
        {GL_COMPRESSED_RED_RGTC1},
        {GL_COMPRESSED_RG_RGTC2},
        {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT},
        {GL_COMPRESSED_RGBA_BPTC_UNORM},
        {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM},
        {GL_COMPRESSED_RGB8_ETC2},
        {GL_COMPRESSED_SRGB8_ETC2},
        {GL_COMPRESSED_RGBA8_ETC2_EAC},
        {GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC},
        {GL_COMPRESSED_R11_EAC},
        {GL_COMPRESSED_RG11_EAC},
        {GL_COMPRESSED_RGBA_ASTC_4x4_KHR},
        {GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR},
        {GL_COMPRESSED_RGBA_ASTC_6x6_KHR},
        {GL_COMPRESSED_SRGB8_ALPHA8_ASTC_6x6_KHR},
        {GL_COMPRESSED_RGBA_ASTC_8x8_KHR},
        {GL_COMPRESSED_SRGB8_ALPHA8_ASTC_8x8_KHR},
    });
    static_assert(formats.size() == format_count);
    return formats[index_of(format)];
}

std::array<FormatSupport, format_count> query_formats(const Version& version, bool has_images) {
    std::array<FormatSupport, format_count> formats{};
    for (std::size_t index = 0; index < format_count; ++index)
        formats[index] = query_format(version, static_cast<Format>(index), has_images);
    return formats;
}

}  // namespace drawq::gl
