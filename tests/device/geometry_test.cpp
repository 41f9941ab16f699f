#include <random>

#include "device/painter.hpp"
#include "integers_shader.hpp"
#include "mesh_shader.hpp"

namespace drawq::test {
namespace {

/// A different opaque colour for each number below 2^24.
Color numbered(int number) {
    return {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8),
            static_cast<std::uint8_t>(number >> 16), 255};
}

/// The first `count` pixels have their own number, and the rest are blank.
Image numbered_image(Size size, int count) {
    Image image{size, {}};
    for (int index = 0; index < size.width * size.height; ++index) {
        image.pixels.push_back(index < count ? numbered(index) : blank);
    }
    return image;
}

Point point_at(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

class Geometries : public PaintTest {
protected:
    /// The colour that `value` gives as an attribute of `type`, behind an offset of zeros.
    template <class T>
    Color attribute_color(AttributeType type, const T& value, bool integers = false) {
        const std::pair<Point, T> instance{{}, value};
        const Pipeline pipeline{
            .shader = shader(integers ? integers_shader : mesh_shader),
            .vertex = {sizeof(Point), {{{0, AttributeType::float2, 0}}}},
            .instance = {sizeof instance,
                         {{{1, AttributeType::float2, 0},
                           {static_cast<std::uint8_t>(integers ? 15 : 2), type, sizeof(Point)}}}}};
        const Draw draw{.pipeline = add(pipeline), .geometry = unit_square()};
        return paint({1, 1}, [&](Brush& brush) { brush.bytes(draw, std::as_bytes(std::span(&instance, 1))); })
            .pixels[0];
    }

    /// Bars of 1 to 4 pixels, as ranges of one pair of buffers that all have a base vertex of their own.
    template <class Index>
    std::vector<GeometryId> bars() {
        std::vector<Point> vertices;
        std::vector<Index> indices;
        for (int width = 1; width <= 4; ++width) {
            // Each bar's corners are in another order, so that a wrong first index shows.
            const std::array corners{Point{0, 0}, Point{0, 1}, point_at(width, 0), point_at(width, 1)};
            for (int corner = 0; corner < 4; ++corner)
                vertices.push_back(corners.at(static_cast<std::size_t>((corner + width) % 4)));
            for (const int corner : {0, 1, 2, 2, 1, 3})
                indices.push_back(static_cast<Index>((corner + 4 - width) % 4));
        }
        const GeometryBuffers buffers{buffer(vertices), buffer(indices),
                                      sizeof(Index) == 2 ? IndexType::uint16 : IndexType::uint32};
        std::vector<GeometryId> ids;
        ids.reserve(4);
        for (int bar = 0; bar < 4; ++bar)
            ids.push_back(add(Geometry{buffers, static_cast<std::uint32_t>(6 * bar), 6, 4 * bar}));
        return ids;
    }
};
DRAWQ_ON_EVERY_DEVICE(Geometries);

TEST_P(Geometries, EachAttributeType) {
    using Bytes = std::array<std::uint8_t, 4>;
    using Shorts = std::array<std::uint16_t, 4>;
    constexpr std::array floats{0.2F, 0.4F, 0.6F, 0.8F};
    constexpr Shorts fractions{0x1111, 0x2222, 0x8888, 0xEEEE};
    EXPECT_EQ(attribute_color(AttributeType::float1, floats), (Color{51, 0, 0, 255}));
    EXPECT_EQ(attribute_color(AttributeType::float2, floats), (Color{51, 102, 0, 255}));
    EXPECT_EQ(attribute_color(AttributeType::float3, floats), (Color{51, 102, 153, 255}));
    EXPECT_EQ(attribute_color(AttributeType::float4, floats), (Color{51, 102, 153, 204}));
    EXPECT_EQ(attribute_color(AttributeType::unorm8x4, Bytes{1, 2, 130, 250}), (Color{1, 2, 130, 250}));
    EXPECT_EQ(attribute_color(AttributeType::unorm16x2, fractions), (Color{0x11, 0x22, 0, 255}));
    EXPECT_EQ(attribute_color(AttributeType::unorm16x4, fractions), (Color{0x11, 0x22, 0x88, 0xEE}));

    // The shader gives each integer modulo 251.
    constexpr Shorts numbers{300, 40000, 7, 65535};
    EXPECT_EQ(attribute_color(AttributeType::uint8x4, Bytes{1, 2, 130, 255}, true), (Color{1, 2, 130, 4}));
    EXPECT_EQ(attribute_color(AttributeType::uint16x2, numbers, true), (Color{49, 91, 0, 1}));
    EXPECT_EQ(attribute_color(AttributeType::uint16x4, numbers, true), (Color{49, 91, 7, 24}));
    EXPECT_EQ(attribute_color(AttributeType::uint32, 4'000'000'001U, true),
              (Color{4'000'000'001U % 251, 0, 0, 1}));
}

TEST_P(Geometries, QuadsPastSixteenBitIndicesAppearInPlace) {
    constexpr Size size{128, 129};
    const Draw draw{solid()};
    for (const int count : {16'383, 16'384, 16'385}) {
        const Image image = paint(size, [&](Brush& brush) {
            for (int index = 0; index < count; ++index)
                brush.draw(draw, quad({index % 128, index / 128, 1, 1}, numbered(index)));
        });
        EXPECT_TRUE(image == numbered_image(size, count)) << count;
        EXPECT_EQ(stats.draw_calls, 1U);
    }
}

TEST_P(Geometries, AMeshOfSeventyThousandVerticesAppearsInPlace) {
    // A checkerboard of 17,500 squares.
    constexpr Size size{175, 200};
    std::vector<Point> vertices;
    std::vector<std::uint32_t> indices;
    Image expected{size, std::vector<Color>(35'000, blank)};
    for (int index = 0; index < 35'000; index += 2) {
        expected.pixels[static_cast<std::size_t>(index)] = red;
        for (const std::size_t corner : {0U, 1U, 2U, 2U, 1U, 3U})
            indices.push_back(static_cast<std::uint32_t>(vertices.size() + corner));
        for (const QuadVertex& corner : quad({index % 175, index / 175, 1, 1}))
            vertices.push_back(corner.position);
    }
    ASSERT_EQ(vertices.size(), 70'000U);
    const Geometry mesh{{buffer(vertices), buffer(indices)}, 0, static_cast<std::uint32_t>(indices.size())};
    const Draw draw{.pipeline = meshes(), .geometry = add(mesh)};
    EXPECT_TRUE(paint(size, [&](Brush& brush) { brush.draw(draw, MeshInstance{{}, red}); }) == expected);
}

TEST_P(Geometries, InstancesOfOneRangeShareACall) {
    const Buffer vertices = buffer(std::vector<Point>{{9, 9}, {0, 0}, {0, 1}, {1, 0}, {1, 1}});
    const Draw indexed{.pipeline = meshes(), .geometry = unit_square()};
    const Draw in_order{.pipeline = meshes(Topology::triangle_strip),
                        .geometry = add(Geometry{{vertices}, 1, 4})};
    for (const Batching batching : {Batching::none, Batching::adjacent}) {
        options.batching = batching;
        const Image image = paint({10, 10}, [&](Brush& brush) {
            for (int index = 0; index < 95; ++index) {
                brush.draw(index < 40 ? indexed : in_order,
                           MeshInstance{point_at(index % 10, index / 10), numbered(index)});
            }
        });
        EXPECT_EQ(image, numbered_image({10, 10}, 95));
        EXPECT_EQ(stats.draw_calls, batching == Batching::none ? 95U : 2U);
    }
}

TEST_P(Geometries, RangesOfOneBufferShareAnIndirectCallWhereThereIsOne) {
    for (const std::vector<GeometryId>& ranges : {bars<std::uint16_t>(), bars<std::uint32_t>()}) {
        const Image image = paint({4, 5}, [&](Brush& brush) {
            const std::array colors{red, green, blue, white};
            for (int y = 0; const std::size_t bar : {3U, 1U, 1U, 0U, 2U}) {
                brush.draw({.pipeline = meshes(), .geometry = ranges[bar]},
                           MeshInstance{point_at(0, y), colors.at(static_cast<std::size_t>(y % 4))});
                ++y;
            }
        });
        EXPECT_EQ(sketch(image), "rrrr/gg../bb../w.../rrr.");
        EXPECT_EQ(stats.draw_calls, device().capabilities().multi_draw ? 1U : 4U);
    }
}

TEST_P(Geometries, RandomMixturesOfMeshesAndQuadsMatchPaintingByHand) {
    const std::array ranges{bars<std::uint16_t>(), bars<std::uint32_t>()};
    const PipelineId mesh_pipeline = meshes();
    const PipelineId quad_pipeline = solid();
    for (unsigned seed = 0; seed < 12; ++seed) {
        std::mt19937 random(seed / 2);
        options.batching = seed % 2 == 0 ? Batching::none : Batching::adjacent;
        Image expected = numbered_image({16, 16}, 0);
        const Image image = paint(expected.size, [&](Brush& brush) {
            std::size_t kind = 0;
            for (int index = 0; index < 200; ++index) {
                if (random() % 6 == 0) kind = random() % 3;
                const std::size_t bar = random() % 4;
                const Rect area{static_cast<int>(random() % 13), static_cast<int>(random() % 16),
                                static_cast<int>(bar) + 1, 1};
                std::fill_n(expected.pixels.begin() + area.y * 16 + area.x, area.width, numbered(index));
                if (kind == 2) {
                    brush.draw({quad_pipeline}, quad(area, numbered(index)));
                } else {
                    brush.draw({.pipeline = mesh_pipeline, .geometry = ranges.at(kind)[bar]},
                               MeshInstance{point_at(area.x, area.y), numbered(index)});
                }
            }
        });
        EXPECT_TRUE(image == expected) << seed;
    }
}

}  // namespace
}  // namespace drawq::test
