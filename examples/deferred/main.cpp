// Deferred shading: 160 balls go into a G-buffer, 40 lights add up in half floats, and a last pass maps their
// light to the screen's range. It draws on GL, ES and Vulkan, compares the pictures, and writes deferred.ppm.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <drawq/frame.hpp>
#include <drawq/gl.hpp>
#include <drawq/vulkan.hpp>
#include <fstream>

#include "light_shader.hpp"
#include "surface_shader.hpp"
#include "tone_shader.hpp"

namespace {

using drawq::Format;

void check(const drawq::Status& status) {
    if (status.ok()) return;
    std::puts(status.message().c_str());
    std::abort();
}

template <class T>
T must(drawq::Result<T> result) {
    check(result.status());
    return *std::move(result);
}

constexpr drawq::Size size{480, 300};
constexpr std::array<float, 4> view_uniforms{size.width, size.height};

/// The instance of every draw here. Its corners lie on whole or half pixels, which every device places alike.
struct Square {
    std::array<float, 4> place;
    std::array<float, 4> color;
};

drawq::Draw squares_of(drawq::Device& device, const drawq::ShaderSource& source, drawq::Pipeline pipeline) {
    using enum drawq::AttributeType;
    static constexpr std::array<float, 8> corners{-1, -1, -1, 1, 1, -1, 1, 1};
    pipeline.shader = must(device.create_shader(source));
    pipeline.topology = drawq::Topology::triangle_strip;
    pipeline.vertex = {8, {{{0, float2, 0}}}};
    pipeline.instance = {sizeof(Square), {{{1, float4, 0}, {2, float4, 16}}}};
    pipeline.merges = drawq::Merges::all;
    const drawq::Buffer vertices = must(device.create_buffer(drawq::bytes_of(corners), "corners"));
    return {.pipeline = must(device.tables().add(pipeline)),
            .geometry = must(device.tables().add(drawq::Geometry{.buffers = {vertices}, .count = 4}))};
}

void record_balls(drawq::Recorder& out, const drawq::Draw& draw) {
    for (int row = 0; row < 10; ++row) {
        for (int column = 0; column < 16; ++column) {
            const auto x = static_cast<float>(15 + 30 * column);
            const auto y = static_cast<float>(15 + 30 * row);
            const float radius = std::round(11 + 4 * std::sin(x / 50) * std::cos(y / 40));
            out.submit(0, draw, drawq::bytes_of(Square{{x, y, 0, radius}, {0.8F, 0.8F, 0.8F, 1}}));
        }
    }
}

void record_lights(drawq::Recorder& out, const drawq::Draw& draw) {
    for (int i = 0; i < 40; ++i) {
        const auto n = static_cast<float>(i);
        const auto channel = [&](float phase) { return 2 * std::exp(2 * std::sin(n + phase) - 1); };
        const Square light{{std::fmod(n * 183, view_uniforms[0]), 7.5F * n, 24, 90},
                           {channel(0), channel(2.1F), channel(4.2F), 1}};
        out.submit(0, draw, drawq::bytes_of(light));
    }
}

drawq::Image render(drawq::Device& device, drawq::Batching batching) {
    const auto texture = [&](Format format, std::string_view name) {
        return must(device.create_texture({.size = size, .format = format, .name = name}));
    };
    const drawq::Texture albedo = texture(Format::rgba8_srgb, "albedo");
    const drawq::Texture normals = texture(Format::rgb10a2, "normals");
    const drawq::Texture depth = texture(Format::depth, "depth");
    const drawq::Target surfaces =
        must(device.create_target({.color = albedo, .depth = depth, .more_colors = {normals}}));

    const bool has_hdr = device.supports(Format::rgba16f).blended;
    const drawq::Texture light = texture(has_hdr ? Format::rgba16f : Format::rgb10a2, "light");
    const drawq::Texture picture = texture(Format::rgba8_srgb, "picture");

    const drawq::Draw ball = squares_of(device, surface_shader, {.depth = {drawq::Compare::less, true}});
    const drawq::Draw lamp = squares_of(device, light_shader, {.blend = drawq::blend::additive});
    const drawq::Draw tone = squares_of(device, tone_shader, {});
    const drawq::Target lit = must(device.create_target({light}));
    const drawq::Target screen = must(device.create_target({picture}));
    const auto uniforms = drawq::bytes_of(view_uniforms);

    drawq::Frame frame(device, {.batching = batching, .gpu_times = device.capabilities().gpu_times});
    frame.begin();
    const std::array<float, 4> floor{0.2F, 0.2F, 0.2F, 1};
    const std::array<float, 4> up{0.5F, 0.5F, 1, 1};
    drawq::Pass& first = frame.add_pass({.name = "surfaces",
                                         .view = {.target = surfaces, .size = size, .uniforms = uniforms},
                                         .clear = {.color = floor, .depth = 1.0F, .more_colors = {up}}});
    record_balls(first.add_bucket().recorder(), ball);

    const std::array<drawq::TextureBinding, 3> g_buffer{{{albedo}, {normals}, {depth}}};
    drawq::Pass& second =
        frame.add_pass({.name = "lights",
                        .view = {.target = lit, .size = size, .uniforms = uniforms, .textures = g_buffer},
                        .clear = {.color = {{0, 0, 0, 1}}}});
    record_lights(second.add_bucket().recorder(), lamp);

    const std::array sum{drawq::TextureBinding{light}};
    frame
        .add_pass({.name = "tone",
                   .view = {.target = screen, .size = size, .uniforms = uniforms, .textures = sum},
                   .clear = {.discard_colors = {true}}})
        .add_bucket()
        .recorder()
        .submit(0, tone, drawq::bytes_of(Square{{0, 0, 0, size.width}, {}}));
    check(frame.end());
    std::printf("%s: %d calls\n", device.name().c_str(), static_cast<int>(frame.stats().draw_calls));
    drawq::Image image = must(device.read(picture));

    // A game reads the times after each frame. Here an empty frame fetches those of the one above.
    frame.begin();
    check(frame.end());
    for (const drawq::PassTime& pass : frame.stats().gpu_passes)
        std::printf("  %s: %.2f ms\n", std::string(pass.name).c_str(), pass.gpu_ms);
    return image;
}

/// The share of pixels in which a channel differs by more than 3.
double differing(const drawq::Image& a, const drawq::Image& b) {
    double count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const drawq::Color p = a.pixels[i];
        const drawq::Color q = b.pixels[i];
        count += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > 3 ? 1 : 0;
    }
    return count / static_cast<double>(a.pixels.size());
}

}  // namespace

int main() {
    const auto complain = [](std::string_view message) {
        check({drawq::Error::invalid_argument, std::string(message)});
    };
    const std::array<std::unique_ptr<drawq::Device>, 3> devices{
        must(drawq::gl::Device::create()), must(drawq::gl::Device::create(drawq::gl::Api::gles)),
        must(drawq::vulkan::Device::create({.validation = complain}))};

    const drawq::Image unbatched = render(*devices[0], drawq::Batching::none);
    bool is_right =
        std::ranges::count_if(unbatched.pixels, [](drawq::Color pixel) { return pixel.g > 128; }) > 5000;
    for (const auto& device : devices) {
        const drawq::Image image = render(*device, drawq::Batching::reorder);
        is_right &= device == devices[0] ? image == unbatched : differing(image, unbatched) < 0.001;
    }

    std::ofstream file("deferred.ppm", std::ios::binary);
    file << "P6 " << size.width << ' ' << size.height << " 255\n";
    for (const drawq::Color& pixel : unbatched.pixels) file << pixel.r << pixel.g << pixel.b;
    return is_right && file.good() ? 0 : 1;
}
