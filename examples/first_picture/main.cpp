// Draws 64 triangles in two colours, with no window, and writes them to first_picture.ppm.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <drawq/frame.hpp>
#include <drawq/gl.hpp>
#include <fstream>

#include "triangle_shader.hpp"

namespace {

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

bool write_ppm(const char* path, const drawq::Image& image) {
    std::ofstream file(path, std::ios::binary);
    file << "P6 " << image.size.width << ' ' << image.size.height << " 255\n";
    for (const drawq::Color& pixel : image.pixels) file << pixel.r << pixel.g << pixel.b;
    return file.good();
}

constexpr std::array<float, 6> corners{0, 0, 0.25F, 0, 0.125F, 0.25F};
constexpr std::array<float, 4> orange{1, 0.5F, 0, 1};
constexpr std::array<float, 4> blue{0, 0.5F, 1, 1};

}  // namespace

int main() {
    const auto device = must(drawq::gl::Device::create());
    const drawq::Shader shader = must(device->create_shader(triangle_shader));
    const drawq::Buffer vertices = must(device->create_buffer(drawq::bytes_of(corners)));
    const drawq::Texture picture = must(device->create_texture({.size = {256, 256}}));
    const drawq::Target target = must(device->create_target({.color = picture}));

    drawq::Tables& tables = device->tables();
    const drawq::PipelineId pipeline = must(tables.add(drawq::Pipeline{
        .shader = shader,
        .vertex = {.stride = 8, .attributes = {{{0, drawq::AttributeType::float2, 0}}}},
        .instance = {.stride = 8, .attributes = {{{1, drawq::AttributeType::float2, 0}}}},
        .merges = drawq::Merges::all,
    }));
    const drawq::GeometryId triangle = must(tables.add(drawq::Geometry{.buffers = {vertices}, .count = 3}));
    const std::array materials{must(tables.add(drawq::Material{.uniforms = drawq::bytes_of(orange)})),
                               must(tables.add(drawq::Material{.uniforms = drawq::bytes_of(blue)}))};

    drawq::Frame frame(*device);

    frame.begin();
    drawq::Pass& pass = frame.add_pass({.view = {target, {256, 256}}, .clear = {.color = {{0, 0, 0, 1}}}});
    drawq::Recorder& recorder = pass.add_bucket().recorder();
    for (std::size_t row = 0; row < 8; ++row) {
        for (std::size_t column = 0; column < 8; ++column) {
            const drawq::Draw draw{pipeline, materials[(row + column) % 2], triangle};
            const std::array place{static_cast<float>(column) / 4 - 1, static_cast<float>(row) / 4 - 1};
            const std::uint64_t key = draw.material.index();
            recorder.submit(key, draw, drawq::bytes_of(place));
        }
    }
    check(frame.end());  // 64 draws in 2 calls.
    const drawq::Image image = must(device->read(picture));

    std::printf("%d calls\n", static_cast<int>(frame.stats().draw_calls));
    const bool is_drawn = image.pixels[250 * 256 + 16].r == 255 && image.pixels[250 * 256 + 48].b == 255;
    return write_ppm("first_picture.ppm", image) && is_drawn && frame.stats().draw_calls == 2 ? 0 : 1;
}
