// 64,000 cubes on the GL driver, instanced and with one call each.
#include <array>

#include "cube_shader.hpp"
#include "drawq/frame.hpp"
#include "drawq/gl.hpp"
#include "frame/sections.hpp"
#include "support/race.hpp"

namespace drawq::bench {
namespace {

Draw make_cube(Device& device) {
    constexpr std::array<float, 24> corners{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0,
                                            0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1};
    constexpr std::array<std::uint16_t, 36> indices{0, 1, 2, 2, 1, 3, 5, 4, 7, 7, 4, 6, 4, 0, 6, 6, 0, 2,
                                                    1, 5, 3, 3, 5, 7, 2, 3, 6, 6, 3, 7, 4, 5, 0, 0, 5, 1};
    using enum AttributeType;
    const Pipeline pipeline{.shader = value_of(device.create_shader(cube_shader)),
                            .vertex = {12, {{{0, float3, 0}}}},
                            .instance = {48, {{{1, float4, 0}, {2, float4, 16}, {3, float4, 32}}}},
                            .cull = Cull::back,
                            .merges = Merges::all};
    const GeometryBuffers buffers{value_of(device.create_buffer(bytes_of(corners))),
                                  value_of(device.create_buffer(bytes_of(indices))), IndexType::uint16};
    return {
        value_of(device.tables().add(pipeline)), {}, value_of(device.tables().add(Geometry{buffers, 0, 36}))};
}

}  // namespace

void race_cubes() {
    const std::unique_ptr<gl::Device> device = value_of(gl::Device::create());
    constexpr Size size{1280, 720};
    const Texture color = value_of(device->create_texture(TextureDesc{.size = size}));
    const Target target = value_of(device->create_target({color}));
    const Draw cube = make_cube(*device);
    Frame frame(*device);
    const auto render = [&](Batching batching) {
        frame.options().batching = batching;
        frame.begin();
        Recorder& recorder =
            frame.add_pass({.view = {target, size}, .clear = {{{0, 0, 0, 1}}}}).add_bucket().recorder();
        for (int row = 0; row < 200; ++row) {
            for (int column = 0; column < 320; ++column) {
                const std::array<float, 12> rows{0.004F, 0,      0.002F, static_cast<float>(column) / 160 - 1,
                                                 0,      0.006F, 0.003F, static_cast<float>(row) / 100 - 1,
                                                 0,      0,      0.1F,   0.5F};
                recorder.submit(0, cube, bytes_of(rows));
            }
        }
        require(frame.end());
        require(device->wait());
    };
    render(Batching::none);
    const Image unbatched = value_of(device->read(color));
    render(Batching::reorder);
    require(frame.stats().draw_calls == 1 && value_of(device->read(color)) == unbatched,
            "instancing changed the picture");
    const std::vector<double> times =
        race({[&] { render(Batching::reorder); }, [&] { render(Batching::none); }}, 1'000'000, 5);
    fmt::print(
        "\n## 64,000 cubes on {}\n\n| Instanced | One call a draw | Ratio |\n|--:|--:|--:|\n| {:.1f} ms | "
        "{:.1f} ms | {:.1f}x |\n",
        device->name(), times[0], times[1], times[1] / times[0]);
}

}  // namespace drawq::bench
