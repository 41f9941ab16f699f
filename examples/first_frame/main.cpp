// The least that makes a frame: a device, some state, a pass, a bucket and draws. It needs no GPU.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <drawq/device.hpp>
#include <drawq/frame.hpp>
#include <drawq/presets.hpp>

namespace {

template <class T>
T must(drawq::Result<T> result) {
    if (result.ok()) return *result;
    std::puts(result.status().message().c_str());
    std::abort();
}

// The null device compiles nothing. For a real one, `drawq_add_shader` makes this.
constexpr drawq::ShaderSource shader_source{.vertex = {"..."}, .fragment = {"..."}};
constexpr std::array<float, 6> corners{0, 0, 1, 0, 0, 1};

}  // namespace

int main() {
    drawq::NullDevice device;
    const drawq::Shader shader = must(device.create_shader(shader_source));
    const drawq::Buffer vertices = must(device.create_buffer(drawq::bytes_of(corners)));

    drawq::Tables& tables = device.tables();
    const drawq::PipelineId pipeline = must(tables.add(drawq::Pipeline{
        .shader = shader,
        .vertex = {.stride = 8, .attributes = {{{0, drawq::AttributeType::float2, 0}}}},
        .instance = {.stride = 4, .attributes = {{{1, drawq::AttributeType::float1, 0}}}},
        .depth = {.test = drawq::Compare::less, .write = true},
        .merges = drawq::Merges::all,
    }));
    const drawq::GeometryId triangle = must(tables.add(drawq::Geometry{.buffers = {vertices}, .count = 3}));
    const std::array materials{must(tables.add(drawq::Material{.uniforms = drawq::bytes_of(0.25F)})),
                               must(tables.add(drawq::Material{.uniforms = drawq::bytes_of(0.75F)}))};

    drawq::Frame frame(device);

    frame.begin();
    drawq::Pass& pass = frame.add_pass({.view = {.size = {640, 360}}, .clear = {.depth = 1.0F}});
    drawq::Recorder& recorder = pass.add_bucket({.layout = drawq::preset::Opaque::view()}).recorder();
    for (std::size_t i = 0; i < 1000; ++i) {
        const drawq::Draw draw{pipeline, materials[i % 2], triangle};
        const auto depth = static_cast<float>(1000 - i);
        const auto key = drawq::preset::Opaque::pack(0, draw.pipeline, draw.material, draw.geometry, depth);
        recorder.submit(key, draw, drawq::bytes_of(depth));
    }
    const drawq::Status status = frame.end();  // 1,000 draws in 2 calls.

    std::printf("%d calls %s\n", static_cast<int>(frame.stats().draw_calls), status.message().c_str());
    return status.ok() && frame.stats().draw_calls == 2 ? 0 : 1;
}
