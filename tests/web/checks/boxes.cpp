// An indexed 3D frame, compared with rays cast on the CPU.
//
// It leans on what WebGL lacks: one buffer holds both vertices and indices, the meshes have base vertices,
// calls start at later instances, and one mesh has the 16-bit index 0xFFFF.
#include <GLES3/gl3.h>

#include <algorithm>
#include <drawq/frame.hpp>
#include <random>
#include <vector>

#include "box_shader.hpp"
#include "checks.hpp"

namespace {

using Point = std::array<float, 3>;

constexpr std::array<float, 4> eye{0.25F, -0.5F, -2, 0};
constexpr std::array<Point, 3> mesh_sizes{{{2, 2, 2}, {4, 1, 1}, {1, 3, 2}}};
constexpr std::array<std::array<float, 4>, 2> greens{{{100}, {200}}};
/// The last mesh has no base vertex, and ends at the last vertex that 16 bits can name.
constexpr std::array<std::uint16_t, 3> first_vertices{8, 24, 0xFFF8};
constexpr std::size_t vertex_bytes = 0x1'0000 * sizeof(Point);
/// Bit 0 of a corner's number is its x, bit 1 its y and bit 2 its z. Seen from outside, they run
/// anticlockwise.
constexpr std::array<std::uint16_t, 36> box_indices{0, 1, 2, 2, 1, 3, 5, 4, 7, 7, 4, 6, 4, 0, 6, 6, 0, 2,
                                                    1, 5, 3, 3, 5, 7, 4, 5, 0, 0, 5, 1, 2, 3, 6, 6, 3, 7};

struct Box {
    struct Instance {
        Point place;
        float number;
    } instance;
    std::size_t mesh;
    std::size_t material;
};

/// The colour of the nearest box along the ray through a point of the picture.
drawq::Color cast_ray(std::span<const Box> boxes, float x, float y) {
    const Point way{2 * x / canvas_size.width - 1, 1 - 2 * y / canvas_size.height, 1};
    float nearest = 1e9F;
    drawq::Color color{0, 0, 0, 255};
    for (const Box& box : boxes) {
        float enters = 0;
        float leaves = nearest;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float low = (box.instance.place[axis] - eye[axis]) / way[axis];
            const float high = low + mesh_sizes[box.mesh][axis] / way[axis];
            enters = std::max(enters, std::min(low, high));
            leaves = std::min(leaves, std::max(low, high));
        }
        if (enters >= leaves) continue;
        nearest = enters;
        color.r = static_cast<std::uint8_t>(box.instance.number);
        color.g = static_cast<std::uint8_t>(greens[box.material][0]);
    }
    return color;
}

/// An edge that crosses a pixel leaves its colour to the rasteriser. Such pixels are clear.
drawq::Image cast_picture(std::span<const Box> boxes) {
    // These include the positions of four samples, and reach past the grid to which vertices are rounded.
    constexpr std::array steps{-0.1F, 0.125F, 0.375F, 0.625F, 0.875F, 1.1F};
    drawq::Image image{canvas_size, {}};
    for (int row = 0; row < canvas_size.height; ++row) {
        for (int column = 0; column < canvas_size.width; ++column) {
            const auto at = [&](float x, float y) {
                return cast_ray(boxes, static_cast<float>(column) + x, static_cast<float>(row) + y);
            };

            const drawq::Color color = at(0.5F, 0.5F);
            bool is_even = true;
            for (const float y : steps) {
                for (const float x : steps) is_even = is_even && at(x, y) == color;
            }
            image.pixels.push_back(is_even ? color : drawq::Color{0, 0, 0, 0});
        }
    }
    return image;
}

void expect_picture(const drawq::Image& image, const drawq::Image& wanted,
                    std::source_location place = std::source_location::current()) {
    std::size_t on_boxes = 0;
    for (std::size_t index = 0; index < wanted.pixels.size(); ++index) {
        if (wanted.pixels[index].a == 0) continue;
        if (const drawq::Color found = image.pixels[index]; found != wanted.pixels[index]) {
            expect(false,
                   "pixel " + std::to_string(index) + " shows box " + std::to_string(found.r) + ", not " +
                       std::to_string(wanted.pixels[index].r),
                   place);
        }
        if (wanted.pixels[index].g != 0) ++on_boxes;
    }
    expect(on_boxes > wanted.pixels.size() / 5, "too little of the boxes was compared", place);
}

drawq::Image read_canvas() {
    const auto [width, height] = canvas_size;
    drawq::Image image{canvas_size, std::vector<drawq::Color>(static_cast<std::size_t>(width * height))};
    for (int row = 0; row < height; ++row)
        glReadPixels(0, height - 1 - row, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels.data() + row * width);
    return image;
}

drawq::Buffer make_meshes(drawq::Device& device) {
    std::vector<Point> vertices(vertex_bytes / sizeof(Point));
    std::vector<std::uint16_t> indices;
    for (std::size_t mesh = 0; mesh < mesh_sizes.size(); ++mesh) {
        for (std::size_t corner = 0; corner < 8; ++corner) {
            for (std::size_t axis = 0; axis < 3; ++axis)
                vertices[first_vertices[mesh] + corner][axis] =
                    (corner >> axis & 1) != 0 ? mesh_sizes[mesh][axis] : 0;
        }
        // The last mesh's indices come with an update.
        for (const std::uint16_t index : box_indices) indices.push_back(mesh < 2 ? index : 0);
    }
    const auto first = std::as_bytes(std::span(vertices));
    const auto second = std::as_bytes(std::span(indices));
    std::vector<std::byte> both(first.begin(), first.end());
    both.insert(both.end(), second.begin(), second.end());
    return must(device.create_buffer(both));
}

class Stage {
public:
    explicit Stage(drawq::Device& device) : buffer(make_meshes(device)), frame(device) {
        using drawq::AttributeType;
        drawq::Tables& tables = device.tables();
        pipeline_ = must(tables.add(drawq::Pipeline{
            .shader = must(device.create_shader(box_shader)),
            .vertex = {sizeof(Point), {{{0, AttributeType::float3, 0}}}},
            .instance = {sizeof(Box::Instance),
                         {{{1, AttributeType::float3, 0}, {2, AttributeType::float1, 12}}}},
            .depth = {drawq::Compare::less, true},
            .cull = drawq::Cull::back,
            .merges = drawq::Merges::all,
        }));
        for (const auto& green : greens)
            materials_.push_back(must(tables.add(drawq::Material{.uniforms = drawq::bytes_of(green)})));
        for (std::uint32_t mesh = 0; mesh < mesh_sizes.size(); ++mesh) {
            meshes_.push_back(must(tables.add(drawq::Geometry{{buffer, buffer, drawq::IndexType::uint16},
                                                              vertex_bytes / 2 + 36 * mesh,
                                                              36,
                                                              mesh < 2 ? first_vertices[mesh] : 0})));
        }
    }

    void draw(std::span<const Box> boxes, drawq::Target target, drawq::Batching batching) {
        frame.options().batching = batching;
        frame.begin();
        drawq::Pass& pass = frame.add_pass({.view = {target, canvas_size, {}, drawq::bytes_of(eye)},
                                            .clear = {.color = {{0, 0, 0, 1}}, .depth = 1.0F}});
        drawq::Recorder& recorder = pass.add_bucket().recorder();
        for (const Box& box : boxes) {
            recorder.submit(std::uint64_t{box.material} << 40 | box.mesh,
                            {pipeline_, materials_[box.material], meshes_[box.mesh]},
                            drawq::bytes_of(box.instance));
        }
        must(frame.end());
    }

    drawq::Buffer buffer;
    drawq::Frame frame;

private:
    drawq::PipelineId pipeline_;
    std::vector<drawq::MaterialId> materials_;
    std::vector<drawq::GeometryId> meshes_;
};

}  // namespace

void check_boxes(drawq::gl::Device& device) {
    std::mt19937 random(3);
    std::vector<Box> boxes;
    for (std::size_t number = 0; number < 24; ++number) {
        // Each box has a fraction of its own, so that no two faces fight over one depth.
        const auto from = [&](float least, unsigned span) {
            return least + static_cast<float>(random() % span) + static_cast<float>(number) / 24;
        };
        const Point place{from(-8, 14), from(-8, 14), from(3, 6)};
        boxes.push_back({{place, static_cast<float>(10 * number)}, number / 8, number % 2});
    }
    const drawq::Texture color = must(device.create_texture({.size = canvas_size}));
    const drawq::Texture depth =
        must(device.create_texture({.size = canvas_size, .format = drawq::Format::depth}));
    const drawq::Target target = must(device.create_target({color, depth}));
    Stage stage(device);

    stage.draw(boxes, target, drawq::Batching::adjacent);
    expect_picture(must(device.read(color)), cast_picture(std::span(boxes).first(16)));

    auto last_indices = box_indices;
    for (std::uint16_t& index : last_indices) index += first_vertices[2];
    must(device.update(stage.buffer, vertex_bytes + 2 * sizeof box_indices, drawq::bytes_of(last_indices)));
    const drawq::Image wanted = cast_picture(boxes);
    for (const auto batching : {drawq::Batching::none, drawq::Batching::adjacent, drawq::Batching::reorder}) {
        stage.draw(boxes, target, batching);
        expect_picture(must(device.read(color)), wanted);
        expect(stage.frame.stats().draw_calls == (batching == drawq::Batching::none ? 24U : 6U), "the calls");
        stage.draw(boxes, drawq::Target::none, batching);
        expect_picture(read_canvas(), wanted);
    }
}
