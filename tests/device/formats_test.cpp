// Every format, from bytes that are worked out from the formats' specifications.
#include <algorithm>
#include <cmath>

#include "device/probing.hpp"
#include "material_shader.hpp"
#include "slanted_shader.hpp"

namespace drawq::test {
namespace {

using Texels = std::vector<std::byte>;

/// Packs fields from the lowest bit of the first byte on.
class BitWriter {
public:
    BitWriter& put(std::uint64_t value, int width) {
        for (int bit = 0; bit < width; ++bit, ++used_) {
            if (used_ % 8 == 0) bytes.emplace_back();
            bytes.back() |= static_cast<std::byte>((value >> bit & 1) << used_ % 8);
        }
        return *this;
    }

    Texels bytes;

private:
    int used_ = 0;
};

Color decoded(Color stored) {
    const auto linear = [](std::uint8_t byte) {
        const double value = byte / 255.0;
        return static_cast<std::uint8_t>(
            std::lround(255 * (value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4))));
    };
    return {linear(stored.r), linear(stored.g), linear(stored.b), stored.a};
}

struct SolidBlock {
    Texels bytes;
    Color color;
};

/// A block of one colour, with full red or none, and about half green.
SolidBlock solid_block(Format format, bool has_red) {
    const std::uint64_t on = has_red ? 1 : 0;
    const std::string_view name = info_of(format).name;
    BitWriter out;
    Color color{static_cast<std::uint8_t>(255 * on), 130, 0, 255};
    if (name.starts_with("bc3") || name.starts_with("etc2_rgba")) {
        out.put(128, 64);
        color.a = 128;
    }
    if (name.starts_with("bc1") || name.starts_with("bc3")) {
        out.put(31 * on << 11 | 32 << 5, 64);
    } else if (format == Format::bc4 || format == Format::eac_r) {
        out.put(255 * on, 64);
        color.g = 0;
    } else if (format == Format::bc5 || format == Format::eac_rg) {
        out.put(255 * on, 64).put(130, 64);
    } else if (format == Format::bc6h) {  // Mode 11, where 495 is 1.0 and 462 is 0.5.
        out.put(3, 5).put(495 * on, 10).put(462, 10).put(0, 39).put(0, 64);
        color.g = 128;
    } else if (name.starts_with("bc7")) {  // Mode 6, whose ends have seven bits and a shared lowest one.
        out.put(64, 7).put(127 * on, 14).put(65, 14).put(0, 14).put(127, 15).put(0, 64);
        color = {static_cast<std::uint8_t>(254 * on), 130, 0, 254};
    } else if (name.starts_with("etc2")) {  // Two 4-bit colours, and a modifier of 2.
        out.put(0xFF * on, 8).put(0x88, 56);
        color = {static_cast<std::uint8_t>(has_red ? 255 : 2), 138, 2, color.a};
    } else {  // ASTC's void extent.
        out.put(0xFFFF'FFFF'FFFF'FDFC, 64).put(0xFFFF * on, 16).put(0x8282, 32).put(0xFFFF, 16);
    }
    return {out.bytes, info_of(format).is_srgb ? decoded(color) : color};
}

Texels joined(std::initializer_list<Texels> parts) {
    Texels all;
    for (const Texels& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

struct PlainFormat {
    Format format;
    Texels pixel;
    Color color;  ///< With floats scaled by a quarter.
    int channels;
    bool is_float;
};

std::vector<PlainFormat> plain_formats() {
    const auto bits = [](std::uint64_t value, int width) { return BitWriter().put(value, width).bytes; };
    return {{Format::r8, bits(130, 8), {130, 0, 0, 255}, 1, false},
            {Format::rg8, bits(0x4082, 16), {130, 64, 0, 255}, 2, false},
            {Format::rgba8_srgb, bits(0x800082FF, 32), {255, 57, 0, 128}, 4, false},
            {Format::rgb10a2, bits(1023 | 512 << 10 | 1U << 30, 32), {255, 128, 0, 85}, 4, false},
            {Format::r16f, bits(0x4000, 16), {128, 0, 0, 255}, 1, true},
            {Format::rg16f, bits(0x3C00'4000, 32), {128, 64, 0, 255}, 2, true},
            {Format::rgba16f, bits(0x3800'4400'3C00'4000, 64), {128, 64, 255, 128}, 4, true},
            {Format::r32f, bits(0x4000'0000, 32), {128, 0, 0, 255}, 1, true},
            {Format::rg11b10f, bits(0x400 | 0x3C0 << 11 | 0x220U << 22, 32), {128, 64, 255, 255}, 3, true}};
}

class Formats : public ProbeTest {
protected:
    void fill(Target into, const Four& value, const Blend& blend = {}) {
        const Draw draw{quads(material_shader, {.blend = blend}), add(Material{.uniforms = bytes_of(value)})};
        EXPECT_OK(run({.view = {into, {2, 1}}}, [&](Brush& brush) { brush.draw(draw, quad({0, 0, 1, 1})); }));
    }
};
DRAWQ_ON_EVERY_DEVICE(Formats);

// Rows of three pixels are no multiple of four bytes in the smallest formats.
TEST_P(Formats, EachPlainOneIsSampledAsItsBytesSay) {
    for (const PlainFormat& each : plain_formats()) {
        SCOPED_TRACE(info_of(each.format).name);
        ASSERT_TRUE(device().supports(each.format).sampled);
        const float scale = each.is_float ? 0.25F : 1;
        const Color nothing{0, 0, 0, static_cast<std::uint8_t>(each.channels == 4 ? 0 : 255)};
        const Texture made = texture({.size = {3, 2}, .format = each.format},
                                     joined({Texels(5 * each.pixel.size()), each.pixel}));
        EXPECT_TRUE(is_near(probe(made, {0.9F, 0.9F}, 0, scale), each.color));
        EXPECT_EQ(probe(made, {0.5F, 0.9F}), nothing);

        const Texture updated = texture({.size = {3, 2}, .format = each.format});
        ASSERT_OK(device().update(updated, {1, 0, 1, 2}, joined({Texels(each.pixel.size()), each.pixel})));
        EXPECT_TRUE(is_near(probe(updated, {0.5F, 0.9F}, 0, scale), each.color));
        EXPECT_EQ(probe(updated, {0.9F, 0.9F}), nothing);
    }
}

TEST_P(Formats, EachCompressedOneHasTheCallersLevelsOrIsANamedError) {
    int supported = 0;
    for (auto number = static_cast<std::size_t>(Format::bc1); number < format_count; ++number) {
        const auto format = static_cast<Format>(number);
        SCOPED_TRACE(info_of(format).name);
        const std::int32_t side = info_of(format).block_side;
        const TextureDesc desc{.size = {2 * side, side}, .format = format, .levels = 3};
        const SolidBlock a = solid_block(format, true);
        const SolidBlock b = solid_block(format, false);
        const Texels bytes = joined({a.bytes, b.bytes, b.bytes, a.bytes});
        if (!device().supports(format).sampled) {
            EXPECT_TRUE(fails_with(device().create_texture(desc, bytes).status(), Error::missing_feature,
                                   info_of(format).name));
            continue;
        }
        ++supported;
        const Texture made = texture(desc, bytes);
        EXPECT_TRUE(is_near(probe(made, {0.25F, 0.5F}), a.color));
        EXPECT_TRUE(is_near(probe(made, {0.75F, 0.5F}), b.color));
        EXPECT_TRUE(is_near(probe(made, {0.25F, 0.25F}, 1), b.color));
        EXPECT_TRUE(is_near(probe(made, {0.25F, 0.25F}, 2), a.color));
        ASSERT_OK(device().update(made, {side, 0, side, side}, a.bytes));
        ASSERT_OK(device().update(made, {0, 0, side, side / 2}, a.bytes, {.level = 1}));
        EXPECT_TRUE(is_near(probe(made, {0.75F, 0.5F}), a.color));
        EXPECT_TRUE(is_near(probe(made, {0.25F, 0.25F}, 1), a.color));
    }
    EXPECT_GE(supported, 2) << "GL, ES and Vulkan each promise one family";
}

TEST_P(Formats, ATargetHoldsWhatIsDrawnClearedAndCopied) {
    for (const PlainFormat& each : plain_formats()) {
        SCOPED_TRACE(info_of(each.format).name);
        const Texture drawn = texture({.size = {2, 1}, .format = each.format});
        if (!device().supports(each.format).target) {
            EXPECT_TRUE(each.is_float) << "every device can draw to the others";
            EXPECT_EQ(device().create_target({drawn}).status().error(), Error::missing_feature);
            continue;
        }
        const float gain = each.is_float ? 4 : 1;
        const auto kept = [&](std::uint8_t r, std::uint8_t g, std::uint8_t b) {
            return Color{r, each.channels > 1 ? g : std::uint8_t{0}, each.channels > 2 ? b : std::uint8_t{0},
                         255};
        };
        const Target into = target({drawn});
        clear(into, {2, 1}, {Four{gain / 4, gain / 2, gain, 1}});
        fill(into, {gain / 2, gain, gain / 4, 1});
        const Texture copy = texture({.size = {2, 1}, .format = each.format});
        ASSERT_OK(device().copy(drawn, copy));
        for (const Texture read : {drawn, copy}) {
            EXPECT_TRUE(is_near(probe(read, {0.25F, 0.5F}, 0, 1 / gain), kept(128, 255, 64)));
            EXPECT_TRUE(is_near(probe(read, {0.75F, 0.5F}, 0, 1 / gain), kept(64, 128, 255)));
        }
    }
}

TEST_P(Formats, LightAddsUpPastOneInHalfFloats) {
    if (!device().supports(Format::rgba16f).target) GTEST_SKIP() << "no float targets";
    const Texture light = texture({.size = {2, 1}, .format = Format::rgba16f});
    const Target into = target({light});
    for (int i = 0; i < 3; ++i) fill(into, {1, 0.5F, 0, 1}, blend::additive);
    EXPECT_TRUE(is_near(probe(light, {0.25F, 0.5F}, 0, 0.25F), {191, 96, 0, 0}));
}

TEST_P(Formats, SrgbIsStoredOnTheCurveAndBlendedAndReducedInLinearLight) {
    const Texture srgb = texture({.size = {2, 1}, .format = Format::rgba8_srgb, .mipmaps = true});
    const Target into = target({srgb});
    clear(into, {2, 1}, {Four{0, 0.5F, 0, 1}});
    fill(into, {1, 0, 1, 0.5F}, blend::alpha);
    const Image stored = must(device().read(srgb));
    EXPECT_TRUE(is_near(stored.pixels[0], {188, 137, 188, 255}));
    EXPECT_TRUE(is_near(stored.pixels[1], {0, 188, 0, 255}));
    EXPECT_TRUE(is_near(probe(srgb, {0.5F, 0.5F}, 1), {64, 96, 64, 255}, 2));
    // A plain target that follows is not converted.
    EXPECT_EQ(paint({1, 1}, [&](Brush& brush) { brush.draw({solid()}, quad({0, 0, 1, 1}, {128, 64, 32})); })
                  .pixels[0],
              (Color{128, 64, 32}));
}

// The footprint is 1 texel wide and 8 high. Level 0 is red and all smaller ones are blue, so only a sampler
// that takes several samples along the footprint stays on the red.
TEST_P(Formats, AnAnisotropicSamplerKeepsToALargerLevel) {
    std::vector<Color> pixels(std::size_t{32} * 32, red);
    pixels.resize(pixels.size() + 256 + 64 + 16 + 4 + 1, blue);
    const Texture levels = texture({.size = {32, 32}, .levels = 6}, std::as_bytes(std::span(pixels)));
    const auto seen_with = [&](std::uint32_t anisotropy) {
        const TextureBinding binding{levels,
                                     {.magnify = Filter::linear,
                                      .minify = Filter::linear,
                                      .mip = MipFilter::linear,
                                      .anisotropy = static_cast<std::uint8_t>(anisotropy)}};
        return try_pixel(probe_with(slanted_shader, {&binding, 1}, {0.5F, 0.5F, 1 / 32.0F, 8 / 32.0F}));
    };
    const std::uint32_t most = device().capabilities().max_anisotropy;
    EXPECT_EQ(must(seen_with(1)), blue);
    EXPECT_TRUE(fails_with(seen_with(most + 1).status(), Error::missing_feature, "anisotropy"));
    if (most >= 16) {
        EXPECT_GT(must(seen_with(16)).r, 128);
    }
}

}  // namespace
}  // namespace drawq::test
