#include "device/painter.hpp"

#include <algorithm>
#include <cstddef>

#include "mesh_shader.hpp"
#include "solid_shader.hpp"
#include "textured_shader.hpp"

namespace drawq::test {
namespace {

constexpr std::string_view sketch_letters = "rgbw.";
constexpr std::array sketch_colors{red, green, blue, white, blank};

}  // namespace

Quad quad(const Rect& area, Color color, float depth, const Bounds& uv) {
    const auto left = static_cast<float>(area.x);
    const auto top = static_cast<float>(area.y);
    const auto right = static_cast<float>(area.x + area.width);
    const auto bottom = static_cast<float>(area.y + area.height);
    return {{{{left, top}, depth, {uv.left, uv.top}, color},
             {{left, bottom}, depth, {uv.left, uv.bottom}, color},
             {{right, top}, depth, {uv.right, uv.top}, color},
             {{right, bottom}, depth, {uv.right, uv.bottom}, color}}};
}

std::string sketch(const Image& image) {
    std::string text;
    for (int y = 0; y < image.size.height; ++y) {
        if (y > 0) text += '/';
        for (int x = 0; x < image.size.width; ++x) {
            const auto known = std::find(sketch_colors.begin(), sketch_colors.end(), pixel(image, x, y));
            const auto index = static_cast<std::size_t>(known - sketch_colors.begin());
            text += index < sketch_letters.size() ? sketch_letters[index] : '?';
        }
    }
    return text;
}

Image image_of(std::string_view sketch) {
    Image image{{0, 1}, {}};
    for (const char letter : sketch) {
        if (letter == '/') {
            image.size = {0, image.size.height + 1};
        } else {
            image.pixels.push_back(sketch_colors.at(sketch_letters.find(letter)));
            ++image.size.width;
        }
    }
    return image;
}

testing::AssertionResult is_near(Color actual, Color expected, int tolerance) {
    const int distance = std::max({std::abs(actual.r - expected.r), std::abs(actual.g - expected.g),
                                   std::abs(actual.b - expected.b), std::abs(actual.a - expected.a)});
    if (distance <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << testing::PrintToString(actual) << " is not " << testing::PrintToString(expected);
}

void Brush::draw(const Draw& draw, const Quad& corners) {
    const auto [left, right] = std::minmax(corners[0].position.x, corners[3].position.x);
    const auto [top, bottom] = std::minmax(corners[0].position.y, corners[3].position.y);
    recorder_.submit(next_++, draw, bytes_of(corners), {left, top, right, bottom});
}

Painter::~Painter() {
    for (; !undo_.empty(); undo_.pop_back()) EXPECT_OK(undo_.back()());
}

Shader Painter::shader(const ShaderSource& source) {
    Shader& made = shaders_[source.name];
    if (made == Shader::none) made = own(device_.create_shader(source));
    return made;
}

Texture Painter::texture(const TextureDesc& desc, std::span<const std::byte> pixels) {
    return own(device_.create_texture(desc, pixels));
}

Texture Painter::texture(std::string_view sketch, bool mipmaps) {
    const Image image = image_of(sketch);
    return texture({.size = image.size, .mipmaps = mipmaps}, std::as_bytes(std::span(image.pixels)));
}

Buffer Painter::buffer(std::span<const std::byte> bytes) {
    return own(device_.create_buffer(bytes));
}

Target Painter::target(const TargetDesc& desc) {
    return own(device_.create_target(desc));
}

PipelineId Painter::quads(const ShaderSource& source, Pipeline state) {
    state.shader = shader(source);
    state.feed = Feed::quads;
    state.vertex = {sizeof(QuadVertex),
                    {{{0, AttributeType::float3, offsetof(QuadVertex, position)},
                      {1, AttributeType::float2, offsetof(QuadVertex, uv)},
                      {2, AttributeType::unorm8x4, offsetof(QuadVertex, color)},
                      {3, AttributeType::uint32, offsetof(QuadVertex, slot)}}}};
    state.slot_offset = offsetof(QuadVertex, slot);
    state.merges = Merges::all;
    return add(state);
}

PipelineId Painter::solid(const Pipeline& state) {
    return quads(solid_shader, state);
}

PipelineId Painter::meshes(Topology topology) {
    return add(Pipeline{.shader = shader(mesh_shader),
                        .topology = topology,
                        .vertex = {sizeof(Point), {{{0, AttributeType::float2, 0}}}},
                        .instance = {sizeof(MeshInstance),
                                     {{{1, AttributeType::float2, offsetof(MeshInstance, offset)},
                                       {2, AttributeType::unorm8x4, offsetof(MeshInstance, color)}}}},
                        .merges = Merges::all});
}

Draw Painter::textured(Texture texture, const Sampler& sampler) {
    const TextureBinding binding{texture, sampler};
    return {quads(textured_shader, {.texture_slots = max_textures}),
            add(Material{.textures = {&binding, 1}})};
}

GeometryId Painter::unit_square() {
    const Buffer vertices = buffer(std::vector<Point>{{0, 0}, {0, 1}, {1, 0}, {1, 1}});
    const Buffer indices = buffer(std::vector<std::uint16_t>{0, 1, 2, 2, 1, 3});
    return add(Geometry{{vertices, indices, IndexType::uint16}, 0, 6});
}

Pass& Painter::record(Frame& frame, PassDesc desc, const Painting& painting, bool is_2d) {
    const Rect& viewport = desc.view.viewport;
    const Size size = viewport.width > 0 ? Size{viewport.width, viewport.height} : desc.view.size;
    const std::array<float, 4> uniforms{static_cast<float>(size.width), static_cast<float>(size.height)};
    desc.view.uniforms = bytes_of(uniforms);
    Pass& pass = frame.add_pass(desc);
    Brush brush(pass.add_bucket({.is_2d = is_2d}).recorder());
    painting(brush);
    return pass;
}

Status Painter::run(const PassDesc& desc, const Painting& painting) {
    Frame frame(device_, options);
    frame.begin();
    record(frame, desc, painting, is_2d);
    Status status = frame.end();
    stats = frame.stats();
    return status;
}

Image Painter::paint(Size size, const Painting& painting) {
    const Screen screen(device_, size);
    EXPECT_OK(run({.view = screen.view(), .clear = clear_all}, painting));
    return screen.read();
}

}  // namespace drawq::test
