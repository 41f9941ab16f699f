// What WebGL or a 32-bit address cannot do is a named error.
#include <drawq/frame.hpp>
#include <vector>

#include "box_shader.hpp"
#include "checks.hpp"

namespace {

/// Draws vertices of `stride` bytes from a buffer of 4 KiB.
drawq::Status draw_vertices(drawq::Device& device, std::uint32_t stride, std::uint32_t count) {
    using drawq::AttributeType;
    const std::vector<std::byte> zeros(4096);
    const auto some_zeros = std::span(zeros).first(16);
    drawq::Tables& tables = device.tables();
    const drawq::Draw draw{
        must(tables.add(drawq::Pipeline{.shader = must(device.create_shader(box_shader)),
                                        .vertex = {stride,
                                                   {{{0, AttributeType::float3, 0},
                                                     {1, AttributeType::float3, 0},
                                                     {2, AttributeType::float1, 0}}}}})),
        must(tables.add(drawq::Material{.uniforms = some_zeros})),
        must(tables.add(drawq::Geometry{.buffers = {must(device.create_buffer(zeros))}, .count = count}))};
    drawq::Frame frame(device);
    frame.begin();
    frame.add_pass({.view = {.size = canvas_size, .uniforms = some_zeros}})
        .add_bucket()
        .recorder()
        .submit(0, draw);
    return frame.end();
}

drawq::Status draw_borrowed(drawq::Device& device, std::size_t size, int times) {
    const std::vector<std::byte> bytes(size);
    drawq::Frame frame(device);
    frame.begin();
    drawq::Recorder& recorder = frame.add_pass({.view = {.size = canvas_size}}).add_bucket().recorder();
    for (int time = 0; time < times; ++time) recorder.submit_borrowed(0, {}, bytes);
    return frame.end();
}

void expect_error(const drawq::Status& status, drawq::Error error, std::string_view words) {
    expect(status.error() == error && status.message().find(words) != std::string::npos,
           "wanted \"" + std::string(words) + "\", and got \"" + status.message() + '"');
}

}  // namespace

void check_limits(drawq::gl::Device& device) {
    using drawq::Error;
    must(draw_vertices(device, 252, 3));
    expect_error(draw_vertices(device, 256, 3), Error::limit_exceeded, "stride of 256");

    // Each of these is 2^32 bytes, which a `size_t` takes for none.
    expect_error(draw_vertices(device, 16, 1 << 28), Error::invalid_argument, "past its buffer");
    drawq::NullDevice large;
    const drawq::Texture floats =
        must(large.create_texture({.size = {16384, 16384}, .format = drawq::Format::rgba32f}));
    expect_error(large.update(floats, {0, 0, 16384, 16384}, {}), Error::invalid_argument, "4294967296 bytes");
    expect_error(draw_borrowed(large, 1 << 20, 1 << 12), Error::limit_exceeded, "2 GiB");
}
